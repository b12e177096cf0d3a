//! A UCI loop with no perft, on the stand-in generator of `raydiff init rust`.

mod raydiff_stand_in;

use raydiff_stand_in::Board;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn legal_moves(board: &Board) -> Vec<String> {
    board.legal_moves()
}

fn make_move(board: &mut Board, text: &str) {
    board.play(text);
}

fn unmake_move(board: &mut Board, _text: &str) {
    board.undo().unwrap();
}

fn to_uci(text: &str) -> &str {
    text
}

// PASTE THE PERFT HERE

fn main() {
    let mut board = Board::from_fen(START).unwrap();
    for line in std::io::stdin().lines().map_while(Result::ok) {
        match line.as_str() {
            "quit" => break,
            "uci" => println!("uciok"),
            "isready" => println!("readyok"),
            _ => {}
        }
        if let Some(fen) = line.strip_prefix("position fen ") {
            board = Board::from_fen(fen).unwrap();
            for text in line.split(' ').skip(9) {
                board.play(text);
            }
        }
        if let Some(depth) = line.strip_prefix("go perft ") {
            perft(&mut board, depth.trim().parse().unwrap_or(1), true);
        }
    }
}
