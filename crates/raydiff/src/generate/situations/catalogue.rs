//! Every situation: a rule, and the one reason why it does or does not apply.

use raydiff_board::{Color, Role, Square, Wing};

use crate::geometry::{COMPASS, Event, Lookalike};

/// One way in which the situations of a rule differ.
#[derive(Clone, Copy)]
enum Axis {
    Words(&'static [&'static str]),
    Square,
    /// The numbers below this one.
    Number(usize),
}

impl Axis {
    const fn len(self) -> usize {
        match self {
            Self::Words(words) => words.len(),
            Self::Square => 64,
            Self::Number(bound) => bound,
        }
    }

    fn word(self, value: usize) -> String {
        match self {
            Self::Words(words) => words[value].to_owned(),
            Self::Square => Square::new(value as u8).to_string(),
            Self::Number(_) => value.to_string(),
        }
    }
}

use Axis::{Number, Words};
const SIDE: Axis = Words(&["White", "Black"]);
const ROLE: Axis = Words(&["pawn", "knight", "bishop", "rook", "queen", "king"]);
const FILE: Axis = Words(&["a", "b", "c", "d", "e", "f", "g", "h"]);
const WING: Axis = Words(&["short", "long"]);
const WAY: Axis = Words(&COMPASS);
const SQUARE: Axis = Axis::Square;
const WHOSE: Axis = Words(&["its own", "an enemy"]);
const CHECK: Axis = Words(&["", ", in check"]);
const LEGAL: Axis = Words(&["may not", "may"]);
const SOURCE: Axis = Words(&["from the FEN", "after moves"]);
const PAWN_WAY: Axis = Words(&["toward the a-file", "straight on", "toward the h-file"]);
const AGO: Axis = Words(&["one ply ago", "two plies ago", "longer ago"]);
const EVENT: Axis = Words(&[
    "a pawn step",
    "a knight move",
    "a bishop move",
    "a rook move",
    "a queen move",
    "a king move",
    "a pawn's capture",
    "a knight's capture",
    "a bishop's capture",
    "a rook's capture",
    "a queen's capture",
    "a king's capture",
    "a double step",
    "en passant",
    "a promotion to a knight",
    "a promotion to a bishop",
    "a promotion to a rook",
    "a promotion to a queen",
    "a capture that makes a knight",
    "a capture that makes a bishop",
    "a capture that makes a rook",
    "a capture that makes a queen",
    "short castling",
    "long castling",
]);

/// Declares an enum whose variants are the words of an axis.
macro_rules! reasons {
    ($name:ident $axis:ident { $($variant:ident $words:literal,)* }) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum $name { $($variant,)* }
        const $axis: Axis = Words(&[$($words,)*]);
        impl Value for $name {
            fn value(self) -> usize { self as usize }
        }
    };
}

reasons!(Passant PASSANT {
    Legal "is legal",
    TakesChecker "takes the checking pawn",
    AlongPin "stays on the line of its pin",
    PinnedOnFile "is forbidden by a pin on the file",
    PinnedOnDiagonal "is forbidden by a pin on a diagonal",
    OpensRankEast "would open the rank to the east",
    OpensRankWest "would open the rank to the west",
    RankStillClosed "leaves one piece on the king's rank",
    OtherCheck "is forbidden by another check",
});

reasons!(Touch TOUCH {
    KingMoved "its king moved",
    RookLeft "its rook moved",
    RookTaken "its rook was captured",
    RookTakenByPromotion "its rook was captured by a promoting pawn",
    RookTakenByKing "its rook was captured by the king",
    RookTakenByRook "its rook was captured by a rook from its own home",
    OtherRookLeft "the other wing's rook moved",
    OtherRookTaken "the other wing's rook was captured",
    RookLeftFile "another rook left its rook's file",
    RookLeftRank "another rook left the back rank",
    SpareRookTaken "a rook was captured away from home",
    FacingRookLeft "the enemy's rook of that wing moved",
    FarRookLeft "the enemy's rook of the other wing moved",
    FacingRookTaken "the enemy's rook of that wing was captured",
    FarRookTaken "the enemy's rook of the other wing was captured",
    EnemyKingMoved "the enemy's king moved",
    EnemyCastled "the enemy castled",
    Checked "its king was in check",
    Nothing "a move that touched no king or rook",
});

/// A place on an axis.
pub(super) trait Value: Copy {
    fn value(self) -> usize;
}

macro_rules! values {
    ($($type:ty),*) => { $(impl Value for $type { fn value(self) -> usize { self as usize } })* };
}
values!(bool, u8, u32, usize, Color, Role, Wing, Lookalike);

