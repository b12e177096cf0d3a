//! The report for GitHub Actions: annotations, and a summary for the job's page.

use super::Report;
use crate::text::{join, printable, printable_lines};

/// The escapes that the runner undoes in a workflow command's message.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

impl Report {
    /// One workflow command for each finding and error.
    pub fn annotations(&self) -> String {
        let command = |title: &str, text: &str| {
            format!(
                "::error title={}::{}\n",
                data(title).replace(':', "%3A").replace(',', "%2C"),
                data(text.trim_end())
            )
        };
        let findings = self
            .findings
            .iter()
            .map(|finding| command(&printable(&finding.specimen.diagnosis), &finding.text(false)));
        findings
            .chain(
                self.errors
                    .iter()
                    .map(|error| command("raydiff", &printable_lines(&error.to_string()))),
            )
            .collect()
    }

    /// Markdown. All that is not ours is in an indented code block, which nothing can close early.
    pub fn step_summary(&self) -> String {
        let text = self.text(false) + &printable_lines(&join(&self.errors, "\n"));
        format!(
            "### raydiff: {}\n\n{}\n\n",
            self.headline(),
            join(text.lines().map(|line| format!("    {line}")), "\n")
        )
    }
}
