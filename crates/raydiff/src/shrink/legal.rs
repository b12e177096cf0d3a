//! Shrinking at the `legal` level: what must stay true, and what counts as simpler.

mod steps;

use raydiff_board::{Move, Position, Role};
use raydiff_naive::Game;

use crate::{
    case::{Case, LegalCase},
    compare::{Feature, Lead, Probe, Symptom},
    diagnose::{Diagnosis, crowding, spoilt_by},
    target::Halt,
};

/// The one ordering: every accepted step makes this smaller, so shrinking ends.
fn complexity(case: &LegalCase) -> impl Ord + use<> {
    let Position { board, castling, en_passant, halfmove, fullmove, .. } = case.start;
    let weight: u32 = Role::ALL.into_iter().map(|role| role as u32 * board.role(role).len()).sum();
    let flags = castling.len() + u32::from(en_passant.is_some());
    let features = Feature::count(&Case::Legal(case.clone()));
    (
        case.depth,
        board.occupied().len(),
        case.moves.len(),
        flags,
        features,
        weight,
        halfmove,
        fullmove,
    )
}

/// No step makes a position less fit to send. Only a user's own starts above 0.
fn oddness(case: &LegalCase) -> u8 {
    if case.strict().is_ok() {
        0
    } else {
        1 + u8::from(raydiff_naive::harmless(&case.start).is_err())
    }
}

/// What makes a move the same move on another board.
fn nature(position: &Position, mv: Move) -> impl Eq + use<> {
    let (game, role) = (Game::from(position), position.board.get(mv.from).map(|piece| piece.role));
    let mover = role.map(|role| if role.slider().is_some() { Role::Queen } else { role });
    (mover, game.castling_rook(mv).is_some(), game.en_passant_victim(mv).is_some())
}

struct Shrinker<'a, 'b> {
    probe: &'a mut Probe<'b>,
    best: LegalCase,
    symptom: Symptom,
    /// Whether any wrong move will do, while the cause stays. On a crowded board, or on one that a
    /// move has spoilt, it is chance which move goes wrong.
    loose: bool,
}

pub(super) fn shrink(probe: &mut Probe, lead: &mut Lead) -> Result<(), Halt> {
    let Case::Legal(case) = &lead.case else { return Ok(()) };

    let mut shrinker = Shrinker { probe, best: case.clone(), symptom: lead.symptom, loose: false };
    let outcome = shrinker.run().and_then(|()| {
        shrinker.loose = shrinker.wide_cause(&shrinker.best).is_some();
        if shrinker.loose { shrinker.run() } else { Ok(()) }
    });
    *lead = Lead { case: Case::Legal(shrinker.best), symptom: shrinker.symptom };
    outcome
}

impl Shrinker<'_, '_> {
    /// Runs the passes to a fixed point. A costly one waits until the cheap ones have nothing left.
    fn run(&mut self) -> Result<(), Halt> {
        let mut pass = 0;
        while let Some(steps) = steps::PASSES.get(pass) {
            let mut improved = false;
            // After a success the pass goes on from the same place, not from its start.
            let mut place = 0;
            while let Some(candidates) = steps(&self.best, self.symptom).get(place..) {
                let Some(found) = self.first_accepted(candidates)? else { break };
                (place, improved) = (place + found, true);
            }
            pass = if improved && pass > 0 {
                0
            } else if improved {
                pass
            } else {
                pass + 1
            };
        }
        Ok(())
    }

    fn first_accepted(&mut self, candidates: &[LegalCase]) -> Result<Option<usize>, Halt> {
        let (bar, allowed) = (complexity(&self.best), oddness(&self.best));
        for (place, candidate) in candidates.iter().enumerate() {
            if oddness(candidate) <= allowed
                && complexity(candidate) < bar
                && let Some(symptom) = self.shown(candidate)?
            {
                (self.best, self.symptom) = (candidate.clone(), symptom);
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn wide_cause(&self, case: &LegalCase) -> Option<Diagnosis> {
        let Symptom::Move(way, mv) = self.symptom else { return None };
        crowding(case)
            .map(|crowded| crowded.diagnosis)
            .or_else(|| spoilt_by(case, &self.best, way, mv))
    }

    /// The symptom, if the candidate shows it and not as the echo of something else.
    fn shown(&mut self, candidate: &LegalCase) -> Result<Option<Symptom>, Halt> {
        let symptom = match self.symptom {
            Symptom::Inconsistent => self.probe.is_inconsistent(candidate)?.then_some(self.symptom),
            Symptom::Move(..)
                if self.loose && self.wide_cause(candidate) != self.wide_cause(&self.best) =>
            {
                None
            }
            Symptom::Move(..) if self.loose => {
                self.probe.legal(candidate)?.into_iter().find(|s| matches!(s, Symptom::Move(..)))
            }
            Symptom::Move(_, mv)
                if nature(&candidate.end(), mv) != nature(&self.best.end(), mv) =>
            {
                None
            }
            symptom => self.probe.legal(candidate)?.contains(&symptom).then_some(symptom),
        };
        let Some(symptom) = symptom else { return Ok(None) };
        for plies in 0..candidate.moves.len() {
            if !self.probe.follows(candidate, plies)? {
                return Ok(None);
            }
        }
        let left_by_moves =
            !self.best.moves.is_empty() && !candidate.moves.is_empty() && candidate.depth == 1;
        let other_fault = left_by_moves
            && self.probe.legal(&candidate.folded(candidate.moves.len()))?.contains(&symptom);
        Ok((!other_fault).then_some(symptom))
    }
}
