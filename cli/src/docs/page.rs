//! Turns a document's blocks into programs. The rules are those of docs/element.md.

use std::collections::HashMap;
use std::path::Path;

use tdlab_core::{Files, Language, Lookup};

use super::block::{Block, Excerpt, text_of};
use super::words::{self, Word};
use crate::source::read_file;

const OPTIONS: [&str; 13] = [
    "continue", "error", "files", "hidden", "language", "name", "optional", "readonly", "records", "setup",
    "skip", "theme", "view",
];
const VIEWS: [&str; 6] = ["records", "sdnode", "legality", "mve", "diff", "none"];
const COMMENT: &str = "// tdlab:";
const CUT: &str = "// ---cut---";

/// A block that is ready to be evaluated.
pub struct Example {
    /// The files to evaluate, in order. The last is the block's own.
    pub parts: Vec<String>,
    pub language: Option<Language>,
    /// The codes that it must give; with none, it must give some error.
    pub errors: Option<Vec<String>>,
    pub records: Option<String>,
    /// Whether an error of evaluation only keeps it from being live.
    pub is_optional: bool,
}

/// What the blocks so far offer to the next.
pub struct Page<'a> {
    pub path: &'a str,
    /// By the name that an `include` gives: the text, and the document or file in which it stands.
    pub files: HashMap<String, (Excerpt, String)>,
    /// The parts of each block that has a name, and under the empty name, of the last that can be continued.
    continuations: HashMap<String, Vec<String>>,
    count: usize,
}

impl<'a> Page<'a> {
    pub fn new(path: &'a str) -> Self {
        Self { path, files: HashMap::new(), continuations: HashMap::new(), count: 0 }
    }

    /// Takes in the next block. Gives none if it is to be skipped.
    pub fn add(&mut self, block: Block) -> Result<Option<Example>, String> {
        let Block { line, mut words, mut source, included } = block;
        let last =
            |words: &[Word], name: &str| words.iter().rfind(|it| it.name == name).map(|it| it.value.clone());
        let mut home = self.path.to_owned();
        if let Some(path) = included.filter(|_| last(&words, "skip").is_none()) {
            (source, home) = self.read(&path)?;
        }
        words.extend(take_comments(&mut source)?);
        let option = |name| last(&words, name);
        if option("skip").is_some() {
            return Ok(None);
        }
        if let Some(path) = option("src") {
            (source, home) = self.read(&path)?;
        }
        self.count += 1;
        let name = option("name").filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("example-{}.td", self.count));

        let mut parts = match option("continue") {
            None => Vec::new(),
            Some(earlier) => self.continuations.get(&earlier).cloned().ok_or_else(|| match &earlier[..] {
                "" => "there is no earlier block to continue from".into(),
                _ => format!("no earlier block has the name `{earlier}`"),
            })?,
        };
        if self.files.contains_key(&name) {
            return Err(format!("an earlier block or file has the name `{name}`"));
        }
        for path in option("files").unwrap_or_default().split_whitespace() {
            let file = self.read(path)?;
            self.files.insert(path.into(), file);
        }
        let mut setup = take_setup(&mut source);
        if let Some(text) = option("setup") {
            setup = Excerpt { text: format!("{text}\n{}", setup.text), line, indent: 0 };
        }
        if !setup.text.is_empty() {
            parts.push(format!("setup-{name}"));
            self.files.insert(format!("setup-{name}"), (setup, home.clone()));
        }
        parts.push(name.clone());
        self.files.insert(name.clone(), (source, home));
        self.continuations.insert(name, parts.clone());
        if option("error").is_none() {
            self.continuations.insert(String::new(), parts.clone());
        }

        let choice = |name, known: &[&str]| match option(name) {
            Some(value) if !known.contains(&&value[..]) => {
                Err(format!("`{name}` cannot be `{value}`; it is one of {}", known.join(", ")))
            }
            value => Ok(value),
        };
        choice("view", &VIEWS)?;
        choice("theme", &["auto", "light", "dark"])?;
        let language = choice("language", &["22", "trunk"])?
            .map(|name| if name == "trunk" { Language::Trunk } else { Language::Llvm22 });
        let errors: Option<Vec<_>> =
            option("error").map(|codes| codes.split_whitespace().map(String::from).collect());
        let is_optional = option("optional").is_some() && errors.is_none();
        Ok(Some(Example { parts, language, errors, records: option("records"), is_optional }))
    }

    /// Reads a file beside the document.
    fn read(&self, path: &str) -> Result<(Excerpt, String), String> {
        let found = Path::new(self.path).with_file_name(path).to_string_lossy().into_owned();
        let bytes = read_file(&found).map_err(|error| format!("cannot read `{found}`: {error}"))?;
        Ok((Excerpt { text: text_of(bytes), line: 1, indent: 0 }, found))
    }
}

/// The page's files, then the disk's, and a root that includes an example's parts.
pub struct Program<'a>(pub &'a Page<'a>, pub &'a Example);

impl Program<'_> {
    pub const ROOT: &'static str = "page.td";
}

impl Files for Program<'_> {
    fn read(&self, path: &str) -> Lookup {
        let Self(page, example) = self;
        if path == Self::ROOT {
            let lines = example.parts.iter().map(|part| format!("include {part:?}\n"));
            return Lookup::Found(lines.collect::<String>().into());
        }
        match page.files.get(path) {
            Some((excerpt, _)) => Lookup::Found(excerpt.text.clone().into()),
            None => read_file(path).map_or(Lookup::Missing, Lookup::Found),
        }
    }
}

/// Takes the lines of options off the top of a block.
fn take_comments(source: &mut Excerpt) -> Result<Vec<Word>, String> {
    let mut words = Vec::new();
    while let Some(rest) = source.text.strip_prefix(COMMENT) {
        let (line, rest) = rest.split_once('\n').unwrap_or((rest, ""));
        words.extend(options(line)?);
        (source.text, source.line) = (rest.into(), source.line + 1);
    }
    Ok(words)
}

/// Reads words that must all be options of ours.
pub fn options(text: &str) -> Result<Vec<Word>, String> {
    let (words, _) = words::read(text, &[','], None);
    match words.iter().find(|word| !OPTIONS.contains(&&word.name[..])) {
        Some(word) => Err(format!("a block has no option `{}`", word.name)),
        None => Ok(words),
    }
}

/// Takes the lines above the cut off a block.
fn take_setup(source: &mut Excerpt) -> Excerpt {
    let lines: Vec<_> = source.text.split_inclusive('\n').collect();
    let Some(cut) = lines.iter().position(|line| line.trim() == CUT) else { return Excerpt::default() };
    let setup = Excerpt { text: lines[..cut].concat(), ..*source };
    (source.text, source.line) = (lines[cut + 1..].concat(), source.line + cut + 1);
    setup
}
