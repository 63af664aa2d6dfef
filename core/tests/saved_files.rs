//! Files as editors, Windows and web pages save them.

mod llvm;

use tdlab_core::{Options, Project};

const CLEAN: &str = "// A lamp, 40 W. Größe: klein.\n#define ON\n#ifdef OFF\ndef Dark;\n#else\n\
    class Lamp<int w> { int Watts = w; }\ndef Desk : Lamp<40> { string Label = \"é\"; }\n#endif\n";

fn evaluate(text: &[u8]) -> (Vec<&'static str>, String) {
    let (project, mut output) = (Project::evaluate(Options::new("a.td"), &[("a.td", text)]), Vec::new());
    project.generate("print-records", &mut output).unwrap();
    (
        project.diagnostics().iter().map(|diagnostic| diagnostic.code).collect(),
        String::from_utf8(output).unwrap(),
    )
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn each_form_gives_the_clean_result_and_warns_if_llvm_would_refuse_it() {
    let (marked, (said, clean)) = (format!("\u{FEFF}{CLEAN}"), evaluate(CLEAN.as_bytes()));
    assert!(said.is_empty() && clean.contains("Watts = 40"));
    let forms: [(Vec<u8>, &[&str]); 9] = [
        (CLEAN.replace('\n', "\r\n").into(), &[]),
        (CLEAN.replace('\n', "\r").into(), &[]),
        (CLEAN.trim_end().into(), &["no-final-newline"]),
        (marked.clone().into(), &["encoding"]),
        (utf16(&marked, u16::to_le_bytes), &["encoding"]),
        (utf16(&marked, u16::to_be_bytes), &["encoding"]),
        (CLEAN.replace(' ', "\u{A0}").into(), &["odd-space"]),
        (CLEAN.replace(" {", "\u{200B} {").into(), &["odd-space"]),
        (CLEAN.bytes().map(|byte| if byte == b' ' { 0xA0 } else { byte }).collect(), &["odd-space"]),
    ];
    for (index, (text, codes)) in forms.iter().enumerate() {
        assert_eq!(evaluate(text), (codes.to_vec(), clean.clone()), "form {index}");
    }
}

#[test]
fn utf16_without_a_mark_is_refused_with_advice() {
    let project = Project::evaluate(Options::new("a.td"), &[("a.td", utf16("def A;", u16::to_le_bytes))]);
    assert!(project.diagnostics().iter().any(|it| it.is_error() && it.message.contains("save it as UTF-8")));
}

#[test]
fn a_code_block_keeps_its_line_ends_as_in_llvm() {
    for end in ["\r\n", "\r"] {
        let text = "// one\ndef A {\n  code C = [{\n  x\n}];\n}\ndef B;\n".replace('\n', end);
        assert!(evaluate(text.as_bytes()).1.contains(&format!("[{{{end}  x{end}}}]")));
        if llvm::is_installed("the comparison of line ends") {
            assert_eq!(llvm::compare(text.as_bytes(), "dump-json"), llvm::Verdict::BothAccept);
        }
    }
}

#[test]
fn a_zero_byte_is_refused_where_llvm_refuses_it() {
    for (text, is_refused) in [
        ("def A; \0", true),
        ("/* \0 */", true),
        ("defvar c = [{\0}];", true),
        ("// \0", false),
        ("defvar s = \"\0\";", false),
    ] {
        assert_eq!(
            Project::evaluate(Options::new("a.td"), &[("a.td", text)]).has_errors(),
            is_refused,
            "{text:?}"
        );
    }
}

#[test]
fn text_that_is_not_ascii_shifts_no_place() {
    let text = "def A { string S = \"日本語 😀\"; int N = Wrong; }";
    let project = Project::evaluate(
        Options::new("a.td"),
        &[("a.td", utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes))],
    );
    let error = project.diagnostics().iter().find(|diagnostic| diagnostic.is_error()).unwrap();
    assert_eq!(project.sources().slice(error.span), b"Wrong");
}
