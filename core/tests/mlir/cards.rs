//! What is shown of ops, types and rewrites that are written with our library.

use tdlab_core::ods::{Card, OpCard, Piece};
use tdlab_core::show;

use crate::findings::{evaluate, read};

const START: &str = "include \"tdlab/mlir.td\"\ndef D : Dialect { let name = \"d\"; }\n";

fn card(text: &str, name: &str) -> Result<Card, String> {
    let shown = show::card(&evaluate(text), name);
    let show::Card::Mlir(card) = shown.map_err(|refusal| refusal.to_string())? else { panic!("{name}") };
    Ok(*card)
}

fn op(text: &str, name: &str) -> OpCard {
    let Ok(Card::Op(card)) = card(text, name) else { panic!("`{name}` has no card of an op") };
    card
}

fn op_of(traits: &str, body: &str) -> OpCard {
    op(&format!("{START}def A : Op<D, \"a\", [{traits}]> {{ {body} }}"), "A")
}

fn joined(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| &*piece.text).collect()
}

fn lines(card: &OpCard) -> Vec<String> {
    card.samples.iter().map(|sample| joined(sample.custom.as_ref().unwrap())).collect()
}

#[test]
fn an_op_is_shown_with_and_without_its_optional_parts() {
    let text = read("examples/mlir/01-a-small-dialect.td");
    let print = op(&text, "calc.print");
    assert_eq!(lines(&print), ["calc.print %value as \"label\"", "calc.print %value"]);
    assert_eq!(print.members[1].constraint, "OptionalAttr<StrAttr>");
    assert_eq!(print.samples[0].generic, "\"calc.print\"(%value) <{label = \"label\"}> : (f64) -> ()");
    assert_eq!(
        print.sample.unwrap(),
        "module {\n  func.func @sample(%value: f64) {\n    calc.print %value as \"label\"\n    return\n  }\n}\n"
    );
    // A list of types cannot be empty, so the values stay; and a type of one class is printed without its name.
    assert_eq!(
        lines(&op(&text, "Calc_PushOp")),
        ["calc.push[%values0, %values1] on %stack : f32, f32 on <4>"]
    );
    let Ok(Card::Type(stack)) = card(&text, "!calc.stack") else { panic!() };
    assert_eq!((joined(&stack.example), stack.doubts), ("!calc.stack<4>".into(), vec![]));
}

#[test]
fn each_piece_of_a_sample_leads_to_its_element_in_the_source() {
    let text = read("examples/mlir/01-a-small-dialect.td");
    let (add, mut links) = (op(&text, "Calc_AddOp"), Vec::new());
    for piece in add.samples[0].custom.iter().flatten().filter(|piece| piece.offset.is_some()) {
        let place = add.format.iter().find(|it| it.offset == piece.offset).unwrap().place.unwrap();
        links.push(format!("{} {}", piece.text, &text[place.start as usize..place.end as usize]));
    }
    assert_eq!(links, ["exact `exact`", "%lhs $lhs", ", `,`", "%rhs $rhs", ": `:`", "f32 type($sum)"]);
}

#[test]
fn there_is_no_module_where_cpp_decides_or_the_parser_would_fail() {
    let one = "let arguments = (ins I32:$x);";
    let cases = [
        ("", format!("{one} let hasCustomAssemblyFormat = 1;"), "`parse` and `print`"),
        ("", format!("{one} let assemblyFormat = \"custom<Odd>($x) attr-dict\";"), "custom<Odd>"),
        ("", format!("{one} let assemblyFormat = \"$x\";"), "has an error"),
        ("", "let arguments = (ins Type<CPred<\"isOdd($_self)\">>:$x);".into(), "which types"),
        (
            "TypesMatchWith<\"\", \"x\", \"y\", \"odd($_self)\">",
            format!("{one} let results = (outs AnyType:$y);"),
            "the type of `$y`",
        ),
        (
            "",
            "let arguments = (ins Variadic<I32>:$xs, I32:$y); let assemblyFormat = \"$xs `,` $y attr-dict\";"
                .into(),
            "would take `,`",
        ),
    ];
    for (traits, body, doubt) in cases {
        let sample = op_of(traits, &body).samples.remove(0);
        assert!(sample.module.is_none() && sample.doubts[0].contains(doubt), "{body}: {sample:?}");
    }
}

#[test]
fn hooks_name_what_asks_for_them() {
    let card = op_of(
        "",
        "let hasVerifier = 1; let builders = [OpBuilder<(ins \"int\":$n)>, OpBuilder<(ins \"char\":$c), \"f();\">];",
    );
    let hooks: Vec<_> = card
        .cpp
        .hooks
        .iter()
        .map(|hook| (&*hook.cause, hook.signature.rsplit(' ').next().unwrap()))
        .collect();
    assert_eq!(hooks, [("hasVerifier", "verify()"), ("builders", "n)")]);
}

#[test]
fn a_rewrite_is_shown_before_and_after() {
    let text = read("examples/mlir/03-rewrites.td")
        + "def Narrow : Pat<(RoundOp:$old (NegOp F64:$x), $digits), (NegOp (RoundOp $x, (NativeCodeCall<\"less($0)\"> $digits)))>;";
    let shown = |name| {
        let Ok(Card::Rewrite(card)) = card(&text, name) else { panic!("{name}") };
        let (change, conditions) =
            (card.change, card.conditions.into_iter().map(|it| it.text).collect::<String>());
        format!(
            "{} | {conditions} | {} | {:?}",
            change.before.join("; "),
            change.after.join("; "),
            change.replacements
        )
    };
    assert_eq!(
        shown("NegateTwice"),
        r#"%0 = calc.neg %x : f32; %1 = calc.neg %0 : f32 |  |  | [("%1", "%x")]"#
    );
    assert_eq!(
        shown("Narrow"),
        "%0 = calc.neg %x : f64; %old = calc.round %0 to $digits : f64 | F64:$x | \
         %1 = calc.round %x to ⟨less($digits)⟩ : f64; %2 = calc.neg %1 : f64 | [(\"%old\", \"%2\")]"
    );
    assert!(card(&text, "RoundNegated").unwrap_err().contains("RoundOp"));
}

#[test]
fn every_case_has_a_card_or_an_error() {
    for name in ["formats", "ops", "types", "rewrites"] {
        let project = evaluate(&read(&format!("tests/mlir/{name}.td")));
        let cards = project.records().defs().filter_map(|def| tdlab_core::ods::card(project.input(), def));
        assert!(cards.filter(Result::is_ok).count() > 1, "{name}");
    }
}

#[test]
fn other_names_are_refused_with_a_reason() {
    let text = read("examples/mlir/01-a-small-dialect.td");
    let refusal = |name| card(&text, name).unwrap_err();
    assert_eq!(refusal("calc.ad"), "there is no def `calc.ad`; did you mean `calc.add`?");
    assert_eq!(refusal("Calc_Op"), "`Calc_Op` is a class, and only a def can be shown");
    assert!(refusal("F64").contains("nor an op"));
}
