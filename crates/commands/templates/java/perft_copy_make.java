// Paste this above your UCI loop, and put your own names in place of Board, legalMoves, copyBoard,
// makeMove and toUci. If your makeMove returns a new board, use that board as `next`. If your list
// is pseudo-legal, skip the moves that leave the king in check. In the loop, test for this before
// any other `go`:
//     if (line.startsWith("go perft ")) {
//         perft(board, Integer.parseInt(line.substring(9)), true);
//     }
// Then run: raydiff fuzz -t 'uci:java MyEngine'
static long perft(Board board, int depth, boolean isRoot) {
    if (depth <= 0) return 1;
    long total = 0;
    for (var move : legalMoves(board)) {
        Board next = copyBoard(board); // It must copy the arrays too.
        makeMove(next, move);
        long nodes = perft(next, depth - 1, false);
        if (isRoot) System.out.println(toUci(move) + ": " + nodes);
        total += nodes;
    }
    if (isRoot) System.out.println("\nNodes searched: " + total);
    return total;
}
