//! Perft with a hash table, beside MPerft with one of the same size.

use std::{num::NonZero, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use raydiff_board::Position;
use raydiff_magic::Magic;
use raydiff_movegen::{Cpu, HashTable, hashed_perft};
use raydiff_question::oracle::fast_pext;

use crate::race::{race, table, timed};

const DEPTH: u32 = 8;
/// The published count at that depth from the start position.
const NODES: u64 = 84_998_978_956;
/// A round takes half a minute.
const ROUNDS: usize = 3;

/// Both sides have one thread, and their times include making the table.
pub fn beside_mperft(mperft: &Path, megabytes: NonZero<usize>) -> Result<()> {
    // MPerft would round it down, and so have the smaller table.
    ensure!(megabytes.is_power_of_two(), "--hash must be a power of two");
    let mut names = vec!["MPerft"];
    let mut contenders = vec![timed(|| count_by_mperft(mperft, megabytes))];
    for cpu in Cpu::available() {
        names.push(cpu.name());
        contenders.push(timed(move || count_by_raydiff(cpu, megabytes)));
    }
    let rates = race(ROUNDS, contenders)?;
    table(&[&format!("start {DEPTH}, {megabytes} MB"), "seconds", "ratio"]);
    for (name, rate) in names.iter().zip(&rates) {
        let seconds = NODES as f64 / 1e6 / rate;
        println!("| {name} | {seconds:.1} | {:.2} |", rate / rates[0]);
    }
    Ok(())
}

fn count_by_mperft(mperft: &Path, megabytes: NonZero<usize>) -> Result<u64> {
    let output = Command::new(mperft)
        .args(["--bulk", "--depth", &DEPTH.to_string(), "--hash", &megabytes.to_string()])
        .output()
        .with_context(|| format!("cannot run {}", mperft.display()))?;
    let text = String::from_utf8_lossy(&output.stdout);
    let has_the_count = text.split_whitespace().any(|word| word.parse() == Ok(NODES));
    ensure!(has_the_count, "{} did not print {NODES}; is it MPerft?", mperft.display());
    Ok(NODES)
}

fn count_by_raydiff(cpu: Cpu, megabytes: NonZero<usize>) -> Result<u64> {
    let start: Position = Position::START.parse()?;
    let table = HashTable::new(megabytes)?;
    let nodes = match fast_pext(cpu) {
        Some(pext) => hashed_perft(cpu, pext, &table, &start, DEPTH),
        None => hashed_perft(cpu, Magic, &table, &start, DEPTH),
    };
    ensure!(nodes == NODES, "we counted {nodes} with {}", cpu.name());
    Ok(nodes)
}
