//! Which cases the user wants, and which of them the targets can answer.

use raydiff_board::Slider;
use raydiff_core::{
    connection::TestedTarget,
    error::Error,
    questions::{Case, Level},
    stream::Sampling,
    text::{join, printable},
};

const SWEEP_ADVICE: &str =
    ". `raydiff check --level attacks` sweeps its tables in a run of its own";

/// Which cases the user wants.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Empty means all that the targets answer.
    pub levels: Vec<Level>,
    /// Empty means all three.
    pub pieces: Vec<Slider>,
    /// Whether the game is Chess960.
    pub chess960: bool,
}

impl Selection {
    /// The sliders to ask about: at least one.
    pub fn sliders(&self) -> Vec<Slider> {
        let is_wanted = |slider: &Slider| self.pieces.is_empty() || self.pieces.contains(slider);
        Slider::ALL.into_iter().filter(is_wanted).collect()
    }

    /// What the cases that are drawn from this seed depend on.
    pub fn sampling(&self, seed: Option<u64>) -> Sampling {
        Sampling { seed: seed.unwrap_or(0), sliders: self.sliders(), chess960: self.chess960 }
    }

    /// Whether this level is wanted.
    pub fn has_level(&self, level: Level) -> bool {
        self.levels.is_empty() || self.levels.contains(&level)
    }

    /// Whether this case's level and piece are wanted.
    pub fn has_case(&self, case: &Case) -> bool {
        let slider = case.outline().slider();
        let has_piece = slider.is_none_or(|(slider, _)| self.sliders().contains(&slider));
        self.has_level(case.level()) && has_piece
    }

    /// The levels that are wanted and answered. Every target must have a part in them.
    pub fn levels_to_run(&self, targets: &[TestedTarget]) -> Result<Vec<Level>, Error> {
        for target in targets {
            self.check_fits(target)?;
        }
        let is_answered = |level: &Level| {
            targets.iter().any(|target| !target.is_reference() && target.levels.contains(level))
        };
        if let Some(level) = self.levels.iter().find(|level| !is_answered(level)) {
            let advice = self.advice_on_state();
            return Err(Error::CouldNotTest(format!(
                "no target answers the {level} level{advice}"
            )));
        }
        let wanted = Level::ALL.iter().copied().filter(|&level| self.has_level(level));
        Ok(wanted.filter(is_answered).collect())
    }

    /// What it takes to answer `state`, if the user has named that level.
    fn advice_on_state(&self) -> &'static str {
        if !self.levels.contains(&Level::State) {
            return "";
        }
        ". For state, an engine must print its FEN or its key at `d`, `board`, `show`, `print` or \
         `fen`, and an adapter must offer some of its questions, as those of `raydiff init` do"
    }

    /// The same for a run that asks `attacks` through positions, without that level.
    pub fn levels_beside_sweep(&self, targets: &[TestedTarget]) -> Result<Vec<Level>, Error> {
        let as_asked = |&level: &Level| if level == Level::Attacks { Level::Legal } else { level };
        let asked = Self { levels: self.levels.iter().map(as_asked).collect(), ..self.clone() };
        let mut levels = asked.levels_to_run(targets)?;
        levels.retain(|&level| self.has_level(level));
        Ok(levels)
    }

    fn check_fits(&self, target: &TestedTarget) -> Result<(), Error> {
        let name = printable(&target.name);
        if !target.levels.iter().any(|&level| self.has_level(level)) {
            let can_be_swept =
                self.has_level(Level::Attacks) && target.levels.contains(&Level::Legal);
            let advice = if can_be_swept { SWEEP_ADVICE } else { "" };
            return Err(Error::CouldNotTest(format!(
                "{name} does not answer the {} level; it answers {}{advice}{}",
                join(&self.levels, " or "),
                join(&target.levels, ", "),
                self.advice_on_state()
            )));
        }
        let is_asked_at = |level: &Level| self.has_level(*level) && target.levels.contains(level);
        let plays_games = [Level::Legal, Level::State].iter().any(is_asked_at);
        if self.chess960 && plays_games && !target.plays_chess960 {
            return Err(Error::CouldNotTest(format!(
                "{name} does not play Chess960: an engine must castle from X-FEN or Shredder-FEN, \
                 and an adapter must say `chess960` in its greeting"
            )));
        }
        Ok(())
    }
}
