//! A built-in target behind the `state` level's two ways in, for the tests.
//!
//! `fake_board pipe TARGET WORD...` is an adapter that offers those words. It exits on any other
//! question. `fake_board uci TARGET HABIT...` is an engine with a display command.

use std::{env, io, thread, time::Duration};

use raydiff_board::Role;
use raydiff_cases::{
    legal::{LegalCase, Perft},
    state::{Ask, Line, StateCase, wire},
};
use raydiff_connect::{Builtin, test_clock};
use raydiff_naive::Game;
use raydiff_question::text::join;

/// These words plant a bug in the adapter, and are not offered.
const ADAPTER_BUGS: [&str; 3] = ["short-fen", "no-clocks", "errs-on-castling"];

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let target = Builtin::named(&arguments[1]).unwrap();
    let words: Vec<&str> = arguments[2..].iter().map(String::as_str).collect();
    let mut line: Line = "startpos".parse().unwrap();
    for request in io::stdin().lines().map(Result::unwrap) {
        if arguments[0] == "pipe" {
            println!("{}", reply_as_adapter(target, &words, &request));
        } else {
            obey_as_engine(target, &words, &mut line, &request);
        }
        if !words.contains(&"prints-late") {
            test_clock::say_line_is_done().unwrap();
        }
    }
}

fn reply_as_adapter(target: Builtin, offered: &[&str], request: &str) -> String {
    let (word, _) = request.split_once(' ').unwrap();
    if word == "raydiff" {
        let words = offered.iter().filter(|word| !ADAPTER_BUGS.contains(word));
        return format!("ready {}", join(words, " "));
    }
    let case = wire::read_request(request, false).unwrap();
    if offered.contains(&"errs-on-castling") && case.line.end().castling.any() {
        return "error no castling yet".into();
    }
    assert!(word == "status" || offered.contains(&word), "{word} was not offered");
    assert!(!case.has_undo() || offered.contains(&"undo"), "undo was not offered");
    assert!(!case.has_null() || offered.contains(&"null"), "null was not offered");
    if word == "fen" && offered.contains(&"short-fen") && case.line.end().halfmove > 0 {
        return format!("{} w - -", case.line.end().board);
    }
    if word == "fen" && offered.contains(&"no-clocks") {
        let fen = answer(target, &case);
        return format!("{} 0 1", join(fen.split(' ').take(4), " "));
    }
    answer(target, &case)
}

fn obey_as_engine(target: Builtin, habits: &[&str], line: &mut Line, command: &str) {
    let ask = |line: &Line, ask| answer(target, &StateCase { line: line.clone(), ask });
    if let Some(text) = command.strip_prefix("position fen ") {
        *line = text.parse().unwrap();
        if habits.contains(&"echoes-fen") {
            println!("info string loaded {}", line.start);
        }
    } else if let Some(depth) = command.strip_prefix("go perft ") {
        let moves = line.standing_moves();
        let case = LegalCase { start: line.start, moves, depth: depth.parse().unwrap() };
        let perft = if habits.contains(&"never-tests-legality") {
            pseudo_legal_perft(&case, habits.contains(&"no-underpromotion"))
        } else {
            Builtin::Magic.perft_of(&case)
        };
        perft.rows.iter().flatten().for_each(|(mv, leaves)| println!("{mv}: {leaves}"));
        println!("\nNodes searched: {}", perft.total);
    } else if command == "uci" {
        println!("uciok");
    } else if command == "isready" {
        println!("readyok");
    } else if habits.contains(&command) && habits.contains(&"prints-late") {
        let fen = ask(line, Ask::Fen);
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(2));
            println!("{fen}");
        });
    } else if habits.contains(&command) {
        println!("Fen: {}", ask(line, Ask::Fen));
        if !habits.contains(&"no-key") {
            println!("Key: {}\nPawn key: 1234abcd", ask(line, Ask::Key));
        }
    }
}

/// A beginner's perft, which goes on until a king is captured.
fn pseudo_legal_perft(case: &LegalCase, lacks_underpromotion: bool) -> Perft {
    let game = Game::from(&case.end());
    let mut moves = game.pseudo_legal_moves();
    moves.retain(|mv| !lacks_underpromotion || mv.promotion.is_none_or(|role| role == Role::Queen));
    let leaves = |mv| match game.play(mv).position() {
        _ if case.depth == 1 => 1,
        after if after.board.king(after.turn).is_none() => 0,
        after => {
            pseudo_legal_perft(&LegalCase::new(after, case.depth - 1), lacks_underpromotion).total
        }
    };
    Perft::divided(moves.into_iter().map(|mv| (mv, leaves(mv))))
}

fn answer(target: Builtin, case: &StateCase) -> String {
    wire::reply(&target.state_of(case))
}
