//! Writes the list of situations that long campaigns reach, against which coverage is reported.
//!
//! Run it from the workspace's root after any change to the situations or the families.

use raydiff_board::Slider;
use raydiff_cases::{
    legal::LegalCase,
    registry::Level,
    stream::{Sampling, Stream},
};
use raydiff_question::{error::Error, situations::coverage::Coverage};

/// Seeds whose first, most thorough block is drawn.
const SEEDS: u64 = 40;
const DIGITS_PER_LINE: usize = 100;

fn reached(chess960: bool) -> Result<String, Error> {
    // What an earlier stream reached is still reachable.
    let mut coverage = Coverage::reachable(chess960);
    for seed in 0..SEEDS {
        let sampling = Sampling { seed, sliders: Slider::ALL.to_vec(), chess960 };
        let stream = Stream::new(Level::Legal, sampling);
        let mut cursor = stream.open(0..stream.block_size())?;
        let block = stream.draw::<LegalCase>(&mut cursor, stream.block_size())?;
        for situations in &block.drawn.situations {
            coverage.add(situations);
        }
    }
    let digits = coverage.to_hex();
    let lines = digits.as_bytes().chunks(DIGITS_PER_LINE);
    Ok(lines.map(|line| String::from_utf8_lossy(line) + "\n").collect())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = format!("{}\n{}", reached(false)?, reached(true)?);
    Ok(std::fs::write("crates/question/src/situations/reachable.txt", text)?)
}
