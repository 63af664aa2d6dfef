//! Pointing at a piece of a value. In each text, `«»` enclose the exact place, and `‹›` the nearest.

use tdlab_core::backend::point::Step::{Bytes, Element, Field, Name, Operand, Operator};
use tdlab_core::backend::point::{self, Place, Step};
use tdlab_core::{Options, Project};

const LIBRARY: &str = "def op; def a; def b; def c;
class D<dag d> { dag F = d; } class S<string s> { string F = s; } class L<list<int> l> { list<int> F = l; }
defvar far = [7, 8];";

fn evaluate(text: &str) -> Project {
    let text = format!("{}\n", text.replace(['«', '»', '‹', '›'], ""));
    let files = [("root.td", "include \"lib.td\"\ninclude \"a.td\""), ("lib.td", LIBRARY), ("a.td", &text)];
    let project = Project::evaluate(Options::new("root.td"), &files);
    assert_eq!(project.diagnostics().iter().find(|it| it.is_error()), None, "in {text}");
    project
}

fn place(project: &Project, path: &[Step]) -> Place {
    point::field(project.sources(), project.records().def("X").unwrap(), "F", path).unwrap()
}

/// Holds that the path into `X.F` leads to the marked place.
#[track_caller]
fn check(path: &[Step], cases: &[&str]) {
    for case in cases {
        let project = evaluate(case);
        let Place { span, is_exact, .. } = place(&project, path);
        assert_eq!(project.sources().path(span.source), "a.td", "in {case}");
        let mut marked = case.replace(['«', '»', '‹', '›'], "");
        marked.insert(span.end as usize, if is_exact { '»' } else { '›' });
        marked.insert(span.start as usize, if is_exact { '«' } else { '‹' });
        assert_eq!(marked, *case);
    }
}

#[test]
fn an_operand_is_followed_to_where_it_is_written() {
    check(
        &[Operand(1)],
        &[
            "def X : D<(op a, /* , */ «a», a)>;",
            "def X : D<d = (op a, «(op b)»:$n)>;",
            "def X : D<(op a, «$n»)>;",
            "let F = (op a, «b») in def X : D<(op a, b)>;",
            "def X : D<(op a, b)> { let F = (op a, «b»); }",
            "class C<int n, int m = «2»> : D<(op n, m)>; def X : C<2>;",
            "class C<int n> : D<(op 1, n)>; class E<int n> : C<n>; def X : E<«1»>;",
            "class C<int n> : D<(op 1, n)>; def X : C<2> { int n = 3; let F = (op 1, «2»); }",
            "class C { int G = 1; dag F = (op 1, G); } def X : C { let G = «2»; }",
            "multiclass M<int n> { def NAME : D<(op 1, n)>; } multiclass N<int k> : M<k>; defm Y : N<4>; defm X : N<«4»>;",
            "multiclass M { def NAME : D<(op)>; } multiclass N<int n> { let F = (op 1, n) in defm NAME : M; } defm X : N<«4»>;",
            "foreach i = [3, «4»] in if !eq(i, 4) then def X : D<(op 1, i)>;",
            "defvar v = 1; if 1 then { defvar v = «2»; def X : D<(op 1, v)>; }",
            "def Y { int G = «5»; } def X : D<(op 1, Y.G)>;",
            "class H<int n> { list<int> G = [0, n]; } def Y : H<5>; def X : D<(op 1, H<«5»>.G[1])>;",
            "class C<dag rest> : D<!con((op a), rest, (op c))>; def X : C<(op «b»)>;",
            "class C<bit on> : D<!if(on, (op a, b), (op a, «b»))>; def X : C<false>;",
            "class C<int n> : D<!cond(!lt(n, 0): (op a, b), true: (op a, «c»))>; def X : C<1>;",
        ],
    );
}

#[test]
fn what_was_computed_has_the_nearest_place() {
    check(
        &[Operand(1)],
        &[
            "class C<int n> : D<(op 1, n)>; def X : C<‹!add(1, 2)›>;",
            "def X : D<‹!dag(op, [1, 2], ?)›>;",
            "class C<int n> : D<‹!if(!gt(n, 0), (op a, b), (op a, b))›>; def X : C<1>;",
            "foreach i = 4...4 in def X : D<(op 1, ‹i›)>;",
            "def X : D<‹(op a)›>;",
        ],
    );
    check(&[], &["def X { bits<2> F = 0; let F{1} = ‹1›; }", "def X { int ‹F›; }"]);
}

#[test]
fn a_dag_has_an_operator_and_names() {
    check(&[Operator], &["def X : D<!con((«op» a), (op b))>;"]);
    check(&[Operand(0), Operator], &["class O; def o : O; class C<O n> : D<(op (n a))>; def X : C<«o»>;"]);
    check(&[Operand(1), Name], &["def X : D<(op a:$n, b:«$n»)>;", "def X : D<!con((op $n), (op «$n»))>;"]);
    check(&[Operator, Name], &["def X : D<(op:«$n» a)>;", "def X : D<(‹op› a)>;"]);
}

