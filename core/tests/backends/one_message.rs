//! One mistake gives one error, in words of its own, whose fix gives the file that was meant.

use tdlab_core::backend::diagnostic::without_flags;
use tdlab_core::inspect::{Query, RecordId};
use tdlab_core::{Diagnostic, Options, Palette, Project, explanations};

use crate::{edit, evaluate};

fn errors(text: &str) -> Vec<Diagnostic> {
    let project = evaluate(text);
    [project.diagnostics(), &project.findings()].concat().into_iter().filter(Diagnostic::is_error).collect()
}

/// The one error of a text, and the text after its fix.
fn mended(text: &str) -> (Diagnostic, String) {
    let [error] = &errors(text)[..] else { panic!("{:#?}", errors(text)) };
    let fixed = error.fix.as_ref().expect("no fix").apply(text.as_bytes()).unwrap();
    (error.clone(), String::from_utf8(fixed).unwrap())
}

#[test]
fn a_typo_that_reaches_more_defs_than_errors_are_allowed_ends_nothing() {
    let text = |count| {
        let defs: String = (0..count).map(|n| format!("def L{n} : Lamp;\n")).collect();
        format!("class Lamp {{ int Watts; }}\nlet Wats = 1 in {{\n{defs}}}\ndef Last;")
    };
    let mut project = evaluate(&text(300));
    assert!(project.records().def("Last").is_some());
    for count in [300, 2, 150] {
        edit(&mut project, &text(count));
        let [error] = project.diagnostics() else { panic!("not one error") };
        assert!(error.message.ends_with(&format!("(this reaches {count} records)")), "{}", error.message);
        assert_eq!(project.diagnostics(), errors(&text(count)));
    }
}

#[test]
fn a_fix_in_several_places_leaves_the_bytes_between_them() {
    let text = |name: &str| {
        [b"class Lamp; def A : ", name.as_bytes(), b"; // caf\xe9\r\ndef B : ", name.as_bytes(), b";"]
            .concat()
    };
    let project = Project::evaluate(Options::new("a.td"), &[("a.td", text("Lamb"))]);
    assert_eq!(project.diagnostics()[0].fix.as_ref().unwrap().apply(&text("Lamb")), Some(text("Lamp")));
}

#[test]
fn a_name_that_is_misspelt_alike_has_one_fix() {
    let (error, text) = mended("class Lamp; def A : Lamb; def B; def C : Lamb;");
    assert_eq!(error.fix.unwrap().title, "Change to `Lamp` in 2 places");
    assert_eq!(text, "class Lamp; def A : Lamp; def B; def C : Lamp;");
}

#[test]
fn an_attribute_and_a_type_are_told_apart() {
    let op = |argument| {
        format!(
            "include \"tdlab/mlir.td\"\ndef D : Dialect {{ let name = \"d\"; }}\n\
             def D_AOp : Op<D, \"a\"> {{ let arguments = (ins {argument}:$x); }}"
        )
    };
    for (wrong, message, right) in [
        ("Variadic<StrAttr>", "`Variadic` takes a type, but `StrAttr` is an attribute", "ArrayAttr"),
        (
            "Optional<StrAttr>",
            "`Optional` takes a type, but `StrAttr` is an attribute",
            "OptionalAttr<StrAttr>",
        ),
        ("OptionalAttr<I32>", "`OptionalAttr` takes an attribute, but `I32` is a type", "Optional<I32>"),
    ] {
        let (error, text) = mended(&op(wrong));
        assert_eq!((&*error.message, &text), (message, &op(right)));
        assert_eq!(errors(&text), []);
    }
}

#[test]
fn a_renamed_operand_is_one_error_at_the_operand() {
    let clean = include_str!("../../../tests/assembly/renamed.inc");
    assert_eq!(errors(clean), []);
    for (old, new) in [("GPR:$rs);", "GPR:$source);"), ("(outs GPR:$rd)", "(outs GPR:$result)")] {
        let (error, text) = mended(&clean.replace(old, new));
        assert_eq!(text, clean);
        for field in ["`AsmString`", "`Inst`", "put of `NEG`"] {
            assert!(error.notes.iter().any(|note| note.message.contains(field)), "{field}: {error:#?}");
        }
    }
}

#[test]
fn without_a_command_line_no_explanation_speaks_of_a_flag() {
    assert_eq!(without_flags("a folder (`-I`), or a macro (`-D`)."), "a folder, or a macro.");
    for (code, text) in explanations() {
        let text = without_flags(text);
        assert!(["`--", " --d", "`-I", "`-D", "`-sdnode"].iter().all(|flag| !text.contains(flag)), "{code}");
    }
}

