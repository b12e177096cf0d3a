//! How one engine is started, and how a case is sent to it.

use std::{sync::LazyLock, thread, time::Duration};

use raydiff_board::{Move, Position};
use raydiff_cases::{
    legal::{LegalCase, x_fen::x_fen},
    registry::Case,
};
use raydiff_question::{error::Halt, geometry::Event};

use super::{
    interface::{Interface, Kind},
    spelling::Spelling,
    template::{FEN, MOVES, Values},
};
use crate::{
    handshake::{Handshake, HandshakeRules},
    launch::Launch,
    process::running::{Process, Streams},
    timeouts::time_to_start,
};

/// The line that asks an engine to exit.
pub const QUIT: &str = "quit\n";

static START: LazyLock<Position> =
    LazyLock::new(|| Position::START.parse().expect("the start position is valid"));

const HANDSHAKE: HandshakeRules = HandshakeRules {
    // A prompt or a banner may stand before the reply, on the same line.
    is_reply: |line, wanted| line.contains(wanted),
    advice: "It did so before.",
};

/// How an engine is given the moves of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveStyle {
    /// Appended to the FEN: after the word `moves`, or as one more argument.
    AfterFen,
    /// In place of `{moves}`.
    InPlaceholder,
    /// Each move on a line of its own, after this prefix.
    OnePerLine(&'static str),
    /// No moves are sent. The engine gets the FEN after the moves.
    NotSent,
}

/// What an engine needs between two cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reset {
    /// Nothing.
    Nothing,
    /// The lines that start a game.
    NewGame,
    /// A new process, as nothing else makes the engine forget the last case.
    NewProcess,
    /// A new process, as the engine ends or searches after its answer.
    AfterOneAnswer,
    /// A new process, as the engine asks for a FEN only when it starts.
    FenAtStart,
    /// A new process, whose input is closed after the case: the engine prints only as it exits.
    RunToExit,
}

impl Reset {
    /// Returns whether one process answers many cases.
    pub fn keeps_process(self) -> bool {
        matches!(self, Self::Nothing | Self::NewGame)
    }
}

/// The special moves that an engine refuses in UCI notation. Set only where no protocol requires
/// that notation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Refused {
    /// Castling in standard chess: `e1g1`.
    pub castling: bool,
    /// Castling in Chess960: `e1h1`.
    pub chess960_castling: bool,
    /// A promotion: `e7e8q`.
    pub promotion: bool,
}

impl Refused {
    fn has(self, position: &Position, mv: Move) -> bool {
        match Event::of(position, mv) {
            Event::Castling(_) if position.chess960 => self.chess960_castling,
            Event::Castling(_) => self.castling,
            Event::Promotion(..) => self.promotion,
            _ => false,
        }
    }
}

/// How the castling rights of Chess960 are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rights {
    /// As the files of the rooks.
    Shredder,
    /// As `KQkq` for the outermost rooks, and as the file of any other.
    XFen,
}

/// One way to ask an engine for perft.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asking {
    /// How the engine is greeted and set up.
    pub interface: Interface,
    /// The program's arguments. They have placeholders where the interface has no conversation.
    pub arguments: Vec<String>,
    /// The command that sets the position. It is empty if there is none.
    pub position: String,
    /// The command that makes the engine count.
    pub perft: String,
    /// How the engine is given moves.
    pub moves: MoveStyle,
    /// How the moves are written.
    pub spelling: Spelling,
    /// Whether a FEN is sent with its halfmove clock and its move number.
    pub sends_clocks: bool,
    /// The kinds of moves that are not sent. The engine gets the FEN after the last such move.
    pub refused: Refused,
    /// Whether the start position is set by the interface's command for that, and not by its FEN.
    pub uses_start_position: bool,
    /// What must be added to a depth, for an engine that counts a ply more or less than the engine
    /// is told.
    pub depth_offset: i32,
    /// What the engine needs between two cases.
    pub reset: Reset,
    /// Whether the engine's standard error is part of its answer.
    pub streams: Streams,
}

impl Asking {
    /// Returns the plainest way to ask with this command.
    pub fn by_command(interface: &Interface, perft: &str, arguments: &[String]) -> Self {
        let takes_fen = perft.contains(FEN);
        let mut moves = if takes_fen { MoveStyle::NotSent } else { MoveStyle::AfterFen };
        if perft.contains(MOVES) {
            moves = MoveStyle::InPlaceholder;
        }
        Self {
            interface: interface.clone(),
            arguments: arguments.to_vec(),
            position: if takes_fen { String::new() } else { interface.position.into() },
            perft: perft.into(),
            moves,
            spelling: if interface.kind == Kind::Xboard { Spelling::Xboard } else { Spelling::Uci },
            sends_clocks: true,
            refused: Refused::default(),
            uses_start_position: false,
            depth_offset: 0,
            reset: Reset::Nothing,
            streams: Streams::Separate,
        }
    }

