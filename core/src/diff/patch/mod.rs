//! Applies a unified diff to a project's files, with offsets and fuzz: all of it, or none.

mod fit;
mod parse;
mod place;

use crate::diagnostic::count;
use crate::source::{Files, Lookup, decode};
use parse::Section;

/// Something to tell about one line of a patch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// The line of the patch, from 1.
    pub line: usize,
    /// Whether it keeps the patch from being applied.
    pub is_error: bool,
    /// What happened.
    pub message: String,
}

impl Remark {
    fn note(line: usize, message: &str) -> Self {
        Self { line, is_error: false, message: message.into() }
    }

    fn error(line: usize, message: &str) -> Self {
        Self { is_error: true, ..Self::note(line, message) }
    }
}

/// What a patch comes to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Patched {
    /// The new text of each file by its path in the project; none if it is removed. Empty after any error.
    pub files: Vec<(String, Option<Vec<u8>>)>,
    /// The hunks that moved, needed fuzz or do not fit, and the files that were passed over.
    pub remarks: Vec<Remark>,
}

/// Works out what `patch` makes of a project, whose files are at `paths`. Nothing is written.
///
/// The paths in the patch are matched with these by their ends. Files that the project does not have,
/// such as the C++ of a pull request, are passed over.
pub fn apply_patch(patch: &[u8], paths: &[String], files: &dyn Files) -> Patched {
    let text = decode(patch.to_vec()).0;
    let sections = match parse::parse(&text) {
        Ok(sections) => sections,
        Err(error) => return Patched { files: Vec::new(), remarks: vec![error] },
    };
    let matches = sections.iter().filter_map(|section| {
        let name = section.old.as_deref()?;
        Some((name, *place::candidates(name, paths).first()?))
    });
    let mut work = Work { paths, files, matches: matches.collect(), patched: Patched::default(), others: 0 };
    sections.iter().for_each(|section| work.apply(section));

    let Work { mut patched, others, .. } = work;
    if others > 0 {
        let message = format!("passed over {} of other kinds than TableGen", count(others, "file"));
        patched.remarks.push(Remark::note(1, &message));
    }
    if patched.remarks.iter().any(|remark| remark.is_error) {
        patched.files.clear();
    } else if patched.files.is_empty() {
        patched.remarks.push(Remark::error(1, "the patch changes none of this project's files"));
    }
    patched
}

struct Work<'a> {
    paths: &'a [String],
    files: &'a dyn Files,
    /// Names in the patch, with the project's paths for them.
    matches: Vec<(&'a str, &'a str)>,
    patched: Patched,
    /// How many files were passed over for not being TableGen.
    others: usize,
}

impl Work<'_> {
    /// A file as the sections so far have left it: a series of commits may change one twice.
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        match self.patched.files.iter().find(|(known, _)| known == path) {
            Some((_, text)) => text.clone(),
            None => match self.files.read(path) {
                Lookup::Found(bytes) => Some(decode(bytes).0),
                _ => None,
            },
        }
    }

    fn write(&mut self, path: String, text: Option<Vec<u8>>) {
        self.patched.files.retain(|(known, _)| *known != path);
        self.patched.files.push((path, text));
    }

    /// Where a file that the project does not list would be, judging by the others.
    fn guess(&self, name: &str) -> String {
        let mut guesses = self.matches.iter().filter_map(|(known, path)| place::beside(name, known, path));
        guesses.next().unwrap_or_else(|| name.into())
    }

    fn apply(&mut self, section: &Section<'_>) {
        let Some(name) = section.old.as_deref().or(section.new.as_deref()) else { return };
        let candidates = if section.old.is_some() { place::candidates(name, self.paths) } else { Vec::new() };
        if candidates.is_empty() && !name.ends_with(".td") {
            self.others += 1;
            return;
        }
        let mut remarks = Vec::new();
        let is_sure = match candidates[..] {
            // A file that is named alike is the same one if another in its folder is, too.
            [path] => {
                let agrees = |&(known, at): &(&str, &str)| {
                    known != name && place::beside(name, known, at).as_deref() == Some(path)
                };
                place::is_sure(name, path) || self.matches.iter().any(agrees)
            }
            _ => !candidates.is_empty() || section.old.is_none(),
        };
        let path = candidates.first().map_or_else(|| self.guess(name), |&path| path.into());
        if let [first, second, ..] = candidates[..] {
            remarks.push(Remark::error(section.line, &format!("`{name}` could be `{first}` or `{second}`")));
        } else if section
            .old
            .iter()
            .chain(&section.new)
            .any(|name| place::parts(name).any(|part| part == ".."))
        {
            remarks.push(Remark::error(section.line, &format!("the path of `{name}` leaves the tree")));
        } else {
            self.change(section, name, path, &mut remarks);
        }
        if let Some(error) = remarks.iter().find(|remark| remark.is_error).filter(|_| !is_sure) {
            let reason = if candidates.is_empty() { "" } else { &format!(": {}", error.message) };
            let message = format!("passed over `{name}`, which is not among this project's files{reason}");
            remarks = vec![Remark::note(section.line, &message)];
        }
        self.patched.remarks.append(&mut remarks);
    }

    fn change(&mut self, section: &Section<'_>, name: &str, path: String, remarks: &mut Vec<Remark>) {
        let mut refuse =
            |reason: &str| remarks.push(Remark::error(section.line, &format!("`{name}` {reason}")));
        let text = match (self.read(&path), &section.old) {
            (Some(_), None) => return refuse("is made by the patch, but exists already"),
            (None, None) => Vec::new(),
            (Some(text), Some(_)) => text,
            // `diff -N` makes a file by changing one that is empty.
            (None, Some(_)) if matches!(&section.hunks[..], [hunk] if hunk.only_adds()) => Vec::new(),
            (None, Some(_)) => return refuse("cannot be read"),
        };
        let short = place::parts(name).next_back().unwrap_or(name);
        let Some(text) = fit::apply(short, &text, &section.hunks, remarks) else { return };
        let mut refuse =
            |reason: &str| remarks.push(Remark::error(section.line, &format!("`{name}` {reason}")));
        match section.new.as_deref() {
            None if !text.is_empty() => refuse("is removed by the patch, but has lines that the patch lacks"),
            None => self.write(path, None),
            Some(new) if new == name => self.write(path, Some(text)),
            Some(new) => {
                let target = place::beside(new, name, &path).unwrap_or_else(|| self.guess(new));
                if self.read(&target).is_some() {
                    return refuse(&format!("becomes `{new}`, which exists already"));
                }
                if !section.is_copy {
                    self.write(path, None);
                }
                self.write(target, Some(text));
            }
        }
    }
}
