//! Writes a perft result as Stockfish does.

use raydiff_cases::legal::Perft;

/// Returns a line such as `e2e4: 20` for each move, an empty line, and `Nodes searched: 400`.
pub fn divide_text(perft: &Perft) -> String {
    let mut text = String::new();
    for (mv, leaves) in perft.rows.iter().flatten() {
        text += &format!("{mv}: {leaves}\n");
    }
    text + &format!("\nNodes searched: {}\n", perft.total)
}
