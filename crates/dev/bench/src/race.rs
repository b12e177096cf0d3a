//! Runs contenders in turn, round after round, so that a noisy machine treats them alike.

use std::time::Instant;

use anyhow::Result;

/// For work that takes a second or so.
pub const FEW_ROUNDS: usize = 7;
/// For work that can be cut short: the shorter a turn, the less the machine changes between two.
pub const MANY_ROUNDS: usize = 61;

/// Gives a rate, in units a second.
pub type Contender<'a> = Box<dyn FnMut() -> Result<f64> + 'a>;

/// A contender whose `work` gives the number of units that it did.
pub fn timed<'a>(mut work: impl FnMut() -> Result<u64> + 'a) -> Contender<'a> {
    Box::new(move || {
        let started = Instant::now();
        Ok(work()? as f64 / started.elapsed().as_secs_f64())
    })
}

pub fn median<T: Copy + PartialOrd>(mut values: Vec<T>) -> Option<T> {
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    values.get(values.len() / 2).copied()
}

/// Each contender's median rate, in millions a second.
pub fn race(rounds: usize, mut contenders: Vec<Contender>) -> Result<Vec<f64>> {
    let mut rates = vec![Vec::new(); contenders.len()];
    for _ in 0..rounds {
        for (contender, rates) in contenders.iter_mut().zip(&mut rates) {
            rates.push(contender()? / 1e6);
        }
    }
    Ok(rates.into_iter().filter_map(median).collect())
}

/// Prints the head of a Markdown table.
pub fn table(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
