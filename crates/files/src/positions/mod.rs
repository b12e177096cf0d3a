//! Files of positions and games, with or without perft counts. `read` is where to start.

pub mod bounded_perft;
mod column_names;
pub mod entry;
mod json;
mod move_list;
mod notation;
mod pgn;
mod play;
pub mod read;
#[cfg(test)]
mod tests;
pub mod text;
mod typography;
#[cfg(test)]
mod uncompared_tests;
