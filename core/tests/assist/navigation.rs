//! Definitions and references. In each text, `«»` enclose the places that the name at `‸` should lead to.

use tdlab_core::assist::{Analysis, Entry};
use tdlab_core::{Options, Project};

use crate::{LIBRARY, ask, labels};

#[track_caller]
fn check(cases: &[&str], question: fn(&Analysis, u32) -> Vec<Entry>) {
    for case in cases {
        let found = ask(&case.replace(['«', '»'], ""), |analysis, offset| question(analysis, offset));
        let mut places: Vec<_> = found.into_iter().map(|entry| entry.location.unwrap()).collect();
        places.sort_by_key(|place| !place.start);
        let mut marked = case.replace(['‸', '«', '»'], "");
        for place in places {
            marked.insert(place.end as usize, '»');
            marked.insert(place.start as usize, '«');
        }
        assert_eq!(marked, case.replace('‸', ""), "in {case}");
    }
}

#[track_caller]
fn definitions(cases: &[&str]) {
    check(cases, |analysis, offset| analysis.definition(offset));
}

#[test]
fn classes_multiclasses_and_values_have_names_of_their_own() {
    definitions(&[
        "class «A»; multiclass A { def x; } def A; def B : ‸A;",
        "class A; multiclass «A» { def x; } def A; defm B : A‸;",
        "class A; multiclass A { def x; } def «A»; defvar b = ‸A;",
        "class «A»; def A; defvar b = ‸A<>;",
        "class «A»; multiclass A { def x; } defm B : A, ‸A;",
        "class A; def B { ‸A a; } class «A» { int x; }",
        "deftype «T» = int; class A<list<‸T> t>;",
        "class C; defset list<C> «S» = { def a : C; } defvar b = ‸S;",
        "class C; def «a» : C; defvar b = !cast<C>(\"‸a\");",
        "def a; defvar b = \"‸a\"; // a",
    ]);
}

#[test]
fn a_variable_counts_only_in_its_scope() {
    definitions(&[
        "def x; class A<int «x», int y = ‸x>;",
        "def «x»; class A<int x>; defvar y = ‸x;",
        "defvar «x» = 1; def A { defvar x = ‸x; }",
        "defvar x = 1; def A { defvar «x» = 2; int y = ‸x; }",
        "foreach i = [1] in foreach «i» = [i] in def A { int y = ‸i; }",
        "foreach «i» = [1] in foreach i = [‸i] in def A;",
        "foreach «i» = 0-3 in def A#‸i;",
        "foreach «n» = [\"a\"] in def ‸n;",
        "defvar «x» = 1; if 1 then { defvar x = 2; } else { defvar y = ‸x; }",
        "defvar «x» = 1; let a = 1 in { defvar x = 2; } defvar y = ‸x;",
        "class C; defset list<C> S = { defvar «x» = 2; } defvar y = ‸x;",
        "multiclass M<int «n»> { def a { int x = ‸n; } }",
        "multiclass «M» { def ‸NAME#a; }",
        "defvar x = [1]; defvar y = !foreach(«x», x, ‸x);",
        "defvar «x» = [1]; defvar y = !foreach(x, ‸x, x);",
        "defvar y = !foldl(0, [1], «sum», x, !add(‸sum, x));",
        "defvar y = [!filter(x, [1], x), ‸x];",
        "def : P<(a «$x», $y), (b $‸x)>;",
        "class A<int «a»>; def B : A<‸a = 1>;",
    ]);
}

#[test]
fn a_field_is_found_through_parents_and_hides_other_names() {
    definitions(&[
        "class A { int «x»; } class B : A { int x = 2; } def C : B { let ‸x = 1; }",
        "class A { int «x» = 0; } multiclass M<int x> { def a : A { int y = ‸x; } }",
        "class A<int n> { int x = n; } multiclass M<int «x»> { def a : A<‸x>; }",
        "class A { int «x» = 0; } class B<int n>; def C : A, B<‸x>;",
        "defvar «x» = 1; def A { int y = ‸x; int x = 2; }",
        "class A { int x; } class B { int «x»; } let ‸x = 1 in { def b : B; }",
        "class B { int «x»; } multiclass M { def a : B; } multiclass N : M; let ‸x = 1 in defm b : N;",
        "class A { bits<4> «x»; } def B : A { let ‸x{1-0} = 1; }",
        "class A { int x; } def B { let ‸x = 1; }",
    ]);
}

#[test]
fn a_field_after_a_dot_is_that_of_the_type_before_it() {
    let start =
        "class O { int n = 0; } class A { int «n» = 1; } class B { A a = A<>; list<A> l = [a]; } def b : B;";
    for rest in [
        "defvar x = b.a.‸n;",
        "defvar x = b.l[0].‸n;",
        "defvar x = B<>.a.‸n;",
        "defvar y = !head(b.l); defvar x = y.‸n;",
        "defvar x = !foreach(e, b.l, e.‸n);",
        "defvar x = !cast<A>(\"z\").‸n;",
        "defvar x = !if(1, ?, b.a).‸n;",
        "foreach e = [b] in def { int x = e.a.‸n; }",
        "deftype T = list<A>; class C<T t> { int x = t[0].‸n; }",
        "multiclass M { def x : A; } defm m : M; defvar y = mx.‸n;",
    ] {
        definitions(&[&format!("{start} {rest}")]);
    }
}

#[test]
fn after_a_paste_a_global_name_is_text_unless_it_is_a_list() {
    definitions(&[
        "defvar s = \"a\"; defvar t = \"b\" # ‸s;",
        "defvar «l» = [1]; defvar t = [2] # ‸l;",
        "class A<string «s»> { string t = \"b\" # ‸s; }",
    ]);
}

