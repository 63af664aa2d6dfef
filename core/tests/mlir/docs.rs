//! The Markdown of a dialect is that of `mlir-tblgen`, with each of its flags.

use tdlab_core::Project;

use crate::findings::{evaluate, read, repository};
use crate::reference::Reference;

fn written(project: &Project, action: &str) -> String {
    let mut out = Vec::new();
    project.generate(action, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn the_gallerys_page_matches_its_snapshot() {
    let page = written(&evaluate(&read("examples/mlir/01-a-small-dialect.td")), "gen-dialect-doc");
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(repository().join("tests/mlir/docs"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!("gallery", page));
}

#[test]
fn every_action_and_flag_gives_the_references_bytes() {
    let Some(reference) = Reference::find("docs") else { return };
    let text = read("tests/mlir/docs/corners.td");
    let mut project = reference.project(&text);
    let plain = ["op", "typedef", "attrdef", "enum", "pass", "dialect"].map(|kind| (kind, "dialect", "d"));
    let flagged = [
        ("dialect", "allow-hugo-specific-features", "true"),
        ("op", "strip-prefix", "::mlir::dd::"),
        ("op", "strip-prefix", ""),
        ("op", "op-include-regex", "\\.(b|z)$"),
        ("dialect", "op-exclude-regex", "[bh]"),
    ];
    for (kind, setting, value) in plain.into_iter().chain(flagged) {
        let action = format!("gen-{kind}-doc");
        assert!(reference.run(&text, &[&format!("-{action}"), &format!("-{setting}={value}")]).0);
        project.set(setting, value).unwrap();
        assert_eq!(written(&project, &action), reference.output(), "{action} {setting}");
        project.unset(setting).unwrap();
    }
}
