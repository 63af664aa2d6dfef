//! The `include` that is offered for an unknown name, and where it goes.

use std::collections::BTreeMap;

use tdlab_core::{Diagnostic, Files, Lookup, Options, Progress, Project, Search};

type Texts = BTreeMap<String, String>;

fn guarded(guard: &str, text: &str) -> String {
    format!("#ifndef {guard}\n#define {guard}\n{text}\n#endif\n")
}

fn with_headers(root: &str) -> Texts {
    let base = "include \"mlir/Base.td\"\n";
    let headers = [
        ("mlir/Base.td", guarded("BASE", "class Quality; def SameShape : Quality;")),
        ("mlir/Shape.td", guarded("SHAPE", &format!("{base}def SameShapes : Quality; class Rule;"))),
        (
            "mlir/Many.td",
            guarded("MANY", "include \"mlir/Shape.td\"\nclass Operation<int n = 0> { int N = n; }"),
        ),
        ("llvm/Whole.td", "class Part { int Size = 1; }\ninclude \"llvm/Piece.td\"\n".into()),
        ("llvm/Piece.td", "class Rule : Part; def Bolt : Part; class Screw;".into()),
        ("llvm/Gear.td", "class Gear<dag d> { dag D = d; } def tooth;".into()),
        ("mlir/Gear.td", "class Gear<dag d> { dag D = d; } def cog;".into()),
        ("llvm/Nut.td", "def Nut;".into()),
        ("mlir/Far/Wide.td", guarded("WIDE", "include \"mlir/Shape.td\"\ndef Wide;")),
        ("llvm/Screw.td", "class Screw { int Length = 2; }".into()),
        (
            "sorts.td",
            "multiclass Pair { def Inner; } defvar wide = 8; deftype Word = bits<8>; class Lamp;\n\
            defset list<Lamp> Lamps = { def Desk : Lamp; } if true then { defvar local = 1; def Hall; }"
                .into(),
        ),
    ];
    let headers = headers.into_iter().map(|(path, text)| (format!("inc/{path}"), text));
    headers.chain([("a.td".into(), root.into())]).collect()
}

fn options() -> Options {
    let mut options = Options::new("a.td");
    options.include_dirs.push("inc".into());
    options
}

fn errors(root: &str) -> Vec<Diagnostic> {
    Project::evaluate(options(), &with_headers(root)).diagnostics().to_vec()
}

/// The text after the fix of its one error, which must leave none.
fn mended(root: &str) -> String {
    let [error] = &errors(root)[..] else { panic!("{:?}", errors(root)) };
    let text = String::from_utf8(error.fix.as_ref().unwrap().apply(root.as_bytes()).unwrap()).unwrap();
    assert_eq!(errors(&text), [], "{text}");
    text
}

fn offered(root: &str) -> String {
    let text = mended(root);
    let added = text.lines().find(|line| !root.contains(line)).unwrap();
    added.strip_prefix("include ").unwrap_or(added).trim_matches('"').into()
}

#[test]
fn every_sort_of_name_is_sought() {
    for text in [
        "def A : Lamp;",
        "defm A : Pair;",
        "def A { Word W = 0; }",
        "def A { Lamp L = !cast<Lamp>(\"Desk\"); }",
    ] {
        assert_eq!(offered(text), "sorts.td");
    }
    for name in ["wide", "Lamps", "Desk", "Hall"] {
        assert_eq!(offered(&format!("defvar x = {name};")), "sorts.td");
    }
    for text in ["def A : Instruction;", "def A : SchedMachineModel;"] {
        assert_eq!(offered(text), "tdlab/machine.td");
    }
}

#[test]
fn a_name_that_a_header_keeps_to_itself_is_not_offered() {
    for text in ["defvar x = Inner;", "defvar x = local;", "defvar x = Pair;", "def A : wide;"] {
        assert_eq!(errors(text)[0].fix, None, "{text}");
    }
}

#[test]
fn an_include_comes_before_a_near_name() {
    let error = &errors("include \"mlir/Base.td\"\ndefvar x = SameShapes;")[0];
    assert_eq!(error.message, "`SameShapes` is not defined; it comes from `include \"mlir/Shape.td\"`");
    assert_eq!(error.help.as_deref(), Some("or did you mean `SameShape`?"));
    // Not where the file has nothing to do with that family.
    assert_eq!(mended("def Bolts; defvar x = Bolt;"), "def Bolts; defvar x = Bolts;");
}

#[test]
fn the_family_in_use_is_kept_to() {
    assert_eq!(offered("include \"mlir/Base.td\"\ndef : Rule;"), "mlir/Shape.td");
    assert_eq!(offered("include \"llvm/Nut.td\"\ndef : Rule;"), "llvm/Whole.td");
    assert_eq!(errors("include \"mlir/Base.td\"\ndefvar x = Bolt;")[0].fix, None);
    assert!(errors("include \"mlir/Base.td\"\ndef : Pat;")[0].message.contains("mlir"));
}

#[test]
fn with_no_family_in_use_the_other_words_decide() {
    assert_eq!(offered("def : Gear<(tooth)>;"), "llvm/Gear.td");
    assert_eq!(offered("def : Gear<(cog)>;"), "mlir/Gear.td");
}

