//! A user's board that writes and reads SAN, tests FENs and plays null moves.

use cozy_chess::util::{display_san_move, display_uci_move, parse_san_move, parse_uci_move};
use raydiff::{Board, Generator};

/// With `HAS_BUGS`, each optional method has a planted bug.
struct Cozy<const HAS_BUGS: bool>(Vec<cozy_chess::Board>);

impl<const HAS_BUGS: bool> Cozy<HAS_BUGS> {
    fn now(&self) -> &cozy_chess::Board {
        self.0.last().unwrap()
    }

    fn after(&self, mv: &str) -> cozy_chess::Board {
        let mut next = self.now().clone();
        next.play(parse_uci_move(&next, mv).unwrap());
        next
    }
}

impl<const HAS_BUGS: bool> Board for Cozy<HAS_BUGS> {
    fn load(fen: &str) -> Self {
        Self(vec![cozy_chess::Board::from_fen(fen, false).unwrap()])
    }

    fn legal(&mut self) -> Vec<String> {
        let mut moves = Vec::new();
        self.now().generate_moves(|some| {
            moves.extend(some.into_iter().map(|mv| display_uci_move(self.now(), mv).to_string()));
            false
        });
        moves
    }

    fn make(&mut self, mv: &str) {
        self.0.push(self.after(mv));
    }

    fn unmake(&mut self) {
        self.0.pop();
    }

    fn pseudo(&mut self) -> Option<Vec<String>> {
        Some(self.legal().into_iter().filter(|mv| !(HAS_BUGS && mv.len() == 5)).collect())
    }

    fn checks(&mut self) -> Option<Vec<String>> {
        let mut moves = self.legal();
        moves.retain(|mv| !(self.after(mv).checkers().is_empty() || HAS_BUGS && mv.len() == 5));
        Some(moves)
    }

    fn san(&mut self, mv: &str) -> Option<String> {
        let san = display_san_move(self.now(), parse_uci_move(self.now(), mv).unwrap()).to_string();
        Some(if HAS_BUGS { san.replace('=', "") } else { san })
    }

    fn parse(&mut self, text: &str) -> Option<Option<String>> {
        let is_standard = |mv: &_| display_san_move(self.now(), *mv).to_string() == text;
        let mv = parse_san_move(self.now(), text).ok().filter(is_standard);
        let mv = mv.filter(|_| !(HAS_BUGS && text.contains('=')));
        Some(mv.map(|mv| display_uci_move(self.now(), mv).to_string()))
    }

    fn loads(text: &str) -> Option<bool> {
        let is_whole = text.matches('/').count() == 7 && !(HAS_BUGS && text.contains(" b "));
        Some(is_whole && cozy_chess::Board::from_fen(text, false).is_ok())
    }

    fn is_insufficient(&mut self) -> Option<bool> {
        HAS_BUGS.then_some(false)
    }

    fn make_null(&mut self) -> Option<()> {
        self.0.push(self.now().null_move()?);
        Some(())
    }

    fn unmake_null(&mut self) {
        if !HAS_BUGS {
            self.unmake();
        }
    }
}

#[test]
fn a_correct_board_passes() {
    Generator::new("cozy").board::<Cozy<false>>().cases(300).assert_agrees();
}

#[test]
fn each_optional_method_is_asked() {
    let outcome = Generator::new("cozy").board::<Cozy<true>>().cases(300).check().unwrap();
    let mut found = outcome.diagnoses();
    found.sort_unstable();
    let expected = [
        "gives-check-missed",
        "insufficient-misjudged",
        "null-move-wrong",
        "pseudo-move-missing",
        "san-refused",
        "san-wrong",
        "valid-fen-refused",
    ];
    assert_eq!(found, expected);
}
