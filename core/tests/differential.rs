//! Random programs give the same bytes here as in `llvm-tblgen` 22.
//!
//! `TDLAB_SEEDS=1000..101000` runs other seeds. A difference is shrunk before it is shown; keep it as a
//! file in `tests/cases`.

mod llvm;
mod programs;

use llvm::Verdict;

const ACTIONS: [&str; 4] = ["print-records", "dump-json", "print-records", "print-detailed-records"];

/// Drops runs of lines for as long as the two still differ in the same way.
fn shrink(text: &str, action: &str, difference: &str) -> String {
    let kind = |difference: &str| difference.split(':').next().map(str::to_owned);
    let differs = |lines: &[&str]| matches!(llvm::compare(lines.concat().as_bytes(), action), Verdict::Differ(found) if kind(&found) == kind(difference));
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    for length in [8, 4, 3, 2, 1, 3, 2, 1] {
        for start in (0..lines.len()).rev() {
            let shorter = [&lines[..start], &lines[lines.len().min(start + length)..]].concat();
            if differs(&shorter) {
                lines = shorter;
            }
        }
    }
    lines.concat()
}

#[test]
fn random_programs_agree_with_llvm() {
    if !llvm::is_installed("the comparison on random programs") {
        return;
    }
    let seeds = std::env::var("TDLAB_SEEDS").unwrap_or_else(|_| "0..400".into());
    let (first, end) = seeds.split_once("..").expect("TDLAB_SEEDS is FIRST..END");
    let (mut accepted, mut refused, mut unanswered, mut differences) = (0, 0, 0, 0);
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        let (text, action) = (programs::program(seed), ACTIONS[seed as usize % ACTIONS.len()]);
        match llvm::compare(text.as_bytes(), action) {
            Verdict::BothAccept => accepted += 1,
            Verdict::BothRefuse => refused += 1,
            Verdict::NoAnswer => unanswered += 1,
            Verdict::Differ(difference) => {
                let small = shrink(&text, action, &difference);
                println!(
                    "seed {seed}, --{action}:\n{small}\n{:?}\n",
                    llvm::compare(small.as_bytes(), action)
                );
                differences += 1;
                assert!(differences < 5, "stopped at seed {seed}");
            }
        }
    }
    println!("{accepted} accepted, {refused} refused, {unanswered} crashed the reference");
    assert_eq!(differences, 0);
    assert!(accepted > refused + unanswered, "most programs should evaluate");
}
