// Paste this above your UCI loop, and put your own names in place of Board, legalMoves, makeMove,
// unmakeMove and toUCI. If your list is pseudo-legal, skip the moves that leave the king in
// check. Import "fmt". In the loop, test for this before any other `go`:
//
//	var depth int
//	if _, err := fmt.Sscanf(line, "go perft %d", &depth); err == nil {
//		perft(&board, depth, true)
//	}
//
// Then run: raydiff fuzz -t uci:./my-engine
// If your engine copies its board and has no unmake: raydiff init perft go --copy-make
func perft(board *Board, depth int, isRoot bool) uint64 {
	if depth <= 0 {
		return 1
	}
	var total uint64
	for _, move := range legalMoves(board) {
		makeMove(board, move)
		nodes := perft(board, depth-1, false)
		unmakeMove(board, move)
		if isRoot {
			fmt.Printf("%s: %d\n", toUCI(move), nodes)
		}
		total += nodes
	}
	if isRoot {
		fmt.Printf("\nNodes searched: %d\n", total)
	}
	return total
}
