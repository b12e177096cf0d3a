//! Holds the counts that a user's file gives against our own.

use raydiff_cases::stream::GivenCase;
use raydiff_question::{error::Error, oracle::Oracle, text::thousands, traits::Question};

/// The largest tree on which the reference is asked to confirm that a file is wrong.
const MAX_CONFIRMED_LEAVES: u64 = 20_000_000;

/// The error of a file whose count for a case is not `right`, which `oracle` gave.
pub fn wrong_claim<Q: Question>(
    given: &GivenCase,
    case: &Q,
    right: &Q::Answer,
    oracle: Oracle,
) -> Option<Error> {
    let claim = given.claim?;
    let total = Q::total(right)?;
    if claim == total {
        return None;
    }
    let second_opinion = match oracle {
        Oracle::Naive => Some(Oracle::Fast),
        Oracle::Fast if total <= MAX_CONFIRMED_LEAVES => Some(Oracle::Naive),
        Oracle::Fast => None,
    };
    let we_count = match second_opinion {
        None => "raydiff counts",
        Some(other) if Q::total(&case.right(other)) == Some(total) => {
            "both of raydiff's generators count"
        }
        // Ours differ from each other, which the comparison of the targets reports.
        Some(_) => return None,
    };
    Some(Error::Input(format!(
        "{}: the file is wrong: it gives {} at depth {}, and {we_count} {}",
        given.origin,
        thousands(claim),
        case.outline().depth(),
        thousands(total)
    )))
}
