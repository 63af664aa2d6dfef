//! The files of a project, each time that one was included, and places in them.

mod contents;
mod decode;
mod files;
mod place;
mod search;

use std::any::Any;
use std::sync::OnceLock;

pub use contents::Contents;
pub use decode::{Encoding, decode};
pub use files::{Files, Lookup};
pub use place::{Lines, Place, Point};
pub use search::Search;

use crate::intern::{Item, Map};
use crate::limits;

/// One reading of a file. A file that is included twice has two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SourceId(pub u32);

/// A range of bytes in one reading of a file. The default is the start of the root file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The reading.
    pub source: SourceId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`; just this span if an `include` lies between.
    pub fn to(self, last: Span) -> Span {
        if last.source == self.source && last.end >= self.start {
            Span { end: last.end, ..self }
        } else {
            self
        }
    }

    /// The empty span at this one's end.
    pub fn after(self) -> Span {
        Span { start: self.end, ..self }
    }
}

/// Where a span starts: from 1, with columns in bytes, and lines as [`Sources::line_number`] counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileId(u32);

/// A path that was asked for, and the answer.
pub struct File {
    path: String,
    pub exists: bool,
    pub text: Contents,
    pub encoding: Option<Encoding>,
    newlines: OnceLock<Vec<u32>>,
    returns: OnceLock<Vec<u32>>,
    derived: OnceLock<Box<dyn Any + Send + Sync>>,
    lines: OnceLock<Lines>,
    revision: OnceLock<u32>,
}

/// A digest that tells one text of a file from another.
pub fn revision_of(text: &[u8]) -> u32 {
    u8::hash(text)
}

impl File {
    pub fn new(path: &str, bytes: Option<Vec<u8>>) -> Self {
        let exists = bytes.is_some();
        let (text, encoding) = decode(bytes.unwrap_or_default());
        Self::decoded(path, exists, text.into(), encoding)
    }

    fn decoded(path: &str, exists: bool, text: Contents, encoding: Option<Encoding>) -> Self {
        Self {
            path: path.into(),
            exists,
            text,
            encoding,
            newlines: OnceLock::new(),
            returns: OnceLock::new(),
            derived: OnceLock::new(),
            lines: OnceLock::new(),
            revision: OnceLock::new(),
        }
    }

    /// Asks for a file; none if the answer is pending.
    pub fn read(files: &dyn Files, path: &str) -> Option<Self> {
        if let Some(bytes) = files.share(path) {
            let (text, encoding) = decode::recode(&bytes).unzip();
            return Some(Self::decoded(path, true, text.map_or(bytes, Contents::from), encoding));
        }
        match files.read(path) {
            Lookup::Found(bytes) => Some(Self::new(path, Some(bytes))),
            Lookup::Missing => Some(Self::new(path, None)),
            Lookup::Pending => None,
        }
    }

    /// The offsets of `\n` or of `\r`, split into those before `offset` and the rest.
    fn line_ends(&self, byte: u8, offset: u32) -> (&[u32], &[u32]) {
        let known = if byte == b'\n' { &self.newlines } else { &self.returns };
        let all = known.get_or_init(|| memchr::memchr_iter(byte, &self.text).map(|at| at as u32).collect());
        all.split_at(all.partition_point(|&at| at < offset))
    }

    /// The byte by which lines are counted: `\n`, unless most of them end with a bare `\r`.
    fn line_end(&self) -> u8 {
        let [newlines, returns] = [b'\n', b'\r'].map(|byte| self.line_ends(byte, 0).1.len());
        if returns > 2 * newlines { b'\r' } else { b'\n' }
    }

    pub fn is_too_large(&self) -> bool {
        self.text.len() > limits::FILE_SIZE
    }

    /// The offset of the first byte that differs in `newer`, if any does.
    pub fn first_change(&self, newer: &File) -> Option<u32> {
        if (self.exists, self.encoding, self.is_too_large())
            != (newer.exists, newer.encoding, newer.is_too_large())
        {
            return Some(0);
        }
        let same = self.text.iter().zip(newer.text.iter()).take_while(|(old, new)| old == new).count();
        (same < self.text.len().max(newer.text.len())).then_some(same as u32)
    }
}

struct Reading {
    file: FileId,
    included_at: Option<Span>,
}

/// Every file that a project has read.
#[derive(Default)]
pub struct Sources {
    files: Vec<File>,
    by_path: Map<String, FileId>,
    readings: Vec<Reading>,
    /// Texts that are not TableGen but that findings point into. Their ids count down from the top.
    attachments: Vec<File>,
}

impl Sources {
    fn file_at(&self, source: SourceId) -> Option<&File> {
        let reading = self.readings.get(source.0 as usize).map(|reading| self.file(reading.file));
        reading.or_else(|| self.attachments.get(!source.0 as usize))
    }

    /// The text of the file that was found at `path`, after [`decode`].
    pub fn text_of(&self, path: &str) -> Option<&[u8]> {
        self.known(path).map(|id| self.file(id)).filter(|file| file.exists).map(|file| &*file.text)
    }

    /// The text that was attached under a name.
    pub fn attachment(&self, name: &str) -> Option<&[u8]> {
        self.attachments.iter().find(|file| file.path == name).map(|file| &*file.text)
    }

    /// Every text that is attached.
    pub fn attachments(&self) -> impl Iterator<Item = SourceId> {
        self.attachments.iter().zip(0..).filter(|(file, _)| file.exists).map(|(_, index)| SourceId(!index))
    }

    /// The one that is attached under a name.
    pub fn attached(&self, name: &str) -> Option<SourceId> {
        self.attachments().find(|&source| self.path(source) == name)
    }

    /// The path under which the file was found.
    pub fn path(&self, source: SourceId) -> &str {
        self.file_at(source).map_or("", |file| &file.path)
    }

    /// The whole file, after [`decode`].
    pub fn text(&self, source: SourceId) -> &[u8] {
        self.file_at(source).map_or(&[], |file| &file.text)
    }

    /// The [`revision_of`] the whole file.
    pub fn revision(&self, source: SourceId) -> u32 {
        self.file_at(source).map_or(0, |file| *file.revision.get_or_init(|| revision_of(&file.text)))
    }

    /// What `derive` makes of a file's text, which is made once and dropped with that text. A file keeps one
    /// such thing: its syntax tree, whose type belongs to a crate that depends on this one.
    #[doc(hidden)]
    pub fn derived<T: Any + Send + Sync>(&self, source: SourceId, derive: fn(Contents) -> T) -> Option<&T> {
        let file = self.file_at(source)?;
        file.derived.get_or_init(|| Box::new(derive(file.text.clone()))).downcast_ref()
    }

    /// The bytes that a span covers.
    pub fn slice(&self, span: Span) -> &[u8] {
        self.text(span.source).get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// The quoted path in the `include` that led to this reading; none for the root.
    pub fn included_at(&self, source: SourceId) -> Option<Span> {
        self.readings.get(source.0 as usize)?.included_at
    }

    /// Every reading, in the order in which they began. The first is the root's.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = SourceId> + use<> {
        (0..self.readings.len() as u32).map(SourceId)
    }

    /// The line and column at which a span starts.
    pub fn position(&self, span: Span) -> Position {
        let column = span.start - self.line(span).start + 1;
        Position { line: self.line_number(span), column }
    }

    /// Where a span starts, for a tool that edits the file. The column counts every byte since the last
    /// line, where [`Self::position`] leaves out a byte-order mark and, as LLVM does, all up to a `\r`.
    pub fn saved_position(&self, span: Span) -> Position {
        let Some(file) = self.file_at(span.source) else { return self.position(span) };
        let before = match (file.line_ends(file.line_end(), span.start).0.last(), file.encoding) {
            (Some(newline), _) => span.start - newline - 1,
            (None, Some(Encoding::Utf8WithMark)) => span.start + '\u{FEFF}'.len_utf8() as u32,
            (None, _) => span.start,
        };
        Position { line: self.line_number(span), column: before + 1 }
    }

    /// Where an editor shows a span; none if it lies in no file.
    pub fn place(&self, span: Span) -> Option<Place> {
        let file = self.file_at(span.source).filter(|file| !file.path.is_empty())?;
        let lines = file.lines.get_or_init(|| Lines::new(&file.text));
        Some(lines.place(&file.path, &file.text, span.start, span.end))
    }

    /// From 1. As in LLVM only `\n` ends a line, but for a file that was saved with bare `\r`s.
    pub fn line_number(&self, span: Span) -> u32 {
        self.file_at(span.source).map_or(0, |file| file.line_ends(file.line_end(), span.start).0.len() as u32)
            + 1
    }

    /// The offsets between which the line of that number lies, with its line end.
    pub fn line_numbered(&self, source: SourceId, number: u32) -> Option<(u32, u32)> {
        let file = self.file_at(source)?;
        let mut starts = [0].into_iter().chain(file.line_ends(file.line_end(), 0).1.iter().map(|at| at + 1));
        Some((starts.nth((number as usize).checked_sub(1)?)?, starts.next().unwrap_or(u32::MAX)))
    }

    /// The line that LLVM writes into its output, for which `\r` never ends one.
    pub fn llvm_line_number(&self, span: Span) -> u32 {
        self.file_at(span.source).map_or(0, |file| file.line_ends(b'\n', span.start).0.len() as u32) + 1
    }

    /// The line on which a span starts, without its line end.
    pub fn line(&self, span: Span) -> Span {
        let Some(file) = self.file_at(span.source) else { return Span { start: 0, end: 0, ..span } };
        let [newlines, returns] = [b'\n', b'\r'].map(|byte| file.line_ends(byte, span.start));
        let start = newlines.0.last().max(returns.0.last()).map_or(0, |&at| at + 1);
        let end = [newlines.1.first(), returns.1.first()].into_iter().flatten().min();
        Span { source: span.source, start, end: end.copied().unwrap_or(file.text.len() as u32) }
    }

    pub fn on_one_line(&self, first: Span, second: Span) -> bool {
        first.source == second.source && self.line(first).start == self.line(second).start
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    pub fn file_of(&self, source: SourceId) -> FileId {
        self.readings[source.0 as usize].file
    }

    pub fn known(&self, path: &str) -> Option<FileId> {
        self.by_path.get(path).copied()
    }

    /// Adds a file, or replaces the one of the same path.
    pub fn store(&mut self, file: File) -> FileId {
        if let Some(id) = self.known(&file.path) {
            self.files[id.0 as usize] = file;
            return id;
        }
        let id = FileId(self.files.len() as u32);
        self.by_path.insert(file.path.clone(), id);
        self.files.push(file);
        id
    }

    /// Forgets what was at a path, so that it is asked for again.
    pub fn forget(&mut self, path: &str) {
        self.by_path.remove(path);
    }

    pub fn attach(&mut self, file: File) -> SourceId {
        let index = self
            .attachments
            .iter()
            .position(|known| known.path == file.path)
            .unwrap_or(self.attachments.len());
        self.attachments.splice(index..self.attachments.len().min(index + 1), [file]);
        SourceId(!(index as u32))
    }

    pub fn begin_reading(&mut self, file: FileId, included_at: Option<Span>) -> SourceId {
        self.readings.push(Reading { file, included_at });
        SourceId(self.readings.len() as u32 - 1)
    }

    pub fn truncate_readings(&mut self, length: usize) {
        self.readings.truncate(length);
    }
}
