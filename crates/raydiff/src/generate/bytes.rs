//! Turns a coverage-guided fuzzer's bytes into cases. Stored artifacts rely on this reading.

use arbitrary::Unstructured;
use raydiff_board::{Bitboard, Board, Color, Piece, Position, Role, Slider, Square};

use super::sketch::mended;
use crate::{
    case::{AttacksCase, Case, LegalCase, Level, SlidesCase},
    oracle::legal_moves,
};

/// The case that these bytes stand for. Bytes that are missing read as zero.
pub fn decode(level: Level, bytes: &[u8]) -> Option<Case> {
    let input = &mut Unstructured::new(bytes);
    Some(match level {
        Level::Attacks => {
            let (slider, square) = (Slider::ALL[byte(input) % 3], square(input));
            let occupied = Bitboard(input.arbitrary().unwrap_or(0));
            Case::Attacks(AttacksCase { slider, square, occupied })
        }
        Level::Slides => {
            let (kind, square) = (byte(input), square(input));
            let (slider, color) = (Slider::ALL[kind % 3], Color::ALL[kind / 3 % 2]);
            Case::Slides(SlidesCase::new(pieces(input), square, slider, color))
        }
        Level::Legal => Case::Legal(legal(input)?),
    })
}

fn byte(input: &mut Unstructured) -> usize {
    input.arbitrary::<u8>().unwrap_or(0).into()
}

fn square(input: &mut Unstructured) -> Square {
    Square::new(byte(input) as u8)
}

/// The rest of the input, two bytes to a piece.
fn pieces(input: &mut Unstructured) -> Board {
    let mut board = Board::default();
    while !input.is_empty() {
        let (square, kind) = (square(input), byte(input));
        board.put(square, Piece { color: Color::ALL[kind % 2], role: Role::ALL[kind / 2 % 5] });
    }
    board
}

fn legal(input: &mut Unstructured) -> Option<LegalCase> {
    let (flags, kings, rights) =
        (byte(input), [square(input), square(input).flipped()], [byte(input), byte(input)]);
    let (en_passant, choices) = (byte(input), [byte(input), byte(input), byte(input), byte(input)]);
    let mut start = Position::new(pieces(input), Color::ALL[flags & 1]);
    for color in Color::ALL {
        start.board.put(kings[color as usize], Role::King.of(color));
        start.castling |= Bitboard((rights[color as usize] as u64) << (8 * color.rank(0)));
    }
    start.chess960 = flags & 2 != 0;
    start.en_passant =
        (en_passant & 8 != 0).then(|| Square::at(en_passant as u8 % 8, start.turn.rank(5)));
    let mut case = LegalCase::new(mended(start)?, 1 + (flags >> 2 & 1) as u32);
    case.strict().ok()?;
    for choice in choices.into_iter().take_while(|&choice| choice > 0) {
        let mut moves = legal_moves(&case.end());
        moves.sort_unstable();
        case.moves.extend(moves.get(choice % moves.len().max(1)));
    }
    Some(case)
}
