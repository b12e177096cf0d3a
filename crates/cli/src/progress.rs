//! A bar on a terminal, and a plain heartbeat anywhere else.

use std::{
    io::IsTerminal,
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use raydiff::internal::Progress;

use crate::output::remark;

const STEPS: u64 = 1000;

pub struct Display {
    bar: Option<ProgressBar>,
    announced: Vec<String>,
    /// The share of the budget that was spent at the first look, and when that was.
    first: Option<(f64, Instant)>,
    /// After how long the next heartbeat is due.
    due: Duration,
    /// Whether the seed is still to be printed: a killed campaign prints no report.
    tell_seed: bool,
}

impl Display {
    pub fn new(tell_seed: bool) -> Self {
        let dumb = std::env::var_os("TERM").is_none_or(|term| term == "dumb") && cfg!(unix);
        let bar = (std::io::stderr().is_terminal() && !dumb).then(|| {
            let style = ProgressStyle::with_template("[{bar:20}] {wide_msg}")
                .unwrap_or(ProgressStyle::default_bar());
            ProgressBar::new(STEPS).with_style(style.progress_chars("=> "))
        });
        Self { bar, announced: Vec::new(), first: None, due: Duration::from_secs(5), tell_seed }
    }

    fn say(&self, line: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| remark(line)),
            None => remark(line),
        }
    }

    pub fn show(&mut self, progress: &Progress) {
        if let Some(seed) = progress.seed.filter(|_| std::mem::take(&mut self.tell_seed)) {
            self.say(&format!("raydiff: seed {seed}"));
        }
        for finding in &progress.findings {
            if !self.announced.contains(finding) {
                self.say(&format!("raydiff: found {finding}"));
                self.announced.push(finding.clone());
            }
        }
        let (before, since) = *self.first.get_or_insert((progress.fraction, Instant::now()));
        let left = since.elapsed().as_secs_f64() * (1.0 - progress.fraction)
            / (progress.fraction - before);
        let left =
            Duration::try_from_secs_f64(left).map(|left| format!(", {} left", HumanDuration(left)));
        let line = progress.heartbeat() + &left.unwrap_or_default();
        if let Some(bar) = &self.bar {
            bar.set_position((progress.fraction * STEPS as f64) as u64);
            bar.set_message(line);
        } else if since.elapsed() >= self.due {
            // Often at first, then once a minute.
            self.due += self.due.min(Duration::from_secs(60));
            remark(&format!("raydiff: {line}"));
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
