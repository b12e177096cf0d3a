//! Writes the list of situations that long campaigns reach, against which coverage is reported.
//!
//! Run it from the workspace's root after any change to the situations or the families.

use raydiff::internal::{Batch, Coverage, Level, Slider, Stream};

/// Seeds whose first, most thorough block is drawn.
const SEEDS: u64 = 40;

fn reached(chess960: bool) -> Result<String, raydiff::Error> {
    let (mut coverage, mut batch) = (Coverage::default(), Batch::default());
    for seed in 0..SEEDS {
        let stream = Stream::new(Level::Legal, seed, &Slider::ALL, chess960);
        stream.draw(&mut stream.open(0..stream.block())?, stream.block(), &mut batch)?;
        batch.situations.iter().for_each(|situations| coverage.add(situations));
    }
    let digits = String::from(coverage);
    Ok(digits.as_bytes().chunks(100).map(|line| String::from_utf8_lossy(line) + "\n").collect())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let chess960 = std::thread::spawn(|| reached(true));
    let text = reached(false)? + "\n" + &chess960.join().map_err(|_| "a thread panicked")??;
    Ok(std::fs::write("crates/raydiff/src/generate/situations/reachable.txt", text)?)
}
