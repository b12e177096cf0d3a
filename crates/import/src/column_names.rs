//! What people call the columns of a table and the fields of a JSON object, in lower case.

/// Names for the position.
pub const FEN_NAMES: &[&str] = &["fen", "epd", "position"];
/// Names for the depth of a perft.
pub const DEPTH_NAMES: &[&str] = &["depth", "ply", "plies", "d"];
/// Names for the count of a perft.
pub const NODES_NAMES: &[&str] =
    &["nodes", "perft", "count", "expected", "leaves", "total", "node_count", "node count"];
/// More names for a list of counts, or for counts that are labelled with their depths.
pub const COUNTS_NAMES: &[&str] = &["counts", "perfts", "node_counts", "expected_nodes"];
/// Names for moves that may be played in turn, or may be all the legal ones.
pub const MOVES_NAMES: &[&str] = &["moves"];
/// Names for all the legal moves.
pub const LEGAL_MOVES_NAMES: &[&str] = &[
    "legal",
    "legal_moves",
    "legalmoves",
    "legal moves",
    "expected_moves",
    "expectedmoves",
    "valid_moves",
    "validmoves",
    "possible_moves",
    "all_moves",
];
/// Names for what only describes a position, and so expects nothing of it.
const DESCRIBING_NAMES: &[&str] =
    &["", "id", "name", "title", "description", "comment", "note", HALFMOVE_NAME, FULLMOVE_NAME];
/// EPD's name for the halfmove clock.
pub const HALFMOVE_NAME: &str = "hmvc";
/// EPD's name for the number of the move.
pub const FULLMOVE_NAME: &str = "fmvn";
/// A name with one of these in it is that of a perft count or of the legal moves.
const EXPECTING_PARTS: &[&str] = &["node", "perft", "leaves", "leaf", "divide", "legal"];
/// Unless it has one of these too, as `nodes_per_second` and `pseudo_legal` have.
const OTHER_PARTS: &[&str] = &["sec", "/s", "time", "speed", "knodes", "illegal", "pseudo"];

/// Whether a column, field or EPD opcode of this name only describes its position.
pub fn only_describes(name: &str) -> bool {
    let is_epd_comment = matches!(name.as_bytes(), [b'c', b'0'..=b'9']);
    is_epd_comment || DESCRIBING_NAMES.contains(&name)
}

/// Whether a name says that its value is a perft count, or the legal moves.
pub fn names_expectation(name: &str) -> bool {
    let name = name.to_lowercase();
    let has_any = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    has_any(EXPECTING_PARTS) && !has_any(OTHER_PARTS)
}
