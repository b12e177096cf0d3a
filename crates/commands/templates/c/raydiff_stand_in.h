// A small generator for standard chess, so that the adapter runs. Delete it once yours is in.
#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Tells raydiff that a pass is the stand-in's. The adapter adds it to its greeting.
#define RAYDIFF_STAND_IN " stand-in"

// The board is 10 squares wide and 12 high, so that a step off the edge lands on OFF_BOARD.
enum { NORTH = 10, A1 = 21, A8 = 91, EMPTY = '.', OFF_BOARD = ' ' };
enum { MOST_PLIES = 2048, FEN_SIZE = 128 };

typedef struct {
    char squares[120];
    bool white;
    bool castling_rooks[120];
    int en_passant;
    int halfmove_clock;
    int move_number;
} Position;

// A game: the current position, and those before it.
typedef struct {
    Position now;
    Position history[MOST_PLIES];
    int plies;
} Board;

typedef struct {
    int squares[28];
    int count;
} SquareList;

typedef struct {
    char moves[512][6];
    int count;
} MoveList;

static int square_named(const char *name) {
    return A1 + (name[0] - 'a') + NORTH * (name[1] - '1');
}

static char file_of(int square) {
    return (char)('a' + (square - A1) % NORTH);
}

static char rank_of(int square) {
    return (char)('1' + (square - A1) / NORTH);
}

static char coloured(char piece, bool white) {
    return (char)(white ? toupper(piece) : tolower(piece));
}

// Each list of steps ends with 0.
static const int *steps_of(char piece) {
    static const int white_pawn[] = {9, 11, 0};
    static const int black_pawn[] = {-9, -11, 0};
    static const int jumps[] = {8, -8, 12, -12, 19, -19, 21, -21, 0};
    static const int diagonal[] = {9, -9, 11, -11, 0};
    static const int straight[] = {1, -1, 10, -10, 0};
    static const int all_ways[] = {1, -1, 10, -10, 9, -9, 11, -11, 0};
    if (tolower(piece) == 'p') return piece == 'P' ? white_pawn : black_pawn;
    if (tolower(piece) == 'n') return jumps;
    if (tolower(piece) == 'b') return diagonal;
    if (tolower(piece) == 'r') return straight;
    return all_ways;
}

static bool load_position(Position *position, const char *fen) {
    char fields[4][72] = {{0}};
    sscanf(fen, "%71s %71s %71s %71s", fields[0], fields[1], fields[2], fields[3]);
    memset(position, 0, sizeof *position);
    sscanf(fen, "%*s %*s %*s %*s %d %d", &position->halfmove_clock, &position->move_number);
    memset(position->squares, OFF_BOARD, sizeof position->squares);
    int square = A8;
    for (const char *letter = fields[0]; *letter; letter++) {
        if (*letter == '/') square -= NORTH + 8;
        else if (isalpha(*letter)) position->squares[square++] = *letter;
        else for (int gap = *letter - '0'; gap > 0; gap--) position->squares[square++] = EMPTY;
    }
    position->white = fields[1][0] == 'w';
    position->castling_rooks[A1 + 7] = strchr(fields[2], 'K');
    position->castling_rooks[A1] = strchr(fields[2], 'Q');
    position->castling_rooks[A8 + 7] = strchr(fields[2], 'k');
    position->castling_rooks[A8] = strchr(fields[2], 'q');
    position->en_passant = fields[3][0] == '-' ? 0 : square_named(fields[3]);
    return strchr(fields[0], 'K') && strchr(fields[0], 'k');
}

static void play_on(Position *position, const char *move) {
    int start = square_named(move);
    int end = square_named(move + 2);
    char piece = position->squares[start];
    int kind = tolower(piece);
    int forward = position->white ? NORTH : -NORTH;
    int home = position->white ? A1 : A8;
    bool resets_clock = kind == 'p' || position->squares[end] != EMPTY;
    position->halfmove_clock = resets_clock ? 0 : position->halfmove_clock + 1;
    if (!position->white) position->move_number++;
    position->squares[start] = EMPTY;
    position->squares[end] = move[4] ? coloured(move[4], position->white) : piece;
    if (kind == 'p' && end == position->en_passant) position->squares[end - forward] = EMPTY;
    if (kind == 'k' && abs(end - start) == 2) {
        position->squares[end > start ? home + 7 : home] = EMPTY;
        position->squares[(start + end) / 2] = coloured('r', position->white);
    }
    if (kind == 'k') {
        position->castling_rooks[home] = false;
        position->castling_rooks[home + 7] = false;
    }
    position->castling_rooks[start] = false;
    position->castling_rooks[end] = false;
    position->en_passant = kind == 'p' && end == start + 2 * forward ? start + forward : 0;
    position->white = !position->white;
}

