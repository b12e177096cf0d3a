// Paste this above your UCI loop, and put your own names in place of legalMoves, makeMove,
// unmakeMove and toUci. If your list is pseudo-legal, skip the moves that leave the king in
// check. In the loop, test for this before any other `go`:
//     if (line.startsWith("go perft ")) perft(board, Number(line.split(" ")[2]), true);
// Then run: raydiff fuzz -t 'uci:node my-engine.js'
// If your engine copies its board and has no unmake: raydiff init perft js --copy-make
function perft(board, depth, isRoot) {
  if (depth <= 0) return 1;
  let total = 0;
  for (const move of legalMoves(board)) {
    makeMove(board, move);
    const nodes = perft(board, depth - 1, false);
    unmakeMove(board, move);
    if (isRoot) console.log(`${toUci(move)}: ${nodes}`);
    total += nodes;
  }
  if (isRoot) console.log(`\nNodes searched: ${total}`);
  return total;
}