#[test]
fn a_generated_def_leads_to_the_statements_that_made_it() {
    definitions(&[
        "multiclass M { def «r»; } multiclass N { defm «w» : M; } defm «ADD» : N; defvar x = ‸ADDwr;",
        "foreach i = 0...3 in def «R#i»; defvar x = ‸R2;",
        // The error keeps the def from being made.
        "multiclass M { def r : Lost; } multiclass N { defm NAME#w : M; } defm «ADD» : N; defvar x = ‸ADDwr;",
        "multiclass M { def r; } defm ADD : M; defvar x = ‸ADDq;",
    ]);
}

#[test]
fn conditions_choose_among_declarations() {
    definitions(&[
        "#ifdef X\ndef a;\n#else\ndef «a»;\n#endif\ndefvar b = ‸a;",
        "#define X\n#ifndef X\n#ifndef Y\ndef a;\n#else\ndef a;\n#endif\n#endif\ndef «a»;\ndefvar b = ‸a;",
        "#ifdef X\nclass «A»;\ndef b : ‸A;\n#endif\n",
    ]);
}

#[test]
fn errors_do_not_spread() {
    definitions(&[
        "class «A» { int x = ; let } def B : ‸A<1, {",
        "class A<int n { int «x»; def B : A<1 { let ‸x = }",
        "multiclass M<int x> { def a; class B; def «x»; defvar y = ‸x;",
        "} ) ] def «a» def b : C<(‸a, [",
    ]);
}

#[test]
fn includes_are_followed() {
    let place = |text| ask(text, |analysis, offset| analysis.definition(offset).remove(0).location.unwrap());
    let class = place("include \"lib.td\"\ndef D : ‸Lamp<1>;");
    assert_eq!((&*class.path, &LIBRARY[class.start as usize..class.end as usize]), ("inc/lib.td", "Lamp"));
    assert_eq!(&*place("include \"li‸b.td\"").path, "inc/lib.td");
    assert_eq!(&*place("include \"tdlab/sdnode.td\"\ndef N : ‸SDNode;").path, "tdlab/sdnode.td");
}

#[test]
fn references_are_those_of_the_same_declaration() {
    check(
        &[
            "class A { int «x»; } class B { int x; } let «x» = 1 in def a : A { int y = «‸x»; } defvar z = a.«x»;",
            "class A<int «‸n»> { int x = «n»; } class B<int n> : A<«n» = n>;",
            "class «A»; def b { «A» a; } class «‸A» { int x; } def c : «A»;",
            "multiclass M { def a; def b; } defm «‸X» : M; defm Y : M; defvar l = [«Xa», «Xb», Ya];",
            "def : P<(a «$x», $y), (b «$‸x»)>; def : P<(a $x)>;",
            "multiclass M { def a; def b; } defm X : M; defvar l = [«‸Xa», Xb, «Xa»];",
        ],
        |analysis, offset| analysis.references(offset),
    );
}

#[test]
fn a_draft_is_answered_for_with_the_records_of_the_older_text() {
    let files = [("a.td", "foreach i = [1] in def R#i;\n")];
    let project = Project::evaluate(Options::new("a.td"), &files);
    let draft = "class New;\nforeach i = [1] in def R#i;\n";
    let mut analysis = project.analysis(&files, &[("a.td", draft.as_bytes())], "a.td").unwrap();
    assert_eq!(labels(&analysis.outline()), ["New", "R#i"]);
    assert!(analysis.record_counts().is_none());
    let made = analysis.search("R1").remove(0).location.unwrap();
    assert_eq!(&draft[made.start as usize..made.end as usize], "R#i");
    assert_eq!(labels(&analysis.complete(draft.len() as u32, &[]).unwrap().entries)[0], "def");
}

#[test]
fn no_text_and_no_offset_is_refused() {
    let pieces: Vec<_> = "class multiclass def defm defvar defset deftype foreach if then else let in field list \
        bits int A b NAME !foreach !foldl !cast ! $x $ \"s\" \" [{ }] /* */ // \n \r #ifdef #else #endif include \
        \"main.td\" { } < > ( ) [ ] : ; , . # = ? ... 1 - é"
        .split(' ')
        .collect();
    let mut random = fastrand::Rng::with_seed(8);
    let soups = (0..400).map(|_| {
        let piece = |_| {
            format!("{}{}", pieces[random.usize(..pieces.len())], if random.u8(..4) > 0 { " " } else { "" })
        };
        (0..30).map(piece).collect::<String>()
    });
    let deep = ["[", "!if(", "A<", "if 1 then ", "let a = 1 in {", "list<", "a.", "a # "];
    for text in soups.chain(deep.map(|piece| format!("defvar a = {}", piece.repeat(5000)))) {
        ask(&text, |analysis, _| {
            let length = analysis.text().len() as u32;
            let mut entries =
                [analysis.outline(), analysis.argument_hints(0, length), analysis.search("a")].concat();
            for offset in (0..=length).step_by(length as usize / 25 + 1).chain([length, length + 9]) {
                entries.extend(
                    [analysis.definition(offset), analysis.references(offset), analysis.around(offset)]
                        .concat(),
                );
                entries.extend(analysis.hover(offset).map(|hover| hover.subject));
                entries.extend(analysis.signature(offset).map(|signature| signature.callee));
                entries.extend(analysis.complete(offset, &[]).into_iter().flat_map(|it| it.entries));
            }
            for place in entries.into_iter().filter_map(|entry| entry.location).chain(analysis.folds()) {
                assert!(place.start <= place.end && place.end <= length, "{place:?} in {text:?}");
            }
        });
    }
}
