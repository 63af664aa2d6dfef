//! Each code's example gives that code, and `docs/reference/diagnostics.md` holds every explanation.

use std::collections::BTreeSet;
use std::fs;

use tdlab_core::{Options, Project, explanations};

fn codes_of(example: &str) -> Vec<&'static str> {
    let project = Project::evaluate(Options::new("a.td"), &[("a.td", example)]);
    let findings = project.findings();
    project.diagnostics().iter().chain(&findings).map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn each_example_gives_its_code() {
    let page = include_str!("../base/src/diagnostic/codes.md");
    // A subject's examples may need its settings, so its own tests run them.
    for (code, text) in explanations().filter(|(code, _)| page.contains(&format!("\n## {code}\n"))) {
        let (tag, rest) =
            text.split_once("```tablegen").and_then(|(_, rest)| rest.split_once('\n')).expect(code);
        let example = rest.split_once("```").unwrap().0;
        let example = if tag.contains("no-newline") { example.trim_end() } else { example };
        assert_eq!(codes_of(example), [code]);
    }
}

#[test]
fn codes_are_explained_once() {
    assert_eq!(explanations().map(|(code, _)| code).collect::<BTreeSet<_>>().len(), explanations().count());
}

/// Tells `tdlab test` what an explanation's example gives, or to skip one that needs a flag to give it.
fn tagged(code: &str, text: &str) -> String {
    let Some((before, rest)) = text.split_once("```tablegen") else { return text.into() };
    let (_, rest) = rest.split_once('\n').unwrap();
    let codes = BTreeSet::from_iter(codes_of(rest.split_once("```").unwrap().0));
    let option = match Vec::from_iter(codes) {
        codes if !codes.contains(&code) => "skip".into(),
        codes if codes.len() == 1 => format!("error={code}"),
        codes => format!("error=\"{}\"", codes.join(" ")),
    };
    format!("{before}```tablegen {option}\n{rest}")
}

#[test]
fn the_manual_holds_every_explanation() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reference/diagnostics.md");
    let mut page = String::from(
        "# Diagnostics\n\n\
         Every error and warning ends with a code in square brackets. Codes are stable. `tdlab explain CODE` prints\n\
         the text below.\n\n\
         <!-- Generated from core's codes.md files: INSTA_UPDATE=always cargo test --test codes -->\n",
    );
    page.extend(explanations().map(|(code, text)| format!("\n## {code}\n\n{}\n", tagged(code, text))));
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == page,
        "docs/reference/diagnostics.md is out of date; its head says how to renew it"
    );
}
