//! Finds the idle moves: the moves that cannot change how many replies the opponent has.
//!
//! About half of all moves are idle. Perft at depth 2 does not make them: it counts the replies to
//! a null move once, and uses that number for each. "We" are the side to move.
//!
//! A square is watched if the opponent's number of replies may depend on it. A quiet move is idle
//! if it neither starts nor ends on a watched square. Watching too many squares only costs time,
//! while watching too few gives a wrong count.

use raydiff_board::{Bitboard, SliderAttacks, Square};

use crate::{
    generate::Filter,
    masks::{PawnTargets, castling_must_be_empty, castling_must_be_safe},
    state::{State, color},
    tables::{ahead, around, behind, between, king_attacks, knight_attacks, pawn_attacks},
};

/// The squares that are not on the edge. A piece on the edge never shortens a diagonal ray.
const INNER: Bitboard = Bitboard(0x007e_7e7e_7e7e_7e00);

/// A filter that counts and removes the idle moves of one node.
#[derive(Clone, Copy)]
pub(crate) struct IdleMoves {
    /// The number of idle moves so far.
    pub count: u32,
    /// The squares that are watched for every kind of piece.
    any_piece: Bitboard,
    /// More watched squares for each kind of piece. From these squares, such a piece would give
    /// check, pin a piece, or attack a square that their king may move to.
    pawn: Bitboard,
    knight: Bitboard,
    diagonal: Bitboard,
    straight: Bitboard,
    king: Bitboard,
    /// The squares that their pawns attack. A double push across such a square allows en passant.
    their_pawn_attacks: Bitboard,
}

impl IdleMoves {
    /// Finds the watched squares of a position.
    #[inline(always)]
    pub fn new<const WHITE: bool>(sliders: impl SliderAttacks, state: &State) -> Self {
        let king = state.their_king;
        let their_pawn_attacks = pawn_attacks(!color::<WHITE>(), state.them & state.pawns);
        let mut idle = Self {
            count: 0,
            any_piece: state.them | their_pawn_attacks,
            pawn: Bitboard::EMPTY,
            knight: Bitboard::EMPTY,
            diagonal: Bitboard::EMPTY,
            straight: Bitboard::EMPTY,
            king: Bitboard::EMPTY,
            their_pawn_attacks,
        };
        idle.any_piece |= their_pushes::<WHITE>(state) | their_rays(sliders, state);

        // The squares that their king may move to, or castle through, unless we attack them.
        let mut king_targets = around(king).king & !state.them;
        for rook in state.castling & state.them {
            if (castling_must_be_empty(king, rook) & state.them).is_empty() {
                king_targets |= castling_must_be_safe(king, rook);
                // Watch the whole rank: in Chess960 the rook may block an attack along it.
                idle.any_piece |= Bitboard::rank(king.rank());
            }
        }
        idle.pawn = pawn_attacks(!color::<WHITE>(), king_targets | king.bit());
        idle.knight = knight_attacks(king_targets | king.bit());
        idle.king = king_attacks(king_targets);
        // A pawn or king that attacks a target has no idle move. So that target is still attacked
        // after every idle move, whatever our sliders do.
        let our_pawn_attacks = pawn_attacks(color::<WHITE>(), state.us & state.pawns);
        let stay_attacked = our_pawn_attacks | around(state.our_king).king;
        idle.watch_king_targets(sliders, state, king_targets & !stay_attacked);
        idle.watch_checks_and_pins(sliders, state);
        idle
    }

    /// Watches where our sliders could attack their king's targets from, or could be blocked.
    #[inline(always)]
    fn watch_king_targets(
        &mut self,
        sliders: impl SliderAttacks,
        state: &State,
        king_targets: Bitboard,
    ) {
        // A ray can be blocked only on a square that is in sight of both the slider and the target.
        let occupied = state.occupied();
        let our_diagonal = state.us & state.diagonal;
        if our_diagonal.any() {
            for target in king_targets {
                self.diagonal |= sliders.bishop(target, occupied);
            }
            for slider in our_diagonal {
                self.any_piece |= sliders.bishop(slider, occupied) & self.diagonal;
            }
        }
        let our_straight = state.us & state.straight;
        if our_straight.any() {
            for target in king_targets {
                self.straight |= sliders.rook(target, occupied);
            }
            let if_target =
                |line: Bitboard| if (line & king_targets).any() { line } else { Bitboard::EMPTY };
            for slider in our_straight {
                let file = if_target(Bitboard::file(slider.file()));
                let rank = if_target(Bitboard::rank(slider.rank()));
                self.any_piece |= sliders.rook(slider, occupied) & self.straight & (file | rank);
            }
        }
    }

    /// Watches where our sliders could check or pin from, and where that could be blocked.
    #[inline(always)]
    fn watch_checks_and_pins(&mut self, sliders: impl SliderAttacks, state: &State) {
        let king = state.their_king;
        let occupied = state.occupied();
        let seen = sliders.bishop(king, occupied) | sliders.rook(king, occupied);
        // To find pins, remove their first piece on each ray from their king.
        let without_shields = occupied & !(seen & state.them);
        self.diagonal |= sliders.bishop(king, without_shields);
        self.straight |= sliders.rook(king, without_shields);

        let lines = around(king);
        for slider in state.us & (lines.diagonal & state.diagonal | lines.straight & state.straight)
        {
            let path = between(king, slider);
            // With two of their pieces in between, no quiet move makes this slider check or pin.
            if (path & state.them).len() <= 1 {
                self.any_piece |= path;
            }
        }
    }

