// Paste this above your UCI loop, and put your own names in place of Board, legal_moves, make_move
// and to_uci. If your make_move returns a new board, use that board as `next`. If your list is
// pseudo-legal, skip the moves that leave the king in check. In the loop, test for this before any
// other `go`:
//     if (line.rfind("go perft ", 0) == 0) perft(board, std::stoi(line.substr(9)), true);
// Then run: raydiff fuzz -t uci:./my-engine
#include <iostream>

unsigned long long perft(Board &board, int depth, bool is_root) {
    if (depth <= 0) return 1;
    unsigned long long total = 0;
    for (auto move : legal_moves(board)) {
        Board next = board;
        make_move(next, move);
        unsigned long long nodes = perft(next, depth - 1, false);
        if (is_root) std::cout << to_uci(move) << ": " << nodes << '\n';
        total += nodes;
    }
    if (is_root) std::cout << "\nNodes searched: " << total << std::endl;
    return total;
}
