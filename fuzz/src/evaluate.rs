//! Any bytes evaluate, and give the same result whether they are read afresh or arrive as an edit.

#![cfg_attr(fuzzing, no_main)]

use tdlab_core::{Diagnostic, Language, Options, Project};

fn result(project: &mut Project) -> (Vec<Diagnostic>, Vec<Diagnostic>, Vec<u8>) {
    let mut output = Vec::new();
    for action in ["print-detailed-records", "dump-json"] {
        assert_eq!(project.generate(action, &mut output).is_err(), project.has_errors());
    }
    (project.diagnostics().to_vec(), project.findings(), output)
}

fn check(data: &[u8]) {
    // An included file has fewer checkpoints, and is parsed further ahead.
    let mut options = Options::new(if data.len() % 8 < 4 { "a" } else { "root" });
    let files = |text| [("a", text), ("root", b"include \"a\"".as_slice())];
    options.language =
        [Language::Trunk, Language::Llvm22, Language::Llvm23, Language::Llvm22][data.len() % 4];
    // The text before the edit lacks a stretch, whose place and length the text itself decides.
    let sum: usize = data.iter().map(|&byte| usize::from(byte)).sum();
    let (head, tail) = data.split_at(sum % (data.len() + 1));
    let earlier = [head, tail.get(1 + sum % 23..).unwrap_or_default()].concat();

    let mut edited = Project::evaluate(options.clone(), &files(&earlier));
    edited.findings();
    edited.refresh(&files(data), "a");
    edited.run(&files(data), u64::MAX);
    assert_eq!(result(&mut edited), result(&mut Project::evaluate(options, &files(data))));
}

tdlab_fuzz::target!(check);
