// Paste this above your UCI loop, and put your own names in place of Board, LegalMoves, CopyBoard,
// MakeMove and ToUci. If your MakeMove returns a new board, use that board as `next`. If your list
// is pseudo-legal, skip the moves that leave the king in check. If Board is a struct, pass it with
// `ref`. In the loop, test for this before any other `go`:
//     if (line.StartsWith("go perft ")) Perft(board, int.Parse(line.Substring(9)), true);
// Then run: raydiff fuzz -t 'uci:dotnet MyEngine.dll'
static long Perft(Board board, int depth, bool isRoot)
{
    if (depth <= 0) return 1;
    long total = 0;
    foreach (var move in LegalMoves(board))
    {
        Board next = CopyBoard(board); // It must copy the arrays too.
        MakeMove(next, move);
        long nodes = Perft(next, depth - 1, false);
        if (isRoot) System.Console.WriteLine($"{ToUci(move)}: {nodes}");
        total += nodes;
    }
    if (isRoot) System.Console.WriteLine($"\nNodes searched: {total}");
    return total;
}
