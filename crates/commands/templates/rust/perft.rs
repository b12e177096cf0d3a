// Paste this above your UCI loop, and put your own names in place of Board, legal_moves,
// make_move, unmake_move and to_uci. If your list is pseudo-legal, skip the moves that leave the
// king in check. In the loop, test for this before any other `go`:
//     if let Some(depth) = line.strip_prefix("go perft ") {
//         perft(&mut board, depth.trim().parse().unwrap_or(1), true);
//     }
// Then run: raydiff fuzz -t uci:target/release/my-engine
// If your engine copies its board and has no unmake: raydiff init perft rust --copy-make
fn perft(board: &mut Board, depth: u32, is_root: bool) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut total = 0;
    for mv in legal_moves(board) {
        make_move(board, &mv);
        let nodes = perft(board, depth - 1, false);
        unmake_move(board, &mv);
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
