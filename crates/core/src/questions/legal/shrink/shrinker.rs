//! Runs the shrink passes, and decides whether a simpler case still shows the same fault.

use raydiff_board::{Move, Position, Role};
use raydiff_naive::{Game, Illegal, why_illegal};

use super::{
    complexity::{Complexity, Oddness},
    passes::Pass,
};
use crate::{
    diagnosis::Diagnosis,
    error::Halt,
    oracle::legal_moves,
    question::Probe,
    questions::legal::{
        case::LegalCase,
        compare::follow_up::{has_played, is_inconsistent},
        diagnose::{crowding::crowding, make::spoilt_by},
        interface::game_length::shortest_plain_game,
    },
    symptom::{Mismatch, Symptom, Way},
};

/// Shrinks until no single step helps. If that is halted, the mismatch is the simplest so far.
pub fn shrink(
    probe: &mut dyn Probe<LegalCase>,
    mismatch: &mut Mismatch<LegalCase>,
) -> Result<(), Halt> {
    let original = mismatch.clone();
    let mut shrinker =
        Shrinker { probe, best: mismatch, accepts_any_wrong_move: false, checks_each_step: false };
    if shrinker.shrink_to_plain_game()? {
        return Ok(());
    }
    shrinker.run()?;
    if has_played_all(shrinker.probe, &shrinker.best.case)? {
        return Ok(());
    }
    *shrinker.best = original;
    shrinker.checks_each_step = true;
    shrinker.run()
}

/// A target that has not played one of a case's moves is answering about another board.
fn has_played_all(probe: &mut dyn Probe<LegalCase>, case: &LegalCase) -> Result<bool, Halt> {
    for ply in 0..case.moves.len() {
        if !has_played(probe, case, ply)? {
            return Ok(false);
        }
    }
    Ok(true)
}

struct Shrinker<'a> {
    probe: &'a mut dyn Probe<LegalCase>,
    /// The simplest case so far, and what it shows.
    best: &'a mut Mismatch<LegalCase>,
    /// Whether any wrong move will do, as long as the cause stays. On a crowded board, or on one
    /// that a move has spoilt, it is chance which move goes wrong.
    accepts_any_wrong_move: bool,
    /// Whether each step is checked for moves that the target does not play. That is costly and
    /// seldom needed, so at first only the result is.
    checks_each_step: bool,
}

