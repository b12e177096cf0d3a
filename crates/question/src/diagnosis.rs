//! Every diagnosis: its number, its name, and where to look.
//!
//! A new diagnosis takes the next free number, wherever it stands in the list.

use std::{fmt, str::FromStr};

macro_rules! diagnoses {
    ($($number:literal $variant:ident $name:literal $look:literal,)*) => {
        /// The name of a kind of bug. Its number is part of stored signatures (the keys that group
        /// similar wrong answers).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Diagnosis {
            $(#[doc = $look] $variant = $number,)*
        }

        impl Diagnosis {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name in reports and for `--ignore`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Returns a hint on where in the code the bug usually is.
            pub fn look(self) -> &'static str {
                match self { $(Self::$variant => $look,)* }
            }
        }
    };
}

diagnoses! {
    0 Wraps "wraps-around-edge" "A step by square number crosses the side of the board. Test the file after each step, or mask the a- and h-files before shifting.",
    1 CapturesOwn "captures-own-piece" "Test the colour of the piece on the last square, or mask out the mover's own pieces.",
    2 Jumps "jumps-over-blocker" "The ray must end at the first piece. Look for `continue` where `break` belongs, or a path that is never tested.",
    3 FirstSquareSkipped "first-square-skipped" "The ray steps twice before its first test. Look at where its loop starts.",
    4 Duplicates "duplicate-moves" "Two pieces of code add the same move. Look for a case that falls through, or a direction that is listed twice.",
    5 Numbering "square-numbering-differs" "Rows and columns are swapped or reversed, in the generator or in its adapter. raydiff counts a1 = 0, h1 = 7, a8 = 56, and a FEN starts with rank 8.",
    6 WrongDiagonal "wrong-diagonal-checked" "The path test steps the wrong way. Take the sign of the row step and of the column step separately.",
    7 EndsOtherRays "blocker-ends-other-rays" "A blocker must end its own ray only. Look for a `break` or `return` that leaves the loop over directions.",
    8 CaptureMissing "capture-missing" "Add the blocker's square before the ray stops.",
    9 WrongEntry "wrong-table-entry" "The answer belongs to another occupancy. If it comes from a table, look for a colliding magic (`raydiff magics verify`), a wrong multiplier or shift, or tables that overlap.",
    10 MaskTooShort "mask-too-short" "A blocker mask may leave out a ray's last square, and no other. Look at the bounds of the loop that builds it.",
    11 EdgesMissing "edge-squares-missing" "Masks leave out a ray's last square, but attacks must not. Look for a bound that is one short.",
    12 OffRayMatters "off-ray-piece-matters" "Mask the occupancy before it is turned into an index.",
    13 RayNeverStarts "ray-never-starts" "The slider's own square may be taken for a blocker: step first, then test. If this piece is not written yet, leave it out with --piece.",
    14 OwnSquareListed "own-square-listed" "A ray starts one step from its piece. Staying put is no move.",
    15 NarrowShift "shift-is-32-bit" "A shift is done in 32 bits. Write 1ULL << square in C and C++, 1L << square in Java, and use BigInt in JavaScript.",
    16 DirectionMissing "direction-missing" "Look at the table of directions and the loop over it: one is absent, or there twice.",
    17 RayCutShort "ray-cut-short" "A ray can be seven squares long. Look at the bound of its loop, and at this square's table entry.",
    98 FarthestBlocker "farthest-blocker-taken" "The nearest blocker is the lowest bit on a ray that goes up, and the highest on one that goes down. Look at the bit scan for this direction.",
    18 WrongPiece "moves-of-another-piece" "Only the moves of the piece on the square that is asked about belong in the answer, with no promotion letter.",
    19 ImpossibleMove "impossible-move" "Look at this piece's table of steps, and at how a move's squares are packed and printed.",

    20 CastlingNoRight "castling-without-right" "Test the right of this colour and this wing, and see that the FEN's rights are read and the old ones cleared.",
    21 CastlingOverPiece "castling-over-piece" "Every square that the king or the rook crosses or lands on must be empty: the b-file too.",
    22 CastlingOutOfCheck "castling-out-of-check" "Test the king's own square before castling.",
    23 CastlingThroughCheck "castling-through-check" "Test each square that the king crosses, against every kind of piece. A pawn attacks an empty square too.",
    24 CastlingIntoCheck "castling-into-check" "Test the square that the king lands on, against every kind of piece.",
    25 CastlingExposesKing "castling-exposes-king" "In Chess960, test the king's last square with the castling rook off the board.",
    26 CastlingHarmless "castling-refused-for-harmless-attack" "Only the king's own path must be safe. The rook, and the b-file, may be attacked.",
    27 CastlingMissing "castling-missing" "Look at the conditions for castling on this wing, and at how the FEN's rights are read.",
    28 CastlingNotation "castling-written-wrong" "UCI writes castling as the king's two steps, and as king-takes-rook only under UCI_Chess960.",
    29 EnPassantExposes "en-passant-exposes-king" "Test en passant with both pawns off the board; a pin mask sees two blockers here.",
    30 EnPassantNoRight "en-passant-without-right" "En passant is allowed only onto the square that the last move stepped over. See that loading a FEN clears it.",
    31 EnPassantNoEvasion "en-passant-evasion-missing" "En passant removes a pawn that is not on its target square. Take that pawn off before testing for check, or add the target to the check mask.",
    32 EnPassantUnread "en-passant-square-not-read" "Look at how the FEN's fourth field is read.",
    33 EnPassantMissing "en-passant-missing" "Look at which pawns are tried for en passant: one on either side may take, on every file.",
    34 Pinned "pinned-piece-moves" "A pinned piece may move only along its own pin. Look at how pins of this piece, by this slider, in this direction are found.",
    35 PinnedMissing "pinned-move-missing" "A pinned piece may still move along its pin, and capture the pinner.",
    36 CheckIgnored "check-ignored" "In check, a move must capture the checker, block it or move the king. Look at how this checker is found, and what counts as an answer.",
    37 DoubleCheckIgnored "double-check-ignored" "In double check only the king may move.",
    38 EvasionMissing "check-evasion-missing" "Look at how moves of this kind are filtered in check.",
    39 PhantomCheck "check-that-is-none" "Look at the test for an attack by this piece: its directions, what blocks it, and the edge of the board.",
    40 KingIntoCheck "king-moves-into-check" "Look at how this attacker's squares are computed. They include those of the pieces that it defends.",
    41 KingAlongCheck "king-steps-along-check" "Take the king off the board before testing the squares that it steps to.",
    42 PawnIntoPiece "pawn-pushes-into-piece" "A pawn's step needs an empty square, whichever side's piece is there.",
    43 PawnJumps "pawn-jumps-piece" "A double push needs both squares empty.",
    44 LateDoubleStep "double-push-from-wrong-rank" "Only a pawn on its own second rank may take a double push.",
    45 PawnCapturesNothing "pawn-captures-nothing" "A pawn goes diagonally only onto an enemy or the en passant square.",
    46 WrongPromotion "promotion-wrong" "A pawn that reaches the last rank, and nothing else, becomes a queen, rook, bishop or knight. UCI writes a7a8q.",
    47 PromotionMissing "promotion-missing" "Look at pawn moves to the last rank, pushes and captures both.",
    48 UnderpromotionMissing "underpromotion-missing" "Every promotion is four moves: queen, rook, bishop and knight.",
    49 DoublePushMissing "double-push-missing" "Look at the test for a pawn's starting rank.",
    50 PawnPushMissing "pawn-push-missing" "Look at the test for an empty square ahead.",
    51 PawnCaptureMissing "pawn-capture-missing" "Look at the pawn's attack table or file masks.",
    52 KnightMissing "knight-move-missing" "Look at the knight's table or file masks.",
    53 KingMissing "king-move-missing" "Look at the king's table, and at why this square is taken to be attacked.",
    54 SliderMissing "slider-move-missing" "Look at this slider's attacks in this direction, and at any filter that its moves must pass.",
    55 MoveListOverflow "move-list-overflow" "A position can have 218 legal moves, and more pseudo-legal ones. Look at the size of the move list, and of its counter.",
    56 ManyPieces "wrong-with-many-pieces" "Look for a list with a fixed number of slots for pieces. En passant may need slots of its own.",
    57 NoMovesWhenDrawn "no-moves-when-drawn" "Perft ignores draws. If the library means to end the game here, pass --ignore no-moves-when-drawn.",
    58 NoMoves "no-moves-at-all" "Look for an early return: a game taken to be over, a position that is refused, or a check with no evasion code.",
    59 WrongSide "wrong-side-moves" "Look at how the FEN's second field is read, and whether make-move hands the turn over.",
    60 TooFewMoves "too-few-moves" "Print a line such as `e2e4: 1` for each move, and raydiff will name the one that is missing.",
    61 TooManyMoves "too-many-moves" "Print a line such as `e2e4: 1` for each move, and raydiff will name the one that is extra.",
    62 WrongTotal "wrong-total" "The moves are correct and their sum is not. Look at how the counter is reset and added up.",

    63 RightSurvivesKing "castling-right-survives-king-move" "Make-move must clear both rights when the king moves or castles.",
    64 RightSurvivesRook "castling-right-survives-rook-move" "Make-move must clear a right when its rook leaves home, and never set it again.",
    65 RightSurvivesCapture "castling-right-survives-rook-capture" "Make-move must clear a right when anything lands on its rook's home, a promoting pawn and a king too.",
    66 RightComesBack "castling-right-comes-back" "Make-move must only ever clear rights. Look for an XOR where AND NOT belongs.",
    67 RightLost "castling-right-lost" "Make-move clears a right that it should keep. Compare whole squares, not files or ranks, and the right colour.",
    68 EnPassantKept "en-passant-square-kept" "Make-move must clear the en passant square on every move, and set it for a double push only.",
    69 EnPassantNotSet "en-passant-square-not-set" "Look at how make-move sets the en passant square after a double push, on this file and for this colour.",
    70 EnPassantMade "en-passant-made-wrong" "Making en passant must remove the pawn beside the capturer, from every board and list that holds it.",
    71 CastlingMade "castling-made-wrong" "Making castling must move both king and rook, on every board, list and cached square that holds them.",
    72 PromotionMade "promotion-made-wrong" "Making a promotion must remove the pawn and any victim, and add the piece that the move names. Behind an adapter, see too that its letter is read.",
    73 NotPlayed "move-not-played" "Look at how `position ... moves` is parsed, and how a move of this kind is matched against the generated ones.",
    74 MoveMade "move-made-wrong" "Compare the state after this move with the state loaded from its FEN: en passant square, castling rights, occupancy, piece lists, king square, checkers and pins.",
    75 UnmakeCastling "unmake-castling" "Unmake must restore the castling rights, and put a castled rook back.",
    76 UnmakeEnPassant "unmake-en-passant" "Unmake must restore the en passant square, and put the captured pawn beside the capturer.",
    77 UnmakePromotion "unmake-promotion" "Unmake must turn the new piece back into a pawn, and restore any victim.",
    78 Unmake "unmake-fault" "Something outlives a move that is taken back. Compare the state before make and after unmake.",
    79 GameEndCounted "game-end-counted-as-leaf" "Perft counts only the positions at its full depth. Where there is no move, it must return 0.",
    97 LastPlyUntested "last-ply-not-tested" "Perft may count the last ply in bulk only from a list of legal moves.",
    96 OnlyInSearch "wrong-only-in-search" "Any of these can do it: make, unmake, the flags of generated moves, or a shortcut at the last ply.",
    80 OnlyDeep "wrong-only-when-deep" "If perft has a hash table, turn it off, then see that its key holds the side, the castling rights, the en passant square and the depth. Else look at what is indexed by ply.",

    117 StartposWrong "startpos-wrong" "Compare what `position startpos` or xboard's `new` sets up with what loading the start position's FEN does.",
    118 DivideWrong "divide-wrong" "The total is correct, so look at the code that prints the divide: how a move is written, and which count is printed beside it.",
    119 LeftOver "state-left-over" "Look for what setting a position or starting perft does not reset: the side to move, castling rights, the en passant square, a node counter.",
    120 PerftCommand "perft-command-wrong" "The same position is correct when asked another way. Look at the code that runs only for this command, or only at this depth.",
    121 WrongAtStart "wrong-just-after-start" "Look for initialisation that is still running when the target first answers, such as a thread that fills its tables.",
    122 GameOver "wrong-when-game-over" "Look at what is done when there is no legal move, or the game is drawn. Perft must still answer, and with 0 if there is no move.",
    91 SideMisread "side-to-move-misread" "Look at how the FEN's second field is read.",
    92 RightsMisread "castling-rights-misread" "Look at how the FEN's third field is read: which letter gives which right, and that the old rights are cleared, for `-` too.",
    116 LineTooLong "line-too-long" "Look at the size of the buffer that a line of input is read into. A FEN can have 90 characters, and moves follow it.",
    93 ClockMisread "clock-misread" "Look at how the FEN's last two fields are read. Each may have up to three digits.",
    94 PromotionLetter "promotion-letter-ignored" "Look at how the fifth letter of a move such as e7e8n is read, and matched against the generated moves.",
    95 MoveMisread "move-misread" "Look at how the text of a move is turned into a move, with its flags. The generator's own move is made correctly.",

    99 FenWrong "fen-wrong" "Look at how this field is read from a FEN, and how it is written.",
    100 HalfmoveWrong "halfmove-clock-wrong" "Make-move must reset the clock on every capture and every pawn move, and add one on any other move. It must count to 150.",
    101 FullmoveWrong "fullmove-number-wrong" "The move number goes up after Black's move only. Look too at how it is worked out from a count of plies, and at its type.",
    102 EnPassantField "en-passant-field-wrong" "Look at the test for whether a double push sets the square: both sides of the pawn, the edge of the board, pins and checks.",
    103 KeyByRoad "key-depends-on-road" "Compare what make-move XORs for this move with what the key is computed from when a FEN is loaded.",
    104 KeyBlind "key-misses-difference" "See that this is hashed, that its numbers are all filled in, and that no two things share a place in their table.",
    105 UndoWrong "undo-wrong" "Compare the whole state before make and after unmake, the list of earlier positions too.",
    106 CheckMisjudged "check-misjudged" "Look at the test for check. If its result is kept from move to move, look at discovered checks, castling, en passant and promotion.",
    107 MateMisjudged "mate-misjudged" "Look at the test for whether any legal move is left, and at what is tested before mate.",
    108 StalemateMisjudged "stalemate-misjudged" "Look at the test for whether any legal move is left, and at what is tested before stalemate.",
    109 RepetitionMissed "repetition-missed" "Look at how far back positions are compared, and by what. An en passant square counts only where a pawn can legally take.",
    110 RepetitionFalse "repetition-false" "Look at how occurrences are counted, and at what is compared: the pieces, the side to move, the rights and a legal en passant.",
    111 FiftyMisjudged "fifty-misjudged" "The rule holds from a clock of 100 on. Look at that test, and at the clock that it reads.",
    112 CapturesWrong "captures-wrong" "Look at the captures-only generator: its masks, en passant, promotions that capture, and its test for legality.",
    113 AcceptsIllegal "accepts-illegal-move" "Look at what the single-move test takes for granted about a move that the generator would never list, and at how the move is made from its text.",
    114 RejectsLegal "rejects-legal-move" "Look at the single-move test's case for this kind of move.",
    115 LongGame "wrong-in-long-game" "Look at the size of whatever is indexed by ply, at the type of that index, and at the buffer for a line of input.",
    144 IllegalPv "illegal-move-in-pv" "The best move is legal. Look for old moves that stay in the table of the principal variation, and then at make and unmake.",

    125 LegalityUntested "legality-not-tested" "Make each move, and drop it if your own king is then attacked. Before castling, test the squares that the king leaves and crosses too.",
    126 AcceptsExtraLetter "accepts-needless-promotion" "Compare the promotion piece too, and not only the two squares. Some libraries ignore it on purpose: then waive this diagnosis.",
    127 AcceptsBadLetter "accepts-bad-promotion" "A pawn promotes only to a queen, rook, bishop or knight. Look at how the letter is read and tested.",
    128 PseudoMissing "pseudo-move-missing" "Look at how moves of this kind are generated. The pseudo-legal moves must include every legal one.",
    129 PseudoExtra "pseudo-move-impossible" "Look at how moves of this kind are generated. A pseudo-legal move may leave its king attacked, and must follow every other rule.",
    130 CheckMissed "gives-check-missed" "Look at the gives-check test for this kind of move. Castling also moves a rook, en passant empties two squares, and a promoted piece attacks through the square that its pawn left.",
    131 CheckInvented "gives-check-false" "Look at the gives-check test for this kind of move: which piece arrives, what blocks it, and whether a piece that stays on its line uncovers anything.",
    132 SanDisambiguation "san-disambiguation-wrong" "Count only pieces of the same kind that can legally move to the square. Write the file if it is unique among them, else the rank if it is, else both.",
    133 SanCheckMark "san-check-mark-wrong" "Play the move, then add `#` for mate or `+` for any other check. Look for an early return for this kind of move.",
    134 SanWrong "san-wrong" "Look at how this kind of move is written. SAN has `O-O` with the letter O, `e8=Q`, and `exd6` for en passant too.",
    135 SanRefused "san-refused" "Look at how the SAN reader takes this text apart, and matches it against the legal moves.",
    136 SanMisread "san-misread" "Look at how the SAN reader matches a text against the legal moves. A small b is a file, and a capital B is a bishop.",
    137 SanAmbiguous "san-ambiguous-accepted" "Go through all legal moves, and refuse the text if a second one fits.",
    138 SanIllegal "san-illegal-accepted" "Every part of the text must fit a legal move: the piece, its file and rank, the target square and the promotion.",
    139 FenRefused "valid-fen-refused" "Look at the tests that the FEN reader makes. One of them is too strict for this position.",
    140 FenAccepted "malformed-fen-accepted" "The FEN reader must find eight ranks of eight squares, only the letters pnbrqk in either case, and w or b.",
    141 FenCrash "crash-on-bad-fen" "Refuse this FEN, or make the code safe for it. If this error is how your library refuses a FEN, catch it and answer that it does not load.",
    142 MaterialMisjudged "insufficient-misjudged" "Look at the test for insufficient material. For bishops, what counts is the colour of their squares.",
    143 NullWrong "null-move-wrong" "A null move must change the side to move, clear the en passant square and update cached checkers and pins. Its undo must restore all of them, and the key.",

    81 OutOfBounds "index-out-of-bounds" "The error message above has the index, and often the line. Run the target on this case in a debugger.",
    82 Crash "crash" "Run the target on this case in a debugger.",
    83 CrashEnPassant "crash-with-en-passant" "Run the target on this case in a debugger. It needs en passant to crash.",
    84 CrashPromotion "crash-with-promotion" "Run the target on this case in a debugger. It needs a promotion to crash.",
    85 CrashCastling "crash-with-castling" "Run the target on this case in a debugger. It needs a castling right to crash.",
    86 CrashCheck "crash-in-check" "Run the target on this case in a debugger. It needs a check to crash.",
    87 Hang "hang" "Look for a loop that does not step, or output that is not flushed. If the target is only slow, raise --timeout.",
    123 NoAnswer "no-answer" "The target still reads its input. Look for a path through the perft command that returns before it prints, or for a perft thread that does not finish.",
    124 NotFlushed "answer-not-flushed" "Flush standard output after the last line of each answer. If the target is only slow, raise --timeout.",
    88 Garbled "garbled-answer" "Print only the answer on standard output, with moves as UCI writes them; logs belong on standard error. --log FILE shows the whole conversation.",
    89 Flaky "flaky" "Look for state that outlives a question, such as a perft hash table, for memory that is never initialised, or for a race.",
    90 Unexplained "unexplained" "No known kind of bug fits. Start from the board.",
}

