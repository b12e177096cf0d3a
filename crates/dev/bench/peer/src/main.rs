//! Times cozy-chess's perft: `raydiff-bench-peer FEN DEPTH` prints the nodes and the seconds.

use std::{error::Error, time::Instant};

use cozy_chess::Board;

/// The usual perft, with bulk counting and no hash table.
fn perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            nodes += perft(&next, depth - 1);
        }
        false
    });
    nodes
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, fen, depth] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: raydiff-bench-peer FEN DEPTH".into());
    };
    let board: Board = fen.parse().map_err(|cause| format!("{cause}"))?;
    let started = Instant::now();
    let nodes = perft(&board, depth.parse()?);
    println!("{nodes} {}", started.elapsed().as_secs_f64());
    Ok(())
}
