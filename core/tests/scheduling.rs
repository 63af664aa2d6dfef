//! Processors and scheduling: the findings on the cases in tests/scheduling, LLVM's verdicts on them, and the cards.

#[allow(dead_code, reason = "these cases are sections of one file")]
mod findings;

use std::process::Command;

use findings::{ROOT, apply, codes, evaluate, read, show};
use tdlab_core::scheduling::{Timing, availability, timings};
use tdlab_core::{Diagnostic, Files, Lookup, Options, Project};

const LIBRARY: &str = "tdlab/machine.td";
const HEADER: &str = "llvm/Target/Target.td";
/// LLVM reads past the end of a table here, and only a build with assertions is sure to stop.
const UNDEFINED: [&str; 3] =
    ["a model without a processor", "a sequence without writes", "a read among writes"];

/// Each section of a file, by its title.
fn cases(name: &str) -> Vec<(String, String)> {
    let text = read(&format!("tests/scheduling/{name}.cases"));
    let sections = text.split("// --- ").skip(1).map(|section| section.split_once('\n').unwrap());
    sections.map(|(title, body)| (title.into(), body.into())).collect()
}

fn whole(base: &str, case: &str) -> String {
    format!("include \"{base}\"\ninclude \"machine.inc\"\n{case}")
}

struct OnDisk<'a>(&'a str);

impl Files for OnDisk<'_> {
    fn read(&self, path: &str) -> Lookup {
        match path {
            ROOT => Lookup::Found(self.0.into()),
            "machine.inc" => Lookup::Found(read("tests/scheduling/machine.inc").into()),
            _ => std::fs::read(path).map_or(Lookup::Missing, Lookup::Found),
        }
    }
}

fn project(text: &str, include_dir: Option<&str>) -> Project {
    let mut options = Options::new(ROOT);
    options.include_dirs.extend(include_dir.map(String::from));
    let project = Project::evaluate(options, &OnDisk(text));
    assert_eq!(project.diagnostics(), [], "{text}");
    project
}

fn toy(case: &str) -> Project {
    project(&whole(LIBRARY, case), None)
}

fn include_dir() -> Option<String> {
    let ask = |program, flag| Command::new(program).arg(flag).output().ok();
    let output = ask("llvm-tblgen-22", "--version").and(ask("llvm-config-22", "--includedir"));
    if output.is_none() {
        println!("SKIPPED: the comparison of scheduling models with llvm-tblgen-22, which is not installed");
    }
    Some(String::from_utf8(output?.stdout).unwrap().trim().into())
}

fn is_refused(text: &str, action: &str, include_dir: &str) -> bool {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("scheduling");
    std::fs::create_dir_all(folder.join("llvm/IR")).unwrap();
    std::fs::write(folder.join(ROOT), text).unwrap();
    std::fs::write(folder.join("machine.inc"), read("tests/scheduling/machine.inc")).unwrap();
    // Other targets' intrinsics would take nearly all of the time, so empty files hide them.
    let intrinsics = std::fs::read_to_string(format!("{include_dir}/llvm/IR/Intrinsics.td")).unwrap();
    for path in intrinsics.split('"').filter(|it| it.starts_with("llvm/IR/Intrinsics")) {
        std::fs::write(folder.join(path), "").unwrap();
    }
    let mut command = Command::new("llvm-tblgen-22");
    command.current_dir(folder).env("LLVM_DISABLE_SYMBOLIZATION", "1");
    !command.args([action, "-I", include_dir, "-o", "out.inc", ROOT]).output().unwrap().status.success()
}

fn snapshot(name: &str, shown: &str) {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(findings::repository().join("tests/scheduling"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, shown));
}

#[test]
fn each_mistake_is_one_finding_and_each_fix_mends() {
    let mut shown = String::new();
    for (title, case) in cases("models") {
        let mut project = toy(&case);
        shown += &format!("--- {title}\n{}", show(&mut project));
        assert!(project.findings().len() <= 1, "{title}");
        if let Some(fix) = project.findings().into_iter().find_map(|finding| finding.fix) {
            assert_eq!(self::project(&apply(&whole(LIBRARY, &case), &fix), None).findings(), [], "{title}");
        }
    }
    snapshot("models", &shown);
}

#[test]
fn a_case_has_an_error_just_if_llvm_refuses_it() {
    let Some(folder) = include_dir() else { return };
    let has_error = |project: &Project| project.findings().iter().any(Diagnostic::is_error);
    let (mut differences, mut shown) = (Vec::new(), String::new());
    for (title, case) in cases("models").into_iter().filter(|it| !UNDEFINED.contains(&&*it.0)) {
        let action = if title.contains("disassembler") { "-gen-disassembler" } else { "-gen-subtarget" };
        differences.extend(
            (has_error(&toy(&case)) != is_refused(&whole(HEADER, &case), action, &folder)).then_some(title),
        );
    }
    for (title, case) in cases("headers") {
        let text = whole(HEADER, &case);
        let project = project(&text, Some(&folder));
        shown += &format!("--- {title}\n");
        shown.extend(
            project
                .findings()
                .iter()
                .map(|it| format!("{}: {} [{}]\n", it.severity.name(), it.message, it.code)),
        );
        differences
            .extend((has_error(&project) != is_refused(&text, "-gen-subtarget", &folder)).then_some(title));
    }
    if is_refused(&two_pipelines().replace(LIBRARY, HEADER), "-gen-subtarget", &folder) {
        differences.push("the gallery's example".into());
    }
    assert_eq!(differences, [""; 0]);
    snapshot("headers", &shown);
}

