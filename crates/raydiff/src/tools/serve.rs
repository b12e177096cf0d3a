//! `serve`: a built-in target as a UCI perft engine, in Stockfish's dialect.

use std::io::{self, BufRead, Read, Write};

use raydiff_naive::Game;

use super::divide_text;
use crate::{
    Error,
    case::{LegalCase, MAX_DEPTH},
    read::position_and_moves,
    target::Builtin,
    text::printable,
};

/// The longest command, in bytes: enough for any game's moves.
const MAX_COMMAND: u64 = 64 << 10;

/// The position of a `position` command. As in Stockfish, an illegal move ends the moves.
fn position(text: &str, chess960: bool) -> Result<(LegalCase, Option<String>), Error> {
    let (start, mut moves) = position_and_moves(text, chess960)?;
    let mut game =
        Game::from(&LegalCase::checked(start, Vec::new(), 1).map_err(Error::Input)?.start);
    let legal = moves
        .iter()
        .take_while(|&&mv| game.legal_moves().contains(&mv).then(|| game = game.play(mv)).is_some())
        .count();
    let dropped = moves
        .split_off(legal)
        .first()
        .map(|mv| format!("{mv} is not legal; it and the moves after it are dropped"));
    Ok((LegalCase { start, moves, depth: 1 }, dropped))
}

/// Answers commands until `quit` or the end of the input. A mutant's panic is a real crash here.
pub fn serve(
    builtin: Builtin,
    mut chess960: bool,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut case = position("startpos", chess960).ok().map(|read| read.0);
    let mut bytes = Vec::new();
    while input.by_ref().take(MAX_COMMAND).read_until(b'\n', &mut bytes)? > 0 {
        let line = if bytes.len() as u64 == MAX_COMMAND {
            input.skip_until(b'\n').map(|_| "position too long".into())?
        } else {
            String::from_utf8_lossy(&bytes).into_owned()
        };
        bytes.clear();
        let info = |text: &str| format!("info string {}\n", printable(text));
        let reply = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => format!(
                "id name raydiff {}\noption name UCI_Chess960 type check default {chess960}\nuciok\n",
                builtin.name()
            ),
            ["isready"] => "readyok\n".into(),
            ["quit"] => break,
            ["setoption", "name", name, "value", value]
                if name.eq_ignore_ascii_case("UCI_Chess960") =>
            {
                chess960 = value.eq_ignore_ascii_case("true");
                continue;
            }
            ["position", ref rest @ ..] => {
                let (read, remark) = position(&rest.join(" "), chess960).map_or_else(
                    |error| (None, Some(error.to_string())),
                    |(read, dropped)| (Some(read), dropped),
                );
                case = read;
                remark.as_deref().map(info).unwrap_or_default()
            }
            ["go", "perft", depth] | ["perft", depth] => match (&case, depth.parse()) {
                (Some(case), Ok(depth @ 1..=MAX_DEPTH)) => {
                    divide_text(&builtin.perft_of(&LegalCase { depth, ..case.clone() })) + "\n"
                }
                (Some(_), _) => info(&format!("the depth must be from 1 to {MAX_DEPTH}")),
                (None, _) => info("the last position was refused"),
            },
            ["go", ..] => info("this engine only counts: go perft N") + "bestmove 0000\n",
            [] | ["ucinewgame" | "stop" | "setoption", ..] => continue,
            [command, ..] => info(&format!("unknown command {}", crate::text::excerpt(command))),
        };
        output.write_all(reply.as_bytes())?;
        output.flush()?;
    }
    Ok(())
}
