// A UCI loop with no perft, on the stand-in generator of `raydiff init cpp`.
#include "raydiff_stand_in.hpp"

using stand_in::Board;

std::vector<std::string> legal_moves(const Board &board) {
    return board.legal_moves();
}

void make_move(Board &board, const std::string &move) {
    board.play(move);
}

void unmake_move(Board &board, const std::string &) {
    board.undo();
}

std::string to_uci(const std::string &move) {
    return move;
}

// PASTE THE PERFT HERE

int main() {
    Board board("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    for (std::string line; std::getline(std::cin, line) && line != "quit";) {
        if (line == "uci") std::cout << "uciok" << std::endl;
        if (line == "isready") std::cout << "readyok" << std::endl;
        if (line.rfind("position fen ", 0) == 0) {
            board = Board(line.substr(13));
            std::istringstream words(line);
            std::string word;
            for (int i = 0; words >> word; i++) {
                if (i >= 9) board.play(word);
            }
        }
        if (line.rfind("go perft ", 0) == 0) perft(board, std::stoi(line.substr(9)), true);
    }
}
