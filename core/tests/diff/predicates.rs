//! Lost predicates, assignments that are always overridden, and telling new findings from known ones.

use tdlab_core::diff::KnownFindings;
use tdlab_core::{Diagnostic, Project, Severity, Span, explain};

use crate::{EXAMPLE, edit, evaluate, replaced};

fn text_at(project: &Project, span: Span) -> String {
    String::from_utf8_lossy(project.sources().slice(span)).into()
}

/// Each finding as its place and its records.
fn found_with(text: &str, (setting, value): (&str, &str)) -> Vec<String> {
    let mut project = evaluate(text);
    project.set(setting, value).unwrap();
    let findings = project.findings();
    let line = |it: &Diagnostic| format!("{}: {}", text_at(&project, it.span), it.records.join(" "));
    findings.iter().map(line).collect()
}

fn found(text: &str) -> Vec<String> {
    found_with(text, ("all-lost-predicates", "false"))
}

const PLAIN: (&str, &str) = ("all-lost-predicates", "true");

fn hints_of(project: &mut Project) -> Vec<Diagnostic> {
    project.set("hints", "true").unwrap();
    project.findings().into_iter().filter(|it| it.severity == Severity::Hint).collect()
}

fn mended() -> String {
    replaced(EXAMPLE, "let SubtargetPredicate = HasWide", "let EncodingPredicate = HasWide")
}

const NOTHING: [&str; 0] = [];
const LOST: [&str; 1] = ["SubtargetPredicate = HasWide: DOT_wide"];

#[test]
fn the_example_points_at_both_assignments_and_its_fix_is_quiet() {
    let project = evaluate(EXAMPLE);
    let [finding] = &project.findings()[..] else { panic!("there should be one finding") };
    assert_eq!(text_at(&project, finding.notes[0].span), "SubtargetPredicate = HasDot");
    assert_eq!(
        finding.notes[0].message,
        "`DOT` gets `HasDot` here, but `DOT_wide` assembles for `Sparrow`, which lacks it"
    );
    assert_eq!(found(EXAMPLE), LOST);
    assert_eq!(found(&mended()), NOTHING);
}

#[test]
fn each_codes_example_gives_it() {
    for code in ["lost-predicate", "always-overridden"] {
        let block = explain(code).unwrap().split("```").nth(1).unwrap();
        let mut project = evaluate(block.split_once('\n').unwrap().1);
        assert!([project.findings(), hints_of(&mut project)].concat().iter().any(|it| it.code == code));
    }
}

#[test]
fn a_loss_counts_only_if_some_processor_or_generation_shows_it() {
    let all_have_it = replaced(
        EXAMPLE,
        "def FeatureWide : Feature;\ndef FeatureDot : Feature;",
        "def FeatureDot : Feature;\ndef FeatureWide : Feature;",
    );
    let implied = replaced(&all_have_it, "FeatureWide : Feature;", "FeatureWide : Feature<[FeatureDot]>;");
    assert_eq!(found(&implied), NOTHING);
    assert_eq!(found_with(&implied, PLAIN), LOST);

    let no_sparrow = replaced(EXAMPLE, "def Sparrow : Processor<[FeatureWide]>;", "");
    assert_eq!(found(&no_sparrow), NOTHING);
    let generation =
        |class| format!("{no_sparrow} class {class} : Feature<[FeatureWide]>; def Second : {class};");
    assert_eq!(found(&generation("SubtargetFeatureGeneration")), LOST);
    assert_eq!(found(&generation("Era")), NOTHING);
    assert_eq!(found_with(&generation("Era"), ("generation-class", "Era")), LOST);
}

#[test]
fn conditions_are_read_with_any_of_and_not() {
    let with = |condition| {
        replaced(EXAMPLE, "(all_of FeatureDot)", condition)
            .replace("def all_of;", "def all_of; def any_of; def not;")
    };
    assert_eq!(found(&with("(any_of FeatureDot, FeatureWide)")), NOTHING);
    assert_eq!(found(&with("(all_of (not FeatureDot))")), LOST);
    assert_eq!(found(&with("?")), NOTHING);
}

#[test]
fn a_class_default_is_skipped_but_a_class_argument_is_not() {
    let by_class =
        |class: &str| replaced(EXAMPLE, "let SubtargetPredicate = HasDot in\ndef DOT : Pseudo;", class);
    let default = by_class("class Dot : Pseudo { let SubtargetPredicate = HasDot; } def DOT : Dot;");
    assert_eq!(found(&default), NOTHING);
    assert_eq!(found_with(&default, PLAIN), LOST);
    assert_eq!(
        found(&by_class(
            "class P<Predicate p> : Pseudo { let SubtargetPredicate = p; } def DOT : P<HasDot>;"
        )),
        LOST
    );
}