#[test]
fn an_element_is_found_in_joined_lists() {
    check(
        &[Element(2)],
        &[
            "def X : L<[1, 1, «1», 1]>;",
            "class C<list<int> l> : L<[1] # l # [1]>; def X : C<[1, «1»]>;",
            "def X : L<!listconcat(!range(2), [«1», 1])>;",
            "def X : L<!listconcat([1], ‹!range(2)›, [1])>;",
            "def X : L<!listsplat(‹1›, 4)>;",
            "def X : L<!foreach(i, [1, 2, 3], ‹!add(i, 1)›)>;",
        ],
    );
}

#[test]
fn bytes_are_found_in_escaped_and_pasted_strings() {
    check(
        &[Bytes(3..5)],
        &[
            r#"def X : S<"a\tb«\"c»d">;"#,
            r#"def X : S<"ab" "c«d" "e»">;"#,
            r#"def X : S<[{a\t«bc»}]>;"#,
            r#"class C<string m> : S<"ab" # m # "ab">; def X : C<"a«ba»">;"#,
            r#"class C<int n> : S<!strconcat(n # "", "-«ab»")>; def X : C<10>;"#,
            r#"def X : S<!toupper("a") # ", «$x»" # !toupper("b")>;"#,
            r#"multiclass M { def NAME : S<NAME # ", «$x»">; } defm X : M;"#,
            r#"def X : S<"abc‹d›" # "ef">;"#,
            r#"def X : S<"a" # ‹!toupper("bcde")›>;"#,
            r#"def X : S<‹!tolower("A") # "aa" # !tolower("AAA")›>;"#,
        ],
    );
}

#[test]
fn an_addition_to_a_field_is_told_from_what_it_adds_to() {
    let text = "def X : L<[1, 1]> { let append F = [1]; let prepend F = [1]; }";
    let mut options = Options::new("a.td");
    options.language = tdlab_core::Language::Trunk;
    let project = Project::evaluate(options, &[("a.td", format!("{LIBRARY}{text}"))]);
    let starts = [0, 1, 2, 3].map(|at| place(&project, &[Element(at)]).span.start as usize - LIBRARY.len());
    assert_eq!(starts, [57, 11, 14, 36]);
}

#[test]
fn equal_calls_are_told_apart() {
    let path = [Element(1), Field("F"), Element(0)];
    check(&path, &["class C<int n> : L<[n]>; def X { list<L> F = [C<1>, C<«1»>]; }"]);
    check(&path, &["def Y : L<[«1»]>; def X { list<L> F = [L<[1]>, Y]; }"]);
}

#[test]
fn a_finding_stays_near_its_def() {
    let project = evaluate("def X : D<(op far, far[1])>;");
    let (sources, def) = (project.sources(), project.records().def("X").unwrap());
    let far = place(&project, &[Operand(1)]);
    assert_eq!((sources.path(far.span.source), sources.slice(far.span)), ("lib.td", &b"8"[..]));
    assert_eq!(sources.slice(far.near(sources, def).unwrap()), b"far[1]");
    assert_eq!(place(&project, &[Operand(0), Element(0)]).near(sources, def), None);
}

#[test]
fn an_element_is_removed_with_one_comma_and_no_comment() {
    for (list, expected) in [
        ("[1, 2, 3]", Some(", 2")),
        ("[1, /* a */ 2, 3]", Some("2, ")),
        ("[1, // a\n 2]", Some("2")),
        ("[1, /* a */ 2 /* b */, 3]", None),
    ] {
        let project = evaluate(&format!("def X : L<{list}>;"));
        let removal = place(&project, &[Element(1)]).removal(project.sources());
        assert_eq!(
            removal.map(|span| project.sources().slice(span)),
            expected.map(str::as_bytes),
            "in {list}"
        );
    }
}

#[test]
fn paths_lead_to_every_piece_of_generated_programs() {
    let mut exact = 0;
    for seed in 0..40 {
        let project = Project::evaluate(Options::new("a.td"), &[("a.td", crate::programs::program(seed))]);
        for (def, field) in project.records().defs().flat_map(|def| def.fields().map(move |it| (def, it))) {
            for path in point::paths(field.value(), &|_| true).into_iter().take(20) {
                let piece = path.iter().try_fold(field.value(), |value, step| step.take(value)).unwrap();
                let place = point::field(project.sources(), def, &field.name(), &path).unwrap();
                let written = String::from_utf8_lossy(project.sources().slice(place.span));
                if let (true, Some(def)) = (place.is_exact, piece.as_def().filter(|it| !it.is_anonymous())) {
                    assert_eq!(written, def.name());
                } else if let (true, Ok(number @ 0..)) = (place.is_exact, written.parse::<i64>()) {
                    assert_eq!(piece.as_int(), Some(number), "{path:?} of {def:?}.{}", field.name());
                }
                exact += usize::from(place.is_exact);
            }
        }
    }
    assert!(exact > 100);
}
