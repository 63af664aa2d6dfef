//! What is refused, held against LLVM 22.

use std::collections::BTreeSet;
use std::fmt::Write;

use tdlab_core::encodings::Encodings;
use tdlab_core::{Project, Severity};

use crate::findings::{ROOT, check_cases, codes, evaluate, read};
use crate::trials::{self, Installed};
use crate::{llvm, small_machine};

const CASES: &str = "tests/encodings";

/// The cases' registers, target and class `Bare`.
fn prelude() -> String {
    read("tests/encodings/shapes.td").split("class Op<").next().unwrap().into()
}

fn slips() -> String {
    read("examples/instructions/02-slips-in-encodings.td")
}

#[test]
fn cases_match_their_snapshots() {
    check_cases(CASES, |_, _| {});
}

#[test]
fn one_mistake_is_one_error() {
    trials::expect_one_error_each(&[CASES]);
}

#[test]
fn llvm_refuses_the_same() {
    trials::expect_llvm_to_agree(&[CASES], "encodings");
}

#[test]
fn examples_show_what_they_promise() {
    assert_eq!(codes(&small_machine()), [""; 0]);
    assert_eq!(
        codes(&slips()),
        [
            "encoding-size",
            "field-without-operand",
            "operand-without-field",
            "register-too-wide",
            "decoding-conflict"
        ]
    );
}

#[test]
fn llvm_builds_the_small_machine() {
    let Some(installed) = Installed::new("small-machine") else { return };
    let actions = "dag-isel emitter disassembler asm-matcher asm-writer register-info instr-info subtarget";
    for action in actions.split(' ') {
        assert_eq!(installed.refusal(&small_machine(), action), None, "{action}");
    }
}

#[test]
fn the_example_of_each_code_gives_just_that_code() {
    for section in read("core/backends/llvm/src/encodings/codes.md").split("## ").skip(1) {
        let example = section.split("```").nth(1).unwrap().strip_prefix("tablegen\n").unwrap();
        assert_eq!(codes(example), [section.lines().next().unwrap()]);
    }
}

/// Tables of a few random patterns, each in a namespace of its own. Some runs are left open, and some single bits.
fn random_tables(seed: u64) -> String {
    let (mut random, mut text) = (fastrand::Rng::with_seed(seed), prelude());
    for table in 0..45 {
        let run = random.usize(1..4);
        for place in 0..random.usize(2..7) {
            let is_open: Vec<_> = (0..8).map(|_| random.u8(..5) < 2).collect();
            let bit = |at: usize| {
                if at > 0 && is_open[at / run] { "?" } else { ["0", "1"][usize::from(random.u8(..5) == 0)] }
            };
            let bits: Vec<_> = (0..8).map(bit).collect();
            let (name, bits) = (format!("T{table}_{}{place}", random.lowercase()), bits.join(", "));
            let fields =
                format!("bits<8> Inst = {{{bits}}}; let Size = 1; let DecoderNamespace = \"T{table}\";");
            writeln!(text, "def {name} : Bare {{ {fields} }}").unwrap();
        }
    }
    text
}

#[test]
fn a_table_has_a_conflict_just_when_llvms_has() {
    let Some(installed) = Installed::new("conflicts") else { return };
    let table_of = |name: &str| Some(name.strip_prefix('T')?.split_once('_')?.0.to_owned());
    for seed in llvm::seeds(12) {
        let text = random_tables(seed);
        let said = installed.refusal(&text, "disassembler").unwrap_or_default();
        let theirs: BTreeSet<_> = said.split_whitespace().filter_map(table_of).collect();
        let findings = evaluate(&text).findings();
        let ours: BTreeSet<_> = findings.iter().filter_map(|it| table_of(it.record.as_ref()?)).collect();
        assert_eq!(ours, theirs, "seed {seed}");
        assert!((1..45).contains(&ours.len()));
    }
}

#[test]
fn checks_wait_until_the_target_is_written_for_them() {
    assert_eq!(codes(&slips().replace("let InstructionSet = FinchInstrInfo;", "")), [""; 0]);
    let half_built =
        "def A : Bare; def B : Bare; def C : Bare { bits<8> Inst = 0; } def D : Bare { bits<8> Inst = 0; }";
    assert_eq!(codes(&(prelude() + half_built)), [""; 0]);
}

#[test]
fn a_target_with_only_a_disassembler_may_have_fields_that_are_no_operands() {
    let mut text = prelude();
    for n in 0..6 {
        let inst = format!("bits<4> f; bits<8> Inst = {{0b{n:04b}, f}}; let Size = 1;");
        writeln!(text, "def OP{n} : Bare {{ {inst} let DecoderMethod = \"decode\"; }}").unwrap();
    }
    assert_eq!(codes(&text), [""; 0]);
    text += "def hooked : Operand<i32> { let EncoderMethod = \"encode\"; }";
    assert_eq!(codes(&text), ["field-without-operand"; 6]);
}

#[test]
fn llvms_flag_allows_operands_without_bits() {
    let mut project = evaluate(&slips());
    project.set("ignore-non-decodable-operands", "true").unwrap();
    let findings = project.findings();
    assert!(findings.len() == 4 && findings.iter().all(|it| it.code != "operand-without-field"));
}

#[test]
fn earlier_releases_refuse_less_and_have_disable_encoding() {
    // Their `Target.td` is told by having this class, and no `RegisterClassLike`.
    let old = |text: &str| format!("class DAGOperand;\n{text}");
    assert_eq!(codes(&old(&slips())), ["field-without-operand", "register-too-wide", "decoding-conflict"]);
    let soft = "def A : Bare { bits<8> Inst = {0b0000000, ?}; bits<8> SoftFail = 1; let Size = 1; }";
    let findings = evaluate(&old(&(prelude() + soft))).findings();
    assert_eq!((findings[0].code, findings[0].severity), ("soft-fail", Severity::Warning));
    let disabled =
        "def A : Bare<(ins GPR:$r)> { bits<4> r; bits<4> Inst = r; string DisableEncoding = \"$r\"; }";
    assert_eq!(codes(&old(&(prelude() + disabled))), ["field-without-operand"]);
}

#[test]
fn an_edit_builds_only_the_tables_that_it_changes() {
    let text = random_tables(0);
    let mut project = evaluate(&text);
    let built = |project: &Project| project.backend::<Encodings>().unwrap().tables_built();
    let mut cost = |text: String| {
        let before = built(&project);
        let files = [(ROOT, text)];
        project.refresh(&files, ROOT);
        project.run(&files, u64::MAX);
        built(&project) - before
    };
    assert_eq!(cost(text.replacen("def T0_", "def  T0_", 1)), 0);
    assert_eq!(cost(text.replacen("def T0_", "def T0_renamed", 1)), 1);
}

#[test]
fn encodings_past_a_limit_are_left_with_a_warning() {
    let wide = "def A : Bare { bits<264> Inst = 1; let Size = 33; }";
    assert_eq!(codes(&(prelude() + wide)), ["limit"]);
    // Each of these switches takes one instruction off the rest, and looks at all their other bits to do so.
    let mut text = prelude() + "class Wide : Bare { bits<256> Inst; let Size = 32; }\n";
    for (first, second) in (0..100).flat_map(|first| (first + 1..128).map(move |second| (first, second))) {
        writeln!(text, "def OP{first}_{second} : Wide {{ let Inst{{{}, {}}} = 3; }}", 2 * first, 2 * second)
            .unwrap();
    }
    assert_eq!(codes(&text), ["limit"]);
}
