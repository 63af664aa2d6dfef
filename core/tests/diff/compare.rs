//! What differs between two versions, and what is blamed for it.

use tdlab_core::Project;
use tdlab_core::diff::{Comparison, Description};

use crate::{EXAMPLE, edit, evaluate, replaced};

/// A line for each cause, with its changes.
fn lines(old: &mut Project, new: &mut Project) -> Vec<String> {
    let mut comparison = Comparison::new(old, new);
    let groups = comparison.diff().groups;
    let lines = groups.iter().map(|group| {
        let changes = group.changes.iter().map(|change| {
            let Description { record, field, part, old, new, gained, lost, .. } =
                comparison.describe(change, 60);
            let subject = field.map_or(record.clone(), |field| format!("{record}.{field}{part}"));
            match (old, new) {
                _ if gained.len() + lost.len() > 0 => {
                    format!("{subject} -[{}] +[{}]", lost.join(" "), gained.join(" "))
                }
                (old, new) => {
                    format!("{subject} {} > {}", old.unwrap_or("none".into()), new.unwrap_or("none".into()))
                }
            }
        });
        let changes = changes.collect::<Vec<_>>().join("; ");
        let excerpt = comparison.excerpt(&group.cause).map(|text| format!(" `{text}`"));
        format!("{}{}: {changes}", group.cause.label(), excerpt.unwrap_or_default())
    });
    lines.collect()
}

fn everything(old: &str, new: &str) -> Vec<String> {
    lines(&mut evaluate(old), &mut evaluate(new))
}

/// The lines about defs.
fn diff(old: &str, new: &str) -> Vec<String> {
    everything(old, new).into_iter().filter(|line| !line.contains(" classes: ")).collect()
}

fn after(text: &str, from: &str, to: &str) -> Vec<String> {
    diff(text, &replaced(text, from, to))
}

const NOTHING: [&str; 0] = [];

#[test]
fn the_examples_fix_changes_two_records() {
    assert_eq!(
        after(EXAMPLE, "let SubtargetPredicate = HasWide", "let EncodingPredicate = HasWide"),
        [
            "removed assignment `let SubtargetPredicate = HasWide;`: ADD_wide.SubtargetPredicate HasWide > Always; \
             DOT_wide.SubtargetPredicate HasWide > HasDot; DOT_wide.Predicates -[] +[HasDot]",
            "new assignment `let EncodingPredicate = HasWide;`: ADD_wide.EncodingPredicate Always > HasWide; \
             DOT_wide.EncodingPredicate Always > HasWide",
        ]
    );
}

#[test]
fn records_fields_and_classes_come_and_go() {
    assert_eq!(
        diff(
            "class C; class D; def A : C { int X = 1; int T = 1; } def B : C;",
            "class C; class D;\ndef A : D {\nbit T = 1;\nstring Y = \"y\"; }\ndef E : D;"
        ),
        [
            "new parent `def A : D {`: A -[C] +[D]",
            "edited assignment `bit T = 1;`: A.T int 1 > bit 1",
            "new assignment `string Y = \"y\"; }`: A.Y none > \"y\"",
            "removed assignment `class C; class D; def A : C { int X = 1; int T = 1; } def B : C;`: A.X 1 > none",
            "added records: E none > D",
            "removed records: B C > none",
        ]
    );
}

#[test]
fn order_layout_and_numbering_are_no_change() {
    let head = "class P<int n> { int N = n; string Self = NAME; } multiclass M<int n> { def _a : P<n>; }\n";
    let parts = [
        "def : P<1>;",
        "def : P<1>;",
        "defm : M<2>;",
        "defm : M<3>;",
        "def A { P One = P<4>; list<P> Two = [P<5>, P<6>]; }",
    ];
    let (forward, backward) = (parts.join("\n"), parts.iter().rev().copied().collect::<String>());
    assert_eq!(diff(&format!("{head}{forward}"), &format!("// Moved.\n{head}{backward}")), NOTHING);
    assert_eq!(diff("def A { int X = 1; int Y = 2; }", "def A { int Y = 2; int X = 0x1; }"), NOTHING);
    // One of two equal records is still missed.
    assert_eq!(
        after(&format!("{head}{forward}"), parts[0], ""),
        ["removed anonymous records: anonymous_1 P > none"]
    );
}

#[test]
fn an_anonymous_record_that_refers_to_itself_is_compared() {
    let text = "class L<int n> { int N = n; L Me = !cast<L>(NAME); }\ndef : L<1>;\ndef : L<2>;";
    assert_eq!(
        after(text, "def : L<1>;", "class E; def : E; def : L<1>;"),
        ["added anonymous records: anonymous_0 none > E"]
    );
}

#[test]
fn an_edited_anonymous_record_is_one_change() {
    let text = "class P<int n> { int N = n; }\ndef : P<1>;\ndef : P<2>;\ndef : P<3>;";
    assert_eq!(after(text, "P<2>", "P<9>"), ["changed argument `def : P<9>;`: anonymous_1.N 2 > 9"]);
}

