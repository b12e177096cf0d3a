//! Tells the user what was learnt about an engine.

use raydiff_core::text::{join, shell_word};

use super::{
    asking::{Asking, MoveStyle, Reset, Rights},
    count::{DepthOne, Dialect},
    interface::Kind,
    template::shown,
};
use crate::process::running::Streams;

/// How it is asked and read, such as "UCI, `go perft N`, a row for each move".
pub fn summary(dialect: &Dialect) -> String {
    let asking = &dialect.asking;
    let mut parts = how_asked(asking);
    parts.push(
        if dialect.answering.layout.has_rows { "a row for each move" } else { "totals only" }
            .into(),
    );
    if dialect.depth_one != DepthOne::Answered {
        parts.push("the moves taken from depth 2".into());
    }
    if asking.streams == Streams::Merged {
        parts.push("read from standard error too".into());
    }
    if !dialect.rights.is_empty() {
        let names = dialect.rights.iter().map(|rights| match rights {
            Rights::Shredder => "Shredder-FEN",
            Rights::XFen => "X-FEN",
        });
        parts.push(format!("Chess960 in {}", join(names, " and ")));
    }
    parts.join(", ")
}

fn how_asked(asking: &Asking) -> Vec<String> {
    let protocol = match asking.interface.kind {
        Kind::Uci => "UCI",
        Kind::Xboard => "xboard",
        Kind::Console => "console",
        Kind::Arguments => return vec![format!("run for each case with `{}`", arguments(asking))],
    };
    let mut parts = vec![protocol.to_owned()];
    let has_usual_position =
        asking.interface.kind != Kind::Console && asking.position == asking.interface.position;
    if !asking.position.is_empty() && !has_usual_position {
        parts.push(format!("`{}`", shown(&asking.position)));
    }
    parts.push(format!("`{}`", shown(&asking.perft)));
    parts
}

/// The arguments as they would be typed, but with bare placeholders.
pub fn arguments(asking: &Asking) -> String {
    let typed = |word: &String| if word.contains('{') { word.clone() } else { shell_word(word) };
    join(asking.arguments.iter().map(typed), " ")
}

/// What this way of asking leaves untested, and why.
pub fn untested(dialect: &Dialect) -> Vec<String> {
    let asking = &dialect.asking;
    let gaps = [
        (
            asking.moves == MoveStyle::NotSent,
            "moves after a position: no way to make the engine play them was found",
        ),
        (
            asking.moves != MoveStyle::NotSent && !asking.takes_chess960_moves,
            "moves after a Chess960 position: the engine did not play castling as king-takes-rook",
        ),
        (
            !dialect.answering.layout.has_rows,
            "which moves it lists: it prints no divide that raydiff can read, only totals",
        ),
        (
            dialect.answering.notation.has_no_promotion_letter,
            "the letters of promotions in its divide: it prints none",
        ),
        (dialect.depth_one == DepthOne::Unanswered, "perft at depth 1: it gives no count there"),
    ];
    gaps.into_iter().filter(|&(has_it, _)| has_it).map(|(_, line)| line.to_owned()).collect()
}

/// The habits that change how it is asked or read.
/// Each is the end of a sentence that starts with the engine's name.
pub fn notes(dialect: &Dialect) -> Vec<String> {
    let asking = &dialect.asking;
    let notation = dialect.answering.notation;
    let habits = [
        (
            notation.has_no_promotion_letter,
            "writes the four promotions of a pawn alike: four equal rows are taken for them",
        ),
        (notation.takes_rook_in_standard, "writes castling in its rows as king-takes-rook"),
        (
            notation.names_destination_in_chess960,
            "writes Chess960 castling in its rows with the king's destination",
        ),
        (dialect.answering.is_silent_without_moves, "prints no total where there is no move"),
        (asking.depth_offset < 0, "counts one ply more than it is told, so it is told one less"),
        (asking.depth_offset > 0, "counts one ply less than it is told, so it is told one more"),
        (
            asking.reset == Reset::NewGame,
            "keeps something of the last position, so each case starts a new game",
        ),
        (
            asking.reset == Reset::NewProcess,
            "ends, searches or miscounts after its first perft, so each case gets a new \
             process, which is slow",
        ),
        (
            asking.answers_at_quit(),
            "does not flush its output, so each case gets a new process, which is slow",
        ),
    ];
    habits.into_iter().filter(|&(has_it, _)| has_it).map(|(_, note)| note.to_owned()).collect()
}
