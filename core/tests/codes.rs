//! Each code's example gives that code, and `docs/diagnostics.md` holds every explanation.

use std::collections::BTreeSet;
use std::fs;

use tdlab_core::{Options, Project, explanations};

#[test]
fn each_example_gives_its_code() {
    let page = include_str!("../src/diagnostic/codes.md");
    // A subject's examples may need its settings, so its own tests run them.
    for (code, text) in explanations().filter(|(code, _)| page.contains(&format!("\n## {code}\n"))) {
        let (tag, rest) =
            text.split_once("```tablegen").and_then(|(_, rest)| rest.split_once('\n')).expect(code);
        let example = rest.split_once("```").unwrap().0;
        let example = if tag.contains("no-newline") { example.trim_end() } else { example };
        let mut project = Project::evaluate(Options::new("a.td"), &[("a.td", example)]);
        let findings = project.findings();
        let given: Vec<_> =
            project.diagnostics().iter().chain(&findings).map(|diagnostic| diagnostic.code).collect();
        assert_eq!(given, [code]);
    }
}

#[test]
fn codes_are_explained_once() {
    assert_eq!(explanations().map(|(code, _)| code).collect::<BTreeSet<_>>().len(), explanations().count());
}

#[test]
fn the_manual_holds_every_explanation() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/diagnostics.md");
    let mut page = String::from(
        "# Diagnostics\n\n\
         Every error and warning ends with a code in square brackets. Codes are stable. `tdlab explain CODE` prints\n\
         the text below.\n\n\
         <!-- Generated from core's codes.md files: INSTA_UPDATE=always cargo test --test codes -->\n",
    );
    page.extend(explanations().map(|(code, text)| format!("\n## {code}\n\n{text}\n")));
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == page,
        "docs/diagnostics.md is out of date; its head says how to renew it"
    );
}
