// Paste this above your UCI loop, and put your own names in place of Board, MoveList, legal_moves,
// make_move, unmake_move and to_uci. If your list is pseudo-legal, skip the moves that leave the
// king in check. In the loop, test for this before any other `go`:
//     if (strncmp(line, "go perft ", 9) == 0) perft(&board, atoi(line + 9), 1);
// Then run: raydiff fuzz -t uci:./my-engine
// If your engine copies its board and has no unmake: raydiff init perft c --copy-make
#include <stdio.h>

unsigned long long perft(Board *board, int depth, int is_root) {
    if (depth <= 0) return 1;
    unsigned long long total = 0;
    MoveList list = legal_moves(board);
    for (int i = 0; i < list.count; i++) {
        make_move(board, list.moves[i]);
        unsigned long long nodes = perft(board, depth - 1, 0);
        unmake_move(board, list.moves[i]);
        if (is_root) printf("%s: %llu\n", to_uci(list.moves[i]), nodes);
        total += nodes;
    }
    if (is_root) printf("\nNodes searched: %llu\n", total);
    if (is_root) fflush(stdout);
    return total;
}
