//! The files that are open in the editor, and how the protocol names files and places.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use lsp_types::{Location, Position, Range, TextDocumentContentChangeEvent, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tdlab_core::assist::{self, Analysis};
use tdlab_core::backend::source::{Lines, Point};
use tdlab_core::{Files, LIBRARIES, Lookup, Search};
use tempfile::TempDir;

use crate::live::LiveFiles;
use crate::paths::{self, normal, real};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
}

/// The disk, with the editor's texts in place of the files that are open. A file is known by its real path.
#[derive(Default)]
pub struct Documents {
    pub open: BTreeMap<PathBuf, Document>,
    pub disk: LiveFiles,
    /// Copies of the built-in libraries, made when the editor is first sent to one.
    libraries: OnceCell<Option<TempDir>>,
}

/// The path as the editor spells it. A text that was never saved is taken to lie in the working folder.
pub fn path_of(uri: &Uri) -> PathBuf {
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    if !uri.scheme().is_some_and(|scheme| scheme.eq_lowercase("file")) {
        return normal(Path::new(&format!("<{}>", uri.as_str().replace('/', " "))));
    }
    normal(Path::new(if cfg!(windows) { path.trim_start_matches('/') } else { &path }))
}

pub fn file_of(uri: &Uri) -> PathBuf {
    real(&path_of(uri))
}

pub fn position(Point { line, column }: Point) -> Position {
    Position::new(line, column)
}

/// A text with its lines, between offsets and the protocol's positions.
pub struct Text<'a> {
    pub bytes: &'a [u8],
    lines: Lines,
}

impl<'a> Text<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, lines: Lines::new(bytes) }
    }

    pub fn offset(&self, Position { line, character }: Position) -> u32 {
        self.lines.offset(self.bytes, Point { line, column: character })
    }

    pub fn position(&self, offset: u32) -> Position {
        position(self.lines.point(self.bytes, offset))
    }

    pub fn range(&self, start: u32, end: u32) -> Range {
        Range::new(self.position(start), self.position(end))
    }
}

/// Turns the places of one analysis into the protocol's.
pub struct Places<'a> {
    analysis: &'a Analysis<'a>,
    documents: &'a Documents,
    known: HashMap<String, Option<(Uri, Text<'a>)>>,
}

impl<'a> Places<'a> {
    pub fn new(analysis: &'a Analysis<'a>, documents: &'a Documents) -> Self {
        Self { analysis, documents, known: HashMap::new() }
    }

    pub fn of(&mut self, assist::Location { path, start, end }: &assist::Location) -> Option<Location> {
        let read = || self.documents.uri_of(path).zip(self.analysis.text_of(path).map(Text::new));
        let (uri, text) = self.known.entry(path.to_string()).or_insert_with(read).as_ref()?;
        Some(Location::new(uri.clone(), text.range(*start, *end)))
    }
}

impl Document {
    pub fn apply(&mut self, change: TextDocumentContentChangeEvent) {
        let Some(Range { start, end }) = change.range else {
            self.text = change.text;
            return;
        };
        let text = Text::new(self.text.as_bytes());
        let [start, end] = [start, end].map(|position| text.offset(position) as usize);
        self.text.replace_range(start..end.max(start), &change.text);
    }
}

pub fn is_built_in(path: &str) -> bool {
    LIBRARIES.iter().any(|(name, _)| *name == path)
}

impl Documents {
    /// The real path of a file that a project has under `path`.
    pub fn file_at(&self, path: &str) -> PathBuf {
        match self.libraries.get() {
            Some(Some(folder)) if is_built_in(path) => real(&folder.path().join(path)),
            _ => self.disk.target(path),
        }
    }

    /// The address of a file that a project has under `path`; the editor's own if it is open.
    pub fn uri_of(&self, path: &str) -> Option<Uri> {
        let spelt =
            if is_built_in(path) { self.library_folder()?.join(path) } else { normal(Path::new(path)) };
        if let Some(document) = self.open.get(&self.file_at(path)) {
            return Some(document.uri.clone());
        }
        let spelt = paths::text(&spelt).replace(std::path::MAIN_SEPARATOR, "/");
        format!("file:///{}", utf8_percent_encode(spelt.trim_start_matches('/'), ESCAPED)).parse().ok()
    }

    fn library_folder(&self) -> Option<&Path> {
        let write = || {
            let folder = TempDir::with_prefix("tdlab-").ok()?;
            for (name, text) in LIBRARIES.iter() {
                let path = folder.path().join(name);
                fs::create_dir_all(path.parent()?).and_then(|()| fs::write(&path, text)).ok()?;
                let mut permissions = path.metadata().ok()?.permissions();
                permissions.set_readonly(true);
                fs::set_permissions(&path, permissions).ok()?;
            }
            Some(folder)
        };
        self.libraries.get_or_init(write).as_ref().map(TempDir::path)
    }
}

impl Files for Documents {
    fn read(&self, path: &str) -> Lookup {
        match self.open.get(&self.disk.target(path)) {
            Some(document) => Lookup::Found(document.text.clone().into_bytes()),
            None => self.disk.read(path),
        }
    }

    fn search(&self, folders: &[String], word: &str) -> Search {
        self.disk.search(folders, word)
    }

    fn installed_headers(&self) -> Option<String> {
        self.disk.installed_headers()
    }
}
