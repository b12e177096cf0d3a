// Connects a move generator to raydiff. Put yours under YOUR CODE, add your files, and run:
//
//     c++ -std=c++17 -O2 -o raydiff_cpp raydiff_adapter.cpp && raydiff fuzz -t pipe:./raydiff_cpp
//
// Standard output is for answers, so print anything else on std::cerr.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "raydiff_stand_in.hpp"

// This keeps the names below apart from yours. Where one is the same, write ::name for yours.
namespace adapter {

using Words = std::vector<std::string>;

// ---- YOUR CODE: replace the stand-in's Board and its three calls, then delete its file ----

// What raydiff may ask: legal, and any word from OPTIONAL. Add chess960 if you play that too.
const std::string OFFERS = "legal";

std::unique_ptr<stand_in::Board> board;

// Sets up a position. An exception, here or below, becomes a finding with its text.
void load_fen(const std::string &fen, [[maybe_unused]] bool chess960) {
    board = std::make_unique<stand_in::Board>(fen);
}

// Plays a move such as e2e4, e1g1 or a7a8q.
void play_move(const std::string &move) {
    board->play(move);
}

// The legal moves, written the same way, in any order.
Words legal_moves() {
    return board->legal_moves();
}

// ---- OPTIONAL: to test your sliders alone, fill one in and add its name to OFFERS ----

// The bitboard that an R, B or Q attacks, first blockers included. 0 is a1, and 7 is h1.
uint64_t attacks([[maybe_unused]] char piece, [[maybe_unused]] int square,
                 [[maybe_unused]] uint64_t occupied) {
    throw std::logic_error("attacks is not filled in");
}

// The moves of the slider on a square such as d4, checks ignored, from a FEN's first field.
Words slides([[maybe_unused]] std::string placement, [[maybe_unused]] std::string square) {
    throw std::logic_error("slides is not filled in");
}

// ---- OPTIONAL: to test your board's state, fill any in and add its word to OFFERS ----
//
// Only what is offered is called. Each example runs on the stand-in, in place of the next line.

// `undo`: takes the last move back.
void state_undo() {
    // For example: board->undo();
    throw std::logic_error("undo is not filled in");
}

// `fen`: the FEN, with all six fields.
std::string state_fen() {
    // For example: return board->fen();
    throw std::logic_error("fen is not filled in");
}

// `key`: the position's hash. It is only compared with your other keys.
uint64_t state_key() {
    // For example: return board->key();
    throw std::logic_error("key is not filled in");
}

// `captures`: the legal moves from your captures-only generator, en passant included.
Words state_captures() {
    // For example: return board->captures();
    throw std::logic_error("captures is not filled in");
}

// `accepts`: whether your test of a single move calls this one legal.
bool state_accepts([[maybe_unused]] const std::string &move) {
    // For example: return board->accepts(move);
    throw std::logic_error("accepts is not filled in");
}

// `check`, `mate`, `stalemate`, `repetition`, `fifty`, `insufficient`: the offered ones that hold.
Words state_status() {
    // For example: return board->status();
    throw std::logic_error("status is not filled in");
}

// ---- OPTIONAL: more of a rules library. The stand-in has none of these ----

// `null`: passes the turn. If `undo` follows, it takes this back.
void state_null() {
    throw std::logic_error("null is not filled in");
}

// `pseudo`: the pseudo-legal moves, which may leave the king attacked.
Words state_pseudo() {
    throw std::logic_error("pseudo is not filled in");
}

// `checks`: the legal moves that give check, by your gives-check test.
Words state_checks() {
    throw std::logic_error("checks is not filled in");
}

// `san`: a legal move in SAN, such as Nbd2, exd8=Q+ or O-O.
std::string state_san([[maybe_unused]] const std::string &move) {
    throw std::logic_error("san is not filled in");
}

// `parse`: the move that a text in SAN names, written like e2e4, or "-" if you refuse the text.
std::string state_parse([[maybe_unused]] const std::string &text) {
    throw std::logic_error("parse is not filled in");
}

// `loads`: whether you accept this text as a FEN. Catch the exception that refuses one.
// If you accept it, list its moves too before you return: that must not crash either.
bool state_loads([[maybe_unused]] const std::string &text, [[maybe_unused]] bool chess960) {
    throw std::logic_error("loads is not filled in");
}

// ---- THE PROTOCOL: a question a line, an answer a line. Only main may need a line ----

// The stand-in adds a word to the greeting, for as long as it is in use.
#ifndef RAYDIFF_STAND_IN
#define RAYDIFF_STAND_IN ""
#endif

std::string join(const Words &words) {
    std::string line;
    for (const std::string &word : words) line += (line.empty() ? "" : " ") + word;
    return line;
}

// Reads the six fields of a FEN, which `moves` and some moves, `undo` or 0000 may follow.
void position(const Words &words, bool chess960) {
    auto end_of_fen = std::find(words.begin(), words.end(), "moves");
    load_fen(join(Words(words.begin(), end_of_fen)), chess960);
    for (size_t i = 7; i < words.size(); i++) {
        if (words[i] == "undo") state_undo();
        else if (words[i] == "0000") state_null();
        else play_move(words[i]);
    }
}

std::string in_hex(uint64_t number) {
    std::ostringstream text;
    text << std::hex << number;
    return text.str();
}

// Those of some moves, joined by commas, that are accepted.
Words accepted(const std::string &asked) {
    Words moves;
    std::istringstream stream(asked);
    for (std::string move; std::getline(stream, move, ',');) {
        if (state_accepts(move)) moves.push_back(move);
    }
    return moves;
}

std::string answer(const std::string &question, const Words &words, bool chess960) {
    if (question == "raydiff") return "ready " + OFFERS + RAYDIFF_STAND_IN;
    if (question == "chess960") return "ok";
    if (question == "legal") {
        position(words, chess960);
        return join(legal_moves());
    }
    if (question == "attacks") {
        int square = (words.at(1)[0] - 'a') + 8 * (words.at(1)[1] - '1');
        return in_hex(attacks(words[0][0], square, std::stoull(words.at(2), nullptr, 16)));
    }
    if (question == "slides") return join(slides(words.at(0), words.at(1)));
    if (question == "fen") {
        position(words, chess960);
        return state_fen();
    }
    if (question == "key") {
        position(words, chess960);
        return in_hex(state_key());
    }
    if (question == "captures") {
        position(words, chess960);
        return join(state_captures());
    }
    if (question == "accepts" && !words.empty()) {
        position(Words(words.begin() + 1, words.end()), chess960);
        return join(accepted(words[0]));
    }
    if (question == "status") {
        position(words, chess960);
        return join(state_status());
    }
    if (question == "pseudo" || question == "checks") {
        position(words, chess960);
        return join(question == "pseudo" ? state_pseudo() : state_checks());
    }
    if ((question == "san" || question == "parse") && !words.empty()) {
        position(Words(words.begin() + 1, words.end()), chess960);
        Words converted;
        std::istringstream stream(words[0]);
        for (std::string item; std::getline(stream, item, ',');) {
            converted.push_back(question == "san" ? state_san(item) : state_parse(item));
        }
        return join(converted);
    }
    if (question == "loads") return state_loads(join(words), chess960) ? "yes" : "no";
    return "error unknown question " + question;
}

}  // namespace adapter

int main() {
    // If your generator must fill its tables first, call that here.
    bool chess960 = false;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream stream(line);
        std::string question;
        stream >> question;
        adapter::Words words;
        for (std::string word; stream >> word;) words.push_back(word);
        if (question == "chess960") chess960 = true;
        std::string reply;
        try {
            reply = adapter::answer(question, words, chess960);
        } catch (const std::exception &error) {
            reply = std::string("error ") + error.what();
        } catch (...) {
            reply = "error something was thrown that is no std::exception";
        }
        std::replace(reply.begin(), reply.end(), '\n', ' ');
        std::cout << reply << std::endl;
    }
}
