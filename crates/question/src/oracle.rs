//! Who says what is right, and the fast generator that stands in for the reference.

use std::sync::OnceLock;

use raydiff_board::{Move, Position};
use raydiff_magic::{Magic, Pext};
use raydiff_movegen::{Cpu, HashTable};

/// Who says what is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oracle {
    /// The reference.
    Naive,
    /// A stand-in for speed. The reference confirms whatever it finds.
    Fast,
}

static CPU: OnceLock<Cpu> = OnceLock::new();

/// Keeps perft to the instructions that every CPU has. Call it before anything is counted.
pub fn use_portable_code() {
    CPU.get_or_init(|| Cpu::PORTABLE);
}

/// The instructions that perft uses.
pub fn cpu() -> Cpu {
    *CPU.get_or_init(Cpu::detect)
}

/// PEXT, if perft with these instructions is faster with it than with magics.
pub fn fast_pext(cpu: Cpu) -> Option<Pext> {
    if cpu == Cpu::PORTABLE {
        return None;
    }
    Pext::detect().filter(|pext| pext.is_fast())
}

/// Perft by the fastest means that this CPU has.
pub fn nodes(position: &Position, depth: u32) -> u64 {
    match fast_pext(cpu()) {
        Some(pext) => raydiff_movegen::perft(cpu(), pext, position, depth),
        None => raydiff_movegen::perft(cpu(), Magic, position, depth),
    }
}

/// Like [`nodes`], with a hash table. Generic code is compiled where it is called, and this crate
/// is fully optimised.
pub fn hashed_nodes(table: &HashTable, position: &Position, depth: u32) -> u64 {
    match fast_pext(cpu()) {
        Some(pext) => raydiff_movegen::hashed_perft(cpu(), pext, table, position, depth),
        None => raydiff_movegen::hashed_perft(cpu(), Magic, table, position, depth),
    }
}

/// The legal moves, by the fast generator.
pub fn legal_moves(position: &Position) -> Vec<Move> {
    raydiff_movegen::legal_moves(Magic, position)
}
