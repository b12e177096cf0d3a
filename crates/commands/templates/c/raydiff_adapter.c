// Connects a move generator to raydiff. Put yours under YOUR CODE, add your files, and run:
//
//     cc -O2 -o raydiff_c raydiff_adapter.c && raydiff fuzz -t pipe:./raydiff_c
//
// Standard output is for answers, so print anything else on stderr.
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "raydiff_stand_in.h"

// ---- YOUR CODE: replace the stand-in's Board and its three calls, then delete its file ----
//
// Each function returns NULL. If it fails, it prints nothing and returns what went wrong, and
// that becomes a finding with its text.

// What raydiff may ask: legal, and any word from OPTIONAL. Add chess960 if you play that too.
#define OFFERS "legal"

static Board adapter_board;

// Sets up a position.
static const char *adapter_load_fen(char *fen, bool chess960) {
    (void)chess960;
    return stand_in_load(&adapter_board, fen) ? NULL : "a king is missing";
}

// Plays a move such as e2e4, e1g1 or a7a8q.
static const char *adapter_play_move(char *move) {
    return stand_in_play(&adapter_board, move) ? NULL : "the game is too long";
}

// Prints the legal moves, written the same way, in any order, with a space after each.
static const char *adapter_legal_moves(void) {
    MoveList list = stand_in_legal_moves(&adapter_board);
    for (int i = 0; i < list.count; i++) printf("%s ", list.moves[i]);
    return NULL;
}

// ---- OPTIONAL: to test your sliders alone, fill one in and add its name to OFFERS ----

// Sets the bitboard that an R, B or Q attacks, first blockers included. 0 is a1, and 7 is h1.
static const char *adapter_attacks(char piece, int square, uint64_t occupied, uint64_t *attacked) {
    (void)piece, (void)square, (void)occupied, (void)attacked;
    return "attacks is not filled in";
}

// Prints the moves of the slider on a square such as d4, checks ignored, from a FEN's first field.
static const char *adapter_slides(char *placement, char *square) {
    (void)placement, (void)square;
    return "slides is not filled in";
}

// ---- OPTIONAL: to test your board's state, fill any in and add its word to OFFERS ----
//
// Only what is offered is called. Each example runs on the stand-in, in place of the next line.

// `undo`: takes the last move back.
static const char *adapter_undo(void) {
    // For example: return stand_in_undo(&adapter_board) ? NULL : "no move to take back";
    return "undo is not filled in";
}

// `fen`: prints the FEN, with all six fields.
static const char *adapter_fen(void) {
    // For example: stand_in_print_fen(&adapter_board); return NULL;
    return "fen is not filled in";
}

// `key`: sets the position's hash. It is only compared with your other keys.
static const char *adapter_key(uint64_t *key) {
    (void)key;
    // For example: *key = stand_in_key(&adapter_board); return NULL;
    return "key is not filled in";
}

// `captures`: prints the legal moves from your captures-only generator, en passant included.
static const char *adapter_captures(void) {
    // For example: stand_in_print_captures(&adapter_board); return NULL;
    return "captures is not filled in";
}

// `accepts`: sets whether your test of a single move calls this one legal.
static const char *adapter_accepts(char *move, bool *is_legal) {
    (void)move, (void)is_legal;
    // For example: *is_legal = stand_in_accepts(&adapter_board, move); return NULL;
    return "accepts is not filled in";
}

// `check`, `mate`, `stalemate`, `repetition`, `fifty`, `insufficient`: prints those that you offer
// and that hold, with a space after each.
static const char *adapter_status(void) {
    // For example: stand_in_print_status(&adapter_board); return NULL;
    return "status is not filled in";
}

// ---- OPTIONAL: more of a rules library. The stand-in has none of these ----

// `null`: passes the turn. If `undo` follows, it takes this back.
static const char *adapter_null(void) {
    return "null is not filled in";
}

// `pseudo`: prints the pseudo-legal moves, which may leave the king attacked, as above.
static const char *adapter_pseudo(void) {
    return "pseudo is not filled in";
}

// `checks`: prints the legal moves that give check by your gives-check test, as above.
static const char *adapter_checks(void) {
    return "checks is not filled in";
}

// `san`: writes a legal move in SAN, such as Nbd2, exd8=Q+ or O-O.
static const char *adapter_san(char *move, char san[16]) {
    (void)move, (void)san;
    return "san is not filled in";
}

// `parse`: writes the move that a text in SAN names, like e2e4, or "-" if the text is refused.
static const char *adapter_parse(char *text, char move[16]) {
    (void)text, (void)move;
    return "parse is not filled in";
}

// `loads`: sets whether you accept this text as a FEN. It may be malformed, and must cause no crash.
// If you accept it, generate its moves too before you return: that must not crash either.
static const char *adapter_loads(char *text, bool chess960, bool *is_accepted) {
    (void)text, (void)chess960, (void)is_accepted;
    return "loads is not filled in";
}

// ---- THE PROTOCOL: a question a line, an answer a line. Only main may need a line ----

// The stand-in adds a word to the greeting, for as long as it is in use.
#ifndef RAYDIFF_STAND_IN
#define RAYDIFF_STAND_IN ""
#endif

enum { ADAPTER_LINE_SIZE = 65536 };

