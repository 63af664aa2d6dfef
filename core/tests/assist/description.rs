//! Hovers, outlines, folds and counts of records.

use tdlab_core::{Options, Project};

use crate::{ask, labels};

/// The declaration, the comment and the values, a line each.
fn hover(text: &str) -> String {
    let hover =
        ask(&format!("include \"lib.td\"\n{text}"), |analysis, offset| analysis.hover(offset)).unwrap();
    let values = hover.values.iter().map(|value| format!("{} {}", value.label, value.detail));
    let lines = [hover.subject.detail, hover.subject.doc].into_iter().chain(values);
    lines
        .filter(|line| !line.is_empty())
        .map(|line| line.trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_hover_has_the_declaration_its_comment_and_its_values() {
    for (text, expected) in [
        ("def D : ‸Lamp<1>;", "class Lamp<int watts, string colour = \"white\">\nGives light."),
        ("def D : Lamp<1> { let ‸Watts = !mul(6, 7); }", "int Watts = watts\nAt full power.\nD 42"),
        ("def ‸D : Lamp<!add(1, 2)>;", "def D : Lamp<!add(1, 2)>\nWatts 3"),
        ("def D : Lamp<1> { let Code = 16; } defvar x = D.‸Code;", "bits<8> Code = 0\nD 0x10 /* 16 */"),
        ("/* Two\n * lines */\ndefvar ‸x = !add(1, 2);", "defvar x = !add(1, 2)\nTwo\nlines\nx 3"),
        ("defvar l = [Lamp<1>]; defvar m = ‸l;", "defvar l = [Lamp<1>] // list<Lamp>\nl [Lamp<1>]"),
        ("def D { code ‸c = [{a\n  b}]; }", "code c = [{a\nb}]\nD [{a b}]"),
        ("//=====\n// A heading\n//=====\ndef ‸D;", "def D"),
        ("// For D.\nlet Code = 0 in\ndef ‸D : Lamp<1>;", "def D : Lamp<1>\nFor D.\nWatts 1"),
        ("foreach ‸i = [1, 2] in def R#i;", "i = [1, 2]\nR1 1\nR2 2"),
        ("defvar x = !foreach(‸l, [Lamp<1>], l);", "l // Lamp"),
        ("multiclass M<int ‸n> { def a : Lamp<n>; } defm X : M<4>; defm Y : M<4>;", "int n\nXa 4"),
        ("multiclass M { def a; def b; } defm ‸X : M;", "defm X : M\nXa\nXb"),
        ("multiclass M { def a : Lamp<9>; } defm X : M; defvar x = ‸Xa;", "def Xa : Lamp\nWatts 9"),
    ] {
        assert_eq!(hover(text), expected, "in {text}");
    }
    assert!(hover("defvar x = ‸!size([]);").starts_with("!size(a)\n"));
}

const NESTED: &str = "// One
// Two
class A<int n> {
  int x = n;
}
let x = 1 in {
  multiclass M {
    def r : A<1>;
  }
}
#ifndef X
defvar l = [
  \"a long enough list to be worth folding\"
];
#endif
def : A<2>;
";

#[test]
fn an_outline_nests_what_has_a_name() {
    let outline = ask(NESTED, |analysis, _| analysis.outline());
    assert_eq!(labels(&outline), ["A", "x", "M", "r", "l"]);
    assert_eq!(outline.iter().map(|entry| entry.depth).collect::<Vec<_>>(), [0, 1, 0, 1, 0]);
    let around = ask(&NESTED.replace("def r", "def ‸r"), |analysis, offset| analysis.around(offset));
    let heads: Vec<_> = around.into_iter().map(|entry| entry.detail).collect();
    assert_eq!(heads, ["let x = 1 in", "multiclass M", "def r : A<1>"]);
}

#[test]
fn folds_run_from_the_end_of_a_line_to_the_closing_mark() {
    let line = |offset: u32| NESTED[..offset as usize].matches('\n').count() + 1;
    let folds = ask(NESTED, |analysis, _| analysis.folds());
    let lines: Vec<_> = folds.iter().map(|fold| (line(fold.start), line(fold.end))).collect();
    assert_eq!(lines, [(1, 2), (3, 5), (6, 10), (7, 9), (11, 14), (12, 14), (12, 14)]);
    assert_eq!(NESTED.as_bytes()[folds[1].end as usize], b'}');
}

#[test]
fn counts_follow_edits() {
    let text = |last: u32| {
        format!(
            "multiclass M {{ def a; def b; }}\nmulticlass N {{\n  defm x : M;\n}}\ndefm P : N,\n  M;
            foreach i = 1...{last} in defm Q#i : N;"
        )
    };
    let mut project = Project::new(Options::new("a.td"));
    for (last, expected) in [(3, [8, 4, 6]), (1, [4, 4, 2])] {
        let files = [("a.td", text(last))];
        project.refresh(&files, "a.td");
        assert!(project.analysis(&files, &[], "a.td").unwrap().record_counts().is_none());
        project.run(&files, u64::MAX);
        let counts = project.analysis(&files, &[], "a.td").unwrap().record_counts().unwrap();
        assert_eq!(counts.iter().map(|it| it.count).collect::<Vec<_>>(), expected);
        assert_eq!(counts[1].origins.len(), 2);
    }
}
