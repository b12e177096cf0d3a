//! Connects a move generator to raydiff. Put yours under YOUR CODE, and run:
//!
//!     rustc --edition 2021 -O raydiff_adapter.rs && raydiff fuzz -t pipe:./raydiff_adapter
//!
//! To reach a crate of yours, move this file to its `examples` folder, and build it with cargo.
//! Standard output is for answers, so print anything else with `eprintln!`.

#![allow(unused_variables)] // The optional functions use none until they are filled in.

mod raydiff_stand_in;

use std::{any::Any, error::Error, io, panic};

type Outcome<T> = Result<T, Box<dyn Error>>;

// ---- YOUR CODE: replace the stand-in's Board and its three calls, then delete its file ----

/// What raydiff may ask: legal, and any word from OPTIONAL. Add chess960 if you play that too.
const OFFERS: &str = "legal";

type Board = raydiff_stand_in::Board;

/// Sets up a position. An error or a panic, here or below, becomes a finding with its text.
fn load_fen(fen: &str, chess960: bool) -> Outcome<Board> {
    Ok(Board::from_fen(fen)?)
}

/// Plays a move such as e2e4, e1g1 or a7a8q.
fn play_move(board: &mut Board, text: &str) -> Outcome<()> {
    board.play(text);
    Ok(())
}

/// The legal moves, written the same way, in any order.
fn legal_moves(board: &mut Board) -> Vec<String> {
    board.legal_moves()
}

// ---- OPTIONAL: to test your sliders alone, fill one in and add its name to OFFERS ----

/// The bitboard that an R, B or Q attacks, first blockers included. 0 is a1, and 7 is h1.
fn attacks(piece: char, square: u8, occupied: u64) -> Outcome<u64> {
    Err("attacks is not filled in".into())
}

/// The moves of the slider on a square such as d4, checks ignored, from a FEN's first field.
fn slides(placement: &str, square: &str) -> Outcome<Vec<String>> {
    Err("slides is not filled in".into())
}

// ---- OPTIONAL: to test your board's state, fill any in and add its word to OFFERS ----
//
// Only what is offered is called. Each example runs on the stand-in, in place of the next line.

/// `undo`: takes the last move back.
fn state_undo(board: &mut Board) -> Outcome<()> {
    // For example: Ok(board.undo()?)
    Err("undo is not filled in".into())
}

/// `fen`: the FEN, with all six fields.
fn state_fen(board: &mut Board) -> Outcome<String> {
    // For example: Ok(board.fen())
    Err("fen is not filled in".into())
}

/// `key`: the position's hash. It is only compared with your other keys.
fn state_key(board: &mut Board) -> Outcome<u64> {
    // For example: Ok(board.key())
    Err("key is not filled in".into())
}

/// `captures`: the legal moves from your captures-only generator, en passant included.
fn state_captures(board: &mut Board) -> Outcome<Vec<String>> {
    // For example: Ok(board.captures())
    Err("captures is not filled in".into())
}

/// `accepts`: whether your test of a single move calls this one legal.
fn state_accepts(board: &mut Board, text: &str) -> Outcome<bool> {
    // For example: Ok(board.accepts(text))
    Err("accepts is not filled in".into())
}

/// `check`, `mate`, `stalemate`, `repetition`, `fifty`, `insufficient`: the offered ones that hold.
fn state_status(board: &mut Board) -> Outcome<Vec<&'static str>> {
    // For example: Ok(board.status())
    Err("status is not filled in".into())
}

// ---- OPTIONAL: more of a rules library. The stand-in has none of these ----

/// `null`: passes the turn. If `undo` follows, it takes this back.
fn state_null(board: &mut Board) -> Outcome<()> {
    Err("null is not filled in".into())
}

/// `pseudo`: the pseudo-legal moves, which may leave the king attacked.
fn state_pseudo(board: &mut Board) -> Outcome<Vec<String>> {
    Err("pseudo is not filled in".into())
}

/// `checks`: the legal moves that give check, by your gives-check test.
fn state_checks(board: &mut Board) -> Outcome<Vec<String>> {
    Err("checks is not filled in".into())
}

/// `san`: a legal move in SAN, such as Nbd2, exd8=Q+ or O-O.
fn state_san(board: &mut Board, text: &str) -> Outcome<String> {
    Err("san is not filled in".into())
}

