//! One slip is made in each of the project's own files. Every fix that is then offered removes its finding, and
//! adds no error.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use tdlab_core::{Diagnostic, Files, Lookup, Options, Palette, Project, decode, explanations};

use crate::ROOT;

const FOLDERS: &str = "examples tests/cases/accept tests/cases/reject tests/assembly tests/encodings tests/legality \
    tests/mlir tests/mve tests/patterns tests/registers tests/scheduling tests/sdnode";
/// How many slips each text gets, unless `TDLAB_SEEDS=FIRST..END` says otherwise.
const SLIPS: u64 = 6;

/// A root's text, and the folder in which its includes are.
struct Case {
    folder: PathBuf,
    text: String,
}

impl Files for Case {
    fn read(&self, path: &str) -> Lookup {
        if path == ROOT {
            return Lookup::Found(self.text.clone().into());
        }
        let on_disk = |folder: &Path| std::fs::read(folder.join(path)).ok();
        self.folder.ancestors().take(2).find_map(on_disk).map_or(Lookup::Missing, Lookup::Found)
    }
}

impl Case {
    fn with_text(&self, text: String) -> Self {
        Self { folder: self.folder.clone(), text }
    }

    /// All that evaluation and the checks say, each also as the terminal shows it.
    fn problems(&self) -> Vec<Problem> {
        let project = Project::evaluate(Options::new(ROOT), self);
        let sources = project.sources();
        let problem = |mut found: Diagnostic| {
            found.fix.take_if(|fix| sources.path(fix.span.source) != ROOT);
            let identity = (found.code, sources.slice(found.span).to_vec());
            Problem { shown: found.render(sources, Palette::Plain), identity, found }
        };
        [project.diagnostics(), &project.findings()].concat().into_iter().map(problem).collect()
    }
}

struct Problem {
    found: Diagnostic,
    shown: String,
    /// Its code and the text that it underlines, which an edit elsewhere leaves as they are.
    identity: (&'static str, Vec<u8>),
}

fn errors(problems: &[Problem]) -> usize {
    problems.iter().filter(|it| it.found.is_error()).count()
}

fn blocks(markdown: &str) -> impl Iterator<Item = String> {
    let fenced = markdown.split("```tablegen").skip(1);
    fenced.filter_map(|rest| Some(rest.split_once('\n')?.1.split_once("```")?.0.into()))
}

/// The gallery, the lessons, the reference, the cases, and each code's example.
fn cases() -> Vec<Case> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut pending: Vec<_> = FOLDERS.split_whitespace().map(|it| repository.join(it)).collect();
    let mut found = BTreeSet::new();
    while let Some(path) = pending.pop() {
        let (read, folder) = (|| std::fs::read_to_string(&path).unwrap_or_default(), path.with_file_name(""));
        match path.extension().and_then(|it| it.to_str()) {
            _ if path.is_dir() => pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path())),
            Some("td") => found.extend([(read(), folder)]),
            Some("md") => found.extend(blocks(&read()).map(|text| (text, folder.clone()))),
            _ => {}
        }
    }
    found.extend(explanations().flat_map(|(_, text)| blocks(text)).map(|text| (text, repository.clone())));
    found.into_iter().map(|(text, folder)| Case { folder, text }).collect()
}