impl Diagnosis {
    /// Whether a crash, a hang or garbage can have this name.
    pub fn may_be_failure(self) -> bool {
        matches!(
            self,
            Self::OutOfBounds
                | Self::Crash
                | Self::CrashEnPassant
                | Self::CrashPromotion
                | Self::CrashCastling
                | Self::CrashCheck
                | Self::Hang
                | Self::Garbled
                | Self::Flaky
                | Self::MoveListOverflow
                | Self::ManyPieces
                | Self::SideMisread
                | Self::RightsMisread
                | Self::ClockMisread
                | Self::LineTooLong
                | Self::LongGame
                | Self::EnPassantUnread
                | Self::PromotionLetter
                | Self::PromotionMade
                | Self::MoveMisread
                | Self::NotPlayed
                | Self::StartposWrong
                | Self::GameOver
                | Self::FenCrash
                | Self::NoAnswer
                | Self::NotFlushed
        )
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Diagnosis {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.iter().copied().find(|diagnosis| diagnosis.name() == name);
        named.ok_or("there is no such diagnosis; a finding's first line names its own")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Digest;

    /// How many diagnoses the digest below covers. Raise it, with the digest, when one is added.
    const PINNED: usize = 145;

    #[test]
    fn no_diagnosis_changes_its_number_or_its_name() {
        let mut by_number = Diagnosis::ALL.to_vec();
        by_number.sort();
        let mut digest = Digest::NEW;
        for &diagnosis in &by_number[..PINNED] {
            digest = digest.with(format!("{} {diagnosis}\n", diagnosis as u8).as_bytes());
        }
        assert_eq!(
            digest,
            Digest(0xe052_6b93_1b40_44ce),
            "stored runs and `--ignore` rely on these"
        );
        assert_eq!(by_number.len(), PINNED, "pin the new diagnoses too");
    }

    #[test]
    fn a_name_leads_to_its_stored_number() {
        let number = |name: &str| name.parse::<Diagnosis>().unwrap() as u8;
        assert_eq!(number("wraps-around-edge"), 0);
        assert_eq!(number("castling-without-right"), 20);
        assert_eq!(number("castling-right-survives-rook-capture"), 65);
        assert_eq!(number("crash"), 82);
        assert_eq!(number("unexplained"), 90);
    }

    /// A signature of the `legal` level stores a make diagnosis in one byte, with a flag in the top
    /// bit.
    #[test]
    fn the_diagnoses_of_make_leave_the_top_bit_free() {
        use Diagnosis::{CastlingMade, EnPassantMade, MoveMade, PromotionMade};
        for diagnosis in [EnPassantMade, CastlingMade, PromotionMade, MoveMade] {
            assert!((diagnosis as u8) < 128, "{diagnosis}");
        }
    }
}
