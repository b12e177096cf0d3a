// Paste this above your UCI loop, and put your own names in place of Board, legalMoves, makeMove
// and toUCI. If your makeMove returns a new board, use that board as `next`. If your list is
// pseudo-legal, skip the moves that leave the king in check. Import "fmt". In the loop, test for
// this before any other `go`:
//
//	var depth int
//	if _, err := fmt.Sscanf(line, "go perft %d", &depth); err == nil {
//		perft(&board, depth, true)
//	}
//
// Then run: raydiff fuzz -t uci:./my-engine
func perft(board *Board, depth int, isRoot bool) uint64 {
	if depth <= 0 {
		return 1
	}
	var total uint64
	for _, move := range legalMoves(board) {
		next := *board // If Board has slices or maps, copy them as well.
		makeMove(&next, move)
		nodes := perft(&next, depth-1, false)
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
