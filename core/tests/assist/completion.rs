//! Completion, signatures and hints.

use crate::{ask, labels};

const START: &str = "include \"lib.td\"\n";

fn offered(text: &str) -> Vec<String> {
    let paths = ["inc/sub/a.td", "inc/sub/b.td", "other.td"].map(String::from);
    let found = ask(&format!("{START}{text}"), |analysis, offset| analysis.complete(offset, &paths));
    found.map_or(Vec::new(), |found| labels(&found.entries))
}

#[test]
fn each_place_is_offered_what_may_stand_there() {
    for (text, expected) in [
        ("multiclass Lamps { def a; } def D : La‸", &["Lamp"][..]),
        ("multiclass Lamps { def a; } defm D : La‸", &["Lamps"]),
        ("def D : Lamp<1> { let ‸ }", &["Watts", "Code"]),
        ("def D : Lamp<1> { let w‸\n let Code = 1; }", &["Watts"]),
        ("let Co‸ = 1 in def D : Lamp<1>;", &["Code"]),
        ("def D : Lamp<1>; let Co‸", &["Code"]),
        ("def D : Lamp<1>; defvar x = D.‸", &["Watts", "Code"]),
        ("def D : Lamp<1, col‸", &["colour = "]),
        (
            "class C<int width> { defvar wide = 1; int x = !foreach(widget, [], wid‸",
            &["wide", "width", "widget"],
        ),
        ("def D { int x = !listc‸", &["!listconcat"]),
        ("def : P<(ins $dst, $src), (outs $s‸", &["$src", "$dst"]),
        ("mul‸", &["multiclass"]),
        ("def D { str‸", &["string"]),
        ("def Early; defvar x = Ear‸; def Earlier;", &["Early"]),
        ("multiclass M { def rr; } defm ADD : M; defvar x = AD‸; defm ADC : M;", &["ADDrr"]),
        ("include \"s‸", &["sub/"]),
        ("include \"sub/‸\"", &["a.td", "b.td"]),
        ("include \"tdlab/sd‸", &["sdnode.td"]),
    ] {
        assert_eq!(offered(text), expected, "in {text}");
    }
}

#[test]
fn nothing_is_offered_in_comments_literals_and_new_names() {
    for text in [
        "// La‸",
        "/* a\nLa‸ */",
        "defvar x = \"La‸\";",
        "defvar x = [{ La‸ }];",
        "defvar x = 1‸",
        "def La‸",
        "class A<int La‸",
        "def ins; let x = 1 in‸",
        "#ifdef ‸\n#endif\n",
    ] {
        assert_eq!(offered(text), [""; 0], "in {text}");
    }
}

#[test]
fn records_of_the_wanted_class_come_first() {
    let start = "def ra; def rbb : Lamp<1>; def rc; class Room<list<Lamp> lamps> { Lamp Main; }";
    assert_eq!(offered(&format!("{start} def X : Room<[r‸"))[0], "rbb");
    assert_eq!(offered(&format!("{start} def X : Room<[]> {{ let Main = r‸"))[0], "rbb");
    assert_eq!(offered(&format!("{start} defvar x = r‸"))[0], "rc");
}

#[test]
fn an_operator_comes_with_its_help() {
    let entry = ask("defvar x = !subs‸", |analysis, offset| {
        analysis.complete(offset, &[]).unwrap().entries.remove(0)
    });
    assert_eq!(entry.detail, "!subst(old, new, value)");
    assert!(!entry.doc.is_empty());
}

#[test]
fn a_signature_marks_the_argument_at_the_cursor() {
    for (text, expected) in [
        ("def D : Lamp<‸", Some("int watts")),
        ("def D : Lamp<[1, 2], ‸>;", Some("string colour = \"white\"")),
        ("def D : Lamp<colour = \"a\", watts = ‸", Some("int watts")),
        ("def D : Lamp<!find(\"a\", \"b\", ‸", Some("start")),
        ("def D : Lamp<!add(1, 2, 3, ‸), 1>", Some("...")),
        ("def D : Lamp<!add(1, 2)‸, 1>", Some("int watts")),
        ("def D : Lamp<1, 2, ‸", None),
        ("def D : Lamp<1>‸", None),
    ] {
        let signature = ask(&format!("{START}{text}"), |analysis, offset| analysis.signature(offset));
        let active = signature.and_then(|mut it| Some(it.parameters.remove(it.active?).detail));
        assert_eq!(active.as_deref(), expected, "in {text}");
    }
}

#[test]
fn hints_name_the_arguments_that_do_not_name_themselves() {
    let text = "class One<int n>; def A : Lamp<40, \"red\">, One<1>;
        class B<int watts> : Lamp<watts, colour = \"x\">; def C : Lamp</*watts=*/1, (colour 1)>;";
    let text = format!("{START}{text}");
    let hints = ask(&text, |analysis, _| analysis.argument_hints(0, u32::MAX));
    let values = hints.iter().map(|hint| hint.location.as_ref().unwrap());
    assert_eq!(labels(&hints), ["watts", "colour"]);
    assert_eq!(
        values.map(|it| &text[it.start as usize..it.end as usize]).collect::<Vec<_>>(),
        ["40", "\"red\""]
    );
}

#[test]
fn a_list_of_operands_is_offered_operands_first() {
    let llvm = "include \"tdlab/machine.td\"\ndef GPR : RegisterClass<\"T\", [i32]>;\ndef simm : Operand<i32>;\ndef Last;\n";
    for list in ["(ins ‸", "(outs ‸)", "(ins GPR:$a, ‸);", "(ins GPR:$a,\n ‸"] {
        let text = format!("{llvm}class C<string asm, RegisterClass RC> {{ int Size; dag D = {list} }}");
        assert_eq!(offered(&text)[..3], ["RC", "simm", "GPR"], "in {list}");
    }
    assert_eq!(offered(&format!("{llvm}defvar d = (set ‸"))[0], "true");

    let mlir = "include \"tdlab/mlir.td\"\ndef Mine : I<7>;\ndef Name : OptionalAttr<StrAttr>;\ndef Last;\n";
    let arguments = offered(&format!("{mlir}defvar d = (ins I32:$a, ‸"));
    assert_eq!(arguments[..2], ["Name", "Mine"]);
    let rank = |name| arguments.iter().position(|it| it == name).unwrap_or(usize::MAX);
    assert!(rank("I32") < rank("Variadic") && rank("Variadic") < rank("Last"));
    assert_eq!(offered(&format!("{mlir}defvar d = (outs ‸"))[0], "Mine");
}
