// Paste this above your UCI loop, and put your own names in place of Board, legal_moves, make_move
// and to_uci. If your make_move returns a new board, use that board as `next`. If your list is
// pseudo-legal, skip the moves that leave the king in check. In the loop, test for this before any
// other `go`:
//     if let Some(depth) = line.strip_prefix("go perft ") {
//         perft(&board, depth.trim().parse().unwrap_or(1), true);
//     }
// Then run: raydiff fuzz -t uci:target/release/my-engine
fn perft(board: &Board, depth: u32, is_root: bool) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut total = 0;
    for mv in legal_moves(board) {
        let mut next = board.clone();
        make_move(&mut next, &mv);
        let nodes = perft(&next, depth - 1, false);
        if is_root {
            println!("{}: {nodes}", to_uci(&mv));
        }
        total += nodes;
    }
    if is_root {
        println!("\nNodes searched: {total}");
    }
    total
}
