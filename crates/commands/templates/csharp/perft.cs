// Paste this above your UCI loop, and put your own names in place of Board, LegalMoves, MakeMove,
// UnmakeMove and ToUci. If your list is pseudo-legal, skip the moves that leave the king in
// check. If Board is a struct, pass it with `ref`. In the loop, test for this before any other
// `go`:
//     if (line.StartsWith("go perft ")) Perft(board, int.Parse(line.Substring(9)), true);
// Then run: raydiff fuzz -t 'uci:dotnet MyEngine.dll'
// If your engine copies its board and has no unmake: raydiff init perft csharp --copy-make
static long Perft(Board board, int depth, bool isRoot)
{
    if (depth <= 0) return 1;
    long total = 0;
    foreach (var move in LegalMoves(board))
    {
        MakeMove(board, move);
        long nodes = Perft(board, depth - 1, false);
        UnmakeMove(board, move);
        if (isRoot) System.Console.WriteLine($"{ToUci(move)}: {nodes}");
        total += nodes;
    }
    if (isRoot) System.Console.WriteLine($"\nNodes searched: {total}");
    return total;
}