    /// Counts and removes the idle moves of one piece. `watched` is the set for its kind of piece.
    #[inline(always)]
    fn remove_idle(&mut self, watched: Bitboard, from: Square, targets: Bitboard) -> Bitboard {
        let watched = watched | self.any_piece;
        let kept = if watched.has(from) { targets } else { targets & watched };
        self.count += (targets ^ kept).len();
        kept
    }
}

impl Filter for IdleMoves {
    #[inline(always)]
    fn pawns<const WHITE: bool>(&mut self, targets: PawnTargets) -> PawnTargets {
        // Pawns that capture or promote are never idle.
        let free = !(self.any_piece | self.pawn | Bitboard::BACK_RANKS);
        let single = targets.single & free & ahead::<WHITE>(free);
        let crossed = ahead::<WHITE>(free) & !self.their_pawn_attacks;
        let double = targets.double & free & ahead::<WHITE>(crossed);
        self.count += single.len() + double.len();
        PawnTargets { single: targets.single ^ single, double: targets.double ^ double, ..targets }
    }

    #[inline(always)]
    fn knight(&mut self, from: Square, targets: Bitboard) -> Bitboard {
        self.remove_idle(self.knight, from, targets)
    }

    #[inline(always)]
    fn slider(&mut self, state: &State, from: Square, targets: Bitboard) -> Bitboard {
        let mut watched = Bitboard::EMPTY;
        if state.diagonal.has(from) {
            watched |= self.diagonal;
        }
        if state.straight.has(from) {
            watched |= self.straight;
        }
        self.remove_idle(watched, from, targets)
    }

    #[inline(always)]
    fn king(&mut self, from: Square, targets: Bitboard) -> Bitboard {
        self.remove_idle(self.king, from, targets)
    }
}

/// The squares that their pawns can be pushed to, or are blocked on.
#[inline(always)]
fn their_pushes<const WHITE: bool>(state: &State) -> Bitboard {
    let single = behind::<WHITE>(state.them & state.pawns);
    let crossed = single & !state.occupied() & Bitboard::rank(color::<WHITE>().rank(5));
    single | behind::<WHITE>(crossed)
}

/// The squares on which a piece would shorten a ray of one of their sliders.
#[inline(always)]
fn their_rays(sliders: impl SliderAttacks, state: &State) -> Bitboard {
    let mut rays = Bitboard::EMPTY;
    for slider in state.them & state.diagonal {
        rays |= sliders.bishop(slider, state.occupied()) & INNER;
    }
    for slider in state.them & state.straight {
        rays |= sliders.rook(slider, state.occupied()) & around(slider).rook_blockers;
    }
    rays
}

#[cfg(test)]
mod tests {
    use raydiff_board::Position;

    use super::*;
    use crate::{
        cpu::Cpu,
        generate::{Sink, generate_filtered},
        legal_moves, perft, play,
        state::Step,
        test_sliders::Walking,
    };

    /// Together these positions have pins, every kind of check, en passant, promotion and castling.
    const ROOTS: [&str; 9] = [
        Position::START,
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
        "8/1P6/8/3k4/8/1nB5/6p1/2K5 w - -",
        "8/7p/8/3k4/8/8/4P3/4K3 w - -",
        "4B3/p7/6P1/7k/8/8/8/4K3 w - -",
        "r3k2r/8/8/1N4B1/1n4b1/8/8/R3K2R w KQkq -",
        "1r2k3/8/8/8/8/8/Q7/1R4KR w HBb -",
        "1rk5/8/8/8/8/8/R7/6K1 w b -",
    ];

    /// Each set of piece kinds has its own vector loop. The pawns and kings stand close enough to
    /// attack the squares next to the other king.
    const ENDGAMES: [&str; 7] = [
        "8/2p3p1/5k2/1P6/4K2P/8/8/8 w - -",
        "8/2n3p1/5k2/8/4K2P/2N5/8/8 w - -",
        "8/2b3p1/5k2/8/4K2P/8/3B4/8 w - -",
        "8/1b4p1/5k2/3N4/4K2P/8/8/8 w - -",
        "r7/6p1/5k2/8/4K2P/8/8/3R4 w - -",
        "4r3/6p1/5k2/4N3/4K2P/8/8/8 w - -",
        "1q6/6p1/5k2/8/4K2P/8/8/3Q4 w - -",
    ];

    /// Compares perft 2 with a count that makes every move, at each node up to `plies` deep.
    fn assert_depth_2_is_correct(position: &Position, plies: u32) {
        let mut replies = 0;
        for mv in legal_moves(Walking, position) {
            let child = play(position, mv);
            replies += legal_moves(Walking, &child).len() as u64;
            if plies > 0 {
                assert_depth_2_is_correct(&child, plies - 1);
            }
        }
        for cpu in Cpu::available() {
            assert_eq!(perft(cpu, Walking, position, 2), replies, "{position}");
        }
    }

    #[test]
    fn skipping_idle_moves_changes_no_count() {
        for fen in ROOTS.iter().chain(&ENDGAMES) {
            assert_depth_2_is_correct(&fen.parse().unwrap(), 2);
        }
    }

    struct Discard;

    impl Sink for Discard {
        fn take<const WHITE: bool>(&mut self, _: &State, _: Step) {}
    }

    #[test]
    fn every_first_move_of_a_game_is_idle() {
        let state = State::new(&Position::START.parse().unwrap());
        let mut idle = IdleMoves::new::<true>(Walking, &state);
        generate_filtered::<true>(&mut idle, Walking, &state, &mut Discard);
        assert_eq!(idle.count, 20);
    }
}
