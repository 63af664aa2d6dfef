//! Each `.td` file under `tests/cases` has a snapshot of what tdlab says and makes of it.
//!
//! Those in `accept` and `reject` must also agree with `llvm-tblgen` 22. Those in `23` and `trunk` are read
//! in those languages, and those in `lenient` are ones on which LLVM is no guide.

mod llvm;

use std::fs;
use std::path::Path;

use llvm::{CASES, Cases, Verdict};
use tdlab_core::{Language, Options, Palette, Project};

fn cases(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(Path::new(CASES).join(folder)).unwrap();
    let names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.iter().filter_map(|name| name.strip_suffix(".td")).map(str::to_owned).collect()
}

#[test]
fn snapshots() {
    for folder in ["accept", "reject", "23", "trunk", "lenient"] {
        for name in cases(folder) {
            let mut options = Options::new(format!("{folder}/{name}.td"));
            options.language = match folder {
                "23" => Language::Llvm23,
                "trunk" => Language::Trunk,
                _ => Language::Llvm22,
            };
            let project = Project::evaluate(options, &Cases(b""));
            let mut shown = String::new();
            for diagnostic in project.diagnostics() {
                shown += &diagnostic.render(project.sources(), Palette::Plain);
                shown.extend(diagnostic.fix.iter().map(|fix| format!("fix: {}\n", fix.title)));
                shown += "\n";
            }
            shown.extend(
                project.records().classes().filter(|_| !project.has_errors()).map(|class| class.to_string()),
            );
            shown.extend(project.records().defs().map(|def| def.to_string()));
            insta::with_settings!({ snapshot_path => Path::new(CASES).join(folder), prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(name, shown);
            });
        }
    }
}

#[test]
fn llvm_agrees() {
    if !llvm::is_installed("the comparison of tests/cases") {
        return;
    }
    for (folder, expected) in [("accept", Verdict::BothAccept), ("reject", Verdict::BothRefuse)] {
        for name in cases(folder) {
            let text = fs::read(format!("{CASES}/{folder}/{name}.td")).unwrap();
            assert_eq!(llvm::compare(&text, "print-records"), expected, "{name}");
            for action in ["dump-json", "print-detailed-records"] {
                let verdict = llvm::compare(&text, action);
                assert!(!matches!(verdict, Verdict::Differ(_)), "{name}, --{action}: {verdict:?}");
            }
        }
    }
}
