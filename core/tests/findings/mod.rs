//! Runs the checks on a text, shows what they find, and applies their fixes.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use tdlab_core::{Diagnostic, Fix, Options, Palette, Project};

pub const ROOT: &str = "case.td";

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

pub fn evaluate(text: &str) -> Project {
    let files = [
        (ROOT, text),
        ("toy.inc", include_str!("../../../tests/patterns/toy.inc")),
        ("machine.inc", include_str!("../../../tests/assembly/machine.inc")),
    ];
    let project = Project::evaluate(Options::new(ROOT), &files);
    assert_eq!(project.diagnostics(), []);
    project
}

pub fn codes(text: &str) -> Vec<&'static str> {
    evaluate(text).findings().iter().map(|finding| finding.code).collect()
}

pub fn apply(text: &str, fix: &Fix) -> String {
    let mut text = text.to_string();
    text.replace_range(fix.span.start as usize..fix.span.end as usize, &fix.replacement);
    text
}

/// Every finding as the terminal shows it, with its record and the edit that it offers.
pub fn show(project: &mut Project) -> String {
    let mut shown = String::new();
    for finding in project.findings() {
        shown += &finding.render(project.sources(), Palette::Plain);
        let Diagnostic { code, record, fix, .. } = finding;
        write!(shown, "= {code} in {}", record.as_deref().unwrap_or("no record")).unwrap();
        if let Some(Fix { title, span, replacement, .. }) = fix {
            let old = String::from_utf8_lossy(project.sources().slice(span));
            write!(shown, "; {title}: {old:?} -> {replacement:?}").unwrap();
        }
        shown += "\n\n";
    }
    shown
}

/// Holds each `.td` file of a folder to the snapshot beside it, and each of its fixes to its promise.
pub fn check_cases(folder: &str, prepare: impl Fn(&Path, &mut Project)) {
    let folder = repository().join(folder);
    insta::glob!(&folder, "*.td", |path| {
        let findings_of = |text: &str| {
            let mut project = evaluate(text);
            prepare(path, &mut project);
            project
        };
        let text = std::fs::read_to_string(path).unwrap();
        let mut project = findings_of(&text);
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut settings = insta::Settings::new();
        settings.set_snapshot_path(&folder);
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| insta::assert_snapshot!(name, show(&mut project)));

        for finding in project.findings() {
            let Some(fix) = &finding.fix else { continue };
            let after = findings_of(&apply(&text, fix)).findings();
            assert!(
                after.iter().all(|left| left.message != finding.message),
                "unmended: {}",
                finding.message
            );
        }
    });
}