static bool holds(const Position *position, int square, bool white) {
    return white ? isupper(position->squares[square]) : islower(position->squares[square]);
}

static void add_square(SquareList *list, int square) {
    list->squares[list->count++] = square;
}

static SquareList attacks(const Position *position, char piece, int start) {
    SquareList attacked = {.count = 0};
    bool is_slider = strchr("BRQbrq", piece);
    for (const int *step = steps_of(piece); *step; step++) {
        for (int square = start + *step; position->squares[square] != OFF_BOARD; square += *step) {
            add_square(&attacked, square);
            if (position->squares[square] != EMPTY || !is_slider) break;
        }
    }
    return attacked;
}

// An enemy attacks a square if our own piece of its kind, put there, would attack it.
static bool is_unsafe(const Position *position, int square, bool white) {
    for (const char *kind = "pnbrqk"; *kind; kind++) {
        char enemy = coloured(*kind, !white);
        SquareList seen = attacks(position, coloured(*kind, white), square);
        for (int i = 0; i < seen.count; i++) {
            if (position->squares[seen.squares[i]] == enemy) return true;
        }
    }
    return false;
}

static bool is_in_check(const Position *position, bool white) {
    int king = A1;
    while (king < A8 + 7 && position->squares[king] != coloured('k', white)) king++;
    return is_unsafe(position, king, white);
}

static bool exposes_king(const Position *position, const char *move) {
    Position after = *position;
    play_on(&after, move);
    return is_in_check(&after, position->white);
}

static bool may_castle(const Position *position, int king, int rook) {
    if (!position->castling_rooks[rook] || !holds(position, rook, position->white)) return false;
    int step = rook > king ? 1 : -1;
    for (int square = king + step; square != rook; square += step) {
        if (position->squares[square] != EMPTY) return false;
    }
    bool white = position->white;
    return !is_unsafe(position, king, white) && !is_unsafe(position, king + step, white);
}

static SquareList pawn_targets(const Position *position, int start) {
    SquareList ends = {.count = 0};
    SquareList attacked = attacks(position, position->squares[start], start);
    for (int i = 0; i < attacked.count; i++) {
        int end = attacked.squares[i];
        bool holds_enemy = holds(position, end, !position->white);
        if (holds_enemy || end == position->en_passant) add_square(&ends, end);
    }
    int forward = position->white ? NORTH : -NORTH;
    bool is_unmoved = rank_of(start) == (position->white ? '2' : '7');
    if (position->squares[start + forward] != EMPTY) return ends;
    add_square(&ends, start + forward);
    if (is_unmoved && position->squares[start + 2 * forward] == EMPTY) {
        add_square(&ends, start + 2 * forward);
    }
    return ends;
}

// Where a piece may go, whether or not that exposes its king.
static SquareList targets(const Position *position, int start) {
    int kind = tolower(position->squares[start]);
    if (kind == 'p') return pawn_targets(position, start);
    SquareList ends = {.count = 0};
    SquareList attacked = attacks(position, position->squares[start], start);
    for (int i = 0; i < attacked.count; i++) {
        int end = attacked.squares[i];
        if (!holds(position, end, position->white)) add_square(&ends, end);
    }
    if (kind == 'k' && may_castle(position, start, start + 3)) add_square(&ends, start + 2);
    if (kind == 'k' && may_castle(position, start, start - 4)) add_square(&ends, start - 2);
    return ends;
}

static MoveList legal_moves_of(const Position *position) {
    MoveList list = {.count = 0};
    for (int start = A1; start <= A8 + 7; start++) {
        if (!holds(position, start, position->white)) continue;
        SquareList ends = targets(position, start);
        for (int i = 0; i < ends.count; i++) {
            int end = ends.squares[i];
            char move[6] = {file_of(start), rank_of(start), file_of(end), rank_of(end)};
            if (exposes_king(position, move)) continue;
            if (tolower(position->squares[start]) == 'p' && strchr("18", move[3])) {
                for (const char *promotion = "qrbn"; *promotion; promotion++) {
                    move[4] = *promotion;
                    strcpy(list.moves[list.count++], move);
                }
            } else {
                strcpy(list.moves[list.count++], move);
            }
        }
    }
    return list;
}