/// `parse`: the move that a text in SAN names, written like e2e4, or "-" if it is refused.
fn state_parse(board: &mut Board, text: &str) -> Outcome<String> {
    Err("parse is not filled in".into())
}

/// `loads`: whether you accept this text as a FEN. It may be malformed, and must cause no panic.
/// If you accept it, list its moves too before you return: that must not crash either.
fn state_loads(text: &str, chess960: bool) -> Outcome<bool> {
    Err("loads is not filled in".into())
}

// ---- THE PROTOCOL: a question a line, an answer a line. Nothing below needs to change ----

/// The stand-in adds a word to the greeting, for as long as it is in use.
#[allow(dead_code)] // The stand-in's own constant goes before this one.
trait Greeting {
    const RAYDIFF_STAND_IN: &'static str = "";
}

impl Greeting for Board {}

/// Reads the six fields of a FEN, which `moves` and some moves, `undo` or 0000 may follow.
fn position(words: &[&str], chess960: bool) -> Outcome<Board> {
    let mut board = load_fen(&words[..6].join(" "), chess960)?;
    for &text in words.iter().skip(7) {
        if text == "undo" {
            state_undo(&mut board)?;
        } else if text == "0000" {
            state_null(&mut board)?;
        } else {
            play_move(&mut board, text)?;
        }
    }
    Ok(board)
}

/// Those of some moves, joined by commas, that are accepted.
fn accepted(board: &mut Board, asked: &str) -> Outcome<String> {
    let mut moves = Vec::new();
    for text in asked.split(',') {
        if state_accepts(board, text)? {
            moves.push(text);
        }
    }
    Ok(moves.join(" "))
}

fn answer(question: &str, words: &[&str], chess960: bool) -> Outcome<String> {
    match question {
        "raydiff" => Ok(format!("ready {OFFERS}{}", Board::RAYDIFF_STAND_IN)),
        "chess960" => Ok("ok".to_owned()),
        "legal" => Ok(legal_moves(&mut position(words, chess960)?).join(" ")),
        "attacks" => {
            let name = words[1].as_bytes();
            let square = (name[0] - b'a') + 8 * (name[1] - b'1');
            let occupied = u64::from_str_radix(words[2].trim_start_matches("0x"), 16)?;
            Ok(format!("{:x}", attacks(words[0].parse()?, square, occupied)?))
        }
        "slides" => Ok(slides(words[0], words[1])?.join(" ")),
        "fen" => state_fen(&mut position(words, chess960)?),
        "key" => Ok(format!("{:x}", state_key(&mut position(words, chess960)?)?)),
        "captures" => Ok(state_captures(&mut position(words, chess960)?)?.join(" ")),
        "accepts" => accepted(&mut position(&words[1..], chess960)?, words[0]),
        "status" => Ok(state_status(&mut position(words, chess960)?)?.join(" ")),
        "pseudo" => Ok(state_pseudo(&mut position(words, chess960)?)?.join(" ")),
        "checks" => Ok(state_checks(&mut position(words, chess960)?)?.join(" ")),
        "san" | "parse" => {
            let board = &mut position(&words[1..], chess960)?;
            let convert = if question == "san" { state_san } else { state_parse };
            let items = words[0].split(',').map(|item| convert(board, item));
            Ok(items.collect::<Outcome<Vec<_>>>()?.join(" "))
        }
        "loads" => Ok(if state_loads(&words.join(" "), chess960)? { "yes" } else { "no" }.into()),
        _ => Err(format!("unknown question {question}").into()),
    }
}

fn panic_text(payload: &(dyn Any + Send)) -> &str {
    if let Some(text) = payload.downcast_ref::<String>() {
        return text;
    }
    payload.downcast_ref::<&str>().unwrap_or(&"no message")
}

fn main() -> io::Result<()> {
    let mut chess960 = false;
    for line in io::stdin().lines() {
        let line = line?;
        let words: Vec<&str> = line.trim().split(' ').collect();
        if words[0] == "chess960" {
            chess960 = true;
        }
        let reply = match panic::catch_unwind(|| answer(words[0], &words[1..], chess960)) {
            Ok(Ok(reply)) => reply,
            Ok(Err(error)) => format!("error {error}"),
            Err(payload) => format!("error panicked: {}", panic_text(&*payload)),
        };
        println!("{}", reply.replace(['\r', '\n'], " "));
    }
    Ok(())
}
