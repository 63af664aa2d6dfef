//! What explanations say.

use tdlab_core::Project;
use tdlab_core::inspect::{Binding, Explanation, Fate, RecordId};

use crate::project;

fn why(project: &mut Project, selection: &str) -> Explanation {
    let (record, field) = RecordId::select(project.records(), selection).unwrap();
    project.why(record, field.unwrap()).unwrap()
}

fn story(project: &mut Project, selection: &str) -> Vec<String> {
    let steps = why(project, selection).steps;
    steps
        .iter()
        .map(|step| format!("{} | {} | {} | {}", step.title, step.text, step.value, step.verdict))
        .collect()
}

fn said(bindings: &[Binding]) -> Vec<String> {
    bindings.iter().map(|it| format!("{} = {}, {}", it.name, it.value, it.source)).collect()
}

const TARGET: &str = r#"
class Predicate;  def Always : Predicate;  def HasDot : Predicate;  def IsNew : Predicate;
class Inst { Predicate Needs = Always; string Asm = ""; }
class Generation<string suffix> { string Suffix = suffix; }  def G10 : Generation<"_g10">;
class Real<Inst pseudo, string text = NAME # "!"> : Inst { let Needs = pseudo.Needs; let Asm = text; }
multiclass Form<Generation g> { def _dpp # g.Suffix : Real<!cast<Inst>(!subst("_x", "", NAME))>; }
multiclass Forms<Generation g> { let Needs = IsNew in defm _x : Form<g>; }
def FMAC1 : Inst { let Needs = HasDot; }
foreach n = [1] in
  defm FMAC#n : Forms</* newest, */ g = G10>;
"#;

#[test]
fn an_outer_let_is_seen_to_override_an_inherited_value() {
    let mut project = project(TARGET);
    assert_eq!(
        story(&mut project, "FMAC1_x_dpp_g10.Needs"),
        [
            "declared in class `Inst` | Predicate Needs = Always | Always | overridden by 2",
            "set in class `Real` | let Needs = pseudo.Needs | HasDot | overridden by 3",
            "set by a `let` around the `defm` of `Form`, in multiclass `Forms` | let Needs = IsNew | IsNew | wins",
        ]
    );
    let steps = why(&mut project, "FMAC1_x_dpp_g10.Needs").steps;
    assert_eq!(steps[0].classes.iter().map(|class| &*class.name).collect::<Vec<_>>(), ["Inst", "Real"]);
    assert_eq!(
        said(&steps[1].inputs),
        [
            r#"pseudo = FMAC1, given to class `Real` as `!cast<Inst>(!subst("_x", "", NAME))`"#,
            r#"NAME = "FMAC1_x", the name of this `defm`"#,
            r#"NAME = "FMAC1", the name of this `defm`"#,
            "n = 1, from this `foreach`",
        ]
    );
    let read = &steps[1].reads[0];
    assert_eq!((&*read.record.name(project.records()), &*read.field), ("FMAC1", "Needs"));
    assert_eq!(steps[1].value.pieces, ["", "HasDot", ""]);
}

#[test]
fn a_default_is_followed_through_the_name_that_it_reads() {
    let mut project = project(TARGET);
    let inputs = said(&why(&mut project, "FMAC1_x_dpp_g10.Asm").steps[1].inputs);
    assert_eq!(inputs[0], r#"text = "FMAC1_x_dpp_g10!", the default of class `Real`"#);
    assert!(inputs.contains(&"g = G10, given to multiclass `Forms`".into()), "{inputs:#?}");
}

#[test]
fn a_record_has_its_statements_and_the_pieces_of_its_name() {
    let mut project = project(TARGET);
    let record = RecordId::find(project.records(), "FMAC1_x_dpp_g10").unwrap();
    let provenance = project.provenance(record);
    let pieces: Vec<_> = provenance.name.iter().map(|it| format!("{}:{}", it.name, it.value)).collect();
    assert_eq!(pieces, [":FMAC", "n:1", ":_x", ":_dpp", "g.Suffix:_g10"]);
    assert_eq!(
        provenance.statements.iter().map(|stage| &*stage.text).collect::<Vec<_>>(),
        [
            "foreach n = [1]",
            "defm FMAC#n : Forms< g = G10>",
            "defm _x : Form<g>",
            r#"def _dpp # g.Suffix : Real<!cast<Inst>(!subst("_x", "", NAME))>"#
        ]
    );
    assert_eq!(said(&provenance.statements[2].bindings), ["g = G10, "]);
    assert_eq!(
        said(&provenance.parents[0].bindings),
        ["pseudo = FMAC1, ", r#"text = "FMAC1_x_dpp_g10!", default"#]
    );
    assert_eq!(provenance.ancestry.iter().map(|node| &node.1[..]).collect::<Vec<_>>(), [&[1][..], &[2], &[]]);
}

#[test]
fn a_loop_is_listed_where_it_is_written_and_not_where_it_turns() {
    let mut project = project(
        "multiclass A<int n> { foreach i = !range(n) in if n then def _#i; }
         multiclass B<int n> : A<n>;  multiclass C<int n> { if n then defm _c : B<n>; }  defm X : C<1>;",
    );
    let record = RecordId::find(project.records(), "X_c_0").unwrap();
    let texts: Vec<_> = project.provenance(record).statements.into_iter().map(|stage| stage.text).collect();
    assert_eq!(
        texts,
        ["defm X : C<1>", "if n", "defm _c : B<n>", "A<n>", "foreach i = !range(n)", "if n", "def _#i"]
    );
}

#[test]
fn only_the_branch_that_was_taken_counts() {
    let mut project = project(
        "class A<int c, int x, int y> { int F = 1; int G = 2;
           int N = !if(c, !add(x, F), !cond(!eq(y, 0): F, !eq(y, 5): G, true: x)); }
         if 0 then def B; else def C : A<0, 3, 5>;",
    );
    let step = &why(&mut project, "C.N").steps[0];
    assert!(step.inputs.iter().map(|input| &input.name).eq(["c", "y"]));
    assert!(step.reads.iter().map(|read| &read.field).eq(["G"]));
    let record = RecordId::find(project.records(), "C").unwrap();
    assert_eq!(project.provenance(record).statements[0].title, "the `else` branch of an `if`");
}

#[test]
fn bits_are_explained_by_range() {
    let mut project = project(
        "class Op<bits<3> v> { bits<3> Value = v; }  def Alu : Op<5>;
         class Word<Op op, bits<2> f> { field bits<12> Inst; bits<4> rd;
           let Inst{2-0} = op.Value; let Inst{6...3} = rd; let Inst{8-7} = f; }
         def A : Word<Alu, 2> { let Inst{3} = 1; let Inst{8, 7} = {0, 1}; let Inst{11} = rd{0}; }",
    );
    let explanation = why(&mut project, "A.Inst");
    assert_eq!(explanation.value.to_string(), "{ rd{0}, ??, 0b01, rd{3-1}, 0b1101 }");
    let ranges =
        explanation.ranges.iter().map(|it| format!("{}-{} {} {}", it.high, it.low, it.digits, it.label));
    assert_eq!(
        ranges.collect::<Vec<_>>(),
        ["11-11 x rd{0}", "10-9 ?? ", "8-7 01 ", "6-4 xxx rd{3-1}", "3-3 1 ", "2-0 101 op.Value{2-0}"]
    );
    assert_eq!(
        explanation.steps.iter().map(|step| &*step.verdict).collect::<Vec<_>>(),
        [
            "keeps bits 10-9",
            "gives bits 2-0",
            "keeps bits 6-4",
            "overridden by 6",
            "gives bit 3",
            "gives bits 8-7",
            "gives bit 11"
        ]
    );
    assert_eq!(explanation.steps[3].value.to_string(), "0b10 (2)");
}

#[test]
fn a_range_that_reads_its_own_field_gives_what_the_field_holds() {
    let mut project = project("def A { bits<4> B; let B{3-2} = 1; let B{1-0} = B{0-1}; }");
    let explanation = why(&mut project, "A.B");
    assert_eq!(explanation.value.to_string(), format!("{{ 0b01, {} }}", explanation.steps[2].value));
}

#[test]
fn a_later_parent_declares_a_field_again() {
    let mut project =
        project("class A { int N = 1; }  class B : A { let N = 2; }  class C : A;  def D : B, C;");
    assert_eq!(story(&mut project, "D.N")[2], "declared again in class `A` | int N = 1 | 1 | wins");
    assert_eq!(story(&mut project, "class B.N")[1], "set in class `B` | let N = 2 | 2 | wins");
}

#[test]
fn appending_keeps_what_was_there() {
    let text =
        "class A<int n> { list<int> L = [n]; }  def B : A<1> { let append L = [2]; let prepend L = [0]; }
                def C : A<1> { let append L = [2]; let L = [9]; }";
    let mut options = tdlab_core::Options::new("a.td");
    options.language = tdlab_core::Language::Trunk;
    let mut project = Project::evaluate(options, &[("a.td", text)]);
    let results =
        why(&mut project, "B.L").steps.into_iter().map(|it| format!("{} {}", it.result, it.verdict));
    assert!(results.eq(["[1] part of the value", "[1, 2] part of the value", "[0, 1, 2] part of the value"]));
    assert_eq!(
        story(&mut project, "C.L")[1],
        "appended to in the def | let append L = [2] | [2] | overridden by 3"
    );
}

#[test]
fn an_overridden_expression_may_fail_or_call_a_class_that_was_never_called() {
    let mut project = project(
        r#"class Box<int n> { int N = n; }
           class A { int Zero = 0; int Ratio = !div(1, Zero); Box Made = Box<Zero>; Box Later = !cast<Box>("Z"); }
           def B : A { let Ratio = 1; let Made = ?; let Later = ?; }
           def Z : Box<1>;"#,
    );
    assert!(why(&mut project, "B.Ratio").steps[0].failure.as_ref().unwrap().contains("zero"));
    assert!(why(&mut project, "B.Later").steps[0].failure.as_ref().unwrap().contains("no def named `Z`"));
    assert_eq!(why(&mut project, "B.Made").steps[0].value.pieces, ["Box<0>"]);
    assert_eq!((project.records().def_count(), project.diagnostics().len()), (2, 0));
}

#[test]
fn anonymous_records_are_explained_and_their_referrers_found() {
    let mut project = project(
        "def op;  class Pat<dag d> { dag D = d; string Own = NAME; }  def Limit { int Most = 4; }
         multiclass Pats<int n> { def : Pat<(op (op n:$a, Limit.Most), (op))>; }
         defm : Pats<1>;  defm : Pats<2>;
         class Box<int n> { int N = n; }  def User { list<Box> Boxes = [Box<3>]; }",
    );
    let names: Vec<_> = project.records().defs_of("Pat").map(|def| def.name().into_owned()).collect();
    let own = why(&mut project, &format!("{}.Own", names[1]));
    assert_eq!(own.steps[0].result.to_string(), format!("{:?}", names[1]));
    let dag = why(&mut project, &format!("{}.D", names[1]));
    let tree: Vec<_> = dag.tree.iter().map(|branch| format!("{} {}", branch.depth, branch.value)).collect();
    assert_eq!(tree, ["0 op", "1 op", "2 2:$a", "2 4", "1 (op)"]);
    assert_eq!(said(&dag.steps[0].inputs)[1], "n = 2, given to multiclass `Pats`");
    assert_eq!((&*dag.steps[0].reads[0].field, dag.steps[0].reads.len()), ("Most", 1));

    let call = project.records().defs_of("Box").next().unwrap().id();
    assert_eq!(project.provenance(RecordId::Def(call)).statements[0].text, "Box<3>");
    let (mut listing, input) = (project.listing(), project.input());
    assert_eq!(listing.referrers(input.records, call), [(input.records.def("User").unwrap().id(), 0)]);
}

#[test]
fn misspelt_names_get_suggestions() {
    let mut project = project(TARGET);
    let error = RecordId::select(project.records(), "FMAC2.Needs").unwrap_err();
    assert_eq!(error, "there is no record `FMAC2`; did you mean `FMAC1`?");
    let record = RecordId::find(project.records(), "FMAC1").unwrap();
    assert_eq!(
        project.why(record, "Need").unwrap_err(),
        "`FMAC1` has no field `Need`; did you mean `Needs`?"
    );
}

#[test]
fn long_histories_are_cut_and_need_little_stack() {
    let classes: String = (1..990)
        .map(|n| format!("class C{n}<int x> : C{}<x> {{ let N = !add(x, {n}); }}\n", n - 1))
        .collect();
    let text = format!("class C0<int x> {{ int N = x; int M = x; }} {classes} def D : C989<5>;");
    let explain = move || {
        let mut project = project(&text);
        (why(&mut project, "D.N"), why(&mut project, "D.M"))
    };
    let (cut, deep) =
        std::thread::Builder::new().stack_size(200 << 10).spawn(explain).unwrap().join().unwrap();
    assert_eq!((cut.is_cut, cut.steps.len(), &*cut.steps[0].verdict), (true, 300, "overridden by 2"));
    assert_eq!(
        (cut.steps[0].value.to_string(), deep.steps[0].result.to_string()),
        ("695".into(), "5".into())
    );
}

#[test]
fn the_name_of_a_defm_or_a_multiclass_leads_to_its_defs() {
    let project = project("multiclass M { def rr; def ri; }  defm ADD : M;");
    let error = |name| RecordId::find(project.records(), name).unwrap_err();
    assert_eq!(error("ADD"), "there is no record `ADD`; the query `ADD*` lists those such as `ADDrr`");
    assert_eq!(error("M"), "`M` is a multiclass; the query `defm:M` lists its defs");
}

/// What the second step of a field of `D` gives, or why it gives nothing.
fn second_step(text: &str) -> Result<String, String> {
    let mut project = project(text);
    let record = RecordId::find(project.records(), "D").unwrap();
    let step = project.why(record, "x").unwrap().steps.remove(1);
    assert_eq!(step.fate, Fate::Overridden, "{text}");
    step.failure.map_or(Ok(step.value.to_string()), Err)
}

#[test]
fn an_overridden_cycle_has_no_value() {
    for text in [
        "def D { int x = 1; let x = !add(x, 1); let x = 5; }",
        "def D { int x; int y = !add(x, 1); int z = y; let x = z; let x = 5; }",
        "class C { list<int> x = []; } class E : C { let x = x # [1]; } def D : E { let x = [2]; }",
        "class C { int x; } class E<int n> : C { let x = !add(n, x); } let x = 5 in def D : E<1>;",
    ] {
        assert!(second_step(text).unwrap_err().ends_with("is defined in terms of itself"), "{text}");
    }
    let by_name = r#"class C { int x; } def D : C { let x = !add(!cast<C>("D").x, 1); let x = 5; }"#;
    assert!(second_step(by_name).unwrap_err().contains("cannot read `D.x`"));
}

#[test]
fn an_overridden_step_that_only_seems_a_cycle_gives_what_it_would_have() {
    for (body, last, expected) in [
        ("int x; bit on = 0; int y = !if(on, x, 7); let x = y;", "let x = 5;", "7"),
        ("bits<2> x; let x = {x{0}, 1};", "let x = 0;", "0b11 (3)"),
        ("bits<2> x; let x{1} = x{0}; let x{0} = 1;", "let x{1} = 0;", "1"),
    ] {
        assert_eq!(second_step(&format!("def D {{ {body} {last} }}")).unwrap(), expected, "{body}");
    }
}

#[test]
fn defs_that_share_a_look_up_are_each_traced_through_it() {
    let mut project = project(
        r#"
class Part { int Size = 1; }  def Bolt : Part { let Size = 8; }
class Copy<Part part> { int Size = part.Size; }
multiclass Pair<string name> { def _a : Copy<!cast<Part>(name)>; def _b : Copy<!cast<Part>(name)>; }
multiclass Outer<string name> { defm _in : Pair<name>; }
defm X : Outer<"Bolt">;
"#,
    );
    for selection in ["X_in_a.Size", "X_in_b.Size"] {
        let steps = why(&mut project, selection).steps;
        let reads: Vec<_> = steps.iter().flat_map(|step| &step.reads).collect();
        assert!(format!("{reads:?}").contains("Bolt"), "{selection}: {reads:?}");
    }
}
