// A small generator for standard chess, so that the adapter runs. Delete it once yours is in.
#pragma once

#include <algorithm>
#include <bitset>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

// Tells raydiff that a pass is the stand-in's. The adapter adds it to its greeting.
#define RAYDIFF_STAND_IN " stand-in"

namespace stand_in {

// The board is 10 squares wide and 12 high, so that a step off the edge lands on OFF_BOARD.
const int NORTH = 10;
const int A1 = 21;
const int A8 = 91;
const char EMPTY = '.';
const char OFF_BOARD = ' ';

inline int square_named(const std::string &name) {
    return A1 + (name[0] - 'a') + NORTH * (name[1] - '1');
}

inline std::string name_of(int square) {
    return {char('a' + (square - A1) % NORTH), char('1' + (square - A1) / NORTH)};
}

inline char coloured(char piece, bool white) {
    return char(white ? std::toupper(piece) : std::tolower(piece));
}

inline std::vector<int> steps_of(char piece) {
    if (piece == 'P') return {9, 11};
    if (piece == 'p') return {-9, -11};
    if (std::tolower(piece) == 'n') return {8, -8, 12, -12, 19, -19, 21, -21};
    if (std::tolower(piece) == 'b') return {9, -9, 11, -11};
    if (std::tolower(piece) == 'r') return {1, -1, 10, -10};
    return {1, -1, 10, -10, 9, -9, 11, -11};
}

struct Position {
    std::string squares = std::string(120, OFF_BOARD);
    bool white = true;
    std::bitset<120> castling_rooks;
    int en_passant = 0;
    int halfmove_clock = 0;
    int move_number = 1;

    explicit Position(const std::string &fen) {
        std::istringstream stream(fen);
        std::string fields[4];
        for (std::string &field : fields) stream >> field;
        stream >> halfmove_clock >> move_number;
        int square = A8;
        for (char letter : fields[0]) {
            if (letter == '/') square -= NORTH + 8;
            else if (std::isalpha(letter)) squares.at(square++) = letter;
            else for (int gap = letter - '0'; gap > 0; gap--) squares.at(square++) = EMPTY;
        }
        if (squares.find('K') == squares.npos || squares.find('k') == squares.npos) {
            throw std::invalid_argument("a king is missing");
        }
        white = fields[1] == "w";
        for (char right : fields[2]) {
            int home = std::isupper(right) ? A1 : A8;
            if (right != '-') castling_rooks[std::tolower(right) == 'k' ? home + 7 : home] = true;
        }
        en_passant = fields[3] == "-" ? 0 : square_named(fields[3]);
    }

    void play(const std::string &move) {
        int start = square_named(move.substr(0, 2));
        int end = square_named(move.substr(2, 2));
        char piece = squares[start];
        int kind = std::tolower(piece);
        int forward = white ? NORTH : -NORTH;
        int home = white ? A1 : A8;
        bool resets_clock = kind == 'p' || squares[end] != EMPTY;
        halfmove_clock = resets_clock ? 0 : halfmove_clock + 1;
        if (!white) move_number++;
        squares[start] = EMPTY;
        squares[end] = move.size() == 5 ? coloured(move[4], white) : piece;
        if (kind == 'p' && end == en_passant) squares[end - forward] = EMPTY;
        if (kind == 'k' && std::abs(end - start) == 2) {
            squares[end > start ? home + 7 : home] = EMPTY;
            squares[(start + end) / 2] = coloured('r', white);
        }
        if (kind == 'k') {
            castling_rooks[home] = false;
            castling_rooks[home + 7] = false;
        }
        castling_rooks[start] = false;
        castling_rooks[end] = false;
        en_passant = kind == 'p' && end == start + 2 * forward ? start + forward : 0;
        white = !white;
    }

    std::vector<std::string> legal_moves() const {
        std::vector<std::string> moves;
        for (int start = A1; start <= A8 + 7; start++) {
            if (!holds(start, white)) continue;
            for (int end : targets(start)) {
                std::string move = name_of(start) + name_of(end);
                if (exposes_king(move)) continue;
                if (std::tolower(squares[start]) == 'p' && (move[3] == '1' || move[3] == '8')) {
                    for (char promotion : {'q', 'r', 'b', 'n'}) moves.push_back(move + promotion);
                } else {
                    moves.push_back(move);
                }
            }
        }
        return moves;
    }

    bool holds(int square, bool of_white) const {
        return of_white ? std::isupper(squares[square]) : std::islower(squares[square]);
    }

    std::vector<int> attacks(char piece, int start) const {
        std::vector<int> attacked;
        int kind = std::tolower(piece);
        bool is_slider = kind == 'b' || kind == 'r' || kind == 'q';
        for (int step : steps_of(piece)) {
            for (int square = start + step; squares[square] != OFF_BOARD; square += step) {
                attacked.push_back(square);
                if (squares[square] != EMPTY || !is_slider) break;
            }
        }
        return attacked;
    }

    // An enemy attacks a square if our own piece of its kind, put there, would attack it.
    bool is_unsafe(int square, bool for_white) const {
        for (char kind : {'p', 'n', 'b', 'r', 'q', 'k'}) {
            char enemy = coloured(kind, !for_white);
            for (int seen : attacks(coloured(kind, for_white), square)) {
                if (squares[seen] == enemy) return true;
            }
        }
        return false;
    }

