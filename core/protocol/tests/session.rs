//! Puts requests to a session as JSON, as a client that is not JavaScript would.

use std::cell::Cell;
use std::fs;
use std::path::Path;

use serde_json::value::Serializer;
use serde_json::{Value, json};
use tdlab_core::{BACKENDS, Options, Project, Severity};
use tdlab_protocol::{Refusal, Session, Step, call, is_request};

const NODES: &str = "include \"tdlab/sdnode.td\"\n";
/// Its constraint names an operand that it does not have.
const BAD_PROFILE: &str = "def P : SDTypeProfile<1, 1, [SDTCisInt<7>]>;\ndef n : SDNode<\"T::N\", P>;\n";

/// A millisecond passes at each look.
fn clock() -> f64 {
    thread_local!(static NOW: Cell<f64> = const { Cell::new(0.0) });
    NOW.replace(NOW.get() + 1.0)
}

fn seeking_in(folders: &[&str]) -> Session {
    let settings =
        json!({ "root": "a.td", "includeDirs": folders, "macros": [], "language": "22", "options": {} });
    Session::new(serde_json::from_value(settings).unwrap(), clock)
}

fn open(text: &str) -> Session {
    let mut session = seeking_in(&[]);
    edit(&mut session, text);
    session
}

fn edit(session: &mut Session, text: &str) {
    ask(session, "setFile", json!(["a.td", text]));
    while let Step::Needs { path } = session.run(f64::INFINITY) {
        let library = (path == "lib.td").then_some("class Lamp { int W = 1; assert !eq(W, 1), \"dim\"; }");
        ask(session, "supply", json!([path, library]));
    }
}

fn ask(session: &mut Session, name: &str, arguments: Value) -> Value {
    session.ask(name, arguments, Serializer).unwrap()
}

fn place(line: u32, start: u32, end: u32) -> Value {
    json!({ "path": "a.td", "start": { "line": line, "column": start }, "end": { "line": line, "column": end } })
}

#[test]
fn a_span_deep_in_an_answer_is_a_place_in_utf16_columns() {
    let mut session = open("class C<int w> { int W = w; }\r\n/*😀*/ def D : C<4>;");
    let why = ask(&mut session, "why", json!(["D.W"]));
    assert_eq!(why["record"]["place"], place(1, 11, 12));
    assert_eq!(why["field"]["steps"][0]["inputs"][0]["place"], place(1, 17, 18));
}

#[test]
fn a_span_outside_a_request_is_an_error() {
    let error = serde_json::to_value(tdlab_core::Span::default()).unwrap_err();
    assert!(error.to_string().contains("places::with"), "{error}");
}

#[test]
fn a_problem_in_a_library_has_its_cause_in_the_users_file() {
    let mut session = open("include \"lib.td\"\ndef D : Lamp { let W = 2; }");
    let problem = &ask(&mut session, "summary", json!([]))["problems"][0];
    assert_eq!((&problem["place"]["path"], &problem["cause"]["path"]), (&json!("lib.td"), &json!("a.td")));
}

#[test]
fn a_fix_tells_its_revision_and_whom_it_concerns() {
    let text = "class C { int Watts; }\nforeach i = [1, 2, 3] in def D#i : C { let Wats = 1; }";
    let mut session = open(text);
    let fix = session.project().diagnostics()[0].fix.clone().unwrap();
    assert!(fix.apply(text.as_bytes()).is_some());
    assert_eq!(
        ask(&mut session, "summary", json!([]))["problems"][0]["fix"],
        json!({ "title": fix.label(), "place": place(1, 43, 47), "text": "Watts", "revision": fix.revision, "shared": fix.shared })
    );
}

#[test]
fn a_backends_request_is_reached_through_its_registration() {
    let mut session = open(&format!("{NODES}{BAD_PROFILE}"));
    let rows = ask(&mut session, "nodeRows", json!([0, 9, { "text": "", "scope": "own" }]));
    assert_eq!(rows["rows"][0]["place"], place(2, 4, 5));
    assert_eq!(rows["rows"][0]["findings"][0]["cause"]["start"]["line"], 1);
    assert!(is_request("nodeRows") && is_request("why") && is_request("scan") && !is_request("lampRows"));
}

