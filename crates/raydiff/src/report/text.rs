//! The report for a terminal or a log.

use std::fmt::Write;

use super::{Diagram, Finding, Report, Verdict};
use crate::{
    answer::Kind,
    case::Case,
    store::CaseText,
    text::{counted, join, printable, printable_lines, thousands},
};

const RED: &str = "1;31";
const GREEN: &str = "1;32";
const YELLOW: &str = "1;33";
/// The most wrong moves that one line lists.
const MAX_LISTED: usize = 32;

fn painted(text: &str, style: &str, color: bool) -> String {
    if color { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
}

impl Finding {
    /// When it was met, and how often.
    pub(super) fn occurrence(&self) -> String {
        let times = if self.count == 1 {
            "once".into()
        } else {
            format!("{} times", thousands(self.count))
        };
        format!("first at case {}, seen {times}", thousands(self.first_case))
    }

    /// The labelled lines under the board, safe to print. `gap` sets a remark apart from a FEN or moves.
    pub(super) fn facts(&self, gap: &str) -> Vec<(&'static str, String)> {
        let (specimen, case) = (&self.specimen, CaseText::from(self.specimen.case.clone()));
        let (before, after) = (self.before.0.pieces(), specimen.case.pieces());
        let size = match specimen.shrunk {
            false => format!("{gap}not yet shrunk"),
            true if before > after => format!("{gap}shrunk from {before} pieces to {after}"),
            true => String::new(),
        };
        // These are written from the parsed case, so they hold no text from outside.
        let mut position = vec![("fen", format!("{}{size}", case.fen))];
        position.extend(case.chess960.then(|| ("variant", "Chess960".into())));
        position.extend((!case.moves.is_empty()).then(|| {
            ("moves", format!("{}{gap}the board shows where they lead", case.moves.join(" ")))
        }));
        let mut facts = Vec::from_iter(
            case.depth.filter(|&depth| depth > 1).map(|depth| ("depth", depth.to_string())),
        );
        facts.extend(case.square.map(|square| match specimen.case {
            Case::Attacks(case) => (
                "attacks",
                format!("{} on {square}, occupancy {:#018x}", case.slider, case.occupied.0),
            ),
            _ => ("slides", format!("from {square}")),
        }));
        for (name, words) in
            specimen.difference.lists().into_iter().filter(|list| !list.1.is_empty())
        {
            let more = words.len().saturating_sub(MAX_LISTED);
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            facts.push((
                if name == "duplicated" { "twice" } else { name },
                join(words.iter().take(MAX_LISTED), " ") + &more,
            ));
        }
        facts.extend(specimen.difference.totals.map(|(got, right)| {
            ("nodes", format!("{}, and should be {}", thousands(got), thousands(right)))
        }));
        facts.push(("why", specimen.why.clone()));
        facts.extend((!specimen.stderr.is_empty()).then(|| ("stderr", specimen.stderr.clone())));
        facts.push(("look", specimen.look.clone()));
        facts.extend(self.origin.clone().map(|origin| ("from", origin)));
        let log = self
            .file
            .as_ref()
            .map(|file| file.with_extension("log"))
            .filter(|log| specimen.kind == Kind::Flaky && log.exists());
        facts.extend(log.map(|log| ("log", log.display().to_string())));
        facts.extend(self.replay.clone().map(|replay| ("replay", replay)));
        let safe = |(name, text): (_, String)| {
            (name, if name == "stderr" { printable_lines(&text) } else { printable(&text) })
        };
        position.into_iter().chain(facts.into_iter().map(safe)).collect()
    }

    /// The whole finding.
    pub fn text(&self, color: bool) -> String {
        let title = painted(&format!("✗ {}", printable(&self.specimen.diagnosis)), RED, color);
        let mut text =
            format!("{title}    {}    {}\n\n", printable(&self.target), self.occurrence());
        for line in Diagram::of(&self.specimen.case, &self.specimen.difference).lines() {
            let _ = writeln!(text, "  {line}");
        }
        text.push('\n');
        for (name, fact) in self.facts("      ") {
            let _ = writeln!(text, "  {name:<7} {}", fact.replace('\n', "\n          "));
        }
        text
    }
}

impl Report {
    /// The verdict in a sentence.
    pub(super) fn headline(&self) -> String {
        let (cases, findings) =
            (counted(self.cases(), "case"), counted(self.findings.len() as u64, "finding"));
        match self.verdict() {
            Verdict::Agree if self.complete && self.ignored.is_empty() => {
                format!("all agree on {cases}")
            }
            Verdict::Agree if self.complete => {
                format!("all agree on {cases}, but for what is ignored")
            }
            Verdict::Agree => format!("all agree so far, on {cases}"),
            Verdict::Disagree => format!("{findings} in {cases}"),
            Verdict::Interrupted => format!("interrupted after {cases}, with {findings}"),
            Verdict::Error => format!("no verdict, after {cases}"),
        }
    }

    /// What was compared and what was not, in labelled lines that are safe to print.
    pub(super) fn summary(&self) -> Vec<(&'static str, String)> {
        let mut lines = Vec::new();
        let by_level =
            self.levels.iter().map(|(level, &cases)| format!("{} {level}", thousands(cases)));
        let by_level = by_level.chain(self.levels.is_empty().then(|| "none".into()));
        let seed = self.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        lines.push(("cases", format!("{}; {:.1} s{seed}", join(by_level, ", "), self.seconds)));
        lines.push(("targets", join(self.targets.iter().map(|(name, _)| name), ", ")));
        for (name, progress) in &self.targets {
            lines.extend(progress.skipped.iter().map(|(why, &cases)| {
                ("skipped", format!("{} for {name}: {why}", counted(cases, "case")))
            }));
        }
        if self.coverage.count() > 0 {
            let families = self.coverage.by_family(self.chess960);
            let known: u64 = families.iter().map(|family| family.known).sum();
            lines.push((
                "tried",
                format!(
                    "{} of {} rule situations",
                    thousands(self.coverage.count()),
                    thousands(known)
                ),
            ));
            let shares = families
                .iter()
                .map(|family| format!("{} {}/{}", family.family, family.tried, family.known))
                .collect::<Vec<_>>();
            lines.extend(shares.chunks(4).map(|chunk| ("", chunk.join(", "))));
        }
        for finding in &self.ignored {
            lines.push((
                "ignored",
                format!(
                    "{} in {}, {}",
                    finding.specimen.diagnosis,
                    finding.target,
                    finding.occurrence()
                ),
            ));
        }
        lines.extend(self.notes.iter().map(|note| ("note", note.clone())));
        lines.extend(self.folders.iter().map(|folder| ("run", folder.display().to_string())));
        lines.into_iter().map(|(name, line)| (name, printable(&line))).collect()
    }

    /// The findings, then the verdict and what it rests on. Errors are left to the caller.
    pub fn text(&self, color: bool) -> String {
        if self.targets.is_empty() {
            return String::new();
        }
        let mut text = join(self.findings.iter().map(|finding| finding.text(color) + "\n"), "");
        let (mark, style) = match self.verdict() {
            Verdict::Agree => ('✓', GREEN),
            Verdict::Disagree => ('✗', RED),
            _ => ('!', YELLOW),
        };
        let _ = writeln!(text, "{}", painted(&format!("{mark} {}", self.headline()), style, color));
        for (name, line) in self.summary() {
            let _ = writeln!(text, "  {name:<7} {line}");
        }
        text
    }
}