/// The text with one slip outside its comments, and the slip in words.
fn slipped(text: &str, random: &mut fastrand::Rng) -> Option<(String, String)> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let (mut pieces, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let (code, mut at) = (line.split("//").next()?.as_bytes(), start);
        for piece in code.chunk_by(|&left, &right| is_word(left) && is_word(right)) {
            pieces.extend(piece[0].is_ascii_graphic().then_some(at..at + piece.len()));
            at += piece.len();
        }
        start += line.len();
    }
    let words: Vec<_> = pieces.iter().filter(|it| is_word(text.as_bytes()[it.start])).cloned().collect();
    let (piece, word) = (random.choice(&pieces)?.clone(), random.choice(&words)?.clone());
    let letter = random.usize(word.clone());
    let (range, new) = match random.u8(..10) {
        0 | 1 => (letter..letter + 1, ""),
        2 => (letter..letter, &text[letter..=letter]),
        3 => (letter..letter + 1, ["x", "e", "1", "2"][random.usize(..4)]),
        4 | 5 => (word, &text[random.choice(&words)?.clone()]),
        6 | 7 => (piece, ""),
        8 => (piece.end..piece.end, [";", "}", ",", "\n", "\""][random.usize(..5)]),
        _ => {
            let start = text.find("include \"").filter(|_| random.bool());
            let start = start.unwrap_or(text[..piece.start].rfind('\n').map_or(0, |at| at + 1));
            (start..text[start..].find('\n').map_or(text.len(), |length| start + length), "")
        }
    };
    let line = text[..range.start].matches('\n').count() + 1;
    let slip =
        format!("line {line}, `{}`: {:?} became {new:?}", text.lines().nth(line - 1)?, &text[range.clone()]);
    Some(([&text[..range.start], new, &text[range.end..]].concat(), slip))
}

/// What is wrong with the fix of one of a case's problems.
fn harm(case: &Case, before: &[Problem], Problem { found, shown, .. }: &Problem) -> Option<String> {
    let fix = found.fix.as_ref()?;
    let Some(mended) = fix.apply(&decode(case.text.clone().into()).0) else {
        return Some(format!("the fix does not apply\n{shown}"));
    };
    let after = case.with_text(String::from_utf8_lossy(&mended).into()).problems();
    let alike = |problems: &[Problem]| problems.iter().filter(|it| it.found.message == found.message).count();
    let is_new = |it: &&Problem| {
        // A fix may let evaluation come to another name that the text never defined, or a field that it never set.
        let is_unknown = it.found.code.starts_with("unknown-") && it.found.unknown.is_some();
        let is_uncovered = is_unknown || it.found.code == "unresolved";
        it.found.is_error() && !is_uncovered && before.iter().all(|old| old.identity != it.identity)
    };
    let fault = match after.iter().find(is_new) {
        _ if alike(&after) >= alike(before) => "leaves its finding".into(),
        Some(new) => format!("adds\n{}to", new.shown),
        None => return None,
    };
    Some(format!("the fix \"{}\" {fault}\n{shown}", fix.label()))
}

#[test]
fn a_fix_removes_its_finding_and_adds_no_error() {
    let seeds = std::env::var("TDLAB_SEEDS").ok().and_then(|range| {
        let (first, end) = range.split_once("..")?;
        Some(first.parse().ok()?..end.parse().ok()?)
    });
    let (mut harms, mut codes) = (Vec::new(), BTreeSet::new());
    for case in cases() {
        let mut try_fixes = |case: &Case, problems: &[Problem], slip: &str| {
            for problem in problems.iter().filter(|it| it.found.fix.is_some()) {
                codes.insert(problem.found.code);
                harms.extend(harm(case, problems, problem).map(|harm| format!("== {slip}\n{harm}")));
            }
        };
        let problems = case.problems();
        try_fixes(&case, &problems, "no slip");
        // In a file that has errors already, a slip may hide those.
        for seed in seeds.clone().unwrap_or(0..SLIPS).filter(|_| errors(&problems) == 0) {
            let mut random = fastrand::Rng::with_seed(seed << 32 | case.text.len() as u64);
            let Some((text, slip)) = slipped(&case.text, &mut random) else { continue };
            let case = case.with_text(text);
            let problems = case.problems();
            try_fixes(&case, &problems, &slip);
        }
    }
    assert!(harms.is_empty(), "{} harmful fixes:\n{}", harms.len(), harms.join("\n"));
    assert!(codes.len() > 15, "few kinds of fix were tried: {codes:?}");
}