static bool is_en_passant(const Position *position, const char *move) {
    bool is_pawn = tolower(position->squares[square_named(move)]) == 'p';
    return is_pawn && square_named(move + 2) == position->en_passant;
}

static bool may_take_en_passant(const Position *position) {
    if (position->en_passant == 0) return false;
    MoveList list = legal_moves_of(position);
    for (int i = 0; i < list.count; i++) {
        if (is_en_passant(position, list.moves[i])) return true;
    }
    return false;
}

// Writes the FEN without its clocks. It has an en passant square only if a pawn may take.
static void write_identity(const Position *position, char *text) {
    for (int left = A8; left >= A1; left -= NORTH) {
        for (int square = left; square < left + 8; square++) {
            if (position->squares[square] != EMPTY) *text++ = position->squares[square];
            else if (position->squares[square - 1] == EMPTY) text[-1]++;
            else *text++ = '1';
        }
        if (left != A1) *text++ = '/';
    }
    text += sprintf(text, " %c ", position->white ? 'w' : 'b');
    const char *rights = text;
    if (position->castling_rooks[A1 + 7]) *text++ = 'K';
    if (position->castling_rooks[A1]) *text++ = 'Q';
    if (position->castling_rooks[A8 + 7]) *text++ = 'k';
    if (position->castling_rooks[A8]) *text++ = 'q';
    if (text == rights) *text++ = '-';
    int passed = position->en_passant;
    if (may_take_en_passant(position)) sprintf(text, " %c%c", file_of(passed), rank_of(passed));
    else strcpy(text, " -");
}

// The functions below are for the adapter. They are inline so that none warns when it is unused.

// Returns false if a king is missing.
static inline bool stand_in_load(Board *board, const char *fen) {
    board->plies = 0;
    return load_position(&board->now, fen);
}

// Returns false if the game is too long.
static inline bool stand_in_play(Board *board, const char *move) {
    if (board->plies == MOST_PLIES) return false;
    board->history[board->plies++] = board->now;
    play_on(&board->now, move);
    return true;
}

// Returns false if no move was played.
static inline bool stand_in_undo(Board *board) {
    if (board->plies == 0) return false;
    board->now = board->history[--board->plies];
    return true;
}

static inline MoveList stand_in_legal_moves(const Board *board) {
    return legal_moves_of(&board->now);
}

static inline void stand_in_print_fen(const Board *board) {
    char identity[FEN_SIZE];
    write_identity(&board->now, identity);
    printf("%s %d %d", identity, board->now.halfmove_clock, board->now.move_number);
}

// The FNV-1a hash of the position's text.
static inline uint64_t stand_in_key(const Board *board) {
    char identity[FEN_SIZE];
    write_identity(&board->now, identity);
    uint64_t key = 0xcbf29ce484222325;
    for (const char *letter = identity; *letter; letter++) {
        key = (key ^ (uint64_t)*letter) * 0x100000001b3;
    }
    return key;
}

static inline void stand_in_print_captures(const Board *board) {
    MoveList list = stand_in_legal_moves(board);
    for (int i = 0; i < list.count; i++) {
        const char *move = list.moves[i];
        bool is_occupied = board->now.squares[square_named(move + 2)] != EMPTY;
        if (is_occupied || is_en_passant(&board->now, move)) printf("%s ", move);
    }
}

static inline bool stand_in_accepts(const Board *board, const char *move) {
    MoveList list = stand_in_legal_moves(board);
    for (int i = 0; i < list.count; i++) {
        if (strcmp(list.moves[i], move) == 0) return true;
    }
    return false;
}

static inline void stand_in_print_status(const Board *board) {
    bool in_check = is_in_check(&board->now, board->now.white);
    if (in_check) printf("check ");
    if (stand_in_legal_moves(board).count == 0) printf("%s ", in_check ? "mate" : "stalemate");
    char identity[FEN_SIZE];
    write_identity(&board->now, identity);
    int repeats = 0;
    for (int ply = 0; ply < board->plies; ply++) {
        char earlier[FEN_SIZE];
        write_identity(&board->history[ply], earlier);
        if (strcmp(earlier, identity) == 0) repeats++;
    }
    if (repeats >= 2) printf("repetition ");
    if (board->now.halfmove_clock >= 100) printf("fifty ");
}