// Reads the six fields of a FEN, which `moves` and some moves, `undo` or 0000 may follow.
static const char *adapter_position(char *text, bool chess960) {
    char *moves = strstr(text, " moves ");
    if (!moves) return adapter_load_fen(text, chess960);
    *moves = '\0';
    moves += strlen(" moves ");
    const char *error = adapter_load_fen(text, chess960);
    char move[8];
    int length;
    for (; !error && sscanf(moves, "%7s%n", move, &length) == 1; moves += length) {
        if (strcmp(move, "undo") == 0) error = adapter_undo();
        else if (strcmp(move, "0000") == 0) error = adapter_null();
        else error = adapter_play_move(move);
    }
    return error;
}

// Reads moves joined by commas, and then a position. Prints the moves that are accepted.
static const char *adapter_accepted(char *text, bool chess960) {
    char *end_of_moves = strchr(text, ' ');
    if (!end_of_moves) return "accepts needs moves and a position";
    const char *error = adapter_position(end_of_moves + 1, chess960);
    *end_of_moves = '\0';
    for (char *letter = text; *letter; letter++) {
        if (*letter == ',') *letter = ' ';
    }
    // The answer is held back, since an error must have the line to itself.
    static char accepted[ADAPTER_LINE_SIZE];
    accepted[0] = '\0';
    char move[8];
    int length;
    for (; !error && sscanf(text, "%7s%n", move, &length) == 1; text += length) {
        bool is_legal = false;
        error = adapter_accepts(move, &is_legal);
        if (is_legal) strncat(accepted, text, (size_t)length);
    }
    if (!error) printf("%s", accepted);
    return error;
}

// Reads words joined by commas, and then a position. Prints what `convert` makes of each word.
static const char *adapter_converted(char *text, bool chess960,
                                     const char *(*convert)(char *, char[16])) {
    char *end_of_words = strchr(text, ' ');
    if (!end_of_words) return "the question needs words and a position";
    const char *error = adapter_position(end_of_words + 1, chess960);
    *end_of_words = '\0';
    static char answer[ADAPTER_LINE_SIZE];
    size_t used = 0;
    char word[16];
    int length;
    while (!error && used + 32 < sizeof answer && sscanf(text, "%15[^,]%n", word, &length) == 1) {
        char converted[16] = "";
        error = convert(word, converted);
        used += (size_t)snprintf(answer + used, sizeof answer - used, "%.15s ", converted);
        text += length + (text[length] == ',');
    }
    if (!error) printf("%.*s", (int)used, answer);
    return error;
}

// Prints an answer without its end of line, or returns what went wrong.
static const char *adapter_answer(char *line, bool chess960) {
    char piece;
    char square[3];
    char placement[72];
    uint64_t occupied;
    const char *error = NULL;
    if (strncmp(line, "raydiff ", 8) == 0) {
        printf("ready " OFFERS RAYDIFF_STAND_IN);
    } else if (strncmp(line, "chess960 ", 9) == 0) {
        printf("ok");
    } else if (strncmp(line, "legal ", 6) == 0) {
        error = adapter_position(line + 6, chess960);
        if (!error) error = adapter_legal_moves();
    } else if (sscanf(line, "attacks %c %2s %" SCNx64, &piece, square, &occupied) == 3) {
        int number = (square[0] - 'a') + 8 * (square[1] - '1');
        uint64_t attacked = 0;
        error = adapter_attacks(piece, number, occupied, &attacked);
        if (!error) printf("%" PRIx64, attacked);
    } else if (sscanf(line, "slides %71s %2s", placement, square) == 2) {
        error = adapter_slides(placement, square);
    } else if (strncmp(line, "fen ", 4) == 0) {
        error = adapter_position(line + 4, chess960);
        if (!error) error = adapter_fen();
    } else if (strncmp(line, "key ", 4) == 0) {
        error = adapter_position(line + 4, chess960);
        uint64_t key = 0;
        if (!error) error = adapter_key(&key);
        if (!error) printf("%" PRIx64, key);
    } else if (strncmp(line, "captures ", 9) == 0) {
        error = adapter_position(line + 9, chess960);
        if (!error) error = adapter_captures();
    } else if (strncmp(line, "accepts ", 8) == 0) {
        error = adapter_accepted(line + 8, chess960);
    } else if (strncmp(line, "status ", 7) == 0) {
        error = adapter_position(line + 7, chess960);
        if (!error) error = adapter_status();
    } else if (strncmp(line, "pseudo ", 7) == 0) {
        error = adapter_position(line + 7, chess960);
        if (!error) error = adapter_pseudo();
    } else if (strncmp(line, "checks ", 7) == 0) {
        error = adapter_position(line + 7, chess960);
        if (!error) error = adapter_checks();
    } else if (strncmp(line, "san ", 4) == 0) {
        error = adapter_converted(line + 4, chess960, adapter_san);
    } else if (strncmp(line, "parse ", 6) == 0) {
        error = adapter_converted(line + 6, chess960, adapter_parse);
    } else if (strncmp(line, "loads ", 6) == 0) {
        bool is_accepted = false;
        error = adapter_loads(line + 6, chess960, &is_accepted);
        if (!error) printf("%s", is_accepted ? "yes" : "no");
    } else {
        error = "unknown question";
    }
    return error;
}

int main(void) {
    // If your generator must fill its tables first, call that here.
    static char line[ADAPTER_LINE_SIZE];
    bool chess960 = false;
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strcmp(line, "chess960 on") == 0) chess960 = true;
        const char *error = adapter_answer(line, chess960);
        if (error) {
            printf("error ");
            for (; *error; error++) putchar(*error == '\n' ? ' ' : *error);
        }
        putchar('\n');
        fflush(stdout);
    }
    return 0;
}
