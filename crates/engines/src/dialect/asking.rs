//! How one engine is started, and how a case is put to it.

use std::{thread, time::Duration};

use raydiff_board::{Bitboard, Color, Position, Role, Wing};
use raydiff_core::{error::Halt, questions::legal::LegalCase, text::join};

use super::{
    interface::{Interface, Kind},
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

const HANDSHAKE: HandshakeRules = HandshakeRules {
    // A prompt or a banner may stand before the reply, on the same line.
    is_reply: |line, wanted| line.contains(wanted),
    advice: "It did so before.",
};

/// How an engine is given the moves of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveStyle {
    /// After the FEN: behind the word `moves`, or as one more argument.
    AfterFen,
    /// In place of `{moves}`.
    InPlaceholder,
    /// Each on a line of its own, behind this text.
    OnePerLine(&'static str),
    /// Not at all. It gets the FEN after them.
    NotSent,
}

/// What an engine needs between two cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reset {
    /// Nothing.
    Nothing,
    /// The lines that start a game.
    NewGame,
    /// A new process.
    NewProcess,
    /// A new process, whose input is closed after the case: it prints only as it exits.
    RunToExit,
}

impl Reset {
    /// Whether one process answers many cases.
    pub fn keeps_process(self) -> bool {
        matches!(self, Self::Nothing | Self::NewGame)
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
    /// How it is greeted and set up.
    pub interface: Interface,
    /// The program's arguments. They have placeholders where the interface has no conversation.
    pub arguments: Vec<String>,
    /// The command that sets the position. It is empty if there is none.
    pub position: String,
    /// The command that makes it count.
    pub perft: String,
    /// How it is given moves.
    pub moves: MoveStyle,
    /// Whether it is given moves in Chess960 too, where castling is written king-takes-rook.
    pub takes_chess960_moves: bool,
    /// What must be added to a depth, for an engine that counts a ply more or less than it is told.
    pub depth_offset: i32,
    /// What it needs between two cases.
    pub reset: Reset,
    /// Whether its standard error is part of its answer.
    pub streams: Streams,
}

impl Asking {
    /// The plainest way to ask with this command.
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
            takes_chess960_moves: true,
            depth_offset: 0,
            reset: Reset::Nothing,
            streams: Streams::Separate,
        }
    }

    /// Asking by running the program with arguments that have placeholders.
    pub fn by_arguments(interface: &Interface, arguments: &[String], moves: MoveStyle) -> Self {
        Self { moves, reset: Reset::RunToExit, ..Self::by_command(interface, "", arguments) }
    }

    /// Whether it is sent the moves of a case, and not the FEN after them.
    pub fn sends_moves_of(&self, case: &LegalCase) -> bool {
        self.moves != MoveStyle::NotSent && (self.takes_chess960_moves || !case.start.chess960)
    }

    /// A case in the engine's terms.
    pub fn values(&self, case: &LegalCase, rights: Rights) -> Values {
        let depth = case.depth.saturating_add_signed(self.depth_offset);
        if self.sends_moves_of(case) {
            return Values { depth, fen: fen(&case.start, rights), moves: join(&case.moves, " ") };
        }
        Values { depth, fen: fen(&case.end(), rights), moves: String::new() }
    }

    /// The arguments of the process that is to answer a case.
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

    /// A new process that is ready for a case.
    pub fn start(&self, launch: &Launch, values: &Values) -> Result<Process, Halt> {
        let interface = &self.interface;
        let mut process = launch.start_with(&self.arguments_for(values), self.streams)?;
        let to_start = time_to_start(launch.timeout);
        let mut handshake = Handshake::new(HANDSHAKE, launch.timeout);
        self.send(&mut process, interface.hello.into(), to_start);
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

    /// The lines that ask about a case. `switch` turns Chess960 on or off first.
    pub fn request(&self, values: &Values, switch: &str) -> String {
        if self.interface.kind == Kind::Arguments {
            return String::new();
        }
        let mut lines = String::new();
        if self.reset == Reset::NewGame {
            lines += self.interface.new_game;
        }
        lines += switch;
        if !self.position.is_empty() {
            lines += &values.fill_command(&self.position);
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

    /// Whether the engine prints only once it is told to quit.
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

/// The FEN of a position, with the rights of Chess960 in this spelling.
pub fn fen(position: &Position, rights: Rights) -> String {
    let shredder = position.to_string();
    if rights == Rights::Shredder || !position.chess960 || position.castling.is_empty() {
        return shredder;
    }
    let mut fields: Vec<&str> = shredder.split(' ').collect();
    let rights_field = x_fen_rights(position);
    fields[2] = &rights_field;
    fields.join(" ")
}

fn x_fen_rights(position: &Position) -> String {
    let mut field = String::new();
    for color in Color::ALL {
        let rooks = position.board.pieces(color, Role::Rook) & Bitboard::rank(color.rank(0));
        for wing in Wing::ALL {
            let Some(rook) = position.castling_rook(color, wing) else { continue };
            let letter = match wing {
                Wing::Short if rooks.iter().last() == Some(rook) => 'k',
                Wing::Long if rooks.first() == Some(rook) => 'q',
                Wing::Short | Wing::Long => rook.file_letter(),
            };
            field.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
        }
    }
    field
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
    fn each_placeholder_stays_one_argument() {
        let arguments = ["-d{depth}", "{moves}", "{fen}"].map(String::from);
        let asking = Asking::by_arguments(&ARGUMENTS, &arguments, MoveStyle::InPlaceholder);
        let filled = |case| asking.arguments_for(&asking.values(&case, Rights::Shredder));
        assert_eq!(filled(after_e4()), ["-d3", "e2e4 e7e5", Position::START]);
        assert_eq!(filled(after_e4().prefix(0)), ["-d1", "", Position::START]);
    }
}
