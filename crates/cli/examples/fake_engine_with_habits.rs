//! An engine for the tests: `fake_engine_with_habits HABIT,HABIT,... TARGET [ARGUMENTS]`.
//!
//! It counts as the built-in TARGET does. With no habit it is a UCI engine like Stockfish.

use std::{
    fs::File,
    io::{BufRead, BufReader, Write, stdin, stdout},
    process::exit,
    thread::sleep,
    time::{Duration, Instant},
};

use raydiff_board::{Move, Position, Role, Wing};
use raydiff_cases::legal::{LegalCase, Perft};
use raydiff_connect::{Builtin, test_clock};
use raydiff_question::{
    geometry::{Castle, Event},
    oracle::legal_moves,
};

struct Engine {
    habits: Vec<String>,
    builtin: Builtin,
    case: LegalCase,
    /// What it has printed, and not yet flushed.
    output: String,
    was_greeted: bool,
    has_new_game: bool,
    is_chess960: bool,
    /// Whether it ignores moves until a new game.
    is_game_over: bool,
    /// Whether it does not answer a move with one of its own.
    is_in_force_mode: bool,
    /// Whether it has had the line that it waits for: a word, a FEN, or the reply to a feature.
    is_unlocked: bool,
    positions_set: u32,
    perfts_asked: u32,
    last_perft: Instant,
}

impl Engine {
    fn has(&self, habit: &str) -> bool {
        self.habits.iter().any(|it| it == habit)
    }

    fn say(&mut self, line: &str) {
        self.output += line;
        self.output.push('\n');
    }

    fn flush(&mut self) {
        print!("{}", std::mem::take(&mut self.output));
        stdout().flush().unwrap();
    }

    fn end(&mut self, status: i32) -> ! {
        self.flush();
        exit(status)
    }

    /// As if a thread counted, and took a while over a board with a rook.
    fn is_still_counting(&self) -> bool {
        let is_slow = self.case.start.board.role(Role::Rook).any();
        self.has("counts-until-quit")
            && is_slow
            && self.last_perft.elapsed() < Duration::from_millis(100)
    }

    fn obey(&mut self, words: &[&str]) {
        match words {
            ["quit"] if self.is_still_counting() => {
                self.output.clear();
                self.say_total(0);
                self.end(0)
            }
            ["quit"] => self.end(0),
            ["help"] if self.has("own-commands") => {
                self.say("put <fen>     sets the board\ntree <depth>  runs perft");
            }
            _ if self.has("fen-prompt") => self.obey_after_prompt(words),
            ["lab"] if self.has("banner") => self.is_unlocked = true,
            _ if self.has("banner") && self.is_unlocked => self.obey_console(words),
            _ if self.has("xboard") => self.obey_xboard(words),
            _ if self.has("adapter") => self.obey_line_protocol(words),
            _ if self.has("console") && !self.was_greeted => self.obey_console(words),
            _ => self.obey_uci(words),
        }
    }

