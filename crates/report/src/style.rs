//! The colours and labelled lines of the text report.

use anstyle::{AnsiColor, Style};

/// For findings and errors.
pub const BAD: Style = AnsiColor::Red.on_default().bold();
/// For a pass.
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
/// For anything between.
pub const UNSETTLED: Style = AnsiColor::Yellow.on_default().bold();

/// The least width of the column of labels.
const LABEL_WIDTH: usize = 7;

/// Whether a text has a terminal's colour codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// It has them.
    On,
    /// It is plain.
    Off,
}

impl Colour {
    /// The text in this style, if colour is on.
    pub fn paint(self, style: Style, text: &str) -> String {
        match self {
            Self::On => format!("{style}{text}{style:#}"),
            Self::Off => text.to_owned(),
        }
    }
}

/// One labelled line of a report.
#[derive(Clone, Debug)]
pub struct Fact {
    /// A word or two. It is empty on a line that goes on from the one before.
    pub label: &'static str,
    /// Safe to print. It may have several lines.
    pub text: String,
}

impl Fact {
    /// A line whose text may come from outside, and is made safe to print.
    pub fn new(label: &'static str, text: impl AsRef<str>) -> Self {
        Self { label, text: raydiff_question::text::printable(text.as_ref()) }
    }

    /// As the text report prints it, with its line break.
    pub fn line(&self) -> String {
        self.line_with_label_width(LABEL_WIDTH)
    }

    fn line_with_label_width(&self, width: usize) -> String {
        let text = self.text.replace('\n', &format!("\n  {:width$} ", ""));
        format!("  {:width$} {text}\n", self.label)
    }
}

/// The facts as the text report prints them, with their texts in one column.
pub fn lines(facts: &[Fact]) -> String {
    let width = facts.iter().map(|fact| fact.label.len()).fold(LABEL_WIDTH, usize::max);
    facts.iter().map(|fact| fact.line_with_label_width(width)).collect()
}