impl Value for Square {
    fn value(self) -> usize {
        self.index()
    }
}

impl Value for Event {
    fn value(self) -> usize {
        match self {
            Self::Quiet(role) => role as usize,
            Self::Capture(role) => 6 + role as usize,
            Self::DoubleStep => 12,
            Self::EnPassant => 13,
            Self::Promotion(role, captures) => 13 + role as usize + 4 * usize::from(captures),
            Self::Castling(wing) => 22 + wing as usize,
        }
    }
}

macro_rules! rules {
    ($($family:literal { $($rule:ident [$($axis:expr),*] $words:literal,)* })*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Rule { $($($rule,)*)* }
        /// Each rule's family, axes and description. The side to move is every rule's first axis.
        const RULES: &[(&str, &[Axis], &str)] = &[$($(($family, &[SIDE, $($axis),*], $words),)*)*];
    };
}

rules! {
    "piece moves" {
        MovesFrom [ROLE, SQUARE] "a {} moves from {}",
        MovesTo [ROLE, SQUARE] "a {} moves to {}",
        CapturesOn [ROLE, SQUARE] "a {} captures on {}",
        Captures [ROLE, ROLE] "a {} captures a {}",
        Slides [ROLE, WAY, Number(8)] "a {} goes {} by {}",
    }
    "pawns" {
        PawnBlocked [FILE, Words(&["a step", "the first of two steps", "the second of two steps"]), WHOSE] "on the {}-file, {} is blocked by {} piece",
        DoubleStep [FILE, CHECK] "a double step on the {}-file{}",
        PawnCaptures [SQUARE, PAWN_WAY] "a pawn on {} captures {}",
        PawnFacesEdge [SQUARE] "a pawn on {} has an enemy across the edge of the board",
    }
    "promotion" {
        Promotes [FILE, PAWN_WAY, LEGAL, CHECK] "the {}-pawn, going {}, {} promote{}",
        PromotesPinned [PAWN_WAY, LEGAL] "a pinned pawn, going {}, {} promote",
        PromotionTakes [PAWN_WAY, ROLE] "a pawn promotes {} by capturing a {}",
        Promotions [Number(23)] "{} ways to the last rank",
    }
    "pins" {
        Pinned [ROLE, WAY, ROLE, CHECK] "a {} is pinned from the {} by a {}{}",
        PinnedMoves [ROLE, WAY, Words(&["along the pin", "onto the pinner"])] "a {} pinned from the {} moves {}",
        PinnedTempted [ROLE, WAY, Words(&["capture", "answer the check", "take a double step"])] "a {} pinned from the {} could otherwise {}",
        NearlyPinned [WAY, WHOSE, WHOSE] "a line from the {} is closed by {} piece and {} piece",
        WrongPinner [WAY, ROLE] "a piece would be pinned from the {} if a {} moved that way",
        Pins [Number(9)] "{} pins at once",
    }
    "checks" {
        Checked [ROLE, WAY, Words(&["afar", "close by"])] "check by a {} to the {}, from {}",
        CheckedOn [ROLE, SQUARE] "check by a {} on {}",
        Evades [ROLE, Words(&["blocks", "captures"]), ROLE] "a {} {} a checking {}",
        DoubleCheck [ROLE, ROLE, Words(&["neither can be met", "one could be blocked", "one could be captured"])] "double check by a {} and a {}; {}",
        NoMoves [Words(&["stalemate", "checkmate"])] "{}",
    }
    "king steps" {
        StepAttacked [WAY, ROLE, Words(&["is attacked", "is defended", "lies behind the king for a check"])] "the square to the {}: by a {} alone it {}",
        SquareAttacked [ROLE, SQUARE] "a {} alone keeps the king off {}",
        PawnHarmless [WAY] "the king may step beside, before or behind an enemy pawn, which is to its {}",
    }
    "castling" {
        Castles [WING, Words(&["has no right", "is legal"]), Number(4), Number(4)] "{} castling {}, with own rights {} and enemy rights {} (1 short, 2 long)",
        CastlingBlocked [WING, FILE, WHOSE, ROLE] "{} castling is blocked only on the {}-file, by {} {}",
        CastlingAttacked [WING, FILE, ROLE, WAY] "{} castling is forbidden only on the {}-file, by a {} to the {}",
        CastlingUnharmed [WING, FILE, ROLE] "{} castling is legal though the {}-file is attacked by a {}",
        CastlingNear [WING, FILE, ROLE] "{} castling is legal with, on the second rank's {}-file, an enemy {}",
        CastlingFiles [FILE, FILE, Words(&["is legal", "is blocked for the king", "is blocked for the rook only", "is attacked", "would unshield the king", "is blocked by the other rook"])] "castling from the {}-file with the {}-rook {}",
    }
    "en passant" {
        EnPassant [FILE, PAWN_WAY, PASSANT, SOURCE] "en passant on the {}-file, {}, {} ({})",
        EnPassantPinner [PASSANT, ROLE, Number(3)] "en passant {}, the enemy being a {}, with {} takers",
        EnPassantTakers [FILE, Number(3), Number(3)] "on the {}-file, {} pawns stand ready and {} may take",
        EnPassantDecoy [FILE, Number(9)] "en passant on the {}-file with a pawn at the far edge on rank {}",
        EnPassantSquare [ROLE, Words(&["", " while the pawn gives check", " while another piece gives check"])] "a {} attacks the en passant square{}",
        EnPassantLapsed [FILE, PAWN_WAY] "a pawn on the {}-file could be taken {} but for the right",
    }
    "sizes" {
        Moves [Number(28)] "{} times 8 legal moves",
        Movers [Number(17), Number(3)] "{} movable pieces and {} en passant captures",
        Material [WHOSE, ROLE, Number(11)] "{} {}s number {}",
        Pieces [Number(33)] "{} pieces on the board",
    }
    "played moves" {
        After [EVENT, AGO, CHECK] "after {} {}{}",
        AfterOnFile [EVENT, FILE, AGO] "after {} to the {}-file {}",
        AfterTaking [ROLE, ROLE] "after a {} captured a {}",
        Rights [WING, Words(&["kept", "lost", "never held"]), TOUCH, Words(&["a rook", "nothing", "another piece"])] "the way is clear for {} castling, its right {}, after {}, with {} at home",
        Lapsed [EVENT, AGO] "en passant has lapsed through {} {}",
        Resembles [ROLE, Words(&Lookalike::NAMES), FILE, AGO] "after a {} moved as in {}, to the {}-file, {}",
    }
    "deeper searches" {
        Unmakes [EVENT, Words(&["no rights", "its own rights", "enemy rights", "both sides' rights"]), Words(&["", " and en passant to take"])] "{} is unmade, with {}{}",
        UnmakesOnFile [EVENT, FILE] "{} to the {}-file is unmade",
        UnmakesCapture [EVENT, ROLE, Words(&["", " with a castling right"])] "{} is unmade, whose victim is a {}{}",
    }
}

