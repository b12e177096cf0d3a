//! A user's board, with its own make and unmake.

/// A chess board that is changed in place. Hand it to [`Generator::board`](crate::Generator::board).
///
/// Moves are in UCI notation. Only legal ones are made, and only those that were made are unmade.
/// Each method that returns an `Option` is a question of state: leave it out, and it is not asked.
/// It must return `Some` for every position or for none.
///
/// ```
/// use cozy_chess::util::{display_uci_move, parse_uci_move};
///
/// /// This library copies its board to make a move, so unmake drops the copy.
/// struct Mine(Vec<cozy_chess::Board>);
///
/// impl Mine {
///     fn now(&self) -> &cozy_chess::Board {
///         self.0.last().unwrap()
///     }
/// }
///
/// impl raydiff::Board for Mine {
///     fn load(fen: &str) -> Self {
///         Self(vec![fen.parse().unwrap()])
///     }
///
///     fn legal(&mut self) -> Vec<String> {
///         let mut moves = Vec::new();
///         self.now().generate_moves(|some| {
///             moves.extend(some.into_iter().map(|mv| display_uci_move(self.now(), mv).to_string()));
///             false
///         });
///         moves
///     }
///
///     fn make(&mut self, mv: &str) {
///         let mut next = self.now().clone();
///         next.play(parse_uci_move(&next, mv).unwrap());
///         self.0.push(next);
///     }
///
///     fn unmake(&mut self) {
///         self.0.pop();
///     }
///
///     fn key(&mut self) -> Option<u64> {
///         Some(self.now().hash())
///     }
/// }
///
/// raydiff::Generator::new("mine").board::<Mine>().cases(500).assert_agrees();
/// ```
pub trait Board: Sized + 'static {
    /// The board of a FEN, which has six fields.
    fn load(fen: &str) -> Self;

    /// The legal moves, in any order.
    fn legal(&mut self) -> Vec<String>;

    /// Plays a move.
    fn make(&mut self, mv: &str);

    /// Takes the last move back.
    fn unmake(&mut self);

    /// Its FEN, with six fields. It may have an en passant square after every double push, or where
    /// a pawn could take, or where one legally can, as long as it keeps to one of these.
    fn fen(&mut self) -> Option<String> {
        None
    }

    /// Its hash. That is only compared with its other hashes.
    fn key(&mut self) -> Option<u64> {
        None
    }

    /// The legal moves from its captures-only generator. Quiet promotions may be among them.
    fn captures(&mut self) -> Option<Vec<String>> {
        None
    }

    /// Whether its single-move test calls this move legal. The move joins any two squares, and
    /// may have a wrong promotion letter, as in `e2e3q` or `a7a8k`.
    fn accepts(&mut self, _mv: &str) -> Option<bool> {
        None
    }

    /// Whether the side to move is in check, as it is in mate too.
    fn is_check(&mut self) -> Option<bool> {
        None
    }

    /// Whether it is mated.
    fn is_mate(&mut self) -> Option<bool> {
        None
    }

    /// Whether it is stalemated.
    fn is_stalemate(&mut self) -> Option<bool> {
        None
    }

    /// Whether the position occurs for at least the third time, by the FIDE laws.
    fn is_repetition(&mut self) -> Option<bool> {
        None
    }

    /// Whether the halfmove clock is 100 or more. In mate either answer is correct.
    fn is_fifty(&mut self) -> Option<bool> {
        None
    }

    /// Whether neither side has the material to mate. It is asked only where libraries agree.
    fn is_insufficient(&mut self) -> Option<bool> {
        None
    }

    /// Its pseudo-legal moves: every legal move, and any that is wrong only by leaving its king
    /// attacked, or by castling out of or through check.
    fn pseudo(&mut self) -> Option<Vec<String>> {
        None
    }

    /// The legal moves that give check, by its gives-check test.
    fn checks(&mut self) -> Option<Vec<String>> {
        None
    }

    /// A legal move in SAN: `Nbd2`, `exd8=Q+`, `O-O`.
    fn san(&mut self, _mv: &str) -> Option<String> {
        None
    }

    /// The move that a text in SAN names, in UCI notation. It is `Some(None)` if the text is refused.
    fn parse(&mut self, _text: &str) -> Option<Option<String>> {
        None
    }

    /// Whether it accepts this text as a FEN. The text may be malformed, and must not cause a panic.
    /// If it is accepted, it may be given to [`load`](Self::load), and its moves listed.
    fn loads(_text: &str) -> Option<bool> {
        None
    }

    /// Plays a null move, and returns `Some(())`. The side to move is not in check.
    fn make_null(&mut self) -> Option<()> {
        None
    }

    /// Takes a null move back. By default it calls [`unmake`](Self::unmake).
    fn unmake_null(&mut self) {
        self.unmake();
    }
}
