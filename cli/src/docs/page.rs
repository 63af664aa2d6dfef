//! Turns a document's blocks into programs, with the files that they name.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use tdlab_core::blocks::{Excerpt, Outcome, Reader, Settings};
use tdlab_core::template::is_template;
use tdlab_core::{Files, Lookup};

use super::block::{Found, text_of};
use crate::input::read_file;

/// A block that is ready to be evaluated.
pub struct Example {
    /// The files to evaluate and the templates to run, in order. The last is the block's own.
    pub parts: Vec<String>,
    pub settings: Settings,
    /// Those of the views and backends, which an element has as JSON in its attribute `settings`.
    pub options: BTreeMap<String, String>,
}

/// A text that can be included, and where it stands.
pub struct Placed {
    text: String,
    /// The document or file that holds it.
    pub home: String,
    /// Its first line there, from 1.
    pub line: usize,
    /// How many columns have been taken from each line.
    pub indent: usize,
    /// The index of the block that gave it to the page.
    giver: usize,
}

/// What the blocks so far offer to the next.
pub struct Page<'a> {
    pub path: &'a str,
    /// By the name that an `include` gives.
    pub files: HashMap<String, Placed>,
    reader: Reader,
    /// One for each block so far; it is empty for one that cannot be evaluated.
    links: Vec<Link>,
}

/// What a block adds to the parts of the one that it continues.
#[derive(Default)]
struct Link {
    continues: Option<usize>,
    parts: Vec<String>,
}

impl<'a> Page<'a> {
    pub fn new(path: &'a str) -> Self {
        Self { path, files: HashMap::new(), reader: Reader::default(), links: Vec::new() }
    }

    /// Takes in the next block. Gives none if it is to be skipped.
    pub fn add(&mut self, found: Found) -> Result<Option<Example>, String> {
        let Found { line, mut markup, text_line, indent, included } = found;
        let index = self.links.len();
        self.links.push(Link::default());
        let included = included.map(|path| self.read(&path));
        if let Some(Ok(file)) = &included {
            markup.text.clone_from(&file.text);
        }
        let mut block = match self.reader.read(&markup) {
            Outcome::Skipped => return Ok(None),
            Outcome::Unreadable(mistake) => return Err(mistake),
            Outcome::Block(block) => block,
        };
        let inline =
            Placed { text: String::new(), home: self.path.into(), line: text_line, indent, giver: index };
        let mut whole = included.unwrap_or(Ok(inline))?;
        if let Some(path) = &block.src {
            whole = self.read(path)?;
            block.use_fetched(&whole.text);
        }

        if self.files.contains_key(&block.name) {
            return Err(format!("an earlier block or file has the name `{}`", block.name));
        }
        for path in &block.files {
            let file = self.read(path)?;
            self.files.insert(path.clone(), file);
        }
        let place = |Excerpt { text, line: lines_before, indent }| match lines_before {
            Some(before) => Placed {
                text,
                home: whole.home.clone(),
                line: whole.line + before,
                indent: whole.indent + indent,
                giver: index,
            },
            None => Placed { text, home: self.path.into(), line, indent, giver: index },
        };
        let mut parts = block.files;
        parts.retain(|path| is_template(path));
        if !block.setup.text.is_empty() {
            parts.push(block.setup_name.clone());
            self.files.insert(block.setup_name, place(block.setup));
        }
        parts.push(block.name.clone());
        self.files.insert(block.name, place(block.shown));
        self.links[index] = Link { continues: block.continues, parts };
        let given = markup.attributes.iter().find(|(name, _)| name == "settings");
        let options = serde_json::from_str(given.map_or("{}", |(_, json)| json))
            .map_err(|_| "`settings` must be a JSON object of strings")?;
        Ok(Some(Example { parts: self.parts_of(index), settings: block.settings?, options }))
    }

    fn parts_of(&self, block: usize) -> Vec<String> {
        let chain: Vec<_> = std::iter::successors(Some(block), |&it| self.links[it].continues).collect();
        chain.iter().rev().flat_map(|&it| self.links[it].parts.iter().cloned()).collect()
    }

    fn file(&self, path: &str) -> Option<&Placed> {
        self.files.get(path).or_else(|| self.files.get(&plain(path)?))
    }

    /// The index of the block that gave the file to which a path now leads; none if it leads to the disk.
    pub fn giver_of(&self, path: &str) -> Option<usize> {
        self.file(path).map(|file| file.giver)
    }

    /// Reads a file beside the document.
    fn read(&self, path: &str) -> Result<Placed, String> {
        let home = Path::new(self.path).with_file_name(path).to_string_lossy().into_owned();
        let bytes = read_file(&home).map_err(|error| format!("cannot read `{home}`: {error}"))?;
        Ok(Placed { text: text_of(bytes), home, line: 1, indent: 0, giver: self.links.len() - 1 })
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
            let lines = example
                .parts
                .iter()
                .filter(|part| !is_template(part))
                .map(|part| format!("include {part:?}\n"));
            return Lookup::Found(lines.collect::<String>().into());
        }
        match page.file(path) {
            Some(file) => Lookup::Found(file.text.clone().into()),
            None => read_file(path).map_or(Lookup::Missing, Lookup::Found),
        }
    }
}

/// A path without its `.` and `..`, unless it leads out of the page.
fn plain(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| *part != ".") {
        match part {
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
