//! A def that a class call made is shown to people as that call.

use tdlab_core::inspect::Shown;
use tdlab_core::{Options, Project};

use crate::project;

const CLASSES: &str = "class T; def Word : T; def ins;
    class Opt<T inner, string note = \"\", bits<4> flags = 0> : T { T I = inner; string N = note; bits<4> F = flags; }
    class Any<list<T> all> : T { list<T> All = all; }\n";

fn written(ty: &str, value: &str) -> String {
    let project = project(&format!("{CLASSES}def A {{ {ty} X = {value}; }}"));
    project.records().def("A").unwrap().get("X").unwrap().written(300)
}

#[test]
fn a_call_reads_as_it_was_written() {
    for (ty, value) in [
        ("T", "Word"),
        ("T", "Opt<Word>"),
        ("T", "Opt<Any<[Word, Opt<Word, \"a\">]>>"),
        ("T", "Opt<Word, \"\", 5>"),
        ("dag", "(ins Opt<Word>:$a, \"anonymous_0\":$b)"),
    ] {
        assert_eq!(written(ty, value), value);
    }
}

#[test]
fn deep_and_wide_calls_are_cut() {
    let deep = format!("{}Word{}", "Opt<".repeat(9), ">".repeat(9));
    assert_eq!(written("T", &deep), "Opt<Opt<Opt<Opt<Opt<…>>>>>");
    let wide: Vec<_> = (0..50).map(|n| format!("Opt<Word, \"{n}\">")).collect();
    let text = written("T", &format!("Any<[{}]>", wide.join(", ")));
    assert!(
        text.starts_with("Any<[Opt<Word, \"0\">, ") && text.ends_with("…>") && text.len() < 100,
        "{text}"
    );
}

#[test]
fn a_shown_value_keeps_the_name_for_its_link() {
    let project =
        project(&format!("{CLASSES}class C<bit b> {{ list<T> X = [Opt<Word>, !if(b, Opt<Word>, Word)]; }}"));
    let field = project.records().class("C").unwrap().fields().next().unwrap();
    let shown = Shown::new(project.records(), field.value(), 200);
    assert_eq!(shown.pieces[1], "anonymous_0");
    assert_eq!(shown.to_string(), field.value().to_string());
    assert_eq!(shown.written(), shown.to_string().replace("anonymous_0", "Opt<Word>"));
}

#[test]
fn messages_spell_calls_out() {
    for mistake in ["def A { int X = Opt<Word>; }", "defvar x = Opt<Word>.None;"] {
        let text = format!("{CLASSES}{mistake}");
        let project = Project::evaluate(Options::new("a.td"), &[("a.td", text)]);
        let message = &project.diagnostics()[0].message;
        assert!(message.contains("`Opt<Word>`"), "{message}");
    }
}

#[test]
fn a_referrer_that_a_call_made_is_that_call() {
    let project = project(&format!("{CLASSES}def A {{ T X = Opt<Word>; T Y = Word; }}"));
    let word = project.records().def("Word").unwrap().into();
    let (referrers, _) = project.listing().named_referrers(project.records(), word, 9);
    let mut calls: Vec<_> = referrers.iter().map(|it| it.written.as_deref()).collect();
    calls.sort_unstable();
    assert_eq!(calls, [None, Some("Opt<Word>")]);
}
