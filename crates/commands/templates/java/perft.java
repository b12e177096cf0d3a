// Paste this above your UCI loop, and put your own names in place of Board, legalMoves, makeMove,
// unmakeMove and toUci. If your list is pseudo-legal, skip the moves that leave the king in
// check. In the loop, test for this before any other `go`:
//     if (line.startsWith("go perft ")) {
//         perft(board, Integer.parseInt(line.substring(9)), true);
//     }
// Then run: raydiff fuzz -t 'uci:java MyEngine'
// If your engine copies its board and has no unmake: raydiff init perft java --copy-make
static long perft(Board board, int depth, boolean isRoot) {
    if (depth <= 0) return 1;
    long total = 0;
    for (var move : legalMoves(board)) {
        makeMove(board, move);
        long nodes = perft(board, depth - 1, false);
        unmakeMove(board, move);
        if (isRoot) System.out.println(toUci(move) + ": " + nodes);
        total += nodes;
    }
    if (isRoot) System.out.println("\nNodes searched: " + total);
    return total;
}