impl Shrinker<'_> {
    /// Takes a plain game for a long case that only its length makes wrong. Returns whether it did.
    fn shrink_to_plain_game(&mut self) -> Result<bool, Halt> {
        self.run_pass(Pass::Shorten)?;
        let Some(case) = shortest_plain_game(self.probe, &self.best.case)? else {
            return Ok(false);
        };
        let Some(&symptom) = self.probe.symptoms(&case)?.first() else { return Ok(false) };
        *self.best = Mismatch { case, symptom };
        Ok(true)
    }

    fn run(&mut self) -> Result<(), Halt> {
        self.accepts_any_wrong_move = false;
        self.run_passes()?;
        if self.board_wide_cause(&self.best.case).is_some() {
            self.accepts_any_wrong_move = true;
            self.run_passes()?;
        }
        Ok(())
    }

    /// Runs the passes until none helps. A costly one waits until the cheap ones have nothing left.
    fn run_passes(&mut self) -> Result<(), Halt> {
        let mut next = 0;
        while let Some(&pass) = Pass::ALL.get(next) {
            let has_helped = self.run_pass(pass)?;
            next = if has_helped { 0 } else { next + 1 };
        }
        Ok(())
    }

    /// Goes once through the candidates of a pass. Returns whether any was accepted.
    fn run_pass(&mut self, pass: Pass) -> Result<bool, Halt> {
        let mut has_helped = false;
        // A success brings new candidates. The pass goes on from the same place among those.
        let mut place = 0;
        loop {
            let candidates = pass.candidates(&self.best.case, self.best.symptom);
            let untried = candidates.get(place..).unwrap_or_default();
            let Some(rejected) = self.accept_first(untried)? else { return Ok(has_helped) };
            place += rejected;
            has_helped = true;
        }
    }

    /// Accepts the first candidate that is simpler and shows the fault. Returns its place.
    fn accept_first(&mut self, candidates: &[LegalCase]) -> Result<Option<usize>, Halt> {
        let best_complexity = Complexity::of(&self.best.case);
        let best_oddness = Oddness::of(&self.best.case);
        for (place, candidate) in candidates.iter().enumerate() {
            if Oddness::of(candidate) > best_oddness {
                continue;
            }
            if Complexity::of(candidate) >= best_complexity {
                continue;
            }
            let Some(symptom) = self.symptom_shown(candidate)? else { continue };
            if self.is_other_fault(candidate, symptom)? {
                continue;
            }
            *self.best = Mismatch { case: candidate.clone(), symptom };
            return Ok(Some(place));
        }
        Ok(None)
    }

    /// The symptom that the candidate shows, if it is the one that is followed.
    fn symptom_shown(&mut self, candidate: &LegalCase) -> Result<Option<Symptom>, Halt> {
        if self.accepts_any_wrong_move {
            return self.wrong_move_of_same_cause(candidate);
        }
        let symptom = self.best.symptom;
        let is_shown = match symptom {
            Symptom::Inconsistent => {
                !self.probe.is_right(candidate)? && is_inconsistent(self.probe, candidate)?
            }
            Symptom::Move(_, mv) if !self.is_same_kind_of_move(candidate, mv) => false,
            Symptom::Move(way, mv) if !could_be_wrong(candidate, way, mv) => false,
            Symptom::Move(_, mv) if self.loses_its_means(candidate, mv) => false,
            _ => self.probe.symptoms(candidate)?.contains(&symptom),
        };
        if !is_shown {
            return Ok(None);
        }
        Ok(Some(symptom))
    }

    /// The candidate's first wrong move, if its board is crowded or spoilt as the best case's is.
    fn wrong_move_of_same_cause(&mut self, candidate: &LegalCase) -> Result<Option<Symptom>, Halt> {
        if self.board_wide_cause(candidate) != self.board_wide_cause(&self.best.case) {
            return Ok(None);
        }
        let symptoms = self.probe.symptoms(candidate)?;
        Ok(symptoms.into_iter().find(|symptom| matches!(symptom, Symptom::Move(..))))
    }

    /// What could make any move wrong in this case: a crowded board, or one that a move has spoilt.
    fn board_wide_cause(&self, case: &LegalCase) -> Option<Diagnosis> {
        let Symptom::Move(way, mv) = self.best.symptom else { return None };
        if let Some(crowded) = crowding(case) {
            return Some(crowded.diagnosis);
        }
        spoilt_by(case, &self.best.case, way, mv)
    }

    fn is_same_kind_of_move(&self, candidate: &LegalCase, mv: Move) -> bool {
        MoveKind::of(&candidate.end(), mv) == MoveKind::of(&self.best.case.end(), mv)
    }

    /// Whether the candidate takes from the move its piece, or the right to castle. To list it then
    /// would be another fault.
    fn loses_its_means(&self, candidate: &LegalCase, mv: Move) -> bool {
        let broken_rule = |case: &LegalCase| why_illegal(&Game::from(&case.end()), mv);
        let rule = broken_rule(candidate);
        matches!(rule, Some(Illegal::NoPiece | Illegal::Shape | Illegal::NoRight))
            && rule != broken_rule(&self.best.case)
    }

    /// Whether the candidate owes its symptom to another fault than the one that is followed.
    fn is_other_fault(&mut self, candidate: &LegalCase, symptom: Symptom) -> Result<bool, Halt> {
        if self.checks_each_step && !has_played_all(self.probe, candidate)? {
            return Ok(true);
        }
        let blames_its_moves =
            !self.best.case.moves.is_empty() && !candidate.moves.is_empty() && candidate.depth == 1;
        if !blames_its_moves {
            return Ok(false);
        }
        // What the FEN alone shows is a fault in generating moves, not in playing them.
        let loaded = candidate.folded(candidate.moves.len());
        Ok(self.probe.symptoms(&loaded)?.contains(&symptom))
    }
}

/// Only a legal move can be missing, and only an illegal one extra, whatever the target says.
fn could_be_wrong(case: &LegalCase, way: Way, mv: Move) -> bool {
    let is_legal = legal_moves(&case.end()).contains(&mv);
    match way {
        Way::Missing => is_legal,
        Way::Extra => !is_legal,
        Way::Duplicated => true,
    }
}

/// What makes a move the same move on another board.
#[derive(PartialEq, Eq)]
struct MoveKind {
    /// Every slider counts as a queen, so that one may be exchanged for another.
    mover: Option<Role>,
    is_castling: bool,
    is_en_passant: bool,
}

impl MoveKind {
    fn of(position: &Position, mv: Move) -> Self {
        let game = Game::from(position);
        let mover = match position.board.role_at(mv.from) {
            Some(Role::Bishop | Role::Rook) => Some(Role::Queen),
            other => other,
        };
        Self {
            mover,
            is_castling: game.castling_rook(mv).is_some(),
            is_en_passant: game.en_passant_victim(mv).is_some(),
        }
    }
}
