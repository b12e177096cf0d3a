//! The gate: the corpus, the sweep and a fixed campaign. The same target gets the same cases.

use raydiff_board::Slider;
use raydiff_core::{
    question::Question,
    questions::{Level, sliders::on_ray_occupancies},
    report::outcome::Report,
    run::state::{Budget, Run},
    text::{counted, join, thousands},
    verdict::Verdict,
    with_question,
};

use crate::{execute::execute, plan::Plan, progress::Watch, skip_failing::OnFailure};

/// The gate's random cases.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// How many, for each level.
    pub cases: u64,
    /// Their seed. The run must have been made with it.
    pub seed: u64,
}

impl Default for Gate {
    fn default() -> Self {
        Self { cases: 10_000, seed: 1 }
    }
}

impl Gate {
    /// Runs the plan's given cases, then each level's sweep, then the random cases.
    pub fn run(self, mut plan: Plan, mut run: Run, watch: Watch) -> Report {
        run.budget = Budget { cases: Some(self.cases), ..Budget::default() };
        for stream in &mut plan.streams {
            stream.sweeps = true;
            stream.limit = Some(stream.fixed_cases().saturating_add(self.cases));
        }
        // A failure that is waived settles no verdict, so the cases beyond it must still be asked.
        let waives_failures = run.identity.ignored.iter().any(|ignored| ignored.may_be_failure());
        plan.on_failure = if waives_failures { OnFailure::AskAll } else { OnFailure::GiveUp };

        let levels: Vec<Level> = plan.streams.iter().map(|stream| stream.level).collect();
        let sliders = plan.streams.first().map(|stream| stream.sampling.sliders.clone());
        let is_through_positions = run.position_sweep.is_some();
        let mut report = execute(plan, run, watch);
        if report.verdict() == Verdict::Agree && report.ignored.is_empty() {
            report.notes.extend(self.what_a_pass_shows(
                &levels,
                &sliders.unwrap_or_default(),
                is_through_positions,
            ));
        }
        report
    }

    /// What a pass proves, and what it only samples.
    fn what_a_pass_shows(
        self,
        levels: &[Level],
        sliders: &[Slider],
        is_through_positions: bool,
    ) -> Vec<String> {
        let has_sweep =
            |level: &Level| with_question!(level, Q => Q::sweep_length(&Slider::ALL) > 0);
        let (swept, unswept): (Vec<Level>, Vec<Level>) =
            levels.iter().partition(|it| has_sweep(it));
        let only_sampled = |level: &Level| with_question!(level, Q => Q::ONLY_SAMPLED);

        let mut notes = Vec::new();
        let mut sampled: Vec<&str> = Vec::new();
        // The sweep through positions proves less, and the report has lines of its own for it.
        let is_proved = |level: &&Level| **level != Level::Attacks || !is_through_positions;
        let proved: Vec<&Level> = swept.iter().filter(is_proved).collect();
        if !proved.is_empty() && on_ray_occupancies(sliders) > 0 {
            notes.push(format!(
                "proved: right on every on-ray occupancy ({}) with nothing off the rays, at {}",
                occupancies_text(sliders),
                join(&proved, " and ")
            ));
            sampled.push("pieces off the rays (one random set for each occupancy)");
        } else if is_through_positions {
            sampled.push("pieces outside a slider's mask");
        }
        sampled.extend(swept.iter().flat_map(only_sampled));
        if !swept.is_empty() && sliders.contains(&Slider::Queen) {
            sampled.push("queens");
        }
        sampled.extend(unswept.iter().flat_map(only_sampled));
        let cases = counted(self.cases, "random case");
        notes.push(format!("only sampled: {}; {cases} a level", sampled.join(", ")));
        notes
    }
}

/// "1,048,576 rook and 71,168 bishop".
fn occupancies_text(sliders: &[Slider]) -> String {
    let mut parts = Vec::new();
    for &slider in sliders {
        let count = on_ray_occupancies(&[slider]);
        if count > 0 {
            parts.push(format!("{} {slider}", thousands(count)));
        }
    }
    parts.join(" and ")
}
