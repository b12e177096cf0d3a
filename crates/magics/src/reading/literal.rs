//! A numeric literal in a list, as written in the source file.

/// A number up to this value is treated as a shift or a size. Magics are larger.
const MAX_SMALL_NUMBER: u64 = 0xffff;

/// A literal in a list.
#[derive(Clone, Copy)]
pub struct Literal<'a> {
    /// The value, or `None` if the literal is not a 64-bit integer.
    pub value: Option<u64>,
    pub text: &'a str,
    pub line: u64,
    pub is_negative: bool,
    /// Whether the user's program receives the number as a string.
    pub is_text: bool,
}

impl Literal<'_> {
    /// Whether the number is too large to be a shift or a size.
    pub fn is_large(&self) -> bool {
        self.value.is_none_or(|value| value > MAX_SMALL_NUMBER)
    }
}