    /// Returns the way of asking that runs the program with these arguments, which have
    /// placeholders.
    pub fn by_arguments(interface: &Interface, arguments: &[String], moves: MoveStyle) -> Self {
        Self { moves, reset: Reset::RunToExit, ..Self::by_command(interface, "", arguments) }
    }

    /// Returns how many of a case's first moves are not sent. The engine gets the FEN after those
    /// moves.
    pub fn unsent_plies(&self, case: &LegalCase) -> usize {
        if self.moves == MoveStyle::NotSent {
            return case.moves.len();
        }
        if self.refused == Refused::default() {
            return 0;
        }
        let is_refused = |&ply: &usize| self.refused.has(&case.after(ply), case.moves[ply]);
        (0..case.moves.len()).rfind(is_refused).map_or(0, |ply| ply + 1)
    }

    /// Returns whether the engine is told to play every move of a case.
    pub fn sends_all_moves(&self, case: &Case) -> bool {
        match case {
            Case::Legal(case) => self.unsent_plies(case) == 0,
            other => self.moves != MoveStyle::NotSent || other.outline().moves() == 0,
        }
    }

    /// Returns whether a case that starts here is set up by the command for the start position.
    pub fn sets_by_start_position(&self, start: &Position) -> bool {
        self.uses_start_position && *start == *START
    }

    /// Returns the depth, FEN and moves of a case as this engine must get them.
    pub fn values(&self, case: &LegalCase, rights: Rights) -> Values {
        let mut sent = case.folded(self.unsent_plies(case));
        // After a long game the clocks may be higher than an engine must accept. Perft does not
        // need them.
        if sent.moves.len() < case.moves.len() && sent.strict().is_err() {
            sent.start = Position { halfmove: 0, fullmove: 1, ..sent.start };
        }
        self.exact_values(&sent, rights)
    }

    /// Like `values`, for a case whose moves can all be sent.
    pub fn exact_values(&self, case: &LegalCase, rights: Rights) -> Values {
        let fen = fen(&case.start, rights);
        Values {
            depth: case.depth.saturating_add_signed(self.depth_offset),
            fen: if self.sends_clocks { fen } else { without_clocks(&fen) },
            moves: self.spelling.moves_of(case),
            is_start_position: case.start == *START,
        }
    }

    /// Returns the arguments of the process that is to answer a case.
    pub fn arguments_for(&self, values: &Values) -> Vec<String> {
        if self.interface.kind != Kind::Arguments {
            return self.arguments.clone();
        }
        let mut arguments: Vec<String> = self.arguments.iter().map(|it| values.fill(it)).collect();
        if self.moves == MoveStyle::AfterFen && !values.moves.is_empty() {
            arguments.push(values.moves.clone());
        }
        arguments
    }

    /// Starts a new process that is ready for a case.
    pub fn start(&self, launch: &Launch, values: &Values) -> Result<Process, Halt> {
        let interface = &self.interface;
        let mut process = launch.start_with(&self.arguments_for(values), self.streams)?;
        let to_start = time_to_start(launch.timeout);
        let mut handshake = Handshake::new(HANDSHAKE, launch.timeout);
        self.send(&mut process, interface.greeting(), to_start);
        if let Some(reply) = interface.hello_reply {
            handshake.wait_for(&mut process, interface.hello.trim(), reply)?;
        }
        self.send(&mut process, format!("{}{}", interface.settings, interface.new_game), to_start);
        if let Some(check) = interface.ready_check {
            self.send(&mut process, check.request.into(), to_start);
            handshake.wait_for(&mut process, check.request.trim(), check.reply)?;
        }
        Ok(process)
    }

