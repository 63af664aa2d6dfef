//! The checks, pictures and tables of SelectionDAG nodes, on the cases in tests/sdnode.

mod findings;

use findings::{ROOT, apply, check_cases, codes, evaluate, read};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tdlab_core::sdnode::{Diagram, Flaw, Port, SdNodes};
use tdlab_core::{GenerateError, Project};

const LIBRARY: &str = "include \"tdlab/sdnode.td\"\n";

fn attach_dump(project: &mut Project, dump: Vec<u8>) {
    project.set_document("dag", "case.dag", dump).unwrap();
}

fn diagrams(project: &mut Project) -> Vec<Diagram> {
    project.backend::<SdNodes>().unwrap().listing().nodes().map(|node| node.diagram(usize::MAX)).collect()
}

/// Tied ports start with `=` and the tie, wrong ones with `!`, and missing ones with `-`.
fn draw(ports: &[Port]) -> String {
    let draw = |port: &Port| {
        let flaw = port.flaw.map_or("", |flaw| if flaw == Flaw::Wrong { "!" } else { "-" });
        format!("{flaw}{}{}", port.tie.map(|tie| format!("={tie} ")).unwrap_or_default(), port.types)
    };
    ports.iter().map(draw).collect::<Vec<_>>().join(", ")
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

#[test]
fn cases_match_their_snapshots() {
    check_cases("tests/sdnode", |path, project| {
        if let Ok(dump) = std::fs::read(path.with_extension("dag")) {
            attach_dump(project, dump);
        }
    });
}

#[test]
fn examples_show_what_they_promise() {
    let example = |name| read(&format!("examples/sdnode/{name}.td"));
    assert_eq!(codes(&example("01-first-nodes")), [""; 0]);
    assert_eq!(codes(&example("02-slips")).len(), 5);
    assert_eq!(codes(&example("04-patterns")), ["pattern-operand-count", "pattern-types", "pattern-types"]);

    let story = example("03-stray-glue");
    let [finding] = &evaluate(&story).findings()[..] else { panic!("the story has one finding") };
    assert_eq!(codes(&apply(&story, finding.fix.as_ref().unwrap())), [""; 0]);
}

/// An example that needs a setting or an action names it in its first line.
#[test]
fn the_example_of_each_code_gives_that_code() {
    for page in
        ["sdnode", "legality"].map(|subject| read(&format!("core/backends/llvm/src/{subject}/codes.md")))
    {
        for section in page.split("\n## ").skip(1) {
            let code = section.lines().next().unwrap();
            let example = section.split("```").nth(1).unwrap().strip_prefix("tablegen\n").unwrap();
            let flag = |name| example.lines().next()?.strip_prefix("// With ")?.strip_prefix(name);
            let mut project = evaluate(example);
            project.set("hw-mode", flag("the setting hw-mode: ").unwrap_or_default()).unwrap();
            project.set("dag", flag("the setting dag: ").unwrap_or_default()).unwrap();
            let (nodes, input) = (project.backend::<SdNodes>().unwrap(), project.input());
            let refusal = flag("-gen-sd-node-info").and_then(|_| nodes.tables(input).err());
            assert!(project.findings().iter().chain(&refusal).any(|finding| finding.code == code), "{code}");
        }
    }
}

#[test]
fn a_mistake_is_a_warning_until_something_uses_it() {
    for case in read("tests/sdnode/severities.txt").lines().filter(|line| !line.starts_with("//")) {
        let (expected, text) = case.split_once(": ").unwrap();
        let findings = evaluate(&format!("{LIBRARY}def MOV : Instruction; {text}")).findings();
        let found: Vec<_> = findings.iter().map(|it| format!("{} {}", it.severity.name(), it.code)).collect();
        assert_eq!(found, [expected], "{text}");
    }
}

#[test]
fn a_mistake_that_a_loop_repeats_is_reported_once_with_its_count() {
    let text = "def MOV : Instruction; foreach i = 1...3 in def : Pat<(add i32:$a), (MOV $a, i)>;";
    let [finding] = &evaluate(&format!("{LIBRARY}{text}")).findings()[..] else {
        panic!("it is one finding")
    };
    assert_eq!(finding.notes.last().unwrap().message, "this text gives that finding 3 times");
}

#[test]
fn the_generated_tables_match_their_snapshot() {
    let mut text = Vec::new();
    let skipped = evaluate(&read("tests/sdnode/tables.td")).generate("gen-sd-node-info", &mut text).unwrap();
    let skipped: Vec<_> = skipped.iter().map(|warning| warning.record.as_deref().unwrap()).collect();
    assert_eq!(skipped, ["nameless", "clash9", "clash10"]);
    assert_eq!(
        String::from_utf8(text).unwrap().replace("case.td  ", "tables.td"),
        read("tests/sdnode/tables.inc")
    );
}

#[test]
fn the_generator_refuses_what_llvm_refuses() {
    let cases = [
        ("", "target-count"),
        ("def A : Target; def B : Target;", "target-count"),
        ("def A : Target; def n : SDNode<\"ISD::N\", ?>;", "wrong-shape"),
    ];
    for (text, code) in cases {
        let mut out = Vec::new();
        let outcome = evaluate(&format!("{LIBRARY}{text}")).generate("gen-sd-node-info", &mut out);
        assert!(matches!(outcome, Err(GenerateError::Refused(errors)) if errors[0].code == code), "{text}");
        assert!(out.is_empty());
    }
}

#[test]
fn ports_show_what_the_constraints_come_to() {
    let cases = [
        ("1, 2, [SDTCisFP<0>, SDTCisSameAs<0, 2>]", "=0 float <- any, =0 float"),
        ("1, 1, [SDTCisEltOfVec<0, 1>, SDTCVecEltisVT<1, i16>]", "i16 <- i16 vector"),
        ("1, 2, [SDTCisPtrTy<2>, SDTCisSameAs<0, 2>, SDTCisVec<1>]", "=0 pointer <- vector, =0 pointer"),
        ("1, 1, [SDTCisVT<0, i16>, SDTCisOpSmallerThanOp<1, 0>]", "i16 <- i1 or i8"),
        ("2, 2, [SDTCisSameAs<3, 1>, SDTCisSameAs<0, 2>]", "=0 any, =1 any <- =0 any, =1 any"),
        ("1, -1, [SDTCisVT<0, Word>, SDTCisInt<2>]", "i32 / i64 by mode <- any, integer, any"),
        ("1, 1, [SDTCisInt<0>, SDTCisFP<0>, SDTCisVT<1, i8>]", "!no type <- i8"),
    ];
    for (profile, expected) in cases {
        let mode = "def Wide : HwMode; def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;";
        let text = format!("{LIBRARY}{mode} def n : SDNode<\"ToyISD::N\", SDTypeProfile<{profile}>>;");
        let ports = diagrams(&mut evaluate(&text)).pop().unwrap().ports;
        assert_eq!(format!("{} <- {}", draw(&ports.results), draw(&ports.operands)), expected);
    }
}

#[test]
fn builds_mark_what_is_wrong_and_what_is_missing() {
    let diagrams = diagrams(&mut evaluate(&read("tests/sdnode/built-shapes.td")));
    let drawn = |label: &str| {
        let mut builds = diagrams.iter().flat_map(|diagram| &diagram.builds);
        let ports = &builds.find(|build| build.label.as_deref() == Some(label)).unwrap().ports;
        format!("{} <- {}", draw(&ports.results), draw(&ports.operands))
    };
    assert_eq!(drawn("Unglued"), "ch, -glue <- ch, i64, Other, -glue");
    assert_eq!(drawn("Chained"), "!ch <- !ch, i64, Other");
    assert_eq!(drawn("Empty"), "-value, -ch, -glue <- -ch, -value");
    assert_eq!(drawn("Values"), "ch <- ch, i64, !i32, i32 register, !f32");
}

const CASES: [&str; 7] =
    ["ranges", "duplicates", "conflicts", "opcodes", "built-shapes", "built-types", "patterns"];

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn findings_after_edits_equal_fresh_ones(case in 0..CASES.len(), edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3), 1..5)) {
        let mut lines: Vec<_> = read(&format!("tests/sdnode/{}.td", CASES[case])).lines().map(String::from).collect();
        let mut project = evaluate(&lines.join("\n"));
        project.findings();
        for (nth, (place, kind)) in edits.into_iter().enumerate() {
            let at = place.index(lines.len());
            match kind {
                0 => drop(lines.remove(at)),
                1 => lines[at] = lines[at].replacen('0', "1", 1),
                _ => lines.insert(at, format!("def v{}i64 : ValueType<64>;", 100 + nth)),
            }
            let files = [(ROOT, lines.join("\n"))];
            project.refresh(&files, ROOT);
            project.run(&files, u64::MAX);
            let mut fresh = Project::evaluate(project.options().clone(), &files);
            prop_assert_eq!(project.findings(), fresh.findings());
            prop_assert_eq!(diagrams(&mut project), diagrams(&mut fresh));
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_dump_gives_findings_within_it(damage in prop::collection::vec((any::<prop::sample::Index>(), "[<>\\[(\"':,=t0 é\n]{0,2}", 0..4usize), 1..40)) {
        let mut dump = read("tests/sdnode/dump.dag").into_bytes();
        for (place, inserted, removed) in damage {
            let at = place.index(dump.len() - removed);
            dump.splice(at..at + removed, inserted.bytes());
        }
        let mut project = evaluate(&read("tests/sdnode/dump.td"));
        attach_dump(&mut project, dump.clone());
        for finding in project.findings() {
            prop_assert_eq!(project.sources().path(finding.span.source), "case.dag");
            prop_assert!(finding.span.start <= finding.span.end && finding.span.end as usize <= dump.len());
        }
        diagrams(&mut project);
    }
}
