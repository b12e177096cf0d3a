// Paste this above your UCI loop, and put your own names in place of Board, legal_moves,
// make_move, unmake_move and to_uci. If your list is pseudo-legal, skip the moves that leave the
// king in check. In the loop, test for this before any other `go`:
//     if (line.rfind("go perft ", 0) == 0) perft(board, std::stoi(line.substr(9)), true);
// Then run: raydiff fuzz -t uci:./my-engine
// If your engine copies its board and has no unmake: raydiff init perft cpp --copy-make
#include <iostream>

unsigned long long perft(Board &board, int depth, bool is_root) {
    if (depth <= 0) return 1;
    unsigned long long total = 0;
    for (auto move : legal_moves(board)) {
        make_move(board, move);
        unsigned long long nodes = perft(board, depth - 1, false);
        unmake_move(board, move);
        if (is_root) std::cout << to_uci(move) << ": " << nodes << '\n';
        total += nodes;
    }
    if (is_root) std::cout << "\nNodes searched: " << total << std::endl;
    return total;
}