    /// Returns the lines that ask about a case. `switch` turns Chess960 on or off first.
    pub fn request(&self, values: &Values, switch: &str) -> String {
        if self.interface.kind == Kind::Arguments {
            return String::new();
        }
        let mut lines = String::new();
        if self.starts_game_for_each_case() {
            lines += self.interface.new_game;
        }
        lines += switch;
        if !self.position.is_empty() {
            let is_by_command = self.uses_start_position && values.is_start_position;
            let command =
                if is_by_command { self.interface.start_position } else { &self.position };
            lines += &values.fill_command(command);
            if self.moves == MoveStyle::AfterFen && !values.moves.is_empty() {
                lines += &format!(" moves {}", values.moves);
            }
            lines += "\n";
        }
        if let MoveStyle::OnePerLine(command) = self.moves {
            lines.extend(values.moves.split_whitespace().map(|mv| format!("{command}{mv}\n")));
        }
        lines += &values.fill_command(&self.perft);
        lines += "\n";
        lines
    }

    /// Returns whether each case starts a new game. In xboard, `new` must come before any new
    /// position.
    pub fn starts_game_for_each_case(&self) -> bool {
        let is_reused_xboard = self.interface.kind == Kind::Xboard && self.reset.keeps_process();
        self.reset == Reset::NewGame || is_reused_xboard
    }

    /// Returns whether the engine prints only once it is told to quit.
    pub fn answers_at_quit(&self) -> bool {
        self.reset == Reset::RunToExit && self.interface.kind != Kind::Arguments
    }

    /// Sends a request, and ends the input of a process that prints only as it exits.
    pub fn send_request(
        &self,
        process: &mut Process,
        request: String,
        to_start: Duration,
        time_before_quit: Duration,
    ) {
        self.send(process, request, to_start);
        if self.answers_at_quit() {
            thread::sleep(time_before_quit);
            self.send(process, QUIT.into(), to_start);
        }
        if self.reset == Reset::RunToExit {
            process.close_input();
        }
    }

    fn send(&self, process: &mut Process, lines: String, to_start: Duration) {
        if self.interface.gets_lines_singly {
            process.send_singly(&lines, to_start);
        } else {
            process.send(lines);
        }
    }
}

/// Returns the FEN of a position, with the Chess960 castling rights in this notation.
pub fn fen(position: &Position, rights: Rights) -> String {
    match rights {
        Rights::Shredder => position.to_string(),
        Rights::XFen => x_fen(position),
    }
}

/// Returns the first four fields of a FEN.
pub fn without_clocks(fen: &str) -> String {
    fen.split(' ').take(4).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialect::habits::{ARGUMENTS, UCI};

    fn after_e4() -> LegalCase {
        LegalCase::parse("startpos moves e2e4 e7e5", false, 3).unwrap()
    }

    #[test]
    fn x_fen_names_a_file_only_for_an_inner_rook() {
        let position: Position = "rr1k1r1r/8/8/8/8/8/8/RR1K1R1R w HBfa - 0 1".parse().unwrap();
        let written = fen(&position, Rights::XFen);
        assert!(written.ends_with(" w KBfq - 0 1"), "{written}");
        assert_eq!(written.parse(), Ok(position));
    }

    #[test]
    fn a_command_with_a_fen_and_no_moves_gets_the_fen_after_them() {
        let asking = Asking::by_command(&UCI, "perft {depth} {fen}", &[]);
        let request = asking.request(&asking.values(&after_e4(), Rights::Shredder), "");
        assert_eq!(request, format!("perft 3 {}\n", after_e4().end()));
    }

    #[test]
    fn a_refused_move_is_replaced_by_the_fen_after_it_with_clocks_that_any_engine_reads() {
        let refused = Refused { castling: true, ..Refused::default() };
        let asking = Asking { refused, ..Asking::by_command(&UCI, "perft {depth}", &[]) };
        let text = "4k3/8/8/8/8/8/8/4K2R b K - 0 200 moves e8e7 e1g1 e7e8";
        let values = asking.values(&LegalCase::parse(text, false, 1).unwrap(), Rights::Shredder);
        assert_eq!(values.fen, "8/4k3/8/8/8/8/8/5RK1 b - - 0 1");
        assert_eq!(values.moves, "e7e8");
    }

    #[test]
    fn each_placeholder_stays_one_argument() {
        let arguments = ["-d{depth}", "{moves}", "{fen}"].map(String::from);
        let asking = Asking::by_arguments(&ARGUMENTS, &arguments, MoveStyle::InPlaceholder);
        let filled = |case| asking.arguments_for(&asking.values(&case, Rights::Shredder));
        assert_eq!(filled(after_e4()), ["-d3", "e2e4 e7e5", Position::START]);
        assert_eq!(filled(after_e4().prefix(0)), ["-d1", "", Position::START]);
    }
}