    fn obey_uci(&mut self, words: &[&str]) {
        let has_usual_command =
            !["banner", "console", "nonuci", "fen-on-perft-line", "no-perft", "own-commands"]
                .iter()
                .any(|habit| self.has(habit));
        match words {
            ["uci"] if self.has("offers-chess960") => {
                self.say("option name UCI_Chess960 type check default false\nuciok");
            }
            ["uci"] if self.has("late-uciok") => self.say_uciok_late(),
            ["uci"] => self.say("uciok"),
            ["setoption", "name", "Use", "Perft"] => self.is_unlocked = true,
            ["go", ..] if self.has("needs-button") && !self.is_unlocked => {}
            [command] if self.has(&format!("shows-by-{command}")) => {
                self.say(&format!("Fen: {}", self.case.end()));
            }
            ["isready"] if self.has("open-reply") => self.output += "readyok",
            ["isready"] if !self.has("never-ready") => self.say("readyok"),
            ["ucinewgame"] if self.has("ends-on-new-game") => self.end(101),
            ["ucinewgame"] => {
                self.has_new_game = true;
                self.positions_set = 0;
                self.is_game_over = false;
            }
            ["setoption", "name", "UCI_Chess960", "value", value] => {
                self.is_chess960 = *value == "true"
            }
            ["position", ..] if self.has("needs-new-game") && !self.has_new_game => {}
            ["position", "fen", rest @ ..] if !self.has("own-commands") => {
                self.set(&rest.join(" "))
            }
            ["position", "startpos", ..] if self.has("startpos") => self.set(&words[1..].join(" ")),
            ["put", fen @ ..] if self.has("own-commands") && fen.len() == 6 => {
                self.set(&fen.join(" "))
            }
            ["tree", depth] if self.has("own-commands") => self.perft(depth),
            ["go", "perft", depth] if self.has("searches-after-go") => {
                self.perft(depth);
                self.say("info depth 1 score cp 0 nodes 5 pv a2a3");
            }
            ["perft", depth] if self.has("searches-after-go") => self.perft(depth),
            ["go", "perft", depth] if has_usual_command => self.perft(depth),
            ["nonuci", "perft", depth] if self.has("nonuci") => self.perft(depth),
            ["count", depth, fen @ ..] if self.has("fen-on-perft-line") => {
                self.set(&fen.join(" "));
                self.perft(depth);
            }
            ["go", ..] => self.say("info depth 1 score cp 0 nodes 117 pv a2a3"),
            _ => {}
        }
    }

    /// Only its first process is slow, which is enough to show whether raydiff waits.
    fn say_uciok_late(&mut self) {
        self.say("id  name  slow");
        self.flush();
        if File::create_new("has-started").is_ok() {
            sleep(Duration::from_millis(400));
        }
        self.say("uciok");
    }

    /// Its first line is a FEN, and no later line can set another.
    fn obey_after_prompt(&mut self, words: &[&str]) {
        if !std::mem::replace(&mut self.is_unlocked, true) {
            self.say("");
            return self.set(&words.join(" "));
        }
        match words {
            [depth] if self.has("depth-prompt") => self.perft(depth),
            ["perft", depth] if !self.has("depth-prompt") => self.perft(depth),
            [mv] => self.play(mv),
            _ => {}
        }
    }

    fn obey_console(&mut self, words: &[&str]) {
        match words {
            ["position", "fen", fen @ ..] if self.has("four-fields") && fen.len() == 4 => {
                self.set(&fen.join(" "));
            }
            ["pos", ..] if self.has("four-fields") => {}
            ["force"] => self.is_in_force_mode = true,
            ["move", _] if self.has("plays-back") => {}
            [mv] if self.has("plays-back") && mv.parse::<Move>().is_ok() => {
                self.play(mv);
                if !self.is_in_force_mode {
                    self.case.moves.extend(legal_moves(&self.case.end()).first());
                }
            }
            ["uci"] if !self.has("no-uci") => {
                self.was_greeted = true;
                self.say("uciok");
            }
            ["pos", fen @ ..] => self.set(&fen[..6].join(" ")),
            ["move", mv] if self.has("takes-only-o-o") && self.is_castling(mv) => {}
            ["move", mv] => {
                self.play(mv);
                self.show_board();
            }
            ["perft", depth] => self.perft(depth),
            _ if self.has("ends-on-unknown-lines") => self.end(1),
            _ => {}
        }
    }

    fn obey_xboard(&mut self, words: &[&str]) {
        match words {
            ["protover", _] if self.has("waits-for-replies") => self.say("feature  done=0 warp=1"),
            ["rejected", "warp"] => {
                self.is_unlocked = true;
                self.say_features();
            }
            _ if self.has("waits-for-replies") && !self.is_unlocked => {}
            ["protover", _] => self.say_features(),
            ["accepted", _] if self.has("ends-on-accepted") => self.end(1),
            ["ping", number] if self.has("open-reply") => self.output += &format!("pong {number}"),
            ["variant", "fischerandom"] => self.is_chess960 = true,
            ["ping", number] => self.say(&format!("pong {number}")),
            ["new"] => {
                self.is_chess960 = false;
                self.is_game_over &= self.has("one-game");
                if self.has("startpos") {
                    self.set("startpos");
                }
            }
            ["force"] => self.has_new_game = true,
            ["setboard", fen @ ..] => self.set(&fen.join(" ")),
            ["usermove", text] if self.has_new_game => {
                let mut legal = legal_moves(&self.case.end()).into_iter();
                if let Some(mv) = legal.find(|&mv| self.is_xboard_spelling(text, mv)) {
                    self.play(&mv.to_string());
                }
            }
            ["divide", depth] => self.perft(depth),
            _ => self.say(&format!("Error (unknown command): {}", words.join(" "))),
        }
    }

