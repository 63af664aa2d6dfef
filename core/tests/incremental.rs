//! After any edits a project equals one evaluated afresh, and it gets there without starting over.

mod programs;

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use tdlab_core::{Files, Lookup, Options, Palette, Progress, Project, Span};

type Tree = BTreeMap<String, String>;

fn options() -> Options {
    let mut options = Options::new("main.td");
    options.include_dirs = vec!["near".into(), "far".into()];
    options
}

fn tree(files: &[(&str, &str)]) -> Tree {
    files.iter().map(|&(path, text)| (path.into(), text.into())).collect()
}

/// All that a project shows, with or without errors.
fn snapshot(project: &mut Project) -> String {
    let mut output = Vec::new();
    for action in ["print-detailed-records", "dump-json"] {
        assert_eq!(project.generate(action, &mut output).is_err(), project.has_errors());
    }
    let findings = project.findings();
    let said =
        project.diagnostics().iter().chain(&findings).map(|it| it.render(project.sources(), Palette::Plain));
    let classes = project.records().classes().map(|class| class.to_string());
    let defs = project.records().defs().map(|def| format!("{:?} {def}", def.span()));
    said.chain(classes).chain(defs).collect::<String>() + &String::from_utf8_lossy(&output)
}

const PATHS: [&str; 5] = ["main.td", "main.td", "far/first.td", "near/first.td", "far/second.td"];

/// Text that changes how the rest is read.
const INSERTIONS: &[&str] = &[
    "",
    "",
    "}",
    "{",
    ";",
    "/*",
    "*/",
    "\"",
    "[{",
    " else ",
    "else def Late;",
    "x",
    "#",
    "\n#define FLAG\n",
    "\n#ifdef FLAG\n",
    "\n#ifndef FLAG\n",
    "\n#else\n",
    "\n#endif\n",
    "\n#endif",
    "include \"first.td\"\n",
    "include \"second.td\"\n",
    "include \"main.td\"\n",
    "let id = 5 in {\ndefvar local = 1;\n",
    "def : Base { int v = local; }\n",
    "defset list<Base> Group = {\n",
    "class Ahead;\ndef Early : Ahead;\n",
    "class Ahead : Base { int more = 1; }\n",
    "def : Base { Base b = Base<>; int known = !isa<Base>(Early); }\n",
    "deftype Word = bits<4>;\n",
    "if 1 then def Maybe;",
    "dump \"here\";\n",
    "def anonymous_1;\n",
    "\u{a0}",
    "\r",
];

#[derive(Clone, Debug)]
struct Edit {
    path: &'static str,
    place: Index,
    is_at_line_start: bool,
    removed: usize,
    /// None removes the file.
    inserted: Option<&'static str>,
    /// How much is evaluated before the next edit comes.
    budget: u64,
}

fn edit() -> impl Strategy<Value = Edit> {
    let inserted = prop::option::weighted(0.95, prop::sample::select(INSERTIONS));
    let (removed, budget) =
        (prop::sample::select(&[0, 0, 0, 1, 7, 60][..]), prop::sample::select(&[0, 300, 5000, u64::MAX][..]));
    (prop::sample::select(&PATHS[..]), any::<Index>(), prop::bool::weighted(0.7), removed, inserted, budget)
        .prop_map(|(path, place, is_at_line_start, removed, inserted, budget)| Edit {
            path,
            place,
            is_at_line_start,
            removed,
            inserted,
            budget,
        })
}

