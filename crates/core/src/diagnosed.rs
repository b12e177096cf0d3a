//! A case that a target gets wrong, with all that is known about it.

use crate::{
    causes::{fault::Root, linking::Traced, needs::Conditions},
    diagnosis::Diagnosis,
    error::{Error, Halt},
    explanation::{Explanation, explanation_in},
    failure::FindingKind,
    oracle::Oracle,
    question::Probe,
    questions::{Case, Level, Registered},
    symptom::{Difference, Mismatch, Symptom},
};

/// A case that a target gets wrong, with all that is known about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiagnosedCase {
    /// The case.
    pub case: Case,
    /// How the target fails on it.
    pub kind: FindingKind,
    /// The name of the mistake.
    pub diagnosis: Diagnosis,
    /// What the board shows.
    pub why: String,
    /// Where to look, in the words of the release that found it.
    pub look: String,
    /// What is wrong with the answer.
    pub difference: Difference,
    /// The end of the target's standard error, for a failure.
    pub stderr: String,
    /// Whether examining it is finished.
    pub is_shrunk: bool,
    /// What experiments traced it to.
    pub root: Root,
    /// What its fault needs.
    pub conditions: Conditions,
}

/// How well a case shows its finding: the lesser is the better. The fields count in this order.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    is_unshrunk: bool,
    /// A slider alone shows its fault more plainly than any position does.
    is_position: bool,
    pieces: u32,
    depth: u32,
    moves: usize,
    level: Level,
}

impl DiagnosedCase {
    /// A finished case with its explanation. The reference confirms that the answer is wrong.
    pub fn shrunk<Q: Registered>(
        probe: &mut dyn Probe<Q>,
        case: &Q,
        explanation: Explanation,
    ) -> Result<Self, Halt> {
        let mut diagnosed = Self {
            case: case.clone().into_case(),
            kind: FindingKind::Mismatch,
            diagnosis: explanation.diagnosis,
            why: explanation.why,
            look: explanation.look.into(),
            difference: Difference::default(),
            stderr: String::new(),
            is_shrunk: true,
            root: Root::default(),
            conditions: Conditions::default(),
        };
        match probe.ask(case)? {
            Ok(got) => diagnosed.difference = case.difference(&got, &confirmed_right(probe, case)?),
            Err(failure) => {
                diagnosed.kind = failure.kind;
                diagnosed.stderr = failure.quoted_stderr();
            }
        }
        if !explanation.inferred.is_empty() {
            let totals = diagnosed.difference.totals;
            diagnosed.difference =
                Difference { totals, ..Difference::of_moves(&explanation.inferred) };
        }
        Ok(diagnosed)
    }

    /// A mismatch as it stands, to be shown if the run ends before it is shrunk.
    pub fn unshrunk<Q: Registered>(
        probe: &mut dyn Probe<Q>,
        mismatch: &Mismatch<Q>,
    ) -> Result<Self, Halt> {
        let Mismatch { case, symptom } = mismatch;
        let explanation = explanation_in(&probe.ask(case)?)
            .or_else(|| case.diagnose_unshrunk(*symptom))
            .unwrap_or_else(|| name_of(*symptom));
        Ok(Self { is_shrunk: false, ..Self::shrunk(probe, case, explanation)? })
    }

    /// Its diagnosis, and the faults that it was traced to.
    pub fn traced(&self) -> Traced<'_> {
        Traced { diagnosis: self.diagnosis, faults: &self.root.faults }
    }

    /// The nearest case with another board that the target is right about, if one was found.
    pub fn contrast(&self) -> Option<Case> {
        let board = self.case.outline().board;
        let needs = self.conditions.needs.iter();
        let mut contrasts =
            needs.filter_map(|need| Case::from_fields(self.case.level(), &need.contrast).ok());
        contrasts.find(|contrast| contrast.outline().board != board)
    }

    /// How well it shows its finding.
    pub fn rank(&self) -> Rank {
        let outline = self.case.outline();
        Rank {
            is_unshrunk: !self.is_shrunk,
            is_position: outline.start().is_some(),
            pieces: outline.pieces(),
            depth: outline.depth(),
            moves: outline.moves(),
            level: self.case.level(),
        }
    }
}

/// The reference's answer, at any depth. Where the oracle in use gave another, the fault is ours.
fn confirmed_right<Q: Registered>(probe: &dyn Probe<Q>, case: &Q) -> Result<Q::Answer, Error> {
    let by_reference = case.right(Oracle::Naive);
    if by_reference == probe.right(case) {
        return Ok(by_reference);
    }
    Err(Error::CouldNotTest(format!(
        "raydiff's own generators disagree about `{}` at depth {}: that is a bug in raydiff",
        case.request(),
        case.outline().depth()
    )))
}

/// The diagnosis that a symptom gives by itself.
fn name_of(symptom: Symptom) -> Explanation {
    let diagnosis = match symptom {
        Symptom::NoMovesWhenDrawn => Diagnosis::NoMovesWhenDrawn,
        Symptom::Failure(FindingKind::Timeout) => Diagnosis::Hang,
        Symptom::Failure(FindingKind::Garbled) => Diagnosis::Garbled,
        Symptom::Failure(_) => Diagnosis::Crash,
        _ => Diagnosis::Unexplained,
    };
    diagnosis.because("The run ended before this case was shrunk; replaying it finishes that.")
}

#[cfg(test)]
mod tests {
    use raydiff_board::Slider;

    use super::*;
    use crate::{
        failure::Reply,
        question::Question,
        questions::legal::{LegalCase, Perft},
    };

    /// A target and a fast oracle, each with the leaves that it counts too many.
    struct Miscounting {
        target: u64,
        oracle: u64,
    }

    fn with_surplus(case: &LegalCase, surplus: u64) -> Perft {
        let mut perft = case.right(Oracle::Fast);
        perft.total += surplus;
        perft
    }

    impl Probe<LegalCase> for Miscounting {
        fn ask(&mut self, case: &LegalCase) -> Result<Reply<Perft>, Halt> {
            Ok(Ok(with_surplus(case, self.target)))
        }
        fn ask_briefly(&mut self, case: &LegalCase) -> Result<Reply<Perft>, Halt> {
            self.ask(case)
        }
        fn right(&self, case: &LegalCase) -> Perft {
            with_surplus(case, self.oracle)
        }
        fn sliders(&self) -> &[Slider] {
            &Slider::ALL
        }
    }

    #[test]
    fn a_wrong_oracle_is_our_error_at_any_depth() {
        for depth in [1, 5] {
            let case = LegalCase::parse("k7/8/8/8/8/8/8/7K w", false, depth).unwrap();
            let mismatch = Mismatch { case, symptom: Symptom::Inconsistent };
            let right_target = &mut Miscounting { target: 0, oracle: 1 };
            let Err(Halt::Error(Error::CouldNotTest(message))) =
                DiagnosedCase::unshrunk(right_target, &mismatch)
            else {
                panic!("a right target was blamed at depth {depth}");
            };
            assert!(message.ends_with("that is a bug in raydiff"), "{message}");

            let wrong_target = &mut Miscounting { target: 1, oracle: 0 };
            let totals =
                DiagnosedCase::unshrunk(wrong_target, &mismatch).unwrap().difference.totals;
            assert_eq!(totals.map(|totals| totals.got - totals.right), Some(1));
        }
    }
}
