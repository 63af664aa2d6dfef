//! What holds for every field of every record, in generated programs and in LLVM's own.

use std::io::Write;
use std::path::Path;

use tdlab_core::inspect::{Fate, RecordId, Table};
use tdlab_core::{Files, Lookup, Options, Progress, Project};

use crate::programs::program;

fn fields(project: &Project, stride: usize) -> Vec<(RecordId, String)> {
    let defs = project.records().defs().step_by(stride);
    defs.flat_map(|def| def.fields().map(move |field| (def.into(), field.name().into_owned()))).collect()
}

/// The record's own fields that one of them reads, directly or not.
fn reached(project: &mut Project, record: RecordId, field: &str) -> Vec<String> {
    let (mut pending, mut reached) = (vec![field.to_owned()], Vec::new());
    while let Some(name) = pending.pop() {
        for read in project.why(record, &name).unwrap().steps.into_iter().flat_map(|step| step.reads) {
            if read.record == record && !reached.contains(&read.field) {
                pending.push(read.field.clone());
                reached.push(read.field);
            }
        }
    }
    reached
}

/// What is left of a cycle depends on where it was entered, which a replay does not know.
fn reads_a_cycle(project: &mut Project, record: RecordId, field: &str) -> bool {
    reached(project, record, field).iter().any(|name| reached(project, record, name).contains(name))
}

/// Explains each field, and gives how many had been overridden and those whose last step is not their value.
fn replay(project: &mut Project, stride: usize) -> (usize, Vec<String>) {
    let (mut overridden, mut wrong) = (0, Vec::new());
    for (record, field) in fields(project, stride) {
        let explanation = project.why(record, &field).unwrap();
        let Some(last) = explanation.steps.last() else {
            // As in LLVM, the variable of a `!foreach` can leak into a def as a field that nothing declares.
            assert!(explanation.value.to_string().contains('?'), "{field}");
            continue;
        };
        let is_sound = last.fate == Fate::Holds
            && last.failure.is_none()
            && (explanation.is_cut || explanation.steps[0].title.starts_with("declared in"));
        overridden += usize::from(explanation.steps.iter().any(|step| step.fate == Fate::Overridden));
        if !is_sound || last.result != explanation.value && !reads_a_cycle(project, record, &field) {
            let name = record.name(project.records());
            wrong.push(format!("{name}.{field} is {}, not {}", explanation.value, last.result));
        }
    }
    (overridden, wrong)
}

fn everything(project: &mut Project) -> String {
    let mut out = Vec::new();
    let outcome = project.generate("print-detailed-records", &mut out).is_ok();
    let defs: String = project.records().defs().map(|def| format!("{:?} {def}", def.id())).collect();
    format!("{outcome} {defs} {:?} {}", project.diagnostics(), String::from_utf8_lossy(&out))
}

#[test]
fn the_last_step_gives_the_value_of_the_field() {
    let mut overridden = 0;
    for seed in 0..std::env::var("TDLAB_SEEDS").map_or(600, |count| count.parse().unwrap()) {
        let text = program(seed);
        let mut project = Project::evaluate(Options::new("a.td"), &[("a.td", &*text)]);
        let (count, wrong) = replay(&mut project, 1);
        assert!(wrong.is_empty(), "seed {seed}: {wrong:#?}\n{text}");
        overridden += count;
    }
    assert!(overridden > 1_000, "only {overridden} fields were overridden");
}

