//! Cases that a fuzzer's bytes choose.

use raydiff_board::Slider;
use raydiff_cases::{
    legal::{LegalCase, Perft},
    registry::{Case, Level},
    sliders::SlidesCase,
    state::StateCase,
};
use raydiff_mutants::Mutant;
use raydiff_question::{
    dice::Dice,
    offers::{Offer, Offers},
    oracle::Oracle,
    source::Domain,
    traits::{Judge, Question, Store},
};

/// So many cases, each from 256 random bytes.
fn from_random_bytes<Q: Question>(count: usize, domain: &Domain) -> Vec<Q> {
    let mut random = Dice::new(1, 0, 0);
    let draw = |_| {
        let bytes: Vec<u8> = (0..256).map(|_| random.word() as u8).collect();
        Q::draw_one(&mut Dice::from_bytes(&bytes), domain)
    };
    (0..count).map(draw).collect()
}

#[test]
fn random_bytes_show_nine_in_ten_mutants_of_the_legal_level() {
    let cases = [false, true].map(|it| from_random_bytes::<LegalCase>(3000, &Domain::full(it)));
    let is_found = |mutant: Mutant| {
        cases[usize::from(mutant.is_chess960())].iter().any(|case| {
            let got = Perft::divided(mutant.divide(&case.start, &case.moves, case.depth));
            !case.agrees(&got, &case.right(Oracle::Fast))
        })
    };
    let mutants: Vec<Mutant> = Mutant::ALL.iter().copied().filter(|it| !it.is_slider()).collect();
    let missed: Vec<&Mutant> = mutants.iter().filter(|&&mutant| !is_found(mutant)).collect();
    assert!(10 * missed.len() <= mutants.len(), "{missed:?}");
}

#[test]
fn constant_bytes_give_a_valid_case_at_every_level() {
    for &level in Level::ALL {
        for byte in 0..=255 {
            let mut dice = Dice::from_bytes(&vec![byte; usize::from(byte) % 3 * 128]);
            let case = Case::draw_one(&mut dice, &[(level, Domain::full(byte % 2 == 1))]);
            assert!(raydiff_cases::with_case!(&case, case => case.flaw()).is_none(), "{case:?}");
        }
    }
}

#[test]
fn a_case_stays_within_its_domain() {
    let offers = Offers::of(&[Offer::Legal, Offer::Key, Offer::Check]);
    let domain =
        Domain { sliders: vec![Slider::Bishop], chess960: true, offers, is_searched: false };
    for case in from_random_bytes::<SlidesCase>(200, &domain) {
        assert_eq!(case.slider(), Slider::Bishop);
    }
    for case in from_random_bytes::<LegalCase>(200, &domain) {
        assert!(case.depth == 1 && case.is_chess960() && case.strict().is_ok(), "{case:?}");
    }
    for case in from_random_bytes::<StateCase>(200, &domain) {
        assert!(offers.includes(case.offers_needed()) && case.is_chess960(), "{case:?}");
    }
}
