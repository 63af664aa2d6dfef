//! After any edits and changes of settings, in any slices, every backend gives what a fresh one would.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::num::NonZero;
use std::path::Path;

use tdlab_core::backend::{Backend, Setting, SettingKind};
use tdlab_core::{BACKENDS, GenerateError, Project, explanations};

use crate::opcodes::Opcodes;
use crate::{ROOT, edit, evaluate};

const FOLDERS: &[&str] =
    &["examples", "tests/sdnode", "tests/encodings", "tests/legality", "tests/mlir", "tests/mve"];
const EDITS: usize = 12;
/// What it reports depends on every def, and on a field that only some have.
const TEMPLATE: &str = r#"{% for it in defs("") %}{{ it.NAME }} {{ it.Size }}{% endfor %}"#;

/// The gallery, the backends' cases and each code's example, so that a new backend brings its own.
fn texts() -> Vec<String> {
    let mut pending: Vec<_> =
        FOLDERS.iter().map(|it| Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(it)).collect();
    let mut texts = BTreeSet::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "td") {
            texts.insert(std::fs::read_to_string(path).unwrap());
        }
    }
    let examples =
        explanations().filter_map(|(_, text)| text.split_once("```tablegen\n")?.1.split_once("```"));
    texts.extend(examples.map(|(example, _)| example.to_string()));
    texts.into_iter().collect()
}

fn settings() -> Vec<&'static Setting> {
    BACKENDS.iter().flat_map(|backend| backend.settings).chain(Opcodes::SETTINGS).collect()
}

/// Any value of the setting's kind. Names are taken from the text, where they may mean something.
fn value_for(setting: &Setting, text: &str, random: &mut fastrand::Rng) -> String {
    let words: Vec<_> = text.split(|c: char| !c.is_ascii_alphanumeric()).collect();
    match setting.kind {
        _ if random.u8(..4) == 0 => String::new(),
        SettingKind::Switch { .. } => random.bool().to_string(),
        SettingKind::Number => (16 << random.u8(..3)).to_string(),
        SettingKind::Name | SettingKind::Class { .. } | SettingKind::Text { .. } => {
            words[random.usize(..words.len())].into()
        }
        SettingKind::Document => format!("t1: i32 = ToyISD::{} t0", words[random.usize(..words.len())]),
    }
}

/// Removes, repeats or moves a line, changes a digit, or goes back to the start.
fn edited(text: &str, original: &str, random: &mut fastrand::Rng) -> String {
    let mut lines: Vec<_> = text.lines().map(String::from).chain([String::new()]).collect();
    let (at, to) = (random.usize(..lines.len()), random.usize(..lines.len()));
    match random.u8(..6) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(to, lines[at].replacen("def ", "def Twin", 1)),
        2 => lines.swap(at, to),
        3 => lines[at] = lines[at].replacen(|c: char| c.is_ascii_digit(), &random.u8(..4).to_string(), 1),
        _ => return original.into(),
    }
    lines.join("\n")
}

/// The backends that a project does not have by itself.
fn add_others(project: &mut Project) {
    project.register::<Opcodes>();
    project.load_template(&[("list.jinja", TEMPLATE)], "list.jinja").unwrap();
}

/// All that the backends say.
fn outcome(project: &Project) -> String {
    let mut said = format!("{:#?}\n{:#?}\n", project.diagnostics(), project.findings());
    for action in Project::actions().iter().chain(Opcodes::ACTIONS) {
        let mut out = Vec::new();
        let result = project.generate(action, &mut out);
        assert!(result.is_ok() || out.is_empty(), "`{action}` wrote before it refused");
        assert!(!matches!(result, Err(GenerateError::UnknownAction)));
        writeln!(said, "{action}: {result:?}\n{}", String::from_utf8_lossy(&out)).unwrap();
    }
    said
}

#[test]
fn one_thread_finds_what_several_do() {
    for text in texts() {
        let [one, several] = [1, 4].map(|threads| {
            let mut project = evaluate(&text);
            project.set_threads(NonZero::new(threads).unwrap());
            format!("{:#?}", project.findings())
        });
        assert!(one == several, "{text}");
    }
}

#[test]
fn an_edited_project_gives_what_a_fresh_one_does() {
    let (mut random, settings) = (fastrand::Rng::with_seed(1), settings());
    let mut codes_met = BTreeSet::new();
    for original in texts() {
        let (mut text, mut given) = (original.clone(), Vec::new());
        let mut project = evaluate(&text);
        add_others(&mut project);
        for _ in 0..EDITS {
            if random.u8(..3) == 0 {
                let setting = settings[random.usize(..settings.len())];
                let value = value_for(setting, &text, &mut random);
                project.set(setting.name, &value).unwrap();
                given.push((setting.name, value));
            }
            // The next edit may come while the evaluation or the checks are only begun.
            let interim = edited(&text, &original, &mut random);
            project.refresh(&[(ROOT, &*interim)], ROOT);
            project.run(&[(ROOT, &*interim)], 1 << random.u8(8..20));
            project.early_findings();
            project.check(1 << random.u8(..14));

            text = edited(&text, &original, &mut random);
            edit(&mut project, &text);
            while !project.check(500) {}
            let mut fresh = evaluate(&text);
            add_others(&mut fresh);
            given.iter().for_each(|(name, value)| fresh.set(name, value).unwrap());
            assert!(outcome(&project) == outcome(&fresh), "{given:?}\n{text}");
            codes_met.extend(project.findings().iter().map(|finding| finding.code));
        }
    }
    for backend in BACKENDS.iter().filter(|backend| !backend.codes.is_empty()) {
        let is_its = |code: &&str| backend.codes.contains(&format!("\n## {code}\n"));
        assert!(codes_met.iter().any(is_its), "no text here has a finding of `{}`", backend.name);
    }
}
