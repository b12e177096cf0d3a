//! Finds the numbers that a program does not get as they are written.

use super::{
    literal::Literal,
    tokens::{Kind, Token},
};

/// The types that cannot hold 64 bits.
const NARROW: [&str; 9] =
    ["double", "float", "f64", "float64", "uint32_t", "uint32", "u32", "int32_t", "Float64Array"];
/// So many tokens before a list are searched for its type.
const DECLARATION_TOKENS: usize = 16;

/// The languages that turn some whole numbers into floating point, which has 53 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Also TypeScript.
    JavaScript,
    /// Most of its readers round as JavaScript does.
    Json,
    /// LuaJIT, or Lua before 5.3.
    OldLua,
    Lua,
    Php,
    /// Any that keeps 64 bits.
    Exact,
}

impl Language {
    /// The language of a file with this extension. With no known extension, its words tell.
    pub fn of(extension: &str, code: &str, tokens: &[Token]) -> Self {
        let has = |word: &str| tokens.iter().any(|token| token.text == word);
        match extension.to_lowercase().as_str() {
            // AssemblyScript has true 64-bit integers.
            "ts" if has("u64") || has("i64") => Self::Exact,
            "js" | "mjs" | "cjs" | "jsx" | "ts" | "mts" | "cts" | "tsx" | "html" | "vue"
            | "svelte" => Self::JavaScript,
            "json" | "jsonc" | "json5" => Self::Json,
            // The operator came with 5.3, as integers did.
            "lua" if code.contains(">>") => Self::Lua,
            "lua" | "luau" => Self::OldLua,
            "php" => Self::Php,
            "" | "txt" if has("BigInt") || has("BigUint64Array") => Self::JavaScript,
            "" | "txt" if starts_like_json(code) => Self::Json,
            _ => Self::Exact,
        }
    }

    /// Whether the program gets another number than the one that is written.
    fn rounds(self, literal: &Literal) -> bool {
        let Some(value) = literal.value else { return false };
        let magnitude = if literal.is_negative { value.wrapping_neg() } else { value };
        let is_exact_float = magnitude as f64 as u128 == u128::from(magnitude);
        let is_past_signed = magnitude > i64::MAX as u64;
        let text = literal.text.to_lowercase();
        let is_float = match self {
            Self::JavaScript => !text.ends_with('n'),
            Self::Json => true,
            Self::OldLua => !text.ends_with("ll"),
            Self::Lua => is_past_signed && !text.starts_with("0x") && !text.ends_with("ll"),
            Self::Php => is_past_signed,
            Self::Exact => false,
        };
        is_float && !is_exact_float && !literal.is_text
    }

    /// What to tell the user, if the language rounds some of these numbers.
    pub fn complaint(self, column: &[Literal]) -> Option<String> {
        let mut rounded = column.iter().filter(|literal| self.rounds(literal));
        let line = rounded.next()?.line;
        let count = rounded.count() + 1;
        let (who, fix) = match self {
            Self::JavaScript => ("JavaScript rounds", "write each as a BigInt, with `n` after it"),
            Self::Json => ("many JSON readers round", "write each in quotes"),
            Self::OldLua => ("LuaJIT and Lua before 5.3 round", "write `ULL` after each"),
            Self::Lua => ("Lua rounds", "write each in hexadecimal"),
            Self::Php => ("PHP rounds", "write those from 2^63 on as negative numbers"),
            Self::Exact => return None,
        };
        Some(format!("{who} {count} of its numbers to 53 bits, the first on line {line}; {fix}"))
    }
}

fn starts_like_json(code: &str) -> bool {
    let start = code.trim_start().strip_prefix('{');
    start.is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// Whether the number at `place` reaches the program as a string, and is not made a float.
pub fn is_text(tokens: &[Token], place: usize) -> bool {
    let makes_float = matches!(
        tokens[..place],
        [
            ..,
            Token { text: "Number" | "parseInt" | "parseFloat" | "tonumber", .. },
            Token { text: "(", .. }
        ]
    );
    tokens[place].is_quoted && !makes_float
}

/// The type that cannot hold 64 bits, if these tokens end in the declaration of an array of one.
pub fn narrow_type<'a>(before_list: &[Token<'a>]) -> Option<&'a str> {
    let line = before_list.last()?.line;
    let is_in_declaration = |token: &&Token| token.line == line && !"{},".contains(token.text);
    let near = before_list.iter().rev().take(DECLARATION_TOKENS).take_while(is_in_declaration);
    let mut names = Vec::new();
    let mut is_in_brackets = false;
    for token in near {
        match token.kind {
            Kind::Mark(bracket @ ('[' | ']')) => is_in_brackets = bracket == ']',
            Kind::Mark(';') if !is_in_brackets => break,
            Kind::Name => names.push(token.text),
            _ => {}
        }
    }
    names.into_iter().find(|name| NARROW.contains(name))
}

/// The same, if the tokens after a list convert it, as `.map(Number)` and `dtype=float` do.
pub fn narrowing_call<'a>(after_list: &[Token<'a>]) -> Option<&'a str> {
    let texts: Vec<&str> = after_list.iter().take(6).map(|token| token.text).collect();
    match texts[..] {
        [".", "map", "(", "Number" | "parseInt", ..] => Some("Number"),
        [",", "dtype", "=", _, ".", name] | [",", "dtype", "=", name, ..] => {
            NARROW.contains(&name).then_some(name)
        }
        _ => None,
    }
}
