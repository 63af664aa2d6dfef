//! What a backend gets from the contract without code of its own.

use std::collections::BTreeSet;

use tdlab_core::backend::{Backend, PerDef, Setting, SettingKind, Sliced, Steers, Work};
use tdlab_core::{BACKENDS, Palette, Project};

use crate::opcodes::Opcodes;
use crate::{edit, evaluate};

const SCALE: Setting =
    Setting { name: "scale", label: "", help: "", kind: SettingKind::Number, steers: Steers::Both };

/// Reads the size of each `Part`, or of the def that it names, and counts how often it does.
#[derive(Default)]
struct Sizes {
    sizes: PerDef<i64>,
    readings: usize,
}

impl Backend for Sizes {
    const NAME: &str = "sizes";
    const SETTINGS: &[Setting] = &[SCALE];

    fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        self.sizes.read_class(work, "Part", |def, reading| {
            self.readings += 1;
            let like = def.string("Like").unwrap();
            let size = if like.is_empty() { def } else { reading.def_named(&like)? }.int("Size").unwrap();
            let scale = if def.is_a("Scaled") { reading.setting(&SCALE).number(&SCALE) } else { None };
            Some(size * i64::from(scale.unwrap_or(1)))
        })
    }
}

const PARTS: &str =
    "class Part<int size, string like = \"\"> { int Size = size; string Like = like; } class Scaled;";

fn parts(text: &str) -> Project {
    let mut project = evaluate(&format!("{PARTS}{text}"));
    project.register::<Sizes>();
    project
}

fn sizes(project: &Project) -> (Vec<i64>, usize) {
    let backend = project.backend::<Sizes>().unwrap();
    (backend.sizes.to_vec(), backend.readings)
}

#[test]
fn an_edit_reads_only_the_defs_that_it_made() {
    let mut project = parts("def A : Part<1>; def B : Part<2>; def C : Part<3>;");
    assert_eq!(sizes(&project), (vec![1, 2, 3], 3));
    edit(&mut project, &format!("{PARTS}def A : Part<1>; def B : Part<2>; def C : Part<4>;"));
    assert_eq!(sizes(&project), (vec![1, 2, 4], 4));
}

#[test]
fn an_entry_goes_with_a_later_def_that_it_looked_up() {
    let with = |last: &str| format!("def A : Part<1>; def B : Part<0, \"Late\">; {last}");
    let mut project = parts(&with(""));
    assert_eq!(sizes(&project), (vec![1], 2));
    for (last, expected) in
        [("def Late { int Size = 7; }", &[1, 7][..]), ("def Late { int Size = 8; }", &[1, 8]), ("", &[1])]
    {
        edit(&mut project, &format!("{PARTS}{}", with(last)));
        assert_eq!(sizes(&project).0, expected);
    }
    assert_eq!(sizes(&project).1, 5);
}

#[test]
fn a_setting_costs_only_the_defs_from_the_first_that_read_it() {
    let mut project = parts("def A : Part<1>; def B : Part<2>, Scaled;");
    assert_eq!(sizes(&project), (vec![1, 2], 2));
    project.set("scale", "10").unwrap();
    assert_eq!(sizes(&project), (vec![1, 20], 3));
    project.set("hw-mode", "Other").unwrap();
    assert_eq!(sizes(&project), (vec![1, 20], 3));
}

#[test]
fn checks_give_way_and_go_on_where_they_stopped() {
    let project = parts("foreach i = 1...1000 in def P#i : Part<i>;");
    let slices = (1..).find(|_| project.check(10_000)).unwrap();
    assert!(slices >= 10, "{slices}");
    assert_eq!(sizes(&project), ((1..=1000).collect(), 1000));
}

#[test]
fn a_wrong_setting_is_refused_with_the_reason() {
    let mut project = parts("");
    let mut refusal = |name, value| project.set(name, value).unwrap_err().to_string();
    assert_eq!(refusal("scael", "1"), "there is no setting `scael`; did you mean `scale`?");
    assert_eq!(refusal("scale", "0"), "`scale` takes a whole number above 0, not `0`");
    assert_eq!(refusal("hints", "yes"), "`hints` takes `true` or `false`, not `yes`");
}

#[test]
fn no_two_backends_share_a_name() {
    let settings = BACKENDS.iter().flat_map(|backend| backend.settings).map(|setting| setting.name);
    let names: Vec<_> = settings.chain(Project::actions()).chain(BACKENDS.iter().map(|it| it.name)).collect();
    assert_eq!(BTreeSet::from_iter(&names).len(), names.len());
}

#[test]
fn the_example_backend_checks_and_writes() {
    let text = "class Instruction<int op> { int Opcode = op; int Alt = 0; }\n\
                def ADD : Instruction<2>;\ndef NOP : Instruction<1> { let Alt = 0; }";
    let mut project = evaluate(text);
    project.register::<Opcodes>();
    let mut out = Vec::new();
    project.generate("gen-opcodes", &mut out).unwrap();
    assert_eq!(String::from_utf8(out).unwrap(), "enum Opcode {\n  NOP = 1,\n  ADD = 2,\n};\n");

    project.set("opcode-field", "Alt").unwrap();
    let [finding] = &project.findings()[..] else { panic!("the two share an opcode") };
    let shown = finding.render(project.sources(), Palette::Plain);
    assert!(shown.starts_with("case.td:3:38: error: `NOP` has the opcode of `ADD`"), "{shown}");
}
