//! An engine for the tests that has no perft and only plays: `fake_player HABITS TARGET`.
//!
//! It takes its moves from the built-in TARGET. HABITS is a list with commas, such as `xboard,edit`.

use std::{
    io::stdin,
    process::{abort, exit},
};

use raydiff_board::{Color, Move, Piece, Position, Role, Square};
use raydiff_cases::{
    legal::{LegalCase, position_and_moves},
    play::mates::survives,
};
use raydiff_connect::{Builtin, test_clock};
use raydiff_naive::Game;
use raydiff_question::geometry::{Event, checkers};

struct Player {
    habits: Vec<String>,
    generator: Builtin,
    line: LegalCase,
    /// The board as the rules have it, even after an illegal move.
    game: Game,
    last_answer: String,
    searches: usize,
    is_searching: bool,
    /// The board that xboard's `edit` is building, and whether it is Black's pieces that come next.
    edited: Option<(Position, bool)>,
}

impl Player {
    fn has(&self, habit: &str) -> bool {
        self.habits.iter().any(|it| it == habit)
    }

    fn load(&mut self, start: Position) {
        self.line = LegalCase::new(start, 1);
        self.game = Game::from(&start);
    }

    fn moves(&self) -> Vec<Move> {
        self.generator.perft_of(&self.line).moves().collect()
    }

    fn play(&mut self, mv: Move) -> bool {
        if self.moves().contains(&mv) {
            self.line.moves.push(mv);
        } else if self.has("plays-anything") {
            exit(0);
        } else {
            return false;
        }
        self.game = self.game.play(mv);
        true
    }

    /// It likes castling best, and then captures.
    fn choose(&mut self) -> Option<Move> {
        let position = self.game.position();
        let mut moves = self.moves();
        if self.has("any-move-when-over") && moves.is_empty() {
            moves = self.game.pseudo_legal_moves();
        }
        if self.has("gives-up-when-lost") && !survives(&position, 2) {
            return None;
        }
        self.searches += 1;
        if self.has("random") {
            return moves.get(self.searches * 7919 % moves.len().max(1)).copied();
        }
        moves.into_iter().max_by_key(|&mv| match Event::of(&position, mv) {
            Event::Castling(_) => 2,
            Event::Capture(_) | Event::Promotion(..) | Event::EnPassant => 1,
            _ => 0,
        })
    }

    fn uci(&mut self, words: &[&str]) {
        match words {
            ["uci"] if self.has("book") => {
                println!("option name OwnBook type check default true\nuciok")
            }
            ["uci"] => println!("uciok"),
            ["setoption", "name", "OwnBook", "value", "false"] => {
                self.habits.retain(|it| it != "book")
            }
            ["isready"] => println!("readyok"),
            ["position", "fen", ..] if self.has("no-fen") => self.load(start_position()),
            ["position", rest @ ..] => {
                let (start, moves) = position_and_moves(&rest.join(" "), false).unwrap();
                if self.has("crashes-on-en-passant") && start.en_passant.is_some() {
                    abort();
                }
                self.load(start);
                let ignores_moves = self.has("ignores-moves-after-fen") && rest[0] == "fen";
                let _ = !ignores_moves && moves.into_iter().all(|mv| self.play(mv));
            }
            ["go", "perft", ..] => {}
            ["go", limit @ ..] if self.honours(limit) => self.print_best_move(limit),
            ["go", "infinite"] => self.is_searching = self.has("until-stop"),
            ["stop"] if std::mem::take(&mut self.is_searching) => self.print_best_move(&[]),
            _ => {}
        }
    }

    fn honours(&self, limit: &[&str]) -> bool {
        let needs = |habit, word| self.has(habit) && !limit.contains(&word);
        !needs("needs-movetime", "movetime")
            && !needs("needs-clock", "wtime")
            && !self.has("until-stop")
    }

    fn print_best_move(&mut self, limit: &[&str]) {
        let answer = match self.choose() {
            // Its book knows only the board, and not whose move it is.
            _ if self.has("book") && self.searches.is_multiple_of(2) => "e2e4".into(),
            _ if self.has("cut-short")
                && limit == ["depth", "3"]
                && self.searches.is_multiple_of(9) =>
            {
                "a1h8".into()
            }
            Some(mv) => mv.to_string(),
            None if self.has("repeats-last-answer") => self.last_answer.clone(),
            None if self.has("silent-when-over") => return,
            None if self.has("crashes-when-over") => exit(1),
            None => "0000".into(),
        };
        if self.has("dies-at-second-search") && self.searches > 1 {
            exit(1);
        }
        if self.has("illegal-pv") && answer.len() == 5 {
            println!("info depth 2 pv {answer} {answer}");
        }
        if self.has("old-moves-in-pv") && self.searches > 1 {
            println!("info depth 2 pv {answer} {}", self.last_answer);
        }
        println!("bestmove {answer}");
        if self.has("search-goes-on") {
            println!("info depth 9 pv a1h8\nbestmove a1h8");
        }
        self.last_answer = answer;
    }

    fn xboard(&mut self, words: &[&str]) {
        match words {
            ["protover", _] if self.has("edit") => println!("feature ping=1 usermove=1 done=1"),
            ["protover", _] => println!("feature ping=1 setboard=1 usermove=1 done=1"),
            ["ping", number] => println!("pong {number}"),
            ["new"] => self.load(start_position()),
            ["setboard", fen @ ..] if !self.has("edit") => {
                self.load(fen.join(" ").parse().unwrap())
            }
            ["edit"] => {
                let empty = Position::new(Default::default(), self.game.position().turn);
                self.edited = Some((empty, false));
            }
            [word] if self.edited.is_some() => self.edit(word),
            ["usermove", word] if !self.play(word.parse().unwrap()) => {
                println!("Illegal move: {word}")
            }
            ["go"] => {
                let position = self.game.position();
                match self.choose() {
                    Some(_) if self.has("resigns") && self.searches % 4 == 3 => println!("resign"),
                    Some(_) if self.has("soon-resigns") && self.searches > 20 => println!("resign"),
                    Some(mv) => println!("move {mv}"),
                    None if checkers(&position.board, position.turn).any() => {
                        println!("0-1 {{Mate}}")
                    }
                    None => println!("1/2-1/2 {{Stalemate}}"),
                }
            }
            _ => {}
        }
    }

    fn edit(&mut self, word: &str) {
        let Some((mut position, is_black)) = self.edited.take() else { return };
        match word {
            "." => return self.load(position),
            "#" | "c" => {}
            _ => {
                let role = Role::from_letter(word.chars().next().unwrap().to_ascii_lowercase());
                let color = Color::ALL[usize::from(is_black)];
                let piece: Piece = role.unwrap().of(color);
                position.board.put(word[1..].parse::<Square>().unwrap(), piece);
            }
        }
        self.edited = Some((position, is_black || word == "c"));
    }
}

fn start_position() -> Position {
    Position::START.parse().unwrap()
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let mut player = Player {
        habits: arguments[1].split(',').map(String::from).collect(),
        generator: Builtin::named(&arguments[2]).unwrap(),
        line: LegalCase::new(start_position(), 1),
        game: Game::from(&start_position()),
        last_answer: "a1a1".into(),
        searches: 0,
        is_searching: false,
        edited: None,
    };
    for line in stdin().lines().map(Result::unwrap) {
        let words: Vec<&str> = line.split_whitespace().collect();
        if player.has("xboard") {
            player.xboard(&words);
        } else {
            player.uci(&words);
        }
        test_clock::say_line_is_done().unwrap();
    }
}
