//! Any prefix or mutation of a valid file gives a result, and whatever is said about it has a place.

mod llvm;
mod programs;

use llvm::Verdict;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use tdlab_core::{Options, Palette, Project, explain};

fn evaluates(text: &[u8]) {
    let project = Project::evaluate(Options::new("a.td"), &[("a.td", text)]);
    assert_eq!(project.generate("dump-json", &mut Vec::new()).is_err(), project.has_errors());
    for diagnostic in project.diagnostics() {
        let (span, shown) = (diagnostic.span, diagnostic.render(project.sources(), Palette::Plain));
        assert!(
            span.start <= span.end && span.end as usize <= project.sources().text(span.source).len(),
            "{shown}"
        );
        assert!(shown.starts_with("a.td:") && explain(diagnostic.code).is_some(), "{shown}");
    }
}

#[test]
fn every_prefix_gives_a_result() {
    for seed in 0..6 {
        let text = programs::program(seed);
        (0..=text.len()).for_each(|end| evaluates(&text.as_bytes()[..end]));
    }
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_may_be_overwritten(seed: u64, changes in prop::collection::vec((any::<Index>(), any::<u8>()), 1..6)) {
        let mut text = programs::program(seed).into_bytes();
        for (place, byte) in changes {
            *place.get_mut(&mut text) = byte;
        }
        evaluates(&text);
    }
}

/// A program with one word or mark replaced by another of its own, which mostly breaks a rule of typing.
fn with_a_slip(seed: u64) -> String {
    let (text, mut random) = (programs::program(seed), fastrand::Rng::with_seed(seed));
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'!' | b'_');
    let mut tokens: Vec<_> =
        text.as_bytes().chunk_by(|&left, &right| is_word(left) && is_word(right)).collect();
    let sort = |token: &[u8]| (is_word(token[0]), token[0] == b'!', token[0].is_ascii_whitespace());
    let place = random.usize(..tokens.len());
    let place =
        (place..tokens.len()).find(|&at| is_word(tokens[at][0]) || random.u8(..10) == 0).unwrap_or(place);
    let alike: Vec<_> = tokens.iter().copied().filter(|token| sort(token) == sort(tokens[place])).collect();
    tokens[place] = alike[random.usize(..alike.len())];
    String::from_utf8(tokens.concat()).unwrap()
}

#[test]
fn a_slip_is_refused_where_llvm_refuses_it() {
    let (mut refused, is_installed) = (0, llvm::is_installed("the comparison on mutated programs"));
    for seed in llvm::seeds(300) {
        let text = with_a_slip(seed);
        evaluates(text.as_bytes());
        refused +=
            usize::from(is_installed && llvm::agree(&text, "print-records", seed) == Verdict::BothRefuse);
    }
    assert_eq!(refused > 0, is_installed);
}
