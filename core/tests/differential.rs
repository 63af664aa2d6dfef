//! Random programs give the same bytes here as in `llvm-tblgen` 22.
//!
//! `TDLAB_SEEDS=1000..101000` runs other seeds. A difference is shrunk before it is shown; keep it as a
//! file in `tests/cases`.

mod functions;
mod llvm;
mod programs;

use llvm::Verdict;
use tdlab_core::{Options, Project};

const ACTIONS: [&str; 4] = ["print-records", "dump-json", "print-records", "print-detailed-records"];

fn compare(program: fn(u64) -> String, actions: &[&str]) {
    if !llvm::is_installed("the comparison on random programs") {
        return;
    }
    let agree = |seed| llvm::agree(&program(seed), actions[seed as usize % actions.len()], seed);
    let verdicts: Vec<_> = llvm::seeds(400).map(agree).collect();
    let [accepted, refused, unanswered] = [Verdict::BothAccept, Verdict::BothRefuse, Verdict::NoAnswer]
        .map(|kind| verdicts.iter().filter(|&verdict| *verdict == kind).count());
    println!("{accepted} accepted, {refused} refused, {unanswered} without an answer from the reference");
    assert!(accepted > refused + unanswered, "most programs should evaluate");
}

#[test]
fn random_programs_agree_with_llvm() {
    compare(programs::program, &ACTIONS);
}

/// JSON has the place of each def, and the records have the type of each value.
#[test]
fn random_classes_as_functions_agree_with_llvm() {
    compare(functions::program, &["dump-json", "print-records"]);
}

#[test]
fn random_long_loops_agree_with_llvm() {
    compare(functions::program_of_long_loops, &["dump-json", "print-records"]);
}

#[test]
fn a_call_lends_its_place_to_an_equal_one_though_a_plan_skipped_it() {
    let text = "class Pair<int a, int b>;
        defvar made = Pair<1, 1>;
        class First<int n, list<int> xs> { list<int> L = xs;  list<Pair> P = !foreach(x, L, Pair<n, x>); }
        defvar skipped = First<1, [1]>;
        class Second<int m, list<int> xs> { list<int> L = xs;  list<Pair> P = !foreach(x, L, Pair<m, x>); }
        def Uses { list<Second> S = [Second<1, [2]>, Second<2, [2]>]; }";
    let project = Project::evaluate(Options::new("main.td"), &[("main.td", text)]);
    let lines = project.records().defs_of("Pair").map(|def| project.sources().line_number(def.span()));
    assert_eq!(lines.collect::<Vec<_>>(), [2, 3, 5]);
    if llvm::is_installed("the comparison of a call's place") {
        assert_eq!(llvm::compare(text.as_bytes(), "dump-json"), Verdict::BothAccept);
    }
}
