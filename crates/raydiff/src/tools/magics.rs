//! `magics`: searching for magic numbers, and checking a user's own.

use std::{fmt::Write, path::PathBuf, str::FromStr};

use raydiff_board::{Bitboard, Slider, Square};
use raydiff_magic::{Collision, Lines, find, verify};

use crate::{
    Error,
    read::{numbers, open_text, read_small},
    text::join,
};

/// The largest source file that is read.
const MAX_SOURCE: u64 = 256 << 10;

/// How `magics find` prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Language {
    Rust,
    C,
    Json,
}

impl FromStr for Language {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let known = [("rust", Self::Rust), ("c", Self::C), ("json", Self::Json)];
        known
            .into_iter()
            .find(|known| known.0.eq_ignore_ascii_case(text))
            .map(|known| known.1)
            .ok_or("the formats are rust, c and json")
    }
}

/// A user's square numbering, known by the corner that is square 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Numbering(u8);

impl FromStr for Numbering {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let corner =
            text.parse::<Square>().ok().filter(|square| matches!(square.index(), 0 | 7 | 56 | 63));
        corner
            .map(|corner| Self(corner.index() as u8))
            .ok_or("square 0 is a corner: a1, h1, a8 or h8")
    }
}

fn lines_of(slider: Slider) -> Result<Lines, Error> {
    match slider {
        Slider::Rook => Ok(Lines::Rook),
        Slider::Bishop => Ok(Lines::Bishop),
        Slider::Queen => Err(Error::Input(
            "a queen has no magics of its own: it uses the rook's and the bishop's".into(),
        )),
    }
}

fn name(lines: Lines) -> &'static str {
    if lines == Lines::Rook { "rook" } else { "bishop" }
}

/// The magics of a seed as source. The default seed gives the embedded ones.
pub fn find_magics(
    pieces: &[Slider],
    seed: Option<u64>,
    language: Language,
) -> Result<String, Error> {
    let pieces = if pieces.is_empty() { &[Slider::Rook, Slider::Bishop] } else { pieces };
    let table = |&slider: &Slider| {
        let magics = find(lines_of(slider)?, seed.unwrap_or(raydiff_magic::SEED));
        let upper = slider.to_string().to_uppercase();
        let rows = |write: fn(&u64) -> String| {
            join(
                magics.chunks(4).map(|row| format!("    {}", join(row.iter().map(write), ", "))),
                ",\n",
            )
        };
        Ok(match language {
            Language::Rust => format!(
                "pub const {upper}_MAGICS: [u64; 64] = [\n{},\n];",
                rows(|magic| format!("{magic:#018x}"))
            ),
            Language::C => format!(
                "static const uint64_t {upper}_MAGICS[64] = {{\n{},\n}};",
                rows(|magic| format!("{magic:#018x}ULL"))
            ),
            // As strings, because many JSON readers round a number of 64 bits.
            Language::Json => {
                format!("  \"{slider}\": [\n{}\n  ]", rows(|magic| format!("\"{magic:#018x}\"")))
            }
        })
    };
    let tables = pieces.iter().map(table).collect::<Result<Vec<_>, Error>>()?;
    let comment =
        "// From a1 to h8. The index is (occupancy & mask) * magic >> (64 - popcount(mask)).";
    Ok(match language {
        Language::Rust => format!("{comment}\n{}\n", tables.join("\n\n")),
        Language::C => format!("#include <stdint.h>\n\n{comment}\n{}\n", tables.join("\n\n")),
        Language::Json => format!("{{\n{}\n}}\n", tables.join(",\n")),
    })
}

/// What `magics verify` checks.
#[derive(Clone, Debug, Default)]
pub struct Verify {
    /// Source with 64 or 128 numbers; `-` is standard input.
    pub file: PathBuf,
    /// The piece of the first 64. Without it, the one that they fit better.
    pub piece: Option<Slider>,
    /// Index bits: one for all, one for each 64 numbers, or one for each. None means the mask's.
    pub bits: Vec<u32>,
    /// The order of the squares, and of the bits of an occupancy.
    pub numbering: Numbering,
}

/// Gives what there is to say, and whether every number is good.
pub fn verify_magics(options: &Verify) -> Result<(String, bool), Error> {
    let (path, refusal) =
        (&options.file, "larger than the limit of 256 KiB; paste the arrays alone");
    let bytes = read_small(path, open_text(path)?, MAX_SOURCE, refusal)?;
    let magics =
        numbers(&String::from_utf8_lossy(&bytes)).map_err(|cause| Error::in_file(path, cause))?;
    if ![0, 1, magics.len() / 64, magics.len()].contains(&options.bits.len()) {
        return Err(Error::Input(format!(
            "--bits needs one value, one for each piece, or one for each of the {} numbers",
            magics.len()
        )));
    }
    let check = |first: Lines| {
        let other = if first == Lines::Rook { Lines::Bishop } else { Lines::Rook };
        let one = |(place, &magic): (usize, &u64)| {
            // Mirroring the board mirrors the rays, so another numbering changes only the names.
            let (lines, square) =
                (if place < 64 { first } else { other }, Square::new(place as u8));
            let bits = options
                .bits
                .get(place * options.bits.len() / magics.len())
                .copied()
                .unwrap_or(lines.mask(square).len());
            Some((lines, square, magic, bits, verify(lines, square, magic, bits).err()?))
        };
        (first, magics.iter().enumerate().filter_map(one).collect::<Vec<_>>())
    };
    let (first, bad) = match options.piece.map(lines_of).transpose()? {
        Some(first) => check(first),
        None => std::cmp::min_by_key(check(Lines::Rook), check(Lines::Bishop), |checked| {
            checked.1.len()
        }),
    };
    let named = |square: Square| Square::new(square.index() as u8 ^ options.numbering.0);
    let mut text = String::new();
    for (lines, square, magic, bits, Collision { index, occupancies }) in &bad {
        let _ = writeln!(
            text,
            "✗ {} {} (square {}): {magic:#018x} with {bits} bits gives index {index} for two occupancies with different attacks",
            name(*lines),
            named(*square),
            square.index()
        );
        for occupied in occupancies {
            let squares = if *occupied == Bitboard::EMPTY {
                "(empty)".into()
            } else {
                join(occupied.iter().map(named), " ")
            };
            let _ = writeln!(text, "    {:#018x}  {squares}", occupied.0);
        }
    }
    let what = if magics.len() == 64 {
        format!("{} magics", name(first))
    } else {
        format!("magics ({} first)", name(first))
    };
    let _ = match bad.len() {
        0 => writeln!(text, "✓ all {} {what} are good", magics.len()),
        count if count * 2 > magics.len() => writeln!(
            text,
            "✗ {count} of {} {what} collide; so many suggest another --piece or --bits",
            magics.len()
        ),
        count => writeln!(text, "✗ {count} of {} {what} collide", magics.len()),
    };
    Ok((text, bad.is_empty()))
}