#[test]
fn the_example_of_each_code_gives_just_that_code() {
    for section in read("core/backends/llvm/src/scheduling/codes.md").split("## ").skip(1) {
        let example = section.split("```").nth(1).unwrap().strip_prefix("tablegen\n").unwrap();
        assert_eq!(codes(example), [section.lines().next().unwrap()]);
    }
}

#[test]
fn what_leads_back_to_itself_or_unfolds_without_end_is_refused() {
    let codes = |case| toy(case).findings().iter().map(|it| it.code).collect::<Vec<_>>();
    let circle = "def Twice : WriteSequence<[WriteMul], 2>; let SchedModel = Quick in def : SchedAlias<WriteMul, Twice>;";
    assert_eq!(codes(circle), ["sched-alias"]);
    assert_eq!(codes("def NEG : Op, Sched<[WriteSequence<[WriteALU], 1000000000000>]>;"), ["limit"]);
}

fn two_pipelines() -> String {
    read("examples/instructions/05-two-pipelines.td")
}

/// One line for each cost.
fn costs(project: &Project, instruction: &str) -> Vec<String> {
    let lines = |timing: Timing| {
        let unsupported = timing.is_unsupported.then(|| format!("{}: unsupported", timing.model.name));
        let costs = timing.costs.iter().map(|cost| {
            let when: String = cost.when.iter().map(|it| format!(" if {}", it.name)).collect();
            let held: String =
                cost.resources.iter().map(|it| format!(", {} for {}", it.name, it.cycles)).collect();
            let early: String =
                cost.advances.iter().map(|it| format!(", {} by {}", it.read.name, it.cycles)).collect();
            format!(
                "{}{when}: {} cycles, {} ops{held}{early}",
                timing.model.name, cost.latency, cost.micro_ops
            )
        });
        unsupported.into_iter().chain(costs).collect::<Vec<_>>()
    };
    timings(project.input(), project.records().def(instruction).unwrap())
        .into_iter()
        .flat_map(lines)
        .collect()
}

#[test]
fn an_instruction_has_its_costs_in_each_model() {
    let project = evaluate(&two_pipelines());
    assert_eq!(project.findings(), []);
    assert_eq!(
        costs(&project, "DIV"),
        [
            "SmallModel: unsupported",
            "LargeModel: 20 cycles, 1 ops, LargeMulDiv for 18, ReadOperand by 1, ReadOperand by 1"
        ]
    );
    assert_eq!(
        costs(&project, "XOR"),
        [
            "SmallModel: 1 cycles, 1 ops, SmallALU for 1",
            "LargeModel if SameInputs: 0 cycles, 1 ops",
            "LargeModel: 1 cycles, 1 ops, LargeALU for 1"
        ]
    );
}

#[test]
fn a_sequence_adds_its_latencies_and_the_slowest_result_counts() {
    let project = toy("def NEG : Op, Sched<[WriteMul, WriteSequence<[WriteALU], 3>]>;");
    assert_eq!(costs(&project, "NEG"), ["Quick: 3 cycles, 4 ops, QuickALU for 3"]);
}

#[test]
fn a_predicate_is_met_or_not_or_left_to_cpp() {
    let having = |predicate: &str| {
        let project = toy(&format!(
            "def : ProcessorModel<\"bare\", NoSchedModel, []>; def : ProcessorModel<\"full\", NoSchedModel, [FeatureB]>;
             def FeatureC : SubtargetFeature<\"c\", \"HasC\", \"true\", \"\">;
             def P : {predicate}; def NEG : Op, Requires<[P]>;"
        ));
        let found = availability(project.input(), project.records().def("NEG").unwrap());
        let extra = found.extra_features.iter().map(|it| format!("+{}", it.name));
        let names =
            found.processors.iter().map(|it| format!("{}{}", it.name, if it.is_certain { "" } else { "?" }));
        let spelt = found.predicates[0].features.clone().unwrap_or("C++".into());
        format!("{spelt}: {}", extra.chain(names).collect::<Vec<_>>().join(" "))
    };
    let of_code = |code: &str| having(&format!("Predicate<\"{code}\">"));
    assert_eq!(of_code("Subtarget->hasA()"), "a: quick full");
    assert_eq!(
        of_code("!(Subtarget->hasB() || false) && Subtarget->hasA()"),
        "not (b or never) and a: quick"
    );
    assert_eq!(of_code("Subtarget->hasB() || isFast()"), "C++: quick? bare? full");
    assert_eq!(of_code("(Subtarget->hasB() && x) == (y && Subtarget->hasB())"), "C++: quick? bare? full?");
    assert_eq!(of_code("Subtarget->hasC() && Subtarget->hasA()"), "c and a: +c quick full");
    let of_dag = "Predicate<\"other()\">, AssemblerPredicate<(any_of FeatureB, (not FeatureA))>";
    assert_eq!(having(of_dag), "b or not a: bare full");
}
