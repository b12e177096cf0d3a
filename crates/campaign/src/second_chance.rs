//! Tells a target that was held up or is slow from one that hangs, always or now and then.
//!
//! A first timeout proves nothing: the machine may have been busy. The case is asked again with
//! several times the time, and if that works, every later case gets as long. A second timeout
//! is a finding.

use std::time::{Duration, Instant};

use raydiff_cases::{
    connection::{Target, Wait, ask_one},
    registry::Registered,
};
use raydiff_question::{error::Halt, failure::Reply};

/// The case is repeated so often, or for so long, to bring out a deadlock that comes and goes.
const MAX_REPEATS: u32 = 100;
const TIME_FOR_REPEATS: Duration = Duration::from_secs(1);

/// Asks a case that timed out again. Returns its answer, unless the target fails on it once more.
pub fn ask_again<Q: Registered>(
    target: &mut dyn Target,
    case: &Q,
) -> Result<Reply<Q::Answer>, Halt> {
    target.set_wait(Wait::Long);
    let started = Instant::now();
    let first = ask_one(target, case)?;
    if first.is_err() {
        return Ok(first);
    }
    for _ in 0..MAX_REPEATS {
        if started.elapsed() > TIME_FOR_REPEATS {
            break;
        }
        let again = ask_one(target, case)?;
        if again.is_err() {
            return Ok(again);
        }
    }
    Ok(first)
}