#[test]
fn a_bad_request_is_refused_in_words() {
    let mut session = open("def A;");
    let mut refusal = |name, arguments: Value| session.ask(name, arguments, Serializer).unwrap_err();
    assert_eq!(refusal("lampRows", json!([])), Refusal("there is no request `lampRows`".into()));
    assert!(refusal("why", json!([7])).0.starts_with("the arguments of `why` cannot be read"));
    assert!(refusal("why", json!(["Nope"])).0.starts_with("there is no record"));
    assert_eq!(call("scan", json!(["include \"b.td\""]), Serializer).unwrap()["includes"], json!(["b.td"]));
}

#[test]
fn an_editors_answer_is_placed_in_its_draft() {
    let mut session = open("class Lamp;");
    let at = json!({ "place": place(3, 9, 9), "drafts": [["a.td", "\n\nclass Lamp;\ndef D : Lamp;"]] });
    assert_eq!(ask(&mut session, "definition", json!([at]))["entries"][0]["place"], place(2, 6, 10));
}

#[test]
fn a_finding_that_is_gone_is_placed_in_the_baseline() {
    let mut session = open(NODES);
    ask(
        &mut session,
        "setBaseline",
        json!([0, 1, { "files": { "a.td": format!("\n\n\n{NODES}{BAD_PROFILE}") } }]),
    );
    while ask(&mut session, "runBaseline", json!([0, 1]))["kind"] != "done" {}
    let summary = ask(&mut session, "diffSummary", json!([1]));
    assert_eq!(summary["named"]["removed"], 2);
    assert_eq!(summary["goneFindings"][0]["place"]["start"]["line"], 4);
}

#[test]
fn checks_run_in_slices_and_an_edit_cancels_them() {
    let many = "foreach i = 0...1999 in def n#i : SDNode<\"T::N\"#i, SDTNone>;";
    let mut session = open(&format!("{NODES}{BAD_PROFILE}{many}"));
    assert!(!session.check(0.0));
    edit(&mut session, &format!("{NODES}{many}"));
    while !session.check(0.0) {}
    assert_eq!(session.summary().problems, []);
}

/// An embedded block that has no cue never runs the checks.
#[test]
fn whatever_a_backend_finds_has_one_of_its_cues() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = ["tests/sdnode", "tests/legality", "tests/mve/mistakes", "tests/mlir"];
    let paths = folders.iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let paths =
        paths.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("td".as_ref()));
    let mut texts: Vec<_> = paths.map(|path| fs::read_to_string(path).unwrap()).collect();
    for page in BACKENDS.iter().map(|backend| backend.codes) {
        let fenced = page.split("```").skip(1).step_by(2);
        texts.extend(fenced.filter_map(|block| Some(block.split_once('\n')?.1.to_owned())));
    }

    let mut seen = Vec::new();
    for text in texts {
        let project = Project::evaluate(Options::new("a.td"), &[("a.td", &text)]);
        let has = |cue: &&str| project.records().names.find(cue.as_bytes()).is_some();
        for finding in project.findings().iter().filter(|finding| finding.severity != Severity::Hint) {
            let heading = format!("## {}\n", finding.code);
            let owner = BACKENDS.iter().find(|backend| backend.codes.contains(&heading));
            let mut cues = owner.map_or(BACKENDS, std::slice::from_ref).iter().flat_map(|it| it.cues);
            assert!(cues.any(has), "`{}` has no cue in:\n{text}", finding.code);
            seen.extend(owner.map(|backend| backend.name));
        }
    }
    // A template's findings need a template, and a block that has one fetches the backends anyway.
    let mut of_tablegen = BACKENDS.iter().filter(|backend| backend.codes.contains("```tablegen"));
    assert!(of_tablegen.all(|backend| seen.contains(&backend.name)), "{seen:?}");
}

fn views_of(text: &str) -> Vec<(&'static str, usize, usize)> {
    open(text).summary().views.iter().map(|view| (view.id, view.errors, view.warnings)).collect()
}

#[test]
fn only_the_users_own_defs_call_for_a_view() {
    assert_eq!(views_of("include \"tdlab/machine.td\""), []);
    assert_eq!(views_of("class Instruction { int Size = 2; }  class Op;  def A : Instruction, Op;"), []);
    assert_eq!(views_of("include \"tdlab/machine.td\"\ndef NOP : Instruction;"), [("instructions", 0, 0)]);
    assert_eq!(views_of(&format!("{NODES}{BAD_PROFILE}")), [("sdnode", 0, 1)]);
}

