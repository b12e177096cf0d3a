//! The generators against outside witnesses, the streams, and the API for Rust users.

mod api;
mod generators;
mod streams;

use raydiff::internal::{Batch, Level, Slider, Stream};

fn draw(level: Level, seed: u64, chess960: bool, span: std::ops::Range<u64>) -> Batch {
    let (stream, mut batch) = (Stream::new(level, seed, &Slider::ALL, chess960), Batch::default());
    stream
        .draw(&mut stream.open(span.clone()).unwrap(), span.end - span.start, &mut batch)
        .unwrap();
    batch
}