#[test]
fn pseudos_are_linked_however_they_are_passed_and_each_let_is_one_finding() {
    let more = r#"
        class ByName<string name> : Wide<!cast<Pseudo>(!toupper(name))>;
        def A : ByName<"dot">;
        multiclass Inner<string name, Pseudo ps = !cast<Pseudo>(name)> { foreach i = [1, 2] in def _ # i : Wide<ps>; }
        multiclass Outer<bit isDot> { defm _in : Inner<!if(isDot, "D" # "OT", "ADD")>; }
        defm B : Outer<1>;
        defm C : Outer<0>;
        let Predicates = [HasWide] in def D : Real<DOT>;
        class Forgetful<Pseudo ps> : Instruction { bit Was = ps.isPseudo; }
        def E : Forgetful<DOT>;
        let isPseudo = 1 in def F : Wide<DOT>;"#;
    assert_eq!(
        found(&format!("{EXAMPLE}{more}")),
        [
            "SubtargetPredicate = HasWide: DOT_wide A B_in_1 B_in_2",
            "Predicates = [HasWide]: D",
            "Forgetful<DOT>: E"
        ]
    );
}

#[test]
fn a_pseudo_is_found_through_any_expression() {
    let more = r#"
        class Spell<list<string> letters> { string Word = !interleave(letters, ""); }
        class Holder<Pseudo p> { Pseudo Held = p; }
        class Reader<Pseudo ps> : Wide<ps> { bit Was = ps.isPseudo; }
        def Box : Holder<DOT>;
        multiclass Reals<string name, list<Pseudo> all, Holder box> {
          def _cut : Wide<!cast<Pseudo>(!substr(name, 1))>;
          def _called : Reader<!cast<Pseudo>(Spell<["D", !substr(name, 2)]>.Word)>;
          def _filtered : Wide<!head(!filter(p, all, !ne(p, ADD)))>;
          def _held : Wide<box.Held>;
        }
        multiclass Outer<string name> { foreach i = [1] in defm _#i : Reals<"x" # name, [ADD, DOT], Box>; }
        defm A : Outer<"DOT">;"#;
    assert_eq!(
        found(&format!("{EXAMPLE}{more}")),
        ["SubtargetPredicate = HasWide: DOT_wide A_1_cut A_1_called A_1_filtered A_1_held"]
    );
}

#[test]
fn other_predicates_are_checked_by_element() {
    let text = replaced(
        &mended(),
        "  list<Predicate> Predicates =\n      !filter(p, [",
        "  list<Predicate> OtherPredicates = [];\n  list<Predicate> Predicates =\n      !filter(p, OtherPredicates # [",
    );
    let text = text
        + "let OtherPredicates = [HasWide, HasDot] in def X : Pseudo;
        let OtherPredicates = [HasWide] in def Y : Real<X>;
        let OtherPredicates = [HasDot] in def Z : Wide<X>;";
    assert_eq!(found(&text), ["OtherPredicates = [HasWide]: Y"]);
}

fn hints(text: &str) -> Vec<String> {
    let mut project = evaluate(text);
    hints_of(&mut project).iter().map(|hint| text_at(&project, hint.span)).collect()
}

#[test]
fn a_let_is_hinted_only_if_it_stands_in_no_def() {
    let head = "class A { int X = 0; bits<4> B; } class Mid : A { let X = 1; } class Other { int X = 9; }";
    let with = |rest: &str| hints(&format!("{head} {rest}"));
    assert_eq!(with(""), NOTHING);
    assert_eq!(with("def D : Mid { let X = 2; }"), ["X = 1"]);
    assert_eq!(with("def D : Mid { let X = 2; } def E : Mid;"), NOTHING);
    assert_eq!(with("def D : Mid { let X = 2; } defvar x = Mid<>.X;"), NOTHING);
    assert_eq!(with("def D : Mid, Other;"), ["X = 1"]);
    assert_eq!(with("multiclass M { def _a : A { let X = 3; } } let X = 4 in defm D : M;"), ["X = 3"]);
    assert_eq!(with("def D : A { let B{1-0} = 1; let B{3-2} = 2; let B{2-0} = 3; }"), ["B{1-0} = 1"]);
    let mut library = evaluate("class A { int X; } def D : A { let X = 1; let X = 2; }");
    library.mark_own("a.td", false);
    assert_eq!(hints_of(&mut library), []);
}

#[test]
fn findings_after_edits_equal_fresh_ones() {
    let mut random = fastrand::Rng::with_seed(5);
    let head = replaced(EXAMPLE, "def Sparrow : Processor<[FeatureWide]>;", "");
    let choices = [
        "",
        "def P@ : Processor<[FeatureWide]>;",
        "def P@ : Processor<[]>;",
        "def R@ : Wide<DOT>;",
        "class C@ : Real<DOT> { let SubtargetPredicate = Always; } def R@ : C@;",
        "let EncodingPredicate = HasDot in def R@ : Wide<DOT> { let EncodingPredicate = Always; }",
    ];
    let (mut project, mut lines) = (evaluate(&head), [const { String::new() }; 6]);
    for _ in 0..200 {
        let at = random.usize(..lines.len());
        lines[at] = random.choice(choices).unwrap().replace('@', &at.to_string());
        let text = head.clone() + &lines.join("\n");
        edit(&mut project, &text);
        let mut fresh = evaluate(&text);
        assert_eq!(hints_of(&mut project), hints_of(&mut fresh), "{text}");
        assert_eq!(project.findings(), fresh.findings(), "{text}");
    }
}

#[test]
fn a_finding_is_new_only_for_the_records_that_the_baseline_lacked() {
    let since =
        |text: &str| KnownFindings::of(&evaluate(EXAMPLE).findings()).filter(evaluate(text).findings());
    assert_eq!(since(&format!("// Moved.\n\n{EXAMPLE}")), []);
    let more = since(&format!("{EXAMPLE} def Extra : Wide<DOT>;"));
    assert_eq!(
        (&more[0].records[..], more[0].record.as_deref()),
        (&["Extra".to_string()][..], Some("Extra"))
    );
}
