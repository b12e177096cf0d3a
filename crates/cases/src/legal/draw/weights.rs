//! Weights that make some rules get tested first. A theme is a group of situations of one rule, and
//! a rule's weight multiplies the score of its themes.
//!
//! The chooser prefers a case with many new themes. Without these weights, a theme that needs a
//! board of its own would wait for long, although engines often get it wrong.

use raydiff_question::situations::rules::Rule;

/// Returns the weights for cases that test the move rules. In Chess960 only castling is new.
pub(super) fn weights_of_rules(chess960: bool) -> Vec<(Rule, u32)> {
    let mut weights = vec![(Rule::LittleMaterial, 4), (Rule::DoubleStep, 2)];
    if chess960 {
        weights.push((Rule::CastlingFiles, 16));
    }
    weights
}

/// Returns the weights for cases that test confusable moves: common make bugs come first.
pub(super) fn weights_of_confusions() -> [(Rule, u32); 5] {
    [
        (Rule::RightFate, 24),
        (Rule::Made, 24),
        (Rule::Resembles, 24),
        (Rule::Lapsed, 16),
        (Rule::CastlesAs, 4),
    ]
}
