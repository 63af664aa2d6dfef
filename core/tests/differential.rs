//! Random programs give the same bytes here as in `llvm-tblgen` 22.
//!
//! `TDLAB_SEEDS=1000..101000` runs other seeds. A difference is shrunk before it is shown; keep it as a
//! file in `tests/cases`.

mod llvm;
mod programs;

use llvm::Verdict;

const ACTIONS: [&str; 4] = ["print-records", "dump-json", "print-records", "print-detailed-records"];

#[test]
fn random_programs_agree_with_llvm() {
    if !llvm::is_installed("the comparison on random programs") {
        return;
    }
    let agree = |seed| llvm::agree(&programs::program(seed), ACTIONS[seed as usize % ACTIONS.len()], seed);
    let verdicts: Vec<_> = llvm::seeds(400).map(agree).collect();
    let [accepted, refused, unanswered] = [Verdict::BothAccept, Verdict::BothRefuse, Verdict::NoAnswer]
        .map(|kind| verdicts.iter().filter(|&verdict| *verdict == kind).count());
    println!("{accepted} accepted, {refused} refused, {unanswered} without an answer from the reference");
    assert!(accepted > refused + unanswered, "most programs should evaluate");
}