#[test]
fn a_change_inside_a_class_call_is_followed_there() {
    let text = "class E<int n> {\nint W = !add(n, 1);\n}\ndef A {\nE Enc = E<1>;\n}";
    assert_eq!(
        after(text, "n, 1", "n, 2"),
        ["edited assignment `int W = !add(n, 2);`: anonymous_0.W 2 > 3; A.Enc.W 2 > 3"]
    );
    assert!(
        after(text, "E<1>", "E<5>").contains(&"edited assignment `E Enc = E<5>;`: A.Enc E<1> > E<5>".into())
    );
}

#[test]
fn causes_are_traced_through_fields_arguments_and_other_records() {
    let text = "class Base<int size = 4> {
        int Size = size;
        int Bits = !mul(Size, 8);
    }
    class Copy<Base of> {
        int Bits = of.Bits;
    }
    multiclass Pair<int size> {
        def _x : Base<size>;
        def _y : Copy<!cast<Base>(NAME # \"_x\")>;
    }
    def Plain : Base;
    defm Wide : Pair<8>;";
    assert_eq!(
        after(text, "Pair<8>", "Pair<16>"),
        [
            "changed argument `defm Wide : Pair<16>;`: Wide_x.Size 8 > 16; Wide_x.Bits 64 > 128; Wide_y.Bits 64 > 128"
        ]
    );
    assert_eq!(
        after(text, "size = 4", "size = 2"),
        ["changed argument `class Base<int size = 2> {`: Plain.Size 4 > 2; Plain.Bits 32 > 16"]
    );
    assert_eq!(
        after(text, "def Plain", "let Size = 1 in\ndef Plain"),
        ["new assignment `let Size = 1 in`: Plain.Size 4 > 1; Plain.Bits 32 > 8"]
    );
}

