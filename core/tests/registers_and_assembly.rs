//! Registers, assembly strings and operands: the findings on the cases in tests/registers and tests/assembly, and
//! the cards.

mod findings;
mod llvm;
mod trials;

use findings::{apply, check_cases, codes, evaluate, read};
use tdlab_core::assembly::syntax_card;
use tdlab_core::registers::{RegisterCard, RegisterLink, class_card, register_card};
use tdlab_core::{Project, Span};
use trials::Installed;

const FOLDERS: [&str; 2] = ["tests/assembly", "tests/registers"];
const TUPLES: &str = "examples/instructions/03-sub-registers-and-tuples.td";
const SLIPS: &str = "examples/instructions/04-slips-in-assembly.td";
const ACTIONS: [&str; 5] = ["register-info", "instr-info", "asm-writer", "asm-matcher", "callingconv"];

#[test]
fn cases_match_their_snapshots() {
    FOLDERS.iter().for_each(|folder| check_cases(folder, |_, _| {}));
}

#[test]
fn one_mistake_is_one_error() {
    trials::expect_one_error_each(&FOLDERS);
}

#[test]
fn llvm_refuses_the_same() {
    trials::expect_llvm_to_agree(&FOLDERS, "refusals");
}

fn mended_slips() -> String {
    let mut text = read(SLIPS).replace("isPseudo", "isCodeGenOnly").replace("GPR:$rd, 0,", "GPR:$rd, R0,");
    while let Some(finding) = evaluate(&text).findings().pop() {
        text = apply(&text, &finding.fix.unwrap());
    }
    text
}

#[test]
fn examples_show_what_they_promise() {
    let tuples = read(TUPLES);
    assert_eq!(codes(&tuples), [""; 0]);
    assert_eq!(codes(&tuples.replace("<16, 16>", "<32, 16>")), ["sub-register-outside"]);
    assert_eq!(codes(&tuples.replace("= [lo8, hi8]", "= [lo8, lo8]")), ["sub-registers"]);
    assert_eq!(
        codes(&read(SLIPS)),
        ["operand-constraint", "asm-operand", "asm-operand", "asm-unparsed", "alias-result"]
    );
    assert!(mended_slips().contains("$rs1, $rs2\"") && mended_slips().contains("(${base})"));
}

#[test]
fn llvm_builds_the_sound_examples() {
    let Some(installed) = Installed::new("examples") else { return };
    for text in [read("examples/instructions/00-first-instructions.td"), read(TUPLES), mended_slips()] {
        ACTIONS.iter().for_each(|action| assert_eq!(installed.refusal(&text, action), None));
    }
}

#[test]
fn the_example_of_each_code_gives_just_that_code() {
    for folder in ["assembly", "instr_info", "registers"] {
        for section in read(&format!("core/backends/llvm/src/{folder}/codes.md")).split("## ").skip(1) {
            let example = section.split("```").nth(1).unwrap().strip_prefix("tablegen\n").unwrap();
            assert_eq!(codes(example), [section.lines().next().unwrap()]);
        }
    }
}

#[test]
fn a_target_with_processors_must_name_its_instruction_set() {
    let machine = read("examples/instructions/01-a-small-machine.td");
    assert_eq!(codes(&machine.replace("let InstructionSet = FinchInstrInfo;", "")), ["instruction-set"]);
}

#[test]
fn checks_wait_until_the_target_is_written_for_them() {
    let unparsed = read(SLIPS).replace("let AssemblyParsers = [RookAsmParser];", "");
    assert_eq!(codes(&unparsed), ["operand-constraint", "asm-operand", "alias-result"]);
    assert_eq!(codes(&unparsed.replace("let InstructionSet = RookInstrInfo;", "")), [""; 0]);
}

fn names(links: &[RegisterLink]) -> Vec<&str> {
    links.iter().map(|it| it.name.as_str()).collect()
}

fn text_at(project: &Project, span: Span) -> String {
    String::from_utf8_lossy(project.sources().slice(span)).into()
}

fn parts(card: &RegisterCard) -> Vec<String> {
    let shown = card.sub_registers.iter().map(|it| {
        let index = it.index.as_ref().map_or("-", |it| &it.name);
        format!("{} {} {index} {}+{}", it.depth, it.register.name, it.offset.unwrap(), it.size.unwrap())
    });
    shown.collect()
}

