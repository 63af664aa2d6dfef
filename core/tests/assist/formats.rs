//! `$names` and directives in MLIR's formats. `«»` enclose the places that a rename at `‸` changes.

use crate::{ask, labels};

const START: &str = "include \"tdlab/mlir.td\"\ndef Shop : Dialect { let name = \"shop\"; }\n";
const MEMBERS: &str =
    "let arguments = (ins I32:$item, OptionalAttr<I32Attr>:$count); let results = (outs I32:$parcel);";

fn op(format: &str) -> String {
    format!("{START}def Wrap : Op<Shop, \"wrap\"> {{\n  {MEMBERS}\n  let assemblyFormat = {format}")
}

fn offered(text: &str) -> Vec<String> {
    ask(text, |analysis, offset| analysis.complete(offset, &[])).map_or(Vec::new(), |it| labels(&it.entries))
}

#[test]
fn names_and_directives_are_completed() {
    for (format, expected) in [
        ("\"$‸\"; }", &["$item", "$count"][..]),
        ("\"$item `,` $‸\"; }", &["$count", "$item"]),
        ("[{ $item `:` type($‸) }]; }", &["$item", "$parcel"]),
        ("\"functional-type($item, ‸)\"; }", &["$item", "$parcel", "operands", "results"]),
        ("\"$item \" # \"attr-‸\"; }", &["attr-dict", "attr-dict-with-keyword"]),
        ("\"`é` $c‸\"; }", &["$count"]),
        ("\"`to $c‸ `,`\"; }", &["$count"]),
        ("\"type($p‸", &["$parcel"]),
        ("\"$c‸\n}\ndef Next;", &["$count"]),
        ("\"`ty‸`\"; }", &[]),
        ("\"`ty‸\"; }", &[]),
        ("\"custom<ty‸>($item)\"; }", &[]),
        ("\"$item\"; let summary = \"$‸\"; }", &[]),
    ] {
        assert_eq!(offered(&op(format)), expected, "{format}");
    }
}

#[test]
fn a_type_has_its_own_directives_and_members_may_come_from_afar() {
    let of_type = |format| {
        format!(
            "{START}def Box : TypeDef<Shop, \"Box\"> {{ let parameters = (ins \"int\":$side); let assemblyFormat = \"{format}\"; }}"
        )
    };
    assert_eq!(offered(&of_type("‸")), ["$side", "params", "qualified", "ref", "custom", "struct"]);
    let inherited = "class Base : Op<Shop, \"a\">, Arguments<(ins I32:$first)>; def A : Base { let assemblyFormat = \"$‸\"; }";
    assert_eq!(offered(&format!("{START}{inherited}")), ["$first"]);
    let joined = "defvar common = (ins I32:$far);
        def A : Op<Shop, \"a\"> { let arguments = !con((ins I32:$near), common); let assemblyFormat = \"$‸\"; }";
    assert_eq!(offered(&format!("{START}{joined}")), ["$far", "$near"]);
}

#[test]
fn hover_and_definition_show_the_declaration() {
    let hover = |format| ask(&op(format), |analysis, offset| analysis.hover(offset).map(|it| it.subject));
    let count = hover("\"$co‸unt\"; }").unwrap();
    assert_eq!(count.detail, "OptionalAttr<I32Attr>:$count");
    assert!(count.doc.starts_with("An attribute"), "{}", count.doc);
    assert_eq!(hover("\"functional-t‸ype(").unwrap().detail, "functional-type($inputs, $results)");
    assert_eq!(hover("\"`ty‸pe` $none\"; }"), None);
    assert_eq!(hover("\"$no‸ne\"; }"), None);
    let text = op("\"$it‸em\"; }");
    let place = ask(&text, |analysis, offset| analysis.definition(offset)).remove(0).location.unwrap();
    assert_eq!(place.start as usize, text.find("$item").unwrap());
}