/// Where each rule's situations start, and then their number.
const OFFSETS: [usize; RULES.len() + 1] = {
    let mut offsets = [0; RULES.len() + 1];
    let mut rule = 0;
    while rule < RULES.len() {
        let (axes, mut size, mut axis) = (RULES[rule].1, 1, 0);
        while axis < axes.len() {
            size *= axes[axis].len();
            axis += 1;
        }
        offsets[rule + 1] = offsets[rule] + size;
        rule += 1;
    }
    assert!(offsets[RULES.len()] <= u16::MAX as usize);
    offsets
};

/// How many situations have a number. Not all of them can occur.
pub const SITUATIONS: usize = OFFSETS[RULES.len()];

/// One situation, by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Situation(u16);

impl Situation {
    #[inline(always)]
    pub(super) fn new<const N: usize>(rule: Rule, values: [usize; N]) -> Self {
        let axes = RULES[rule as usize].1;
        debug_assert_eq!(axes.len(), N);
        let place =
            (0..N).fold(0, |place, n| place * axes[n].len() + values[n].min(axes[n].len() - 1));
        Self((OFFSETS[rule as usize] + place) as u16)
    }

    /// Every situation.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SITUATIONS as u16).map(Self)
    }

    /// Its number.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    fn rule(self) -> usize {
        OFFSETS.partition_point(|&offset| offset <= self.index()) - 1
    }

    /// The name of its family.
    pub fn family(self) -> &'static str {
        RULES[self.rule()].0
    }

    /// What it is, in words.
    pub fn describe(self) -> String {
        let (_, axes, template) = RULES[self.rule()];
        let mut place = self.index() - OFFSETS[self.rule()];
        let mut words = Vec::new();
        for axis in axes.iter().rev() {
            words.push(axis.word(place % axis.len()));
            place /= axis.len();
        }
        let fill = |text: String, word: &String| text.replacen("{}", word, 1);
        words.iter().rev().fold(format!("{{}} to move: {template}"), fill)
    }
}