#[test]
fn a_file_with_bare_returns_has_the_places_of_the_clean_one() {
    let clean =
        "class Lamp;\n// One.\ndef A : Lamb;\ndef B\ndef C { string S = \"a\n b\"; }\ndef D : Instruction;\n";
    let said = |text: &str| {
        let project = evaluate(text);
        let (sources, errors) = (project.sources(), project.diagnostics().iter());
        Vec::from_iter(errors.map(|it| (it.render(sources, Palette::Plain), sources.saved_position(it.span))))
    };
    assert_eq!(Vec::from_iter(said(clean).iter().map(|(_, at)| at.line)), [3, 4, 5, 7]);
    assert_eq!(said(&clean.replace('\n', "\r")), said(clean));
    assert_eq!(mended("// Title.\r\rdef D : Instruction;\r").1.matches('\n').count(), 0);
}

#[test]
fn a_def_with_a_dot_in_its_name_is_not_taken_for_a_field() {
    let project = evaluate("def A { int S = 1; } def \"A.S\" { int T = 2; } def \"A.B\";");
    for (selection, record, field) in [
        ("A.S", "A", Some("S")),
        ("\"A.S\"", "A.S", None),
        ("A.S.T", "A.S", Some("T")),
        ("\"A.S\".T", "A.S", Some("T")),
        ("A.B", "A.B", None),
    ] {
        let (id, name) = RecordId::select(project.records(), selection).unwrap();
        assert_eq!((&*id.name(project.records()), name), (record, field), "{selection}");
    }
    let found = |query| format!("{:?}", Query::parse(query).unwrap().defs(&project));
    assert_eq!([found("A.S"), found("S=1"), found("T=2")], ["[A.S]", "[A]", "[A.S]"]);
}

#[test]
fn a_field_is_not_suggested_inside_its_own_value() {
    let (_, text) = mended("class Tree<int height> { int Height = heeight; }");
    assert_eq!(text, "class Tree<int height> { int Height = height; }");
}

#[test]
fn a_guess_that_would_bring_another_error_is_not_offered() {
    for (text, harm) in [
        ("def Hall; def House { list<int> Lamps = All; }", "`Lamps` has type `list<int>`"),
        ("def Add : Op<1>;", "the argument `family` has type `Dialect`"),
        ("multiclass Forms { def A; }\ndem ADD : Forms;", "`Forms` is a multiclass"),
    ] {
        let [error] = &errors(text)[..] else { panic!("{:#?}", errors(text)) };
        assert!(error.fix.is_none() && error.help.as_ref().unwrap().contains(harm), "{error:#?}");
    }
}

#[test]
fn a_guess_is_offered_beside_other_mistakes() {
    let found = errors("class Lamp<int w>; def A : Lamb<Unknown>; def B { int X = \"s\"; }");
    assert_eq!(found[0].fix.as_ref().unwrap().replacement, "Lamp");
    assert!(errors("def Unnamed : Dialect;")[0].fix.is_some());
}

#[test]
fn a_brace_that_comes_too_soon_is_one_error() {
    let [error] = &errors("def A {\n  int X = 1};\n  let X = 2;\n}")[..] else { panic!("not one error") };
    assert_eq!(error.fix, None);
    assert_eq!(mended("def A { int X = 1; };").1, "def A { int X = 1; }");
}

#[test]
fn a_format_is_not_mended_into_another_mistake() {
    let op = |format| {
        format!(
            "include \"tdlab/mlir.td\"\ndef D : Dialect {{ let name = \"d\"; }}
            def AddOp : Op<D, \"add\"> {{ let arguments = (ins I32:$lhs, I32:$rrhs); let assemblyFormat = \"{format}\"; }}"
        )
    };
    assert_eq!(mended(&op("$lhs `,` $rhs attr-dict")).1, op("$lhs `,` $rrhs attr-dict"));
    assert_eq!(mended(&op("$lhs, $rrhs attr-dict")).1, op("$lhs`,` $rrhs attr-dict"));
    assert_eq!(mended(&op("$lhs $rhs attr-dict type($rhs)")).1, op("$lhs $rrhs attr-dict type($rrhs)"));
    for format in [
        "$lhs $rrhs -dict",
        "$lhs :` $rrhs attr-dict",
        "lhs $rrhs attr-dict type($lhs)",
        "$lhs $rrhs attr-dict type(lhs)",
    ] {
        assert_eq!(errors(&op(format))[0].fix, None, "{format}");
    }
}
