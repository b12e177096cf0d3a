// Paste this above your UCI loop, and put your own names in place of legalMoves, copyBoard,
// makeMove and toUci. If your makeMove returns a new board, use that board as `next`. If your list
// is pseudo-legal, skip the moves that leave the king in check. In the loop, test for this before
// any other `go`:
//     if (line.startsWith("go perft ")) perft(board, Number(line.split(" ")[2]), true);
// Then run: raydiff fuzz -t 'uci:node my-engine.js'
function perft(board, depth, isRoot) {
  if (depth <= 0) return 1;
  let total = 0;
  for (const move of legalMoves(board)) {
    const next = copyBoard(board); // It must copy the arrays too.
    makeMove(next, move);
    const nodes = perft(next, depth - 1, false);
    if (isRoot) console.log(`${toUci(move)}: ${nodes}`);
    total += nodes;
  }
  if (isRoot) console.log(`\nNodes searched: ${total}`);
  return total;
}