#[test]
fn a_cause_is_traced_into_a_def_that_any_expression_names() {
    let text = "class Base { int Size; }\ndef Wide : Base {\nlet Size = 8;\n}
        class Copy<string name> { int Size = !cast<Base>(!substr(name, 1)).Size; }
        class Late { string Of = \"Wide\"; int Size = !cast<Base>(Of).Size; }
        def A : Copy<\"xWide\">;  def B : Late;";
    assert_eq!(
        after(text, "= 8", "= 9"),
        ["edited assignment `let Size = 9;`: Wide.Size 8 > 9; A.Size 8 > 9; B.Size 8 > 9"]
    );
}

#[test]
fn an_edited_defvar_shows_at_the_assignment_that_reads_it() {
    let text = "defvar size = 4; def A {\nint X = size;\n}";
    assert_eq!(after(text, "4", "8"), ["changed value `int X = size;`: A.X 4 > 8"]);
}

#[test]
fn swapping_two_lets_blames_the_order() {
    let [one, two] = ["let X = 1;\n", "let X = 2;\n"];
    let text = |first, second| format!("class C {{ int X; }} def A : C {{\n{first}{second}}}");
    assert_eq!(diff(&text(one, two), &text(two, one)), ["reordered assignment `let X = 1;`: A.X 2 > 1"]);
}

#[test]
fn bits_show_the_range_that_changed_and_blame_its_let() {
    let text = "def A { bits<16> I; bits<2> rd;\nlet I{7-4} = 0b0110;\nlet I{1-0} = rd;\n}";
    assert_eq!(
        after(text, "0b0110", "0b1100"),
        ["edited assignment `let I{7-4} = 0b1100;`: A.I{7-5} 0b011 > 0b110"]
    );
    assert_eq!(
        after(text, "= rd;", "= 1;"),
        ["edited assignment `let I{1-0} = 1;`: A.I{1-0} { rd{1}, rd{0} } > 0b01"]
    );
}

#[test]
fn lists_show_elements_or_else_their_order() {
    let text = "def A {\nlist<int> L = [1, 2, 2, 3];\n}";
    assert!(after(text, "2, 2, 3", "2, 3, 4")[0].ends_with("A.L -[2] +[4]"));
    assert!(after(text, "1, 2, 2", "2, 2, 1")[0].ends_with("A.L [1, 2, 2, 3] > [2, 2, 1, 3]"));
}

#[test]
fn a_long_value_is_cut_around_its_difference() {
    let text = format!("def A {{ string S = \"{}x{}\"; }}", "é".repeat(500), "z".repeat(500));
    let line = &after(&text, "x", "y")[0];
    let values = line.rsplit_once("A.S ").unwrap().1;
    assert!(
        values.starts_with("…é") && values.contains("éxz") && values.contains("éyz") && values.len() < 150
    );
}

#[test]
fn a_long_chain_of_anonymous_records_needs_no_stack() {
    let text = "class N; def End : N; class L<N next> : N { N Next = next; }
        class Link<N next> { N Made = L<next>; }
        def A { N Head = !foldl(!cast<N>(End), !range(20000), tail, _, Link<tail>.Made); }";
    let thread = std::thread::Builder::new().stack_size(500 << 10);
    let found = thread.spawn(|| after(text, "20000", "20001")).unwrap().join();
    assert!(found.unwrap()[0].contains("A.Head"));
}

#[test]
fn comparing_after_edits_equals_comparing_afresh() {
    let mut random = fastrand::Rng::with_seed(7);
    let head = "class P<int n> { int N = n; string Me = NAME; } multiclass M<int n> { def _a : P<n>; def : P<!add(n, 1)>; }\n";
    let statement = |at: usize, random: &mut fastrand::Rng| match (random.u8(..7), random.u8(..3)) {
        (5, n) => format!("def D{at} {{ string S = \"anonymous_{n}\"; }}\n"),
        (6, n) => format!("class C{at} : P<{n}>;\n"),
        (0, n) => format!("def : P<{n}>;\n"),
        (1, n) => format!("defm : M<{n}>;\n"),
        (2, n) => format!("defm D{at} : M<{n}>;\n"),
        (3, n) => format!("def D{at} {{ P Call = P<{n}>; }}\n"),
        _ => String::new(),
    };
    let mut statements: Vec<_> = (0..10).map(|at| statement(at, &mut random)).collect();
    let first = head.to_string() + &statements.concat();
    let (mut old, mut new) = (evaluate(&first), evaluate(&first));
    for _ in 0..150 {
        let at = random.usize(..statements.len());
        statements[at] = statement(at, &mut random);
        let text = head.to_string() + &statements.concat();
        edit(&mut new, &text);
        assert_eq!(lines(&mut old, &mut new), everything(&first, &text), "{text}");
        assert_eq!(lines(&mut evaluate(&text), &mut new), NOTHING);
    }
}

#[test]
fn a_new_type_is_blamed_for_the_values_that_it_converts() {
    let changes = after("class C { int X = 1; }\ndef A : C;\ndef B : C { let X = 2; }", "int", "bits<2>");
    assert!(matches!(&changes[..], [one] if one.starts_with("edited assignment `class C")), "{changes:?}");
}

#[test]
fn a_multiclasss_default_is_one_cause_for_all_its_uses() {
    let text = "multiclass M<int k = 3> { def a { int K = k; } }\ndefm A : M;\ndefm B : M;\ndefm C : M<3>;";
    assert_eq!(
        after(text, "k = 3", "k = 4"),
        ["changed argument `multiclass M<int k = 4> { def a { int K = k; } }`: Aa.K 3 > 4; Ba.K 3 > 4"]
    );
}

#[test]
fn parents_in_another_order_are_not_new() {
    let changes = after("class A; class B;\ndef D : A, B;", "A, B", "B, A");
    assert_eq!(changes, ["reordered parents `def D : B, A;`: D A, B > B, A"]);
}

#[test]
fn a_name_that_someone_wrote_is_not_anonymous() {
    let head = "class P<int n> { int N = n; } def : P<0>; def : P<0>; def : P<0>;\n";
    for defs in [
        "def get_anonymous_1 : P<@1>; def get_anonymous_2 : P<@2>;",
        "foreach i = [1, 2] in def get_anonymous_#i : P<!if(!eq(i, 1), @1, @2)>;",
    ] {
        let text = |first, second| head.to_string() + &defs.replace("@1", first).replace("@2", second);
        let changes = diff(&text("5", "6"), &text("6", "5")).concat();
        assert!(
            changes.contains("get_anonymous_1.N 5 > 6") && changes.contains("get_anonymous_2.N 6 > 5"),
            "{defs}"
        );
    }
    for value in [r#""anonymous_7""#, "[{anonymous_7}]", r#""anonymous_" # 7"#, r#""anonymous" # "_7""#] {
        let text = format!("{head}def A {{ string S = {value}; }}");
        let changes = diff(&text.replace('7', "1"), &text.replace('7', "2"));
        assert!(matches!(&changes[..], [one] if one.contains("A.S")), "{value}: {changes:?}");
    }
}

#[test]
fn a_written_name_leaves_the_generated_ones_anonymous() {
    let head = "class P<int n> { int N = n; } multiclass M<int n> { def _a : P<n>; }
        class Named { string Self = NAME; } def get_anonymous_2; defvar text = \"anonymous_0\";";
    let [forward, backward] = [
        "defm : M<1>; defm : M<2>; def : Named; def : P<3>;",
        "defm : M<2>; defm : M<1>; def : P<3>; def : Named;",
    ];
    assert_eq!(everything(&format!("{head}{forward}"), &format!("{head}{backward}")), NOTHING);
}

#[test]
fn classes_are_compared_though_no_def_has_them() {
    let text = "class A; class B; class C<int n = 1> : A { int X = !add(n, 1); bit Y; }";
    for (from, to, expected) in [
        ("n, 1", "n, 2", "changed classes: C.X !add(C:n, 1) > !add(C:n, 2)"),
        ("bit Y;", "int Y; int Z = 1;", "changed classes: C.Y bit ? > int ?; C.Z none > 1"),
        ("n = 1", "n = 2", "changed classes: C <int n = 1> : A > <int n = 2> : A"),
        (": A", ": B", "changed classes: C -[A] +[B]"),
        ("class B;", "class B; class D : B;", "added classes: D none > B"),
        ("class B;", "", "removed classes: B  > none"),
    ] {
        assert_eq!(everything(text, &replaced(text, from, to)), [expected]);
    }
}