    bool exposes_king(const std::string &move) const {
        Position after = *this;
        after.play(move);
        return after.is_in_check(white);
    }

    bool is_in_check(bool for_white) const {
        return is_unsafe(int(squares.find(coloured('k', for_white))), for_white);
    }

    // Where a piece may go, whether or not that exposes its king.
    std::vector<int> targets(int start) const {
        int kind = std::tolower(squares[start]);
        if (kind == 'p') return pawn_targets(start);
        std::vector<int> ends;
        for (int end : attacks(squares[start], start)) {
            if (!holds(end, white)) ends.push_back(end);
        }
        if (kind == 'k' && may_castle(start, start + 3)) ends.push_back(start + 2);
        if (kind == 'k' && may_castle(start, start - 4)) ends.push_back(start - 2);
        return ends;
    }

    std::vector<int> pawn_targets(int start) const {
        std::vector<int> ends;
        for (int end : attacks(squares[start], start)) {
            if (holds(end, !white) || end == en_passant) ends.push_back(end);
        }
        int forward = white ? NORTH : -NORTH;
        bool is_unmoved = name_of(start)[1] == (white ? '2' : '7');
        if (squares[start + forward] != EMPTY) return ends;
        ends.push_back(start + forward);
        if (is_unmoved && squares[start + 2 * forward] == EMPTY) {
            ends.push_back(start + 2 * forward);
        }
        return ends;
    }

    bool may_castle(int king, int rook) const {
        if (!castling_rooks[rook] || !holds(rook, white)) return false;
        int step = rook > king ? 1 : -1;
        for (int square = king + step; square != rook; square += step) {
            if (squares[square] != EMPTY) return false;
        }
        return !is_unsafe(king, white) && !is_unsafe(king + step, white);
    }

    bool is_en_passant(const std::string &move) const {
        bool is_pawn = std::tolower(squares[square_named(move.substr(0, 2))]) == 'p';
        return is_pawn && square_named(move.substr(2, 2)) == en_passant;
    }

    bool is_capture(const std::string &move) const {
        return squares[square_named(move.substr(2, 2))] != EMPTY || is_en_passant(move);
    }

    bool may_take_en_passant() const {
        if (en_passant == 0) return false;
        for (const std::string &move : legal_moves()) {
            if (is_en_passant(move)) return true;
        }
        return false;
    }

    std::string placement() const {
        std::string text;
        for (int left = A8; left >= A1; left -= NORTH) {
            for (int square = left; square < left + 8; square++) {
                if (squares[square] != EMPTY) text += squares[square];
                else if (squares[square - 1] == EMPTY) text.back()++;
                else text += '1';
            }
            if (left != A1) text += '/';
        }
        return text;
    }

    // The FEN without its clocks. It has an en passant square only if a pawn may take.
    std::string identity() const {
        std::string rights;
        if (castling_rooks[A1 + 7]) rights += 'K';
        if (castling_rooks[A1]) rights += 'Q';
        if (castling_rooks[A8 + 7]) rights += 'k';
        if (castling_rooks[A8]) rights += 'q';
        if (rights.empty()) rights += '-';
        std::string passed = may_take_en_passant() ? name_of(en_passant) : "-";
        return placement() + (white ? " w " : " b ") + rights + " " + passed;
    }
};

// A game: the current position, and those before it.
class Board {
    Position now;
    std::vector<Position> history;

public:
    explicit Board(const std::string &fen) : now(fen) {}

    void play(const std::string &move) {
        history.push_back(now);
        now.play(move);
    }

    void undo() {
        if (history.empty()) throw std::logic_error("no move to take back");
        now = history.back();
        history.pop_back();
    }

    std::vector<std::string> legal_moves() const {
        return now.legal_moves();
    }

    std::string fen() const {
        std::string clock = std::to_string(now.halfmove_clock);
        return now.identity() + " " + clock + " " + std::to_string(now.move_number);
    }

    uint64_t key() const {
        return std::hash<std::string>()(now.identity());
    }

    std::vector<std::string> captures() const {
        std::vector<std::string> moves;
        for (const std::string &move : legal_moves()) {
            if (now.is_capture(move)) moves.push_back(move);
        }
        return moves;
    }

    bool accepts(const std::string &move) const {
        std::vector<std::string> moves = legal_moves();
        return std::find(moves.begin(), moves.end(), move) != moves.end();
    }

    std::vector<std::string> status() const {
        std::vector<std::string> words;
        bool in_check = now.is_in_check(now.white);
        if (in_check) words.push_back("check");
        if (legal_moves().empty()) words.push_back(in_check ? "mate" : "stalemate");
        std::string identity = now.identity();
        int repeats = 0;
        for (const Position &earlier : history) {
            if (earlier.identity() == identity) repeats++;
        }
        if (repeats >= 2) words.push_back("repetition");
        if (now.halfmove_clock >= 100) words.push_back("fifty");
        return words;
    }
};

}  // namespace stand_in
