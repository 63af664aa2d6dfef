//! An edit's own findings come before the rest of the target is evaluated.

use tdlab_core::Progress;

use crate::{ROOT, evaluate};

const MACHINE: &str = include_str!("../../../examples/instructions/01-a-small-machine.td");

/// The codes that an edit gives while the def of the target is still to come. The whole check must agree.
fn early_codes(old: &str, new: &str) -> Vec<&'static str> {
    let mut project = evaluate(MACHINE);
    assert_eq!(project.findings(), []);
    let files = [(ROOT, MACHINE.replacen(old, new, 1))];
    assert_ne!(files[0].1, MACHINE);
    project.refresh(&files, ROOT);
    while project.records().def("FinchInstrInfo").is_none() {
        assert_eq!(project.run(&files, 1), Progress::Working);
    }
    let early = project.early_findings();
    project.run(&files, u64::MAX);
    let whole = project.findings();
    for finding in &early {
        assert!(whole.iter().any(|it| (it.span, &it.message) == (finding.span, &finding.message)));
    }
    early.iter().map(|finding| finding.code).collect()
}

#[test]
fn a_pattern_is_judged_as_in_the_whole_target() {
    assert_eq!(early_codes("(LD $ra, offset:$k)", "(LD $ra)"), ["pattern-operand-count"]);
    assert_eq!(early_codes("(LD $ra, offset:$k)", "(LD $ra,  offset:$k)"), [""; 0]);
}

#[test]
fn an_encoding_and_a_string_are_too() {
    assert_eq!(early_codes("Arithmetic<0b011", "Arithmetic<0b001"), ["decoding-conflict"]);
    assert_eq!(early_codes("\"li $rd, $k\"", "\"li $rd, $j\""), ["asm-operand"]);
}

#[test]
fn an_edit_to_a_class_is_followed_to_defs_that_are_far_from_it() {
    let text = |result: &str| {
        let class = format!("class Load : Pat<(i16 (load GPR:$ra)), {result}>;");
        let user = "foreach n = 0...500 in def Filler#n;  def : Load;";
        MACHINE.replacen("def : InstAlias", &format!("{class}\n{user}\ndef : InstAlias"), 1)
    };
    let mut project = evaluate(&text("(LD $ra, 0)"));
    assert_eq!(project.findings(), []);
    let files = [(ROOT, text("(LD $ra)"))];
    project.refresh(&files, ROOT);
    while project.records().def("FinchInstrInfo").is_none() {
        project.run(&files, 1);
    }
    let codes: Vec<_> = project.early_findings().iter().map(|finding| finding.code).collect();
    assert_eq!(codes, ["pattern-operand-count"]);
}