#[test]
fn a_name_is_not_said_to_come_from_a_header_that_only_uses_it() {
    let errors = errors("include \"mlir/Base.td\"\ndef : Rule; defvar x = Wide;");
    let titles: Vec<_> = errors.iter().map(|error| &*error.fix.as_ref().unwrap().title).collect();
    assert_eq!(titles, ["Add `include \"mlir/Shape.td\"`", "Add `include \"mlir/Far/Wide.td\"`"]);
}

#[test]
fn a_fragment_or_a_declaration_is_passed_over() {
    assert_eq!(offered("defvar x = Bolt;"), "llvm/Whole.td");
    assert_eq!(offered("def A : Screw { let Length = 3; }"), "llvm/Screw.td");
}

#[test]
fn names_of_one_header_are_one_error() {
    let text = "def A : Quality;\ndef B : Operation;\ndef C : Rule;";
    assert_eq!(offered(text), "mlir/Many.td");
    assert_eq!(errors(text)[0].help.as_deref(), Some("it also defines `Operation`, `Rule`"));
    let many: String = (0..200).map(|n| format!("defvar x{n} = wide;\n")).collect();
    assert_eq!(offered(&many), "sorts.td");
}

#[test]
fn a_header_that_would_clash_is_named_but_not_offered() {
    let error = &errors("def Desk; defvar x = wide;")[0];
    assert_eq!(error.fix, None);
    assert_eq!(
        error.help.as_deref(),
        Some("`sorts.td` defines `wide`, but including that would define `Desk` again")
    );
    assert!(!errors("defvar x = wide; defvar wide = 1;")[0].message.contains("include"));
}

#[test]
fn it_goes_after_the_last_include_that_comes_before_the_use() {
    let cases = [
        "include \"mlir/Base.td\"\ninclude \"llvm/Screw.td\" // why@\n\ndef A : Lamp;\n",
        "include \"mlir/Base.td\"@\ndef A : Lamp;\ninclude \"mlir/Shape.td\"\n",
        "include \"mlir/Base.td\"@\n#ifdef NEVER\ninclude \"mlir/Shape.td\"\n#endif\ndef A : Lamp;\n",
        "include \"mlir/Base.td\"@\nif true then {\ninclude \"mlir/Base.td\"\ndef A : Lamp;\n}\n",
        "// Title.\n#ifndef A_TD\n#define A_TD\n@\n\ndef A : Lamp;\n#endif\n",
        "// Title.\n// More.\n@\n\n// About A.\ndef A : Lamp;\n",
    ];
    for (case, line_end) in cases.iter().flat_map(|case| [(case, "\n"), (case, "\r\n")]) {
        let text = case.replace("\n@", "").replace('@', "").replace('\n', line_end);
        assert_eq!(mended(&text), case.replace('@', "\ninclude \"sorts.td\"").replace('\n', line_end));
    }
    assert_eq!(mended("// About A.\ndef A : Lamp;"), "include \"sorts.td\"\n// About A.\ndef A : Lamp;");
}

#[test]
fn without_headers_a_well_known_class_still_gets_a_hint() {
    let errors = errors("def A : GenericTable; def B : SearchIndex; defvar x = Other;");
    assert_eq!(errors.len(), 1);
    assert!(errors[0].message.ends_with("`include \"llvm/TableGen/SearchableTable.td\"`"));
}

#[test]
fn an_edit_to_a_header_that_is_not_included_is_seen() {
    let mut files = with_headers("def A : Torch;");
    let mut project = Project::evaluate(options(), &files);
    for (text, is_offered) in [("class Torch;", true), ("// class Torch;", false), ("class Torch {}", true)] {
        files.insert("inc/new.td".into(), text.into());
        project.refresh(&files, "inc/new.td");
        project.run(&files, u64::MAX);
        assert_eq!(project.diagnostics(), Project::evaluate(options(), &files).diagnostics());
        assert_eq!(project.diagnostics()[0].fix.is_some(), is_offered);
    }
}

#[test]
fn nothing_is_sought_without_an_unknown_name_and_a_search_may_wait() {
    struct Waiting(Texts);
    impl Files for Waiting {
        fn read(&self, path: &str) -> Lookup {
            self.0.read(path)
        }

        fn search(&self, _: &[String], _: &str) -> Search {
            Search::Pending("index".into())
        }
    }
    let run = |text| Project::new(options()).run(&Waiting(with_headers(text)), u64::MAX);
    assert_eq!(run("def A; def A;"), Progress::Done);
    assert_eq!(run("def A : Lamp;"), Progress::Needs("index".into()));
}

#[test]
fn a_string_broken_over_lines_is_one_error() {
    let text =
        |rest| format!("class C<string s> {{ string S = s; }}\ndef A : C<\"one\n{rest}\ndef B : C<\"b\">;\n");
    let rests = ["  it's two \"> {\n  let S = \"x\";\n}", "  if two,\n  $three\">;", "", "  two>;"];
    let mut files = with_headers("");
    let mut project = Project::evaluate(options(), &files);
    for rest in rests.iter().chain(rests.iter().rev()) {
        files.insert("a.td".into(), text(rest));
        project.refresh(&files, "a.td");
        project.run(&files, u64::MAX);
        assert_eq!(project.diagnostics(), errors(&text(rest)));
        assert_eq!(
            project.diagnostics().iter().map(|it| it.code).collect::<Vec<_>>(),
            ["unterminated"],
            "{rest}"
        );
        assert_eq!(project.diagnostics()[0].record.as_deref(), Some("A"));
        assert!(project.records().def("B").is_some(), "{rest}");
    }
}
