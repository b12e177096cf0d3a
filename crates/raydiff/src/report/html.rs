//! The report as one page that needs no other file. The template escapes every text.

use askama::Template;
use raydiff_board::{Color, Square};

use super::{Finding, Report, Verdict, diagram::ends};
use crate::{
    case::Case,
    compare::Difference,
    store::{CaseText, Moment},
    text::{counted, join, printable, printable_lines, thousands},
};

/// The most untried situations that one family lists.
const MAX_UNTRIED: usize = 200;
/// The plot's area, in the units of its view box.
const PLOT: (f64, f64) = (600.0, 160.0);

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    verdict: &'static str,
    headline: String,
    errors: Vec<String>,
    summary: Vec<(&'static str, String)>,
    findings: Vec<Card>,
    plot: Plot,
    families: Vec<Family>,
}

struct Card {
    diagnosis: String,
    target: String,
    occurrence: String,
    facts: Vec<(&'static str, String)>,
    boards: [Drawing; 2],
}

struct Drawing {
    caption: String,
    fen: String,
    /// Column, row, glyph and class.
    pieces: Vec<(u8, u8, char, &'static str)>,
    /// The two ends, and the class.
    arrows: Vec<([f32; 4], &'static str)>,
}

struct Plot {
    situations: String,
    findings: String,
    most_situations: String,
    most_findings: u64,
    end: String,
}

struct Family {
    name: &'static str,
    tried: u64,
    known: u64,
    untried: Vec<String>,
    unlisted: usize,
}

impl Drawing {
    fn new(when: &str, case: &Case, difference: &Difference) -> Self {
        let centre =
            |square: Square| [f32::from(square.file()) + 0.5, 7.5 - f32::from(square.rank())];
        let piece = |(square, piece): (Square, raydiff_board::Piece)| {
            let glyph = ['♟', '♞', '♝', '♜', '♛', '♚'][piece.role as usize];
            (
                square.file(),
                7 - square.rank(),
                glyph,
                if piece.color == Color::White { "white" } else { "black" },
            )
        };
        let arrow = |word: &String| {
            let (from, to) = ends(word)?;
            let (from, to) =
                (centre(from.or(case.slider().map(|case| case.square()))?), centre(to));
            Some([from[0], from[1], to[0], to[1]])
        };
        let lists = difference.lists().into_iter();
        let text = CaseText::from(case.clone());
        Self {
            caption: format!("{when}: {}", counted(case.pieces().into(), "piece")),
            fen: if text.moves.is_empty() {
                text.fen
            } else {
                format!("{} moves {}", text.fen, text.moves.join(" "))
            },
            pieces: case.board().iter().map(piece).collect(),
            arrows: lists
                .flat_map(|(class, words)| {
                    words.iter().filter_map(arrow).map(move |ends| (ends, class))
                })
                .collect(),
        }
    }
}

impl Card {
    fn new(finding: &Finding) -> Self {
        let (specimen, before) = (&finding.specimen, &finding.before);
        Self {
            diagnosis: printable(&specimen.diagnosis),
            target: printable(&finding.target),
            occurrence: finding.occurrence(),
            facts: finding.facts("\n"),
            boards: [
                Drawing::new("Before shrinking", &before.0, &before.1),
                Drawing::new("After", &specimen.case, &specimen.difference),
            ],
        }
    }
}

impl Plot {
    fn new(moments: &[Moment]) -> Self {
        let end = moments.last().map_or(0.0, |last| last.seconds).max(0.001);
        let most = |value: fn(&Moment) -> u64| moments.iter().map(value).max().unwrap_or(0);
        let line = |value: fn(&Moment) -> u64, stepped: bool| {
            let top = most(value).max(1) as f64;
            let point = |moment: &Moment| {
                let (x, y) =
                    (moment.seconds / end * PLOT.0, PLOT.1 * (1.0 - value(moment) as f64 / top));
                if stepped { format!("H{x:.1}V{y:.1}") } else { format!("L{x:.1} {y:.1}") }
            };
            format!("M0 {}{}", PLOT.1, join(moments.iter().map(point), ""))
        };
        let whole = std::time::Duration::from_secs(end as u64);
        Self {
            situations: line(|moment| moment.situations, false),
            findings: line(|moment| moment.findings, true),
            most_situations: thousands(most(|moment| moment.situations)),
            most_findings: most(|moment| moment.findings),
            end: if end < 60.0 {
                format!("{end:.1} s")
            } else {
                humantime::format_duration(whole).to_string()
            },
        }
    }
}

impl Report {
    /// The page.
    pub fn html(&self) -> String {
        let families = if self.coverage.count() > 0 {
            self.coverage.by_family(self.chess960)
        } else {
            Vec::new()
        };
        let family = |family: crate::generate::FamilyCoverage| Family {
            name: family.family,
            tried: family.tried,
            known: family.known,
            untried: family
                .untried
                .iter()
                .take(MAX_UNTRIED)
                .map(|situation| situation.describe())
                .collect(),
            unlisted: family.untried.len().saturating_sub(MAX_UNTRIED),
        };
        let page = Page {
            verdict: match self.verdict() {
                Verdict::Agree => "agree",
                Verdict::Disagree => "disagree",
                _ => "unsettled",
            },
            headline: self.headline(),
            errors: self.errors.iter().map(|error| printable_lines(&error.to_string())).collect(),
            summary: self.summary().into_iter().filter(|line| !line.0.is_empty()).collect(),
            findings: self.findings.iter().map(Card::new).collect(),
            plot: Plot::new(&self.moments),
            families: families.into_iter().map(family).collect(),
        };
        page.render().unwrap_or_default()
    }
}