#[test]
fn a_rename_reaches_the_dag_the_format_and_the_traits() {
    let cases = [
        "def A : Op<Shop, \"x\", [AllTypesMatch<[«\"x\"», \"y\"]>, PredOpTrait<\"p\", CPred<\"«$x».ok()\">>]> {
           let summary = \"x\"; let arguments = (ins I32:«$x», I32:$xs); let results = (outs I32:$y);
           let builders = [OpBuilder<(ins \"int\":$x)>];
           let assemblyFormat = \"«$x» $xs `:` \" # [{ type(«$x») attr-dict }]; }
         def B : Op<Shop, \"b\"> { let arguments = (ins I32:$x); }",
        "class Base<string format> : Op<Shop, \"b\"> { let arguments = (ins I32:«$x»); let assemblyFormat = format; }
         def A : Base<\"«$x» attr-dict\">;",
        "def A : TypeDef<Shop, \"A\"> { let parameters = (ins \"int\":«$x»); let assemblyFormat = \"`<` «$x» (\"; }",
    ];
    for case in cases.map(|case| format!("{START}{case}")) {
        let plain = case.replace(['«', '»'], "");
        let is_class = case.contains("class");
        for (at, _) in case.match_indices('«').take(if is_class { 1 } else { usize::MAX }) {
            let mut text = plain.clone();
            text.insert(case[..at].replace(['«', '»'], "").len() + 1, '‸');
            let (found, obstacle) =
                ask(&text, |it, offset| (it.references(offset), it.renamable(offset).err()));
            let mut marked = plain.clone();
            for place in found.into_iter().rev().map(|entry| entry.location.unwrap()) {
                marked.insert(place.end as usize, '»');
                marked.insert(place.start as usize, '«');
            }
            assert_eq!((marked, obstacle), (case.clone(), None), "{text}");
        }
    }
}

#[test]
fn a_builders_parameter_is_not_the_member() {
    let text = op("\"$item\"; let builders = [OpBuilder<(ins \"int\":$it‸em)>]; }");
    assert_eq!(ask(&text, |analysis, offset| analysis.references(offset)).len(), 1);
}

#[test]
fn a_rename_that_would_miss_a_use_is_refused() {
    let body = "let arguments = (ins I32:$‸x);";
    for (text, reason) in [
        (
            format!("class Base : Op<Shop, \"a\"> {{ let assemblyFormat = \"$x\"; }} def A : Base {{ {body} }}"),
            "`$x` is also named in the class `Base`",
        ),
        (
            format!("defvar shared = \"$x\";\ndef A : Op<Shop, \"a\"> {{ {body} let assemblyFormat = shared; }}"),
            "The format gets `$x` from main.td:3",
        ),
        (
            format!("def A : Op<Shop, \"a\"> {{ {body} let assemblyFormat = \"$\" # \"x\"; }}"),
            "The format gets `$x` from main.td:3",
        ),
        (
            format!("def Same : AllTypesMatch<[\"x\", \"y\"]>;\ndef A : Op<Shop, \"a\", [Same]> {{ {body} }}"),
            "A trait gets `$x` from main.td:4",
        ),
        (
            "defvar list_ = (ins I32:$x); def A : Op<Shop, \"a\"> { let arguments = list_; let assemblyFormat = \"$‸x\"; }".into(),
            "`$x` is not declared in a dag that `A` writes out",
        ),
    ] {
        let obstacle = ask(&format!("{START}{text}"), |analysis, offset| analysis.renamable(offset).err());
        assert!(obstacle.as_ref().is_some_and(|it| it.starts_with(reason)), "{text}: {obstacle:?}");
    }
}

#[test]
fn any_beginning_of_a_format_can_be_asked_about() {
    let format = "\"(`a` $item^)? custom<X>(ref($count), \\\"é\\\") `\\\\n` oilist(`b` type($parcel))\"; }";
    for (end, _) in format.char_indices() {
        let range = ask(&op(&format!("{}‸", &format[..end])), |analysis, offset| {
            let _ = (analysis.hover(offset), analysis.references(offset), analysis.renamable(offset).err());
            analysis.complete(offset, &[]).map(|it| (it.range.start..=it.range.end, offset))
        });
        assert!(range.is_none_or(|(range, offset)| range.contains(&offset)));
    }
}
