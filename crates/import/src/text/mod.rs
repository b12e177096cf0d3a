//! Files with a position to a line: FEN lists, EPD, CSV and their kin. `read` is where to start.

mod beside_fen;
mod cells;
mod fastchess;
pub mod find_fen;
mod header;
pub mod labelled;
mod lines;
mod log;
mod opcodes;
pub mod read;
pub mod unlabelled;
pub mod unread_counts;