    fn say_features(&mut self) {
        for (habit, feature) in [
            ("san", "san=1"),
            ("one-game", "reuse=0"),
            ("offers-chess960", "variants=\"normal,fischerandom\""),
        ] {
            if self.has(habit) {
                self.say(&format!("feature {feature}"));
            }
        }
        self.say("feature setboard=1 usermove=1 ping=1 done=1");
    }

    fn is_xboard_spelling(&self, text: &str, mv: Move) -> bool {
        let end = self.case.end();
        if self.has("san") {
            return is_san_of(text, &end, mv);
        }
        match Event::of(&end, mv) {
            Event::Castling(Wing::Short) if self.is_chess960 => text == "O-O",
            Event::Castling(Wing::Long) if self.is_chess960 => text == "O-O-O",
            _ => text == mv.to_string(),
        }
    }

    /// It throws wherever a pawn can promote.
    fn obey_line_protocol(&mut self, words: &[&str]) {
        let ["legal", position @ ..] = words else {
            return self.say(if words == ["raydiff", "1"] { "ready legal" } else { "error what?" });
        };
        self.set(&position.join(" "));
        let moves: Vec<Move> = self.builtin.perft_of(&self.case).moves().collect();
        if self.has("lists-nothing") {
            return self.say("a1a1");
        }
        if moves.iter().any(|mv| mv.promotion.is_some()) {
            return self.say("error IndexError: no ninth rank");
        }
        self.say(&raydiff_question::text::join(moves, " "));
    }

    fn set(&mut self, text: &str) {
        self.positions_set += 1;
        if self.has("one-position-a-game") && self.positions_set > 1 {
            return;
        }
        let (fen, moves) = text.split_once(" moves ").unwrap_or((text, ""));
        let Ok(case) = LegalCase::parse(&self.as_understood(fen), self.is_chess960, 1) else {
            return;
        };
        self.case = case;
        if self.has("innermost-rook") && fen.split(' ').nth(2).is_some_and(|it| it.contains('K')) {
            take_inner_rook(&mut self.case.start);
        }
        let board = self.case.start.board;
        let has_lone_knight = board.role(Role::Knight).any() && board.iter().count() == 3;
        self.is_game_over |= self.has("over-when-drawn") && has_lone_knight;
        for mv in moves.split_whitespace() {
            self.play(mv);
        }
        self.show_board();
    }

    fn show_board(&mut self) {
        if self.has("board") {
            let board = self.case.end().board.to_string();
            for (rank, row) in (1..=8).rev().zip(board.split('/')) {
                let squares = row.chars().map(|c| match c.to_digit(10) {
                    Some(empty) => ". ".repeat(empty as usize),
                    None => format!("{c} "),
                });
                self.say(&format!("{rank}  {}", squares.collect::<String>()));
            }
        }
    }

    /// The FEN without the castling rights that it cannot read.
    fn as_understood(&self, fen: &str) -> String {
        let mut fields: Vec<&str> = fen.split(' ').collect();
        let Some(&rights) = fields.get(2) else { return fen.into() };
        let has_letters = rights.contains(['K', 'Q', 'k', 'q']);
        let is_unread = (self.has("shredder-only") && has_letters && self.is_chess960)
            || (self.has("x-fen-only")
                && !has_letters
                && rights.len() == 1
                && fen.matches(['R', 'r']).count() == 1)
            || (self.has("standard-only") && fen.parse().is_ok_and(|it: Position| it.chess960));
        if is_unread {
            fields[2] = "-";
        }
        fields.join(" ")
    }

