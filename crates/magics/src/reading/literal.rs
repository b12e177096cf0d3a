//! A number of a list, as the file writes it.

/// A number up to this is taken for a shift or a size. Magics are larger.
const MAX_SMALL_NUMBER: u64 = 0xffff;

/// A literal in a list.
#[derive(Clone, Copy)]
pub struct Literal<'a> {
    /// `None` where it is no 64-bit number.
    pub value: Option<u64>,
    pub text: &'a str,
    pub line: u64,
    pub is_negative: bool,
    /// Whether the program gets it as a string.
    pub is_text: bool,
}

impl Literal<'_> {
    /// Whether it is too large for a shift or a size.
    pub fn is_large(&self) -> bool {
        self.value.is_none_or(|value| value > MAX_SMALL_NUMBER)
    }
}