impl Edit {
    fn apply(&self, files: &mut Tree) {
        let Some(inserted) = self.inserted else { return drop(files.remove(self.path)) };
        let text = files.entry(self.path.into()).or_default();
        let boundary =
            |at: usize| (at..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
        let mut start = boundary(self.place.index(text.len() + 1));
        if self.is_at_line_start {
            start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        }
        let end = boundary(start + self.removed);
        text.replace_range(start..end, inserted);
    }
}

/// A random program cut in three at line ends, so that includes begin and end inside statements.
fn split_program(seed: u64, cuts: [Index; 2]) -> Tree {
    let text = programs::program(seed);
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let mut cuts = cuts.map(|cut| cut.index(lines.len()));
    cuts.sort_unstable();
    let [first, second, rest] =
        [&lines[..cuts[0]], &lines[cuts[0]..cuts[1]], &lines[cuts[1]..]].map(<[&str]>::concat);
    let first = format!("#ifndef FIRST\n#define FIRST\n{first}include \"second.td\"\n#endif\n");
    let main = format!("include \"first.td\"\n{rest}include \"first.td\"\n");
    tree(&[("main.td", &main), ("far/first.td", &first), ("far/second.td", &second)])
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_edited_project_equals_a_fresh_one(seed: u64, cuts: [Index; 2], edits in prop::collection::vec(edit(), 1..7)) {
        let original = split_program(seed, cuts);
        let mut files = original.clone();
        let mut project = Project::evaluate(options(), &files);
        for edit in &edits {
            edit.apply(&mut files);
            project.refresh(&files, edit.path);
            if project.run(&files, edit.budget) == Progress::Done {
                prop_assert_eq!(snapshot(&mut project), snapshot(&mut Project::evaluate(options(), &files)));
            }
        }
        PATHS.iter().for_each(|path| project.refresh(&original, path));
        while project.run(&original, 1) != Progress::Done {}
        prop_assert_eq!(snapshot(&mut project), snapshot(&mut Project::evaluate(options(), &original)));
    }
}

/// How many statements are evaluated when `main.td` changes from `before` to `after`.
fn statements_after_edit(before: &str, after: &str) -> (u64, Project) {
    let library: String = (0..500).map(|number| format!("def Item{number};\n")).collect();
    let mut project =
        Project::evaluate(options(), &tree(&[("main.td", before), ("far/library.td", &library)]));
    let (earlier, files) =
        (project.statements_run(), tree(&[("main.td", after), ("far/library.td", &library)]));
    project.refresh(&files, "main.td");
    assert_eq!(project.run(&files, u64::MAX), Progress::Done);
    (project.statements_run() - earlier, project)
}

#[test]
fn an_edit_after_an_include_does_not_read_it_again() {
    let (count, project) =
        statements_after_edit("include \"library.td\"", "include \"library.td\"\ndef Mine;");
    assert_eq!((count, project.records().def_count()), (2, 501));
}

#[test]
fn an_edit_inside_an_included_file_goes_back_only_a_short_way() {
    let with_last = |last| {
        let items: String = (0..5_000).map(|number| format!("def Item{number};\n")).collect();
        tree(&[("main.td", "include \"library.td\""), ("far/library.td", &format!("{items}def {last};\n"))])
    };
    let (mut project, files) = (Project::evaluate(options(), &with_last("Old")), with_last("New"));
    let earlier = project.statements_run();
    project.refresh(&files, "far/library.td");
    assert_eq!(project.run(&files, u64::MAX), Progress::Done);
    assert!((1..250).contains(&(project.statements_run() - earlier)));
    assert_eq!(snapshot(&mut project), snapshot(&mut Project::evaluate(options(), &files)));
}

/// Defs in a row are parsed ahead in an included file, and never in the root.
#[test]
fn a_text_gives_the_same_when_it_is_included() {
    let outcome = |files: &[(&str, &str)]| {
        let project = Project::evaluate(options(), &tree(files));
        // The end of the input lies in the root, and so in another file.
        let place = |span: Span| {
            let length = project.sources().text(span.source).len();
            (span.start as usize != length).then_some((length, span.start, span.end))
        };
        let said = project.diagnostics().iter().map(|it| format!("{:?} {}\n", place(it.span), it.message));
        said.chain(project.records().defs().map(|def| def.to_string())).collect::<String>()
    };
    let holds = |text: &str| {
        let included = outcome(&[("main.td", "include \"far/a.td\""), ("far/a.td", text)]);
        assert_eq!(included, outcome(&[("main.td", text)]), "{text}");
    };
    let lines = [
        "def A : Absent;",
        "def : Base;",
        "def { int v = 1 }",
        "def B { int v = Unknown; }",
        "def { include \"absent.td\" }",
        "def { include \"tdlab/sdnode.td\" }",
        "def { /* }",
        "def { string s = \"open; }",
        "def { dump \"here\"; }",
        "defvar local = 1;",
        "let id = local in {",
        "let id = 2 in def : Base;",
        "let id = 3 in class Base { int id = 0; }",
        "}",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    // A limit ends evaluation, so nothing is said of the text after it.
    holds("def { list<list<int>> l = !listsplat(!range(100000), 100000); }\ndef { int v = 1 }");
    for _ in 0..500 {
        let text: Vec<_> = (0..random.usize(2..8)).map(|_| lines[random.usize(..lines.len())]).collect();
        holds(&format!("{}\ndef Last;", text.join("\n")));
    }
}

#[test]
fn a_def_no_longer_fits_a_class_that_an_edit_took_from_its_ancestors() {
    let uses = "def Saw : Blade;\ndef Box { Tool Held = Saw; }\n";
    // The second class is complete where it stands, or was declared ahead.
    for start in ["class Tool;\n", "class Tool;\nclass Blade;\ndef Spare : Blade;\n"] {
        let text = |parents| format!("{start}class Blade {parents} {{}}\n{uses}");
        let (_, project) = statements_after_edit(&text(": Tool"), &text(""));
        let messages: Vec<_> = project.diagnostics().iter().map(|it| &it.message).collect();
        assert!(matches!(messages[..], [only] if only.contains("Held")), "{messages:?}");
        assert!(!statements_after_edit(&text(""), &text(": Tool")).1.has_errors());
    }
}

#[test]
fn an_edit_inside_a_block_keeps_the_statements_before_it() {
    let text = |last| {
        format!("class C {{ int v; }}\nlet v = 1 in {{\ndef A : C;\ndef B : C;\ndef {last} : C;\n}}\n")
    };
    let (count, project) = statements_after_edit(&text("Old"), &text("New"));
    assert_eq!((count, project.records().def("New").unwrap().int("v")), (3, Ok(1)));
    assert!(project.records().def("Old").is_none());
}

#[test]
fn typing_else_extends_a_finished_if() {
    let (_, project) = statements_after_edit("if 0 then def A;\n\n\n", "if 0 then def A;\n\n\nelse def B;");
    assert!(project.records().def("B").is_some() && !project.has_errors());
}

#[test]
fn a_statement_does_not_depend_on_being_the_last() {
    let text = "def A : Absent {\n#endif\n}";
    let (_, project) = statements_after_edit(text, &format!("{text}\n"));
    let codes: Vec<_> = project.diagnostics().iter().map(|diagnostic| diagnostic.code).collect();
    assert_eq!(codes, ["bad-directive", "unknown-class"]);
}

#[test]
fn an_unchanged_file_costs_nothing() {
    assert_eq!(statements_after_edit("def A;", "def A;").0, 0);
}

#[test]
fn a_long_loop_gives_way_between_turns() {
    let files = tree(&[("main.td", "foreach i = 1...1000 in def R#i;")]);
    let mut project = Project::new(options());
    assert_eq!([project.run(&files, 0), project.run(&files, 1000)], [Progress::Working, Progress::Working]);
    assert!((1..1000).contains(&project.records().def_count()));
}

#[test]
fn a_pending_include_pauses_its_statement() {
    struct Slow(Tree);
    impl Files for Slow {
        fn read(&self, path: &str) -> Lookup {
            self.0.get(path).map_or(Lookup::Pending, |text| Lookup::Found(text.clone().into()))
        }
    }
    let mut files = Slow(tree(&[("main.td", "def A;\ndef B {\ninclude \"body.td\"\n}")]));
    let mut project = Project::new(options());
    assert_eq!(project.run(&files, u64::MAX), Progress::Needs("body.td".into()));
    assert_eq!(project.records().def_count(), 1);
    files.0.insert("body.td".into(), "int v = 2;".into());
    assert_eq!(project.run(&files, u64::MAX), Progress::Done);
    assert_eq!(project.records().def("B").unwrap().int("v"), Ok(2));
}

#[test]
fn an_edited_class_is_planned_anew() {
    let text =
        |factor| format!("class F<int n> {{ int R = !mul(n, {factor}); }}  def D {{ int V = F<3>.R; }}");
    let mut project = Project::evaluate(options(), &[("main.td", text(2))]);
    let edited = [("main.td", text(5))];
    project.refresh(&edited, "main.td");
    assert_eq!(project.run(&edited, u64::MAX), Progress::Done);
    assert_eq!(project.records().def("D").unwrap().int("V"), Ok(15));
}

#[test]
fn a_body_is_worked_out_again_once_a_declared_class_has_its_parents() {
    let text = "class Tool;  class Saw;  def Fret : Saw;
        class Count<list<Saw> saws> { list<int> Tools = !foreach(saw, saws, !add(!isa<Tool>(saw), 10)); }
        def Before : Count<[Fret]>;  class Saw : Tool;  def After : Count<[Fret, Fret]>;";
    let project = Project::evaluate(options(), &[("main.td", text)]);
    let tools = |name| project.records().def(name).unwrap().get("Tools").unwrap().to_string();
    assert_eq!([tools("Before"), tools("After")], ["[10]", "[11, 11]"]);
}
