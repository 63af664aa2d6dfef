//! Drives the engine as the worker does.

use tdlab_wasm::records::{RecordFilter, RecordKind};
use tdlab_wasm::{Engine, Language, Settings, Step, Summary};
use tsify::Tsify;
use wasm_bindgen_test::wasm_bindgen_test;

const LIBRARY: &str = "class Lamp; multiclass Pair { def L : Lamp; def R; } def Stock : Lamp;";

fn engine(text: &str) -> Engine {
    let settings = Settings {
        root: "main.td".into(),
        include_dirs: vec![],
        macros: vec![],
        language: Language::Llvm22,
        options: Default::default(),
    };
    let mut engine = Engine::new(settings.into_ts().unwrap()).unwrap();
    engine.set_file("main.td", Some(text.into()));
    engine
}

fn step(engine: &mut Engine, budget: u32) -> Step {
    engine.run(budget, 0.0).unwrap().to_rust().unwrap()
}

fn finish(engine: &mut Engine) -> Summary {
    loop {
        match step(engine, 1000) {
            Step::Done => return engine.summary().unwrap().to_rust().unwrap(),
            Step::Working => {}
            Step::Needs { path } => engine.supply(path.clone(), (path == "lib.td").then(|| LIBRARY.into())),
        }
    }
}

fn edit(engine: &mut Engine, path: &str, text: Option<&str>) -> Summary {
    engine.set_file(path, text.map(Into::into));
    finish(engine)
}

fn names(engine: &mut Engine, start: usize, text: &str, included: bool) -> Vec<String> {
    let filter = RecordFilter { kind: RecordKind::Def, text: text.into(), included, columns: None };
    let window = engine.record_rows(start, 4, filter.into_ts().unwrap()).unwrap().to_rust().unwrap();
    window.rows.into_iter().map(|row| row.name).collect()
}

#[wasm_bindgen_test]
fn a_missing_include_is_a_request() {
    let mut engine = engine("include \"lib.td\" def Desk : Lamp;");
    assert_eq!(step(&mut engine, 1_000_000), Step::Needs { path: "lib.td".into() });
    let summary = finish(&mut engine);
    assert_eq!((summary.failed, summary.defs, summary.classes), (false, 2, 1));
}

#[wasm_bindgen_test]
fn a_small_budget_leaves_work_that_an_edit_cancels() {
    let mut engine = engine("foreach i = 0...99999 in def A#i;");
    assert_eq!(step(&mut engine, 100), Step::Working);
    assert_eq!(edit(&mut engine, "main.td", Some("def B;")).defs, 1);
}

#[wasm_bindgen_test]
fn a_defm_in_the_users_file_makes_a_librarys_defs_the_users_own() {
    let mut engine = engine("include \"lib.td\" defm P : Pair;");
    finish(&mut engine);
    assert_eq!(names(&mut engine, 0, "", false), ["PL", "PR"]);
    assert_eq!(names(&mut engine, 0, "lamp", true), ["Stock", "PL"]);
}

#[wasm_bindgen_test]
fn the_users_file_hides_a_library_until_it_is_removed() {
    let mut engine = engine("include \"lib.td\"");
    finish(&mut engine);
    assert!(names(&mut engine, 0, "", false).is_empty());
    edit(&mut engine, "lib.td", Some(LIBRARY));
    assert_eq!(names(&mut engine, 0, "", false), ["Stock"]);
    edit(&mut engine, "lib.td", Some("def Mine;"));
    assert_eq!(names(&mut engine, 0, "", true), ["Mine"]);
    edit(&mut engine, "lib.td", None);
    assert_eq!(names(&mut engine, 0, "", true), ["Stock"]);
}

#[wasm_bindgen_test]
fn windows_follow_edits_and_put_an_exact_name_first() {
    let mut engine = engine("def ab; def xb; def b; def bc; def bd; def be;");
    finish(&mut engine);
    assert_eq!(names(&mut engine, 0, "b", false), ["b", "ab", "xb", "bc"]);
    assert_eq!(names(&mut engine, 2, "b", false), ["xb", "bc", "bd", "be"]);
    assert!(names(&mut engine, 99, "b", false).is_empty());
    edit(&mut engine, "main.td", Some("def ab; def xb; def q; def qb;"));
    assert_eq!(names(&mut engine, 0, "b", false), ["ab", "xb", "qb"]);
}

#[wasm_bindgen_test]
fn a_problem_in_a_library_is_traced_to_the_users_line() {
    let mut engine = engine("include \"lib.td\"\ndef PL;\ndefm P : Pair;");
    let summary = finish(&mut engine);
    assert!(summary.failed);
    let cause = summary.problems[0].cause.as_ref().unwrap();
    assert_eq!((&cause.path[..], cause.start.line), ("main.td", 2));
}

#[wasm_bindgen_test]
fn places_follow_an_edit_that_moves_lines() {
    let mut engine = engine("def A : Nope;");
    assert_eq!(finish(&mut engine).problems[0].place.as_ref().unwrap().start.column, 8);
    let summary = edit(&mut engine, "main.td", Some("\r\n\r/*😀*/def A : Nope;"));
    let start = summary.problems[0].place.as_ref().unwrap().start;
    assert_eq!((start.line, start.column), (2, 14));
}

#[wasm_bindgen_test]
fn a_long_value_is_cut_in_the_list_and_whole_in_the_text() {
    let mut engine = engine("def A { list<int> l = !range(5000); }");
    finish(&mut engine);
    let kind = || RecordKind::Def.into_ts().unwrap();
    let details = engine.record_details(kind(), 0).unwrap().unwrap().to_rust().unwrap();
    assert!(details.fields[0].value.starts_with("[0, 1, ") && details.fields[0].value.ends_with('…'));
    assert!(engine.record_text(kind(), 0).unwrap().contains("4998, 4999]"));
    assert!(engine.record_details(kind(), 1).unwrap().is_none());
}
