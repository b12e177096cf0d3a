//! Finds the idle moves: those that cannot change how many replies the opponent has.
//!
//! At depth 2 about half of all moves are idle. The replies to them all are counted once, as if
//! the side to move had passed. A move is idle if it is a plain step to an empty square, and
//! neither of its two squares is one that the opponent's count depends on. To call too few moves
//! idle only costs time, so every set here errs toward holding too many squares.

use raydiff_board::{Bitboard, SliderAttacks, Square};

use crate::{
    generate::Sieve,
    masks::{PawnTargets, castling_path, castling_room},
    state::{State, color},
    tables::{ahead, around, behind, between, king_attacks, knight_attacks, pawn_attacks},
};

/// The squares off the edge. What stands on the edge never cuts a diagonal ray short.
const INNER: Bitboard = Bitboard(0x007e_7e7e_7e7e_7e00);

/// Counts a node's idle moves, and lets the others through.
#[derive(Clone, Copy)]
pub(crate) struct IdleMoves {
    /// How many it has held back.
    pub count: u32,
    /// The squares that no piece leaves or enters idly.
    any_piece: Bitboard,
    /// More such squares for each kind of piece: those from which it would attack their king or
    /// a square that their king may go to, or would pin a piece.
    pawn: Bitboard,
    knight: Bitboard,
    diagonal: Bitboard,
    straight: Bitboard,
    king: Bitboard,
    /// What their pawns attack. A double step across it allows en passant.
    their_pawn_attacks: Bitboard,
}

impl IdleMoves {
    /// Finds the squares that matter to the replies of the side that is not to move.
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

        // The squares whose safety decides the moves of their king.
        let mut goals = around(king).king & !state.them;
        for rook in state.castling & state.them {
            if (castling_room(king, rook) & state.them).is_empty() {
                goals |= castling_path(king, rook);
                // The whole rank, because in Chess960 the rook may shield the king's goal.
                idle.any_piece |= Bitboard::rank(king.rank());
            }
        }
        idle.pawn = pawn_attacks(!color::<WHITE>(), goals | king.bit());
        idle.knight = knight_attacks(goals | king.bit());
        idle.king = king_attacks(goals);
        // A pawn or king that attacks a goal has no idle move. So that goal stays attacked after
        // every idle move, whatever our sliders do.
        let our_pawn_attacks = pawn_attacks(color::<WHITE>(), state.us & state.pawns);
        let stay_attacked = our_pawn_attacks | around(state.our_king).king;
        idle.watch_goals(sliders, state, goals & !stay_attacked);
        idle.watch_checks_and_pins(sliders, state);
        idle
    }

    /// Marks the squares from which our sliders attack these goals, and where they can be blocked.
    #[inline(always)]
    fn watch_goals(&mut self, sliders: impl SliderAttacks, state: &State, goals: Bitboard) {
        // A piece opens or closes a ray only on a square that both the slider and the goal see.
        let occupied = state.occupied();
        let our_diagonal = state.us & state.diagonal;
        if our_diagonal.any() {
            for goal in goals {
                self.diagonal |= sliders.bishop(goal, occupied);
            }
            for slider in our_diagonal {
                self.any_piece |= sliders.bishop(slider, occupied) & self.diagonal;
            }
        }
        let our_straight = state.us & state.straight;
        if our_straight.any() {
            for goal in goals {
                self.straight |= sliders.rook(goal, occupied);
            }
            let if_goal =
                |line: Bitboard| if (line & goals).any() { line } else { Bitboard::EMPTY };
            for slider in our_straight {
                let file = if_goal(Bitboard::file(slider.file()));
                let rank = if_goal(Bitboard::rank(slider.rank()));
                self.any_piece |= sliders.rook(slider, occupied) & self.straight & (file | rank);
            }
        }
    }

    /// Marks where our sliders check or pin from, and where a piece stands in the way of that.
    #[inline(always)]
    fn watch_checks_and_pins(&mut self, sliders: impl SliderAttacks, state: &State) {
        let king = state.their_king;
        let occupied = state.occupied();
        let seen = sliders.bishop(king, occupied) | sliders.rook(king, occupied);
        // A pin looks through one piece of theirs.
        let without_shields = occupied & !(seen & state.them);
        self.diagonal |= sliders.bishop(king, without_shields);
        self.straight |= sliders.rook(king, without_shields);

        let lines = around(king);
        for slider in state.us & (lines.diagonal & state.diagonal | lines.straight & state.straight)
        {
            let path = between(king, slider);
            // Behind two of their pieces, no move of ours can make it check or pin.
            if (path & state.them).len() <= 1 {
                self.any_piece |= path;
            }
        }
    }

    /// Holds back the idle moves of one piece. `watched` is the set for its kind.
    #[inline(always)]
    fn sift(&mut self, watched: Bitboard, from: Square, targets: Bitboard) -> Bitboard {
        let watched = watched | self.any_piece;
        let kept = if watched.has(from) { targets } else { targets & watched };
        self.count += (targets ^ kept).len();
        kept
    }
}

impl Sieve for IdleMoves {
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
        self.sift(self.knight, from, targets)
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
        self.sift(watched, from, targets)
    }

    #[inline(always)]
    fn king(&mut self, from: Square, targets: Bitboard) -> Bitboard {
        self.sift(self.king, from, targets)
    }
}

/// The squares that their pawns step to, or are stopped by.
#[inline(always)]
fn their_pushes<const WHITE: bool>(state: &State) -> Bitboard {
    let single = behind::<WHITE>(state.them & state.pawns);
    let crossed = single & !state.occupied() & Bitboard::rank(color::<WHITE>().rank(5));
    single | behind::<WHITE>(crossed)
}

/// The squares on which a piece decides how far one of their sliders gets.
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
        generate::{Sink, generate_through},
        legal_moves, perft, play,
        state::Step,
        test_sliders::Walking,
    };

    /// Between them: pins, checks of every kind, en passant, promotion, and castling.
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

    /// Holds depth 2 against making every move, at each node down to so many plies.
    fn assert_depth_2_is_right(position: &Position, plies: u32) {
        let mut replies = 0;
        for mv in legal_moves(Walking, position) {
            let child = play(position, mv);
            replies += legal_moves(Walking, &child).len() as u64;
            if plies > 0 {
                assert_depth_2_is_right(&child, plies - 1);
            }
        }
        for cpu in Cpu::available() {
            assert_eq!(perft(cpu, Walking, position, 2), replies, "{position}");
        }
    }

    #[test]
    fn skipping_idle_moves_changes_no_count() {
        for fen in ROOTS.iter().chain(&ENDGAMES) {
            assert_depth_2_is_right(&fen.parse().unwrap(), 2);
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
        generate_through::<true>(&mut idle, Walking, &state, &mut Discard);
        assert_eq!(idle.count, 20);
    }
}
