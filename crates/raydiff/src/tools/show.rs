//! `show`: one piece's moves, drawn and explained.

use std::fmt::Write;

use raydiff_board::{Bitboard, Board, Move, Piece, Position, Role, Square};
use raydiff_naive::{End, Game, Grid, Invalid, directions, trace, validate};

use crate::{
    Error,
    diagnose::{explain_illegal, the},
    geometry::{COMPASS, STEPS},
    read::question,
    report::Diagram,
    text::{counted, join},
};

/// Draws the moves of the piece on `square`: its legal moves, or on a board that is no playable
/// position a slider's moves with checks ignored.
pub fn show(
    fen: &str,
    chess960: bool,
    square: Square,
    traced: bool,
    to: Option<Square>,
) -> Result<String, Error> {
    let parsed = question(fen, chess960, 1).map(|case| case.end());
    let placement = || {
        let whole = fen.split_whitespace().count() == 1 || fen.parse::<Position>().is_ok();
        fen.split_whitespace().next().filter(|_| whole)?.parse::<Board>().ok()
    };
    let board =
        parsed.clone().map(|position| position.board).or_else(|error| placement().ok_or(error))?;
    let piece =
        board.get(square).ok_or_else(|| Error::Input(format!("no piece stands on {square}")))?;
    // A piece of the waiting side is shown as if it were its turn.
    let its_turn = |position: Position| {
        if position.turn == piece.color {
            position
        } else {
            Position { turn: piece.color, en_passant: None, ..position }
        }
    };
    let position = parsed
        .clone()
        .map(its_turn)
        .ok()
        .filter(|position| raydiff_naive::playable(position).is_ok());
    let (grid, mut moves) = (Grid::from(&board), Vec::new());
    match position {
        Some(position) => moves
            .extend(Game::from(&position).legal_moves().into_iter().filter(|mv| mv.from == square)),
        None if piece.role.slider().is_some() => {
            raydiff_naive::slides(&grid, square, |to| moves.push(Move::new(square, to)))
        }
        None => {
            let cause =
                parsed.err().map_or("its side is not to move, and gives check".into(), |error| {
                    error.to_string()
                });
            return Err(Error::Input(format!(
                "a {}'s moves need a playable position: {cause}",
                piece.role
            )));
        }
    }
    moves.sort_unstable();

    let takes = |mv: &&Move| {
        board.color(!piece.color).has(mv.to)
            || position.is_some_and(|at| Game::from(&at).en_passant_victim(**mv).is_some())
    };
    let (captures, quiet): (Vec<&Move>, Vec<&Move>) = moves.iter().partition(takes);
    let mut drawn = board;
    drawn.clear(captures.iter().map(|mv| mv.to).collect::<Bitboard>());
    let mut diagram = Diagram::new(drawn);
    diagram.mark(quiet.iter().map(|mv| mv.to), '*', "quiet move");
    diagram.mark(captures.iter().map(|mv| mv.to), 'x', "capture");
    let mut text = join(diagram.lines().iter().map(|line| format!("  {line}\n")), "");
    let how = if position.is_some() {
        counted(moves.len() as u64, "legal move")
    } else {
        counted(moves.len() as u64, "move") + ", checks ignored"
    };
    let waits = parsed.is_ok_and(|given| given.turn != piece.color);
    let supposed =
        if waits { format!(", if it were {}'s turn", piece.color) } else { String::new() };
    let _ = writeln!(text, "\n{} {} on {square}: {how}{supposed}", piece.color, piece.role);
    if !moves.is_empty() {
        let _ = writeln!(text, "  {}", join(&moves, " "));
    }
    if traced {
        text += &rays(&board, piece, square, position.as_ref());
    }
    if let Some(to) = to {
        let promotes = piece.role == Role::Pawn && to.rank() == piece.color.rank(7);
        let mv = Move { from: square, to, promotion: promotes.then_some(Role::Queen) };
        let _ = match why_not(&board, position.as_ref(), mv) {
            Some(why) => writeln!(text, "\n{mv} is not valid: {why}"),
            None => writeln!(text, "\n{mv} is valid{supposed}."),
        };
    }
    Ok(text)
}

fn why_not(board: &Board, position: Option<&Position>, mv: Move) -> Option<String> {
    match validate(&Grid::from(board), mv.from, mv.to) {
        Err(Invalid::StaysPut) => Some("staying put is no move.".into()),
        Err(Invalid::Shape) => Some(format!(
            "wrong shape; {} shares no line of its own with {}.",
            the(board, mv.from),
            mv.to
        )),
        Err(Invalid::Path(at)) => Some(format!("the path is blocked by {}.", the(board, at))),
        Err(Invalid::Destination) => {
            Some(format!("the destination holds its own side's piece, {}.", the(board, mv.to)))
        }
        Err(Invalid::NoSlider) | Ok(()) => explain_illegal(position?, mv),
    }
}

/// Each ray square by square, with why it ended; then each move that only the king's safety forbids.
fn rays(board: &Board, piece: Piece, from: Square, position: Option<&Position>) -> String {
    let mut text = String::from("\n");
    for &(rows, columns) in piece.role.slider().map_or(&[][..], directions) {
        let (squares, end) = trace(&Grid::from(board), piece.color, from, (rows, columns));
        let steps =
            squares.iter().filter(|&&at| end != End::Enemy(at)).map(|at| format!("{at} empty, "));
        let ending = match end {
            End::Edge => "then the edge of the board".into(),
            End::Enemy(at) => format!("{at} enemy: captures {} and stops", the(board, at)),
            End::Friend(at) => format!("{at} friend: stops before {}", the(board, at)),
        };
        let way = STEPS.iter().position(|&step| step == (columns, rows)).unwrap_or(0);
        let _ = writeln!(text, "  {:<10} {}{ending}", COMPASS[way], join(steps, ""));
    }
    for position in position.into_iter() {
        for mv in Game::from(position).pseudo_legal_moves().into_iter().filter(|mv| mv.from == from)
        {
            if let Some(why) = explain_illegal(position, mv) {
                let _ = writeln!(text, "  {:<10} is illegal. {why}", mv.to_string());
            }
        }
    }
    if text.len() > 1 {
        text
    } else {
        format!(
            "\n  A {} has no rays, and its king's safety forbids none of its moves.\n",
            piece.role
        )
    }
}
