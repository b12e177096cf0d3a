//! A label: the words around a number, by which the same number is found in later answers.

use raydiff_question::text::parse_count;

use super::words::shape_of;

/// Stands for the start or the end of a line. No word has this character.
const EDGE: &str = "|";
/// How many words before and after a number are tried as its label, in order of preference. A
/// shorter label is more likely to match a later answer.
const SIZES: [(usize, usize); 6] = [(1, 0), (0, 1), (2, 0), (1, 1), (0, 2), (3, 0)];

/// The words around a number, in the form of `shape_of`, such as `searched` in
/// `Nodes searched: 20`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    before: Vec<String>,
    after: Vec<String>,
}

impl Label {
    /// Returns the label of a number that is alone on its line.
    pub fn alone() -> Self {
        Self { before: vec![EDGE.into()], after: vec![EDGE.into()] }
    }

    /// Returns every possible label of the number at `index`, in order of preference.
    pub fn all_of(words: &[String], index: usize) -> Vec<Self> {
        let shapes = shapes_with_edges(words);
        let before = &shapes[..=index];
        let after = &shapes[index + 2..];
        let mut labels = Vec::new();
        for (words_before, words_after) in SIZES {
            let before = &before[before.len().saturating_sub(words_before)..];
            let after = &after[..words_after.min(after.len())];
            if before.iter().chain(after).any(|shape| shape.contains(char::is_alphabetic)) {
                labels.push(Self::new(before, after));
            }
        }
        // A number alone, or in a table of numbers, can be identified only by its whole line.
        labels.push(Self::new(before, after));
        labels
    }

    fn new(before: &[&str], after: &[&str]) -> Self {
        let owned = |shapes: &[&str]| shapes.iter().map(|&shape| shape.to_owned()).collect();
        Self { before: owned(before), after: owned(after) }
    }

    /// Returns the first number among these words that has this label.
    pub fn find_in(&self, words: &[String]) -> Option<u64> {
        let shapes = shapes_with_edges(words);
        let before: Vec<&str> = self.before.iter().map(String::as_str).collect();
        let after: Vec<&str> = self.after.iter().map(String::as_str).collect();
        for (index, word) in words.iter().enumerate() {
            if shapes[..=index].ends_with(&before)
                && shapes[index + 2..].starts_with(&after)
                && let Some(number) = parse_count(word)
            {
                return Some(number);
            }
        }
        None
    }
}

/// Returns the shape of each word, with `EDGE` at both ends. So the word at `index` moves to
/// `index + 1`.
fn shapes_with_edges(words: &[String]) -> Vec<&str> {
    let shapes = words.iter().map(|word| shape_of(word));
    [EDGE].into_iter().chain(shapes).chain([EDGE]).collect()
}
