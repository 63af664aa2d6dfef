//! Selection patterns: the findings on the cases in tests/patterns, and the answers about a small target.

mod findings;

use std::fmt::Write;

use findings::{ROOT, check_cases, codes, evaluate, read};
use tdlab_core::Project;
use tdlab_core::patterns::{Candidate, Selector, Style};
use tdlab_core::sdnode::SdNodes;

fn small_target() -> String {
    read("examples/patterns/01-small-target.td")
}

fn with_toy(text: &str) -> String {
    format!("include \"toy.inc\"\n{text}")
}

fn ask<T>(project: &Project, question: impl FnOnce(Selector<'_>) -> T) -> T {
    question(project.backend::<SdNodes>().unwrap().selector(project.input()))
}

fn sources(text: &str, name: &str) -> Vec<String> {
    let listed = ask(&evaluate(text), |it| it.list(Some(name), Style::Plain)).unwrap();
    listed.into_iter().map(|it| it.source).collect()
}

#[test]
fn cases_match_their_snapshots() {
    check_cases("tests/patterns", |_, _| {});
}

#[test]
fn examples_show_what_they_promise() {
    assert_eq!(codes(&small_target()), [""; 0]);
    let slips = read("examples/patterns/02-slips.td");
    assert_eq!(
        codes(&slips),
        ["pattern-types", "pattern-ambiguous", "pattern-names", "pattern-operand-count"]
    );
    let last = slips.lines().filter(|line| !line.contains("Pat<") || line.contains("(LOAD"));
    assert_eq!(codes(&last.collect::<Vec<_>>().join("\n")), ["instruction-flags"]);
}

#[test]
fn the_example_of_each_code_gives_just_that_code() {
    for section in read("core/backends/llvm/src/patterns/codes.md").split("## ").skip(1) {
        let example = section.split("```").nth(1).unwrap().strip_prefix("tablegen\n").unwrap();
        assert_eq!(codes(example), [section.lines().next().unwrap()]);
    }
}

#[test]
fn a_target_without_an_instruction_set_gets_only_the_certain_findings() {
    let sketch = read("examples/patterns/02-slips.td").replace("let InstructionSet = WrenInstrInfo;", "");
    assert_eq!(codes(&sketch), [""; 0]);
    assert_eq!(codes(&format!("{sketch} def : Pat<(add GPR:$a, BYTE:$b), (SUB)>;")), ["pattern-types"]);
}

#[test]
fn a_pattern_is_listed_for_each_variant_and_mode() {
    let listed = ask(&evaluate(&small_target()), |it| it.list(Some("Scaled"), Style::Plain)).unwrap();
    let shown: Vec<_> =
        listed.iter().map(|it| format!("{} {:?} {}", it.source, it.modes, it.complexity)).collect();
    assert_eq!(
        shown,
        [
            r#"(add:i32 GPR:i32:$base, (shl:i32 GPR:i32:$index, 2:i32)) ["DefaultMode"] 11"#,
            r#"(add:i64 GPR:i64:$base, (shl:i64 GPR:i64:$index, 2:i64)) ["Wide"] 11"#,
            r#"(add:i32 (shl:i32 GPR:i32:$index, 2:i32), GPR:i32:$base) ["DefaultMode"] 11"#,
            r#"(add:i64 (shl:i64 GPR:i64:$index, 2:i64), GPR:i64:$base) ["Wide"] 11"#,
        ]
    );
}

#[test]
fn llvms_style_spells_every_type_and_predicate() {
    let listed = ask(&evaluate(&small_target()), |it| it.list(Some("SUBri"), Style::Llvm)).unwrap();
    let source = "(sub:{ *:[i32] } GPR:{ *:[i32] }:$a, (imm:{ *:[i32] })<<P:Predicate_simm8>>:$k)";
    let result = "(SUBri:{ *:[i32] } GPR:{ *:[i32] }:$a, (imm:{ *:[i32] }):$k)";
    assert_eq!((&*listed[0].source, &*listed[0].result, listed[0].complexity), (source, result, 7));
}

#[test]
fn llvms_style_lists_a_repeated_pattern_once() {
    let text =
        "def A : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>; def B : Pat<(sub i32:$x, i32:$y), (ADD $x, $y)>;";
    let count = |style| ask(&evaluate(&with_toy(text)), |it| it.list(None, style)).unwrap().len();
    assert_eq!((count(Style::Plain), count(Style::Llvm)), (2, 1));

    // Another mask does not rule the first out, so the repeat after it stays.
    let masked = [6, 12, 6].map(|mask| format!("def : Pat<(and GPR:$a, {mask}), (ADDI $a, {mask})>;"));
    let listed = ask(&evaluate(&with_toy(&masked.concat())), |it| it.list(None, Style::Llvm));
    assert_eq!(listed.unwrap().len(), 3);
}

#[test]
fn a_piece_of_a_pattern_tells_its_types() {
    let text = small_target();
    let offset = text.rfind("$index").unwrap() as u32;
    let (span, types) = ask(&evaluate(&text), |it| it.types_at(ROOT, offset + 1)).unwrap();
    assert_eq!((span.start, &*types), (offset, "In this pattern: `i32` (`i64` in `Wide`)"));
}

#[test]
fn three_terms_are_regrouped_and_a_constant_stays_on_the_right() {
    let text = with_toy("def P : Pat<(add (add GPR:$a, GPR:$b), 1), (ADD $a, $b)>;");
    assert_eq!(
        sources(&text, "P"),
        [
            "(add:i32 (add:i32 GPR:i32:$a, GPR:i32:$b), 1:i32)",
            "(add:i32 (add:i32 GPR:i32:$a, 1:i32), GPR:i32:$b)",
            "(add:i32 GPR:i32:$b, (add:i32 GPR:i32:$a, 1:i32))",
        ]
    );
}

#[test]
fn each_alternative_is_an_entry_and_an_idle_bitconvert_goes() {
    let either = "def either : PatFrags<(ops node:$x), [(sub 0, node:$x), (i32 (bitconvert (shl node:$x, (i32 1))))]>;";
    let text = with_toy(&format!("{either} def P : Pat<(either GPR:$a), (ADD $a, $a)>;"));
    assert_eq!(sources(&text, "P"), ["(sub:i32 0:i32, GPR:i32:$a)", "(shl:i32 GPR:i32:$a, 1:i32)"]);
}

#[test]
fn a_register_has_the_types_of_the_classes_that_set_operators_put_it_in() {
    let sets = [
        ("(add R1, [R2])", "R1 R2"),
        ("(sub GPR, R0, R3)", "R1 R2"),
        ("(and GPR, (add R3, F0))", "R3"),
        ("(shl GPR, 3)", "R3"),
        ("(trunc (interleave (add R3, R2), (add R0, R1)), 2)", "R0 R3"),
        ("(decimate (sequence \"R%u\", 3, 0), 2)", "R1 R3"),
    ];
    for (set, expected) in sets {
        let is_member = |register: &&str| {
            let class = format!("def C : RegisterClass<\"Toy\", [i64], 64, {set}>;");
            codes(&with_toy(&format!("{class} def : Pat<(store (i64 {register}), GPR:$a), (CLEAR $a)>;")))
                .is_empty()
        };
        assert_eq!(
            ["R0", "R1", "R2", "R3"].into_iter().filter(is_member).collect::<Vec<_>>().join(" "),
            expected,
            "{set}"
        );
    }
}

#[test]
fn the_candidates_for_a_dag_come_in_order_with_their_conditions() {
    let project = evaluate(&small_target());
    let verdicts = |dag: &str| {
        let candidates = ask(&project, |it| it.candidates(dag))?.into_iter();
        let verdict = |it: Candidate| {
            let beaten = if it.is_beaten { " (beaten)" } else { "" };
            format!("{}{beaten}: {}", it.selection.record, it.conditions.join("; "))
        };
        Ok::<_, String>(candidates.map(verdict).collect::<Vec<_>>())
    };
    let (narrow, wide) = ("the mode is `DefaultMode`", "the mode is `Wide`");
    let plain = format!("ADDrr: {narrow}");
    let scaled = |mode| format!("Scaled: {mode}; `HasScaledAdd` holds");
    assert_eq!(verdicts("(add i32:$a, (shl i32:$b, 2))").unwrap(), [scaled(narrow), plain.clone()]);
    assert_eq!(verdicts("(add (shl i64:$b, 2), $a)").unwrap()[0], scaled(wide));
    assert_eq!(verdicts("(add i32:$a, (shl i32:$b, 3))").unwrap(), [plain]);
    assert_eq!(
        verdicts("(sub i32:$a, 5)").unwrap(),
        [format!("SUBri: `simm8` accepts 5; {narrow}"), format!("SUBrr: {narrow}")]
    );
    assert_eq!(
        verdicts("(sub 0, i32:$a)").unwrap(),
        [format!("Negate: {narrow}"), format!("SUBrr (beaten): {narrow}")]
    );
    assert_eq!(verdicts("(mul i32:$a, i32:$b)").unwrap(), [""; 0]);
    assert_eq!(
        verdicts("(subb i32:$a, 1)").unwrap_err(),
        "`subb` is not the name of a def; did you mean `sub`?"
    );
    assert_eq!(verdicts("(add i32:$a)").unwrap_err(), "`add` takes 2 operands, but is given 1");
    assert!(verdicts("(add i32:$a").unwrap_err().starts_with("this is not a dag"));
}

#[test]
fn a_drawing_gives_each_type_its_reasons() {
    let text = small_target();
    let line = text.lines().position(|line| line.contains("(ADD4 $base")).unwrap() as u32 + 1;
    let (drawing, rivals) = ask(&evaluate(&text), |selector| {
        let [def] = selector.on_line(ROOT, line)[..] else { panic!("one pattern is on that line") };
        (selector.drawing(def).unwrap(), selector.rivals(def, 1).unwrap())
    });
    let root = &drawing.sources[0].results[0];
    assert_eq!(root.types, [["i32"], ["i64"]]);
    let reasons: Vec<_> = root.reasons.iter().map(|it| it.text.as_str()).collect();
    assert_eq!(
        reasons,
        [
            "the result of `add` must have the same type as operand 1",
            "`$base` is `GPR`, which is `i32` (`i64` in `Wide`)"
        ]
    );
    let rivals: Vec<_> = rivals.iter().map(|it| it.record.as_str()).collect();
    assert_eq!(rivals, ["Scaled", "Scaled", "ADDri", "ADDrr"]);
}

#[test]
fn an_edit_infers_only_the_patterns_that_it_changes() {
    let mut project = evaluate(&small_target());
    let mut cost = |old: &str, new: &str| {
        let before = ask(&project, |it| it.inferences());
        let files = [(ROOT, small_target().replace(old, new))];
        project.refresh(&files, ROOT);
        project.run(&files, u64::MAX);
        ask(&project, |it| it.inferences()) - before
    };
    assert_eq!(cost("(Word 2)", "(Word 3)"), 1);
    assert_eq!(cost("def R#n", "def  R#n"), 0);
    assert_eq!(cost("Binary<sub>", "Binary<srl>"), 2);
}

#[test]
fn patterns_of_one_shape_are_each_judged_by_their_own_operators() {
    let other = "def SUB : Inst<(outs GPR:$rd), (ins GPR:$a, GPR:$b, always:$when)>;";
    let with = |second: &str| {
        let first = "def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>;";
        codes(&with_toy(&format!("{other} {first} def : Pat<{second}>;")))
    };
    assert_eq!(with("(sra GPR:$a, GPR:$b), (ADD $a, $b)"), [""; 0]);
    assert_eq!(with("(sub GPR:$a, GPR:$b), (SUB $a, $b)"), ["pattern-shadowed"]);
    assert_eq!(with("(fadd GPR:$a, GPR:$b), (ADD $a, $b)"), ["pattern-types"]);
}

#[test]
fn a_pattern_past_a_limit_is_refused() {
    let nested = |depth, open: &str| {
        format!("def : Pat<{}GPR:$a{}, (ADD $a, $a)>;", open.repeat(depth), ")".repeat(depth))
    };
    let chain = |length, body: &str| {
        let mut text = "def g0 : PatFrag<(ops node:$x), (sub 0, node:$x)>;".to_string();
        for at in 1..length {
            write!(
                text,
                "def g{at} : PatFrag<(ops node:$x), {}>;",
                body.replace('f', &format!("g{}", at - 1))
            )
            .unwrap();
        }
        text
    };
    let two = "def two : PatFrags<(ops node:$x), [(sub 0, node:$x), (sub 1, node:$x)]>;";
    for text in [
        nested(120, "(sub 0, "),
        format!("{two}{}", nested(11, "(two ")),
        chain(200, "(f node:$x)"),
        chain(9, "(f (f node:$x))"),
    ] {
        assert_eq!(codes(&with_toy(&text)), ["limit"], "{text}");
    }
    assert_eq!(codes(&with_toy(&nested(90, "(sub 0, "))), [""; 0]);

    let source = (0..14)
        .fold("GPR:$a".to_string(), |inner, at| format!("({} {inner}, GPR:$a)", ["add", "xor"][at % 2]));
    let project = evaluate(&with_toy(&format!("def : Pat<{source}, (ADD $a, $a)>;")));
    assert_eq!(ask(&project, |it| it.list(None, Style::Plain)).unwrap_err().code, "limit");
}

#[test]
fn a_pattern_without_its_instructions_predicate_is_reported_where_its_dag_arrives() {
    let machine = read("examples/instructions/05-two-pipelines.td");
    let warnings = |patterns: &str| {
        let findings = evaluate(&format!("{machine}{patterns}")).findings().into_iter();
        findings.filter(|it| it.code == "pattern-unguarded").map(|it| it.message).collect::<Vec<_>>()
    };
    let fused = "def : Pat<(add (mul GPR:$a, GPR:$b), 1), (DIV $a, $b)>";
    assert_eq!(
        warnings(&format!("{fused};")),
        ["`DIV` needs `HasDiv` and this pattern does not, so it emits `DIV` for `heron-s`, which lacks it"]
    );
    assert_eq!(warnings(&format!("{fused}, Requires<[HasDiv]>;")), [""; 0]);
    // Every processor has `MUL`.
    assert_eq!(warnings("def : Pat<(mul GPR:$a, GPR:$b), (MUL $a, $b)>;"), [""; 0]);
    // The C++ may expand a rotation, unless the processor has a pattern for one.
    let node = "def rotl : SDNode<\"ISD::ROTL\", SDTIntBinOp>;";
    let rotated = format!("{node} def : Pat<(add (rotl GPR:$a, 1), 1), (DIV $a, $a)>;");
    assert_eq!(warnings(&rotated), [""; 0]);
    assert_eq!(warnings(&format!("{rotated} def : Pat<(rotl GPR:$a, GPR:$b), (ADD $a, $b)>;")).len(), 1);
}

#[test]
fn a_pattern_is_not_called_shadowed_if_it_has_another_way_to_win() {
    let twins = |first: &str, second: &str| {
        format!("def B : Pat<{first}, (ADD $a, $a)>; def A : Pat<{second}, (ADDI $a, 1)>;")
    };
    let shadowed = |text: &str| codes(&with_toy(text)) == ["pattern-shadowed"];
    let classes = twins("(sub 0, GPR:$a)", "(sub 0, i32:$a)");
    assert!(shadowed(&classes));
    assert!(!shadowed(&format!("class RegisterBank; def Bank : RegisterBank; {classes}")));
    // The commuted form of `A` comes first, by its name.
    assert!(!shadowed(&twins("(add (sub 0, 1), GPR:$a)", "(add (sub 0, 1), GPR:$a)")));
    let never = "def never : PatLeaf<(i32 imm), [{ return false; }]>;";
    assert!(!shadowed(&format!("{never} {}", twins("(sub GPR:$a, never)", "(sub GPR:$a, never)"))));
}

#[test]
fn a_pattern_is_shadowed_by_one_that_needs_only_some_of_its_predicates() {
    let lists: Vec<Vec<_>> = (0..8).map(|set| (0..3).filter(|at| set >> at & 1 == 1).collect()).collect();
    let pattern = |list: &[u8], result: &str| {
        let names: Vec<_> = list.iter().map(|at| format!("Has{at}")).collect();
        format!("let Predicates = [{}]<Predicate> in def : Pat<(sub 0, GPR:$a), {result}>;", names.join(", "))
    };
    for (first, second) in lists.iter().flat_map(|first| lists.iter().map(move |second| (first, second))) {
        let (earlier, later) = (pattern(first, "(ADD $a, $a)"), pattern(second, "(ADDI $a, 1)"));
        let text = format!("foreach i = 0...2 in def Has#i : Predicate<\"has\" # i>; {earlier} {later}");
        let is_shadowed = codes(&with_toy(&text)).contains(&"pattern-shadowed");
        assert_eq!(is_shadowed, first.iter().all(|at| second.contains(at)), "{text}");
    }
}

#[test]
fn a_faulty_pattern_is_drawn_with_the_values_that_clash() {
    let project = evaluate(&with_toy("def P : Pat<(shl GPR:$x, (i8 imm:$k)), (ADDI $x, imm:$k)>;"));
    let drawn = ask(&project, |it| it.attempt(it.defs().last().unwrap())).unwrap();
    for root in [&drawn.sources[0], drawn.result.as_ref().unwrap()] {
        assert_eq!(
            [root, &root.operands[0], &root.operands[1]].map(|it| it.is_at_fault),
            [false, false, true]
        );
    }
    assert_eq!(drawn.sources[0].operands[1].results[0].types, [["i8"]]);
}

#[test]
fn a_type_that_is_joined_to_an_operator_is_mended_into_a_cast() {
    for operator in ["i32:mul", "mul : i32"] {
        let text = format!("def i32; def mul; def P {{ dag D = ({operator} (mul 1, 2), 3); }}");
        let project = Project::evaluate(tdlab_core::Options::new(ROOT), &[(ROOT, &*text)]);
        let [error] = project.diagnostics() else { panic!("{:?}", project.diagnostics()) };
        assert_eq!(error.message, "`:` cannot give `mul` the type `i32`; write a cast, `(i32 (mul ...))`");
        let mended = findings::apply(&text, error.fix.as_ref().unwrap());
        assert_eq!(mended, "def i32; def mul; def P { dag D = (i32 (mul (mul 1, 2), 3)); }");
    }
}
