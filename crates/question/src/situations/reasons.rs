//! The axes that say why a rule does or does not apply. Their numbers are part of stored files.

use super::axes::{Axis, Value, by_number};

/// Declares an enum, and an axis with the number and the words of each variant.
macro_rules! reasons {
    (
        $(#[$doc:meta])*
        $name:ident { $($variant:ident = $number:literal => $words:literal,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        #[expect(missing_docs, reason = "each value has its words beside it")]
        pub enum $name {
            $($variant = $number,)*
        }

        impl $name {
            pub(super) const AXIS: Axis = Axis::Words(&by_number([$(($number, $words),)*]));
        }

        impl Value for $name {
            #[inline]
            fn value(self) -> usize {
                self as usize
            }
        }
    };
}

reasons! {
    /// The way that a pawn goes.
    PawnWay {
        TowardA = 0 => "toward the a-file",
        Straight = 1 => "straight on",
        TowardH = 2 => "toward the h-file",
    }
}

reasons! {
    /// Which step of a pawn is blocked.
    BlockedStep {
        Single = 0 => "a step",
        FirstOfTwo = 1 => "the first of two steps",
        SecondOfTwo = 2 => "the second of two steps",
    }
}

reasons! {
    /// What a pinned piece could do if it were free.
    Temptation {
        Capture = 0 => "capture",
        AnswerCheck = 1 => "answer the check",
        DoubleStep = 2 => "take a double step",
    }
}

reasons! {
    /// How one check of a double check could be met if it were alone.
    Defence {
        Impossible = 0 => "neither can be met",
        Block = 1 => "one could be blocked",
        Capture = 2 => "one could be captured",
    }
}

reasons! {
    /// Why the king may not step to a square.
    Danger {
        Attacked = 0 => "is attacked",
        Defended = 1 => "is defended",
        BehindKing = 2 => "lies behind the king for a check",
    }
}

reasons! {
    /// Whether a side that has the right may castle, or why not.
    CastlingOutcome {
        Legal = 0 => "is legal",
        KingBlocked = 1 => "is blocked for the king",
        RookBlocked = 2 => "is blocked for the rook only",
        Attacked = 3 => "is attacked",
        UnshieldsKing = 4 => "would unshield the king",
        BlockedByOtherRook = 5 => "is blocked by the other rook",
    }
}

reasons! {
    /// Whether a pawn that stands ready may take en passant, and why.
    EnPassantOutcome {
        Legal = 0 => "is legal",
        TakesChecker = 1 => "takes the checking pawn",
        AlongPin = 2 => "stays on the line of its pin",
        PinnedOnFile = 3 => "is forbidden by a pin on the file",
        PinnedOnDiagonal = 4 => "is forbidden by a pin on a diagonal",
        OpensRankEast = 5 => "would open the rank to the east",
        OpensRankWest = 6 => "would open the rank to the west",
        RankStillClosed = 7 => "leaves one piece on the king's rank",
        OtherCheck = 8 => "is forbidden by another check",
    }
}

reasons! {
    /// Who gives check after a double step.
    Checker {
        Nobody = 0 => "",
        ThatPawn = 1 => " while the pawn gives check",
        OtherPiece = 2 => " while another piece gives check",
    }
}

reasons! {
    /// What has become of a castling right since the FEN.
    RightStatus {
        Kept = 0 => "kept",
        Lost = 1 => "lost",
        NeverHeld = 2 => "never held",
    }
}

reasons! {
    /// What stands on a castling rook's home square.
    AtHome {
        Rook = 0 => "a rook",
        Nothing = 1 => "nothing",
        OtherPiece = 2 => "another piece",
    }
}

reasons! {
    /// Which sides have a castling right.
    RightHolders {
        Neither = 0 => "no rights",
        Own = 1 => "its own rights",
        Enemy = 2 => "enemy rights",
        Both = 3 => "both sides' rights",
    }
}

reasons! {
    /// What a move did that an engine might take, rightly or not, to end a castling right.
    Touch {
        KingMoved = 0 => "its king moved",
        RookLeft = 1 => "its rook moved",
        RookTaken = 2 => "its rook was captured",
        RookTakenByPromotion = 3 => "its rook was captured by a promoting pawn",
        RookTakenByKing = 4 => "its rook was captured by the king",
        RookTakenByRook = 5 => "its rook was captured by a rook from its own home",
        OtherRookLeft = 6 => "the other wing's rook moved",
        OtherRookTaken = 7 => "the other wing's rook was captured",
        RookLeftFile = 8 => "another rook left its rook's file",
        RookLeftRank = 9 => "another rook left the back rank",
        SpareRookTaken = 10 => "a rook was captured away from home",
        FacingRookLeft = 11 => "the enemy's rook of that wing moved",
        FarRookLeft = 12 => "the enemy's rook of the other wing moved",
        FacingRookTaken = 13 => "the enemy's rook of that wing was captured",
        FarRookTaken = 14 => "the enemy's rook of the other wing was captured",
        EnemyKingMoved = 15 => "the enemy's king moved",
        EnemyCastled = 16 => "the enemy castled",
        Checked = 17 => "its king was in check",
        Nothing = 18 => "a move that touched no king or rook",
    }
}