    fn is_castling(&self, text: &str) -> bool {
        text.parse().is_ok_and(|mv| matches!(Event::of(&self.case.end(), mv), Event::Castling(_)))
    }

    fn play(&mut self, text: &str) {
        let Ok(mv) = text.parse() else { return };
        if self.is_game_over || !legal_moves(&self.case.end()).contains(&mv) {
            return;
        }
        if self.has("comments-on-moves") {
            for other in legal_moves(&self.case.end()) {
                self.say(&format!("# {other} 54"));
            }
        }
        self.case.moves.push(mv);
        self.is_game_over = self.has("over-at-mate") && legal_moves(&self.case.end()).is_empty();
    }

    fn perft(&mut self, depth: &str) {
        let Ok(depth) = depth.parse::<u32>() else { return };
        let depth = depth + u32::from(self.has("one-ply-more"));
        self.perfts_asked += 1;
        self.last_perft = Instant::now();
        if self.has("drops-a-command") && self.perfts_asked == 30 {
            return;
        }
        if self.has("refuses-depth-1") && depth == 1 {
            return self.say("the depth is too low");
        }
        if self.has("lacks-its-network") {
            self.say("info string ERROR: the network file was not loaded");
            eprintln!("giving up");
            self.end(1);
        }
        let perft = self.builtin.perft_of(&LegalCase { depth, ..self.case.clone() });
        if self.has("silent-at-mate") && perft.total == 0 {
            return self.say("game over");
        }
        if !self.has("totals-only") && (depth > 1 || !self.has("no-rows-at-depth-1")) {
            self.say_rows(&perft);
        }
        self.say_total(perft.total);
        if self.has("searches-after-perft") {
            self.say("info depth 1 score cp 0 nodes 5 pv a2a3");
        }
        if self.has("ends-after-perft") {
            self.end(136);
        }
    }

    fn say_rows(&mut self, perft: &Perft) {
        for &(mv, leaves) in perft.rows.iter().flatten() {
            let mut written = self.written(mv);
            if self.has("colour") {
                written = format!("\x1b[32m{written}\x1b[0m");
            }
            if self.has("currmove") {
                self.say(&format!("info depth 1 currmove {written} currmovenumber 1"));
            }
            self.say(&format!("{written}: {leaves}"));
        }
    }

    fn written(&self, mv: Move) -> String {
        let end = self.case.end();
        let is_king = end.board.king(end.turn) == Some(mv.from);
        if self.has("no-letter") {
            return Move::new(mv.from, mv.to).to_string();
        }
        if self.has("king-takes-rook") && is_king && mv.from.file().abs_diff(mv.to.file()) == 2 {
            return Move::new(mv.from, Wing::of(mv.from, mv.to).corner(end.turn)).to_string();
        }
        if is_king && end.castling_rooks(end.turn).has(mv.to) {
            if self.has("king-to-destination") {
                return Move::new(mv.from, Castle::new(mv.from, mv.to).king_to).to_string();
            }
            if self.has("o-o") {
                return if mv.to > mv.from { "O-O" } else { "O-O-O" }.into();
            }
        }
        mv.to_string()
    }

    fn say_total(&mut self, total: u64) {
        if self.has("stderr") {
            self.flush();
            eprintln!("Nodes: {total}");
        } else if self.has("other-numbers") {
            let moves = legal_moves(&self.case.end()).len();
            self.say(&format!("Total: {moves}\nTime: {}", self.perfts_asked % 3));
        } else if self.has("bare-total") {
            self.say(&format!("{total}"));
        } else if self.has("sentence") {
            self.say(&format!(" Found {total} moves for that depth in 0ms"));
        } else if self.has("no-line-break") {
            self.output += &format!("Nodes: {total}");
        } else if !self.has("no-total") {
            self.say(&format!("\nNodes searched: {total}"));
        }
    }
}