#[test]
fn a_registers_card_says_what_it_is_in_and_made_of() {
    let project = evaluate(&read(TUPLES));
    let word = register_card(project.input(), "W2").unwrap();
    assert_eq!((names(&word.assembly), word.number, word.size), (vec!["w2"], Some(2), Some(16)));
    assert_eq!(parts(&word), ["1 L2 lo8 0+8", "1 H2 hi8 8+8"]);
    assert_eq!(names(&word.super_registers), ["W1_W2", "W2_W3"]);
    assert_eq!((names(&word.classes), names(&word.overlaps)), (vec!["WORD", "INDEX"], vec![]));

    let pair = register_card(project.input(), "W1_W2").unwrap();
    assert_eq!(
        (text_at(&project, pair.assembly[0].span), pair.number, pair.size),
        ("\"p1\"".into(), Some(1), Some(32))
    );
    assert_eq!(parts(&pair)[3..], ["1 W2 hi16 16+16", "2 L2 hi16_then_lo8 16+8", "2 H2 hi16_then_hi8 24+8"]);
    assert_eq!(names(&pair.overlaps), ["W0_W1", "W2_W3"]);
    assert!(register_card(project.input(), "WORD").is_none());
}

#[test]
fn a_card_has_implied_parts_and_declared_overlaps() {
    let more = "def lo32 : SubRegIndex<32>; def hi32 : SubRegIndex<32, 32>;
        def third : ComposedSubRegIndex<hi32, lo16>;
        def Quads : RegisterTuples<[lo32, hi32], [(add Pairs), (shl Pairs, 2)]>;
        def PORT : Register<\"port\"> { let Aliases = [L3]; }";
    let project = evaluate(&(read(TUPLES) + more));
    let card = |name| register_card(project.input(), name).unwrap();
    let quad = card("W0_W1_W2_W3");
    assert!(parts(&quad).contains(&"2 W2 third 32+16".into()));
    assert_eq!((parts(&quad).pop().unwrap(), quad.size), ("0 W1_W2 - 16+32".into(), Some(64)));
    assert_eq!(names(&card("W1_W2").super_registers), ["W0_W1_W2_W3"]);
    assert_eq!(names(&card("W3").overlaps), ["PORT"]);
    assert_eq!(names(&card("PORT").overlaps), ["L3", "W3", "W2_W3", "W0_W1_W2_W3"]);
}

#[test]
fn a_classs_card_relates_it_to_the_others() {
    let project = evaluate(&(read(TUPLES) + "def ODD : RegisterClass<\"Lark\", [i16], 16, (add W3, W1)>;"));
    let card = |name| class_card(project.input(), project.records().def(name).unwrap()).unwrap();
    let members: Vec<_> =
        card("PAIR").members.into_iter().map(|it| format!("{} {}", it.register.name, it.assembly)).collect();
    assert_eq!(
        (members, card("PAIR").size),
        (["W0_W1 p0", "W1_W2 p1", "W2_W3 p2"].map(String::from).into(), 32)
    );
    assert_eq!(names(&card("WORD").subclasses), ["INDEX", "ODD"]);
    let index = card("INDEX");
    assert_eq!((names(&index.superclasses), names(&index.overlapping)), (vec!["WORD"], vec!["ODD"]));
    assert_eq!(text_at(&project, index.members_span), "(shl WORD, 2)");
}

#[test]
fn an_instructions_card_has_each_variant_and_alias() {
    let project = evaluate(
        r#"include "machine.inc"
        def MOV : Op<(outs GPR:$rd), (ins GPR:$rs), "mov{l}\t{$rs, $rd|${rd}, $rs} \\{x\\}">;
        def : InstAlias<"clear $rd", (MOV GPR:$rd, R0)>;
        def : InstAlias<"nop", (MOV R0, R0), 0>;
        def : MnemonicAlias<"move", "mov">;
        def : MnemonicAlias<"ld", "load">;"#,
    );
    let card = syntax_card(project.input(), project.records().def("MOV").unwrap());
    let variants: Vec<_> = card.variants.iter().map(|it| (&*it.name, &*it.text)).collect();
    assert_eq!(variants, [("first", "movl $rs, $rd {x}"), ("second", "mov $rd, $rs {x}")]);
    let aliases: Vec<_> = card.aliases.iter().map(|it| (&*it.text, &*it.meaning, it.is_printed)).collect();
    assert_eq!(
        aliases,
        [("clear $rd", "(MOV GPR:$rd, R0)", true), ("nop", "(MOV R0, R0)", false), ("move", "mov", false)]
    );
}