#[test]
fn a_finding_counts_for_the_one_view_that_it_bears_on() {
    let machine = include_str!("../../../examples/instructions/00-first-instructions.td");
    assert_eq!(views_of(machine), [("instructions", 0, 0), ("patterns", 0, 0)]);
    let conflict = machine.replace("<0b0001,", "<0b0010,");
    assert_eq!(views_of(&conflict), [("instructions", 1, 0), ("patterns", 0, 0)]);
    let mistyped = format!("{machine}def : Pat<(add GPR:$a), (ADD $a, $a)>;");
    assert_eq!(views_of(&mistyped), [("instructions", 0, 0), ("patterns", 1, 0)]);
}

#[test]
fn a_record_sets_what_it_assigns_and_what_its_arguments_decide() {
    let mut session = open(
        "class Lamp<int w, int h = 30> { int Watts = !add(w, 1); int Height = h; int Lumens = !mul(Watts, 9); bit On = 0; }
         class Desk<int w> : Lamp<w> { string Room = \"study\"; }
         def Plain : Lamp<40>;
         let On = 0 in def Tall : Lamp<40, 90> { int Bulbs = 2; }
         multiclass Pair { def Left : Desk<5>; }
         let On = 1 in defm Bed : Pair;",
    );
    let mut set_by = |kind: &str, name: &str| {
        let filter = json!({ "kind": kind, "text": format!("name:{name}"), "included": false });
        let id = ask(&mut session, "recordRows", json!([0, 1, filter]))["rows"][0]["id"].clone();
        let details = ask(&mut session, "recordOwnDetails", json!([kind, id]));
        let names = details["fields"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
        format!("{} and {}", names.collect::<Vec<_>>().join(" "), details["omitted"])
    };
    assert_eq!(set_by("def", "Plain"), "Watts and 3");
    assert_eq!(set_by("def", "Tall"), "Watts Height On Bulbs and 1");
    assert_eq!(set_by("def", "BedLeft"), "Watts On and 3");
    assert_eq!(set_by("class", "Desk"), "Watts Room and 3");
}

#[test]
fn the_views_follow_edits() {
    let machine = "include \"tdlab/machine.td\"\n";
    let mut session = open(machine);
    for (text, views) in
        [("def NOP : Instruction;", 1), ("def NOP;", 0), ("def A; def R : Register<\"r\">;", 1), ("", 0)]
    {
        edit(&mut session, &format!("{machine}{text}"));
        assert_eq!(session.summary().views.len(), views, "{text}");
    }
}

#[test]
fn the_includes_that_are_sure_to_follow_are_asked_for_ahead() {
    let mut session = seeking_in(&["lib"]);
    let text = r#"include "b.td" // and then
        include "c.td"  include "own.td"  include "tdlab/sdnode.td"  include "d.td"
        #ifdef NEVER
        include "e.td"
        #endif"#;
    ask(&mut session, "setFile", json!(["a.td", text]));
    ask(&mut session, "setFile", json!(["own.td", ""]));
    assert_eq!(session.run(f64::INFINITY), Step::Needs { path: "b.td".into() });
    assert_eq!(ask(&mut session, "needsAhead", json!([])), json!(["c.td", "d.td"]));
    for (path, file) in [("b.td", None), ("c.td", None), ("d.td", Some("def D;"))] {
        ask(&mut session, "supply", json!([path, file]));
    }
    assert_eq!(session.run(f64::INFINITY), Step::Needs { path: "lib/b.td".into() });
    assert_eq!(ask(&mut session, "needsAhead", json!([])), json!(["lib/c.td"]));
}

#[test]
fn a_path_that_would_hide_an_own_file_is_asked_for_while_evaluation_goes_on() {
    for (hiding, value) in [(None, "1"), (Some("defvar v = 2;"), "2")] {
        let mut session = seeking_in(&["lib"]);
        ask(&mut session, "setFile", json!(["a.td", "include \"b.td\"  def D { int V = v; }"]));
        ask(&mut session, "setFile", json!(["lib/b.td", "defvar v = 1;"]));
        assert_eq!(session.run(f64::INFINITY), Step::Needs { path: "b.td".into() });
        assert_eq!(session.progress().defs, 1);
        ask(&mut session, "supply", json!(["b.td", hiding]));
        assert_eq!(session.run(f64::INFINITY), Step::Done);
        assert_eq!(session.project().records().def("D").unwrap().get("V").unwrap().to_string(), value);
    }
}