/// Whether a text in SAN fits a move. A move in UCI notation fits none.
fn is_san_of(text: &str, position: &Position, mv: Move) -> bool {
    let text = text.replace(['+', '#', 'x'], "");
    if let Event::Castling(wing) = Event::of(position, mv) {
        return text == if wing == Wing::Short { "O-O" } else { "O-O-O" };
    }
    let letter = |role: Role| role.letter().to_ascii_uppercase();
    let promotion = mv.promotion.map(|role| format!("={}", letter(role))).unwrap_or_default();
    let Some(start) = text.strip_suffix(&format!("{}{promotion}", mv.to)) else { return false };
    match position.board.role_at(mv.from).unwrap() {
        Role::Pawn if mv.from.file() == mv.to.file() => start.is_empty(),
        Role::Pawn => start == mv.from.file_letter().to_string(),
        role => start.strip_prefix(letter(role)).is_some_and(|it| mv.from.to_string().contains(it)),
    }
}

/// A planted bug: White's short right goes to the rook that is nearest to the king.
fn take_inner_rook(position: &mut Position) {
    let white = raydiff_board::Color::White;
    let Some(outer) = position.castling_rook(white, Wing::Short) else { return };
    let king = position.board.king(white).unwrap();
    let rooks = position.board.pieces(white, raydiff_board::Role::Rook);
    let inner = rooks.iter().find(|&rook| rook > king).unwrap();
    position.castling = (position.castling & !outer.bit()) | inner.bit();
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut engine = Engine {
        habits: arguments[0].split(',').map(String::from).collect(),
        builtin: Builtin::named(&arguments[1]).unwrap(),
        case: LegalCase::parse("startpos", false, 1).unwrap(),
        output: String::new(),
        was_greeted: false,
        has_new_game: false,
        is_chess960: false,
        is_game_over: false,
        is_in_force_mode: false,
        is_unlocked: false,
        positions_set: 0,
        perfts_asked: 0,
        last_perft: Instant::now(),
    };
    if engine.has("arguments") {
        let words: Vec<&str> = arguments[2..].iter().map(String::as_str).collect();
        match words[..] {
            ["--help"] if engine.has("flags") => engine.say("[-fen F] [-perft] [-perftdepth N]"),
            ["perft", ..] if engine.has("flags") => {}
            ["-f", fen, "-p", depth]
            | ["perft", depth, fen]
            | ["-fen", fen, "-perft", "-perftdepth", depth] => {
                engine.set(fen);
                engine.perft(depth);
            }
            ["-f", fen, "-p", depth, "-m", moves] => {
                engine.set(&format!("{fen} moves {moves}"));
                engine.perft(depth);
            }
            _ => engine.say("usage: perft DEPTH FEN"),
        }
        engine.end(0);
    }
    if engine.has("slow-start") && File::create_new("has-started").is_ok() {
        sleep(Duration::from_millis(2300));
    }
    if engine.has("banner") {
        engine.say("Imitation 1.0. Type 'lab' for the console.");
    }
    if engine.has("fen-prompt") {
        engine.output += "Enter a FEN: ";
    }
    engine.flush();
    let mut input = BufReader::new(stdin());
    loop {
        let mut line = String::new();
        if input.read_line(&mut line).unwrap() == 0 {
            engine.end(0);
        }
        let mut lines_read = 1;
        if engine.has("drops-waiting-lines") {
            lines_read += input.buffer().iter().filter(|&&byte| byte == b'\n').count();
            input.consume(input.buffer().len());
        }
        engine.obey(&line.split_whitespace().collect::<Vec<_>>());
        if engine.has("prompt") {
            engine.output += "your command: ";
        }
        let holds_back = engine.has("flushes-late") && line.contains("perft");
        if !engine.has("never-flushes") && !holds_back {
            engine.flush();
        }
        // Standard error is read by another thread, which the clock knows nothing of.
        if !engine.has("stderr") {
            (0..lines_read).for_each(|_| test_clock::say_line_is_done().unwrap());
        }
    }
}