/// The same defs are made with and without a `let` that overrides their fields.
#[test]
fn an_overridden_value_is_what_the_field_would_have_been() {
    let text = r#"
        class Box<int n> { int N = n; }
        class A<int n, string s = NAME # n> { int Base = 7; int Twice = !mul(n, 2); string Text = s; int Read = Box<n>.N;
          list<int> Near = !foreach(x, [1, 2], !add(x, n, Base)); bit Seen = !exists<A>("M1b"); }
        class B<int n> : A<!add(n, 1)>;
        multiclass Inner<int k> { def a : B<k>;  if !gt(k, 1) then def b : B<!mul(k, 10)> { let Base = k; } }
        multiclass Outer<int j> : Inner<!add(j, 1)> { foreach i = !range(j) in defm _#i : Inner<i>; }
        OVERRIDE foreach j = 0...3 in defm M#j : Outer<j>;
    "#;
    let plain = crate::project(&text.replace("OVERRIDE", ""));
    let mut overridden = crate::project(
        &text.replace("OVERRIDE", r#"let Twice = 0, Text = "", Read = 0, Near = []<int>, Seen = 0 in"#),
    );
    let mut count = 0;
    for def in plain.records().defs_of("A") {
        for field in ["Twice", "Text", "Read", "Near", "Seen"] {
            let record = RecordId::find(overridden.records(), &def.name()).unwrap();
            let steps = overridden.why(record, field).unwrap().steps;
            assert_eq!(steps[0].value.to_string(), def.get(field).unwrap().to_string(), "{def:?}.{field}");
            count += 1;
        }
    }
    assert_eq!(count, 5 * 14);
}

#[test]
fn asking_between_any_two_steps_changes_nothing() {
    for seed in 0..120 {
        let (first, second) = (program(seed), program(seed) + "def : Base { Base b = Base<>; }\n");
        let mut project = Project::new(Options::new("a.td"));
        for text in [&first, &second] {
            let files = [("a.td", &**text)];
            project.refresh(&files, "a.td");
            loop {
                let progress = project.run(&files, 1);
                let classes: Vec<_> = project.records().classes().map(RecordId::from).collect();
                classes.into_iter().for_each(|class| _ = project.provenance(class));
                for (record, field) in fields(&project, 1).into_iter().rev().take(12) {
                    project.why(record, &field).unwrap();
                    project.provenance(record);
                }
                if progress == Progress::Done {
                    break;
                }
            }
            let mut fresh = Project::evaluate(Options::new("a.td"), &files);
            assert_eq!(everything(&mut project), everything(&mut fresh), "seed {seed}");
        }
    }
}

#[test]
fn the_pieces_of_a_name_spell_it() {
    let mut pasted = 0;
    for seed in 0..300 {
        let mut project = Project::evaluate(Options::new("a.td"), &[("a.td", &*program(seed))]);
        for record in project.records().defs().map(RecordId::from).collect::<Vec<_>>() {
            let name: String =
                project.provenance(record).name.iter().map(|it| it.value.to_string()).collect();
            assert!(name.is_empty() || name == record.name(project.records()), "seed {seed}: {name}");
            pasted += usize::from(!name.is_empty());
        }
    }
    assert!(pasted > 200, "only {pasted} names were pasted");
}

/// These have the language's oddities, and its errors.
#[test]
fn the_same_holds_in_each_snapshot_case() {
    let folders = ["tests/cases", "../shared/cases/accept", "../shared/cases/upstream"];
    let mut pending =
        folders.map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder)).to_vec();
    if !pending[1].exists() {
        let _ = writeln!(std::io::stderr(), "SKIPPED: explaining the cases of ../shared, which is absent");
    }
    let (mut all, mut count) = (Vec::new(), 0);
    while let Some(path) = pending.pop() {
        pending.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        if path.extension().is_some_and(|extension| extension == "td") {
            let mut project = Project::evaluate(Options::new(path.to_str().unwrap()), &Disk);
            all.extend(
                replay(&mut project, 1).1.into_iter().map(|wrong| format!("{}: {wrong}", path.display())),
            );
            for class in project.records().classes().map(RecordId::from).collect::<Vec<_>>() {
                project.provenance(class);
                for (field, _) in Table::fields(project.records(), &mut [class].into_iter()) {
                    // An error may leave a field without even a declaration.
                    let steps = project.why(class, &field).unwrap().steps;
                    assert!(!steps.is_empty() || project.has_errors());
                }
            }
            count += 1;
        }
    }
    assert!(all.is_empty() && count > 50, "{count} {all:#?}");
}

struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Lookup {
        std::fs::read(path).map_or(Lookup::Missing, Lookup::Found)
    }
}

/// `TDLAB_WHY=AMDGPU:50` tries every 50th def of another target.
#[test]
fn the_same_holds_in_a_real_target() {
    let home = std::env::var("HOME").unwrap_or_default();
    let corpus = std::env::var("TDLAB_CORPUS").unwrap_or(format!("{home}/.cache/tdlab-corpus"));
    let choice = std::env::var("TDLAB_WHY").unwrap_or("Sparc:29".into());
    let (target, stride) = choice.split_once(':').unwrap();
    let folder = format!("{corpus}/llvm-21/llvm/lib/Target/{target}");
    if !Path::new(&folder).exists() {
        // Written past the test harness, which would hide it.
        let _ = writeln!(std::io::stderr(), "SKIPPED: explaining {target}, because {folder} is absent");
        return;
    }
    let mut options = Options::new(format!("{folder}/{target}.td"));
    options.include_dirs = vec![format!("{corpus}/llvm-21/llvm/include"), folder];
    let mut project = Project::evaluate(options, &Disk);
    assert!(!project.has_errors());
    let stride = stride.parse().unwrap();
    let (overridden, wrong) = replay(&mut project, stride);
    println!("{} fields, {overridden} overridden", fields(&project, stride).len());
    assert!(
        wrong.is_empty() && overridden > 100,
        "{} wrong: {:#?}",
        wrong.len(),
        &wrong[..wrong.len().min(20)]
    );
}
