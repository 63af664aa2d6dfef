//! Follows the includes and conditions of the newest text, to find what is declared and in what order.

use std::cell::RefMut;
use std::sync::Arc;

use super::index::{Index, Item, Mention, NONE};
use super::indexer::index;
use super::made::Made;
use super::{Assist, Kind, Location};
use tdlab_backend::Input;
use tdlab_base::intern::Set;
use tdlab_base::names::{Names, Symbol};
use tdlab_base::source::{Contents, Files, Lookup, Sources, Span, decode};
use tdlab_base::{library, limits};
use tdlab_records::{Records, Value};
use tdlab_syntax::reserved_names;
use tdlab_syntax::tree::{Directive, DirectiveKind, Edit, Extent, Tree};

/// Each keystroke in a string adds a name, so the table is begun afresh at this many bytes.
const NAMES_MEMORY: usize = 128 << 20;

/// An item, as a file and a position in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Id(pub u32, pub u32);

#[derive(Clone)]
pub(super) struct File {
    pub path: Arc<str>,
    pub index: Arc<Index>,
    /// How it differs from the evaluator's text, if it does.
    pub edit: Option<Edit>,
    /// Each include that was followed, with its file.
    pub includes: Vec<(Extent, u32)>,
}

/// A stretch of a file between two directives.
pub(super) struct Segment {
    pub file: u32,
    pub extent: Extent,
    /// Whether no condition skips it.
    pub is_active: bool,
}

pub(super) struct Global {
    pub id: Id,
    pub is_active: bool,
    /// The last one before it of the same name.
    pub earlier: u32,
}

/// Answers questions about one file of a project. Offsets are bytes in its [`text`](Self::text).
pub struct Analysis<'a> {
    pub(super) names: RefMut<'a, Names>,
    pub(super) made: RefMut<'a, Made>,
    pub(super) records: &'a Records,
    pub(super) sources: &'a Sources,
    pub(super) include_dirs: &'a [String],
    pub(super) values: Vec<(Symbol, Value)>,
    pub(super) is_evaluated: bool,
    pub(super) files: Vec<File>,
    /// The file that is asked about.
    pub(super) file: u32,
    /// In the order in which the evaluator reads them.
    pub(super) segments: Vec<Segment>,
    pub(super) globals: Vec<Global>,
    /// The last global of each symbol.
    pub(super) latest: Vec<u32>,
}

/// The open conditions of one file.
#[derive(Default)]
struct Conditions {
    /// For each, whether its present branch is taken.
    taken: Vec<bool>,
    /// How many of those are not.
    skipping: usize,
}

impl Conditions {
    fn is_active(&self) -> bool {
        self.skipping == 0
    }

    fn open(&mut self, is_taken: bool) {
        self.taken.push(is_taken);
        self.skipping += usize::from(!is_taken);
    }

    fn turn(&mut self) {
        if let Some(&was_taken) = self.taken.last() {
            self.close();
            self.open(!was_taken);
        }
    }

    fn close(&mut self) {
        self.skipping -= usize::from(self.taken.pop() == Some(false));
    }
}

struct Walk<'a, 'b> {
    analysis: &'b mut Analysis<'a>,
    supply: &'b dyn Files,
    drafts: &'b [(&'b str, &'b [u8])],
    known: &'b [File],
    macros: Set<Symbol>,
}

impl Assist {
    /// Prepares to answer questions about the file at `path`; none if there is no such file. It may
    /// be called at any point of an evaluation, and reads again only the files that have changed.
    ///
    /// `drafts` are the paths and texts of files that have been edited but not yet
    /// refreshed. A file that the root does not reach is taken to follow it.
    pub fn analysis<'a>(
        &'a self,
        input: Input<'a>,
        files: &dyn Files,
        drafts: &[(&str, &[u8])],
        path: &str,
    ) -> Option<Analysis<'a>> {
        let Input { records, sources, options, .. } = input;
        let (mut names, mut known) = (self.names.borrow_mut(), self.files.borrow_mut());
        let mut made = self.made.borrow_mut();
        if names.is_empty() || names.memory() > NAMES_MEMORY {
            *names = reserved_names();
            known.clear();
        }
        made.catch_up(records);
        let macros = options.macros.iter().map(|name| names.intern(name.as_bytes())).collect();
        let mut analysis = Analysis {
            names,
            made,
            records,
            sources,
            include_dirs: &options.include_dirs,
            values: input.globals(),
            is_evaluated: input.is_complete(),
            files: Vec::new(),
            file: NONE,
            segments: Vec::new(),
            globals: Vec::new(),
            latest: Vec::new(),
        };
        let mut walk = Walk { analysis: &mut analysis, supply: files, drafts, known: &known, macros };
        walk.visit(&options.root, 0);
        analysis.file = walk.visit(path, 0)?;
        known.clone_from(&analysis.files);
        analysis.link();
        Some(analysis)
    }
}

impl Walk<'_, '_> {
    fn load(&mut self, path: &str) -> Option<File> {
        let sources = self.analysis.sources;
        let stored = sources.known(path).map(|id| sources.file(id));
        let evaluated = stored.filter(|file| file.exists).map(|file| &file.text);
        let text: Contents = match (self.drafts.iter().find(|draft| draft.0 == path), library::find(path)) {
            (_, Some(text)) => text.as_bytes().into(),
            (Some(draft), _) => draft.1.into(),
            _ if stored.is_some() => evaluated?.clone(),
            _ => {
                let Lookup::Found(bytes) = self.supply.read(path) else { return None };
                decode(bytes).0.into()
            }
        };
        let is_same = |other: &Contents| *other == text;
        let edit = evaluated.filter(|old| !is_same(old)).map(|old| Edit::between(old, &text));
        let index = match self.known.iter().find(|file| *file.path == *path).map(|file| &file.index) {
            Some(known) if is_same(known.tree.text()) => known.clone(),
            _ if text.len() > limits::FILE_SIZE => return None,
            Some(known) => Arc::new(index(known.tree.edited(text), &mut self.analysis.names)),
            None => Arc::new(index(Tree::parse_every_branch(text), &mut self.analysis.names)),
        };
        Some(File { path: path.into(), index, edit, includes: Vec::new() })
    }

    /// Reads a file unless that has been done, and gives its number.
    fn visit(&mut self, path: &str, depth: u32) -> Option<u32> {
        if let Some(file) = self.analysis.file_at(path) {
            return Some(file);
        }
        let loaded = self.load(path)?;
        let file = self.analysis.files.len() as u32;
        let index = loaded.index.clone();
        self.analysis.files.push(loaded);
        let (mut start, mut conditions) = (0, Conditions::default());
        for &(Directive { kind, word, argument }, name) in &index.directives {
            let is_active = conditions.is_active();
            self.analysis.segments.push(Segment {
                file,
                extent: Extent { start, end: word.start },
                is_active,
            });
            start = word.start;
            match (kind, name.filter(|_| is_active)) {
                (DirectiveKind::Include, Some(path)) if depth < limits::INCLUDE_DEPTH => {
                    let found = self.include(path, depth + 1);
                    self.analysis.files[file as usize].includes.extend(argument.zip(found));
                }
                (DirectiveKind::Define, Some(name)) => _ = self.macros.insert(name),
                (DirectiveKind::Ifdef | DirectiveKind::Ifndef, name) => {
                    let is_defined = name.is_some_and(|name| self.is_defined(name, file));
                    conditions.open(is_defined == (kind == DirectiveKind::Ifdef));
                }
                (DirectiveKind::Else, _) => conditions.turn(),
                (DirectiveKind::Endif, _) => conditions.close(),
                _ => {}
            }
        }
        let is_active = conditions.is_active();
        self.analysis.segments.push(Segment { file, extent: Extent { start, end: NONE }, is_active });
        Some(file)
    }

    fn include(&mut self, name: Symbol, depth: u32) -> Option<u32> {
        let (name, folders) = (self.analysis.names.text(name).into_owned(), self.analysis.include_dirs);
        self.visit(&name, depth).or_else(|| {
            folders.iter().filter(|folder| !folder.is_empty()).find_map(|folder| {
                let folder = folder.strip_suffix('/').unwrap_or(folder);
                self.visit(&format!("{folder}/{}", name.trim_start_matches('/')), depth)
            })
        })
    }

    /// A built-in library may also ask whether a class exists.
    fn is_defined(&self, name: Symbol, asking: u32) -> bool {
        let Analysis { names, files, .. } = &*self.analysis;
        let class = names.bytes(name).strip_prefix(b"TDLAB_HAS_").and_then(|class| names.find(class));
        let others = files.iter().zip(0..).filter(|(_, file)| class.is_some() && *file != asking);
        let mut items = others.flat_map(|(file, _)| &file.index.items);
        self.macros.contains(&name) || items.any(|item| item.kind == Kind::Class && Some(item.name) == class)
    }
}

impl Analysis<'_> {
    /// Makes the table of global names.
    pub(super) fn link(&mut self) {
        self.globals = Vec::new();
        self.latest = vec![NONE; self.names.len() as usize];
        for &Segment { file, extent, is_active } in &self.segments {
            let items = &self.files[file as usize].index.items;
            let first = items.partition_point(|item| item.extent.start < extent.start);
            let within = items[first..].iter().take_while(|item| item.extent.start < extent.end);
            for (item, at) in within.zip(first as u32..).filter(|(item, _)| item.is_global) {
                let earlier =
                    std::mem::replace(&mut self.latest[item.name.0 as usize], self.globals.len() as u32);
                self.globals.push(Global { id: Id(file, at), is_active, earlier });
            }
        }
    }

    /// The newest text of the file that is asked about.
    pub fn text(&self) -> &[u8] {
        self.own().tree.text()
    }

    /// The path and the newest text of each file that a [`Location`] can name.
    pub fn texts(&self) -> Vec<(Arc<str>, Contents)> {
        self.files.iter().map(|file| (file.path.clone(), file.index.tree.text().clone())).collect()
    }

    /// The newest text of a file that a [`Location`] names.
    pub fn text_of(&self, path: &str) -> Option<&[u8]> {
        self.file_at(path).map(|file| &**self.index(file).tree.text())
    }

    pub(super) fn file_at(&self, path: &str) -> Option<u32> {
        self.files.iter().position(|file| *file.path == *path).map(|file| file as u32)
    }

    pub(super) fn own(&self) -> &Index {
        self.index(self.file)
    }

    pub(super) fn index(&self, file: u32) -> &Index {
        &self.files[file as usize].index
    }

    pub(super) fn item(&self, Id(file, at): Id) -> &Item {
        &self.index(file).items[at as usize]
    }

    pub(super) fn mention(&self, file: u32, at: u32) -> Option<&Mention> {
        self.index(file).mentions.get(at as usize)
    }

    pub(super) fn location(&self, file: u32, Extent { start, end }: Extent) -> Location {
        Location { path: self.files[file as usize].path.clone(), start, end }
    }

    /// Where an offset of the evaluator's text is in the newest, unless it has been edited away.
    pub(super) fn carry(&self, file: u32, offset: u32) -> Option<u32> {
        self.files[file as usize].edit.map_or(Some(offset), |edit| edit.carry(offset))
    }

    /// The statement in which the evaluator has placed something.
    pub(super) fn statement_of(&self, span: Span) -> Option<Id> {
        let file = self.file_at(self.sources.path(span.source))?;
        Some(Id(file, self.index(file).statement_at(self.carry(file, span.start)?)?))
    }

    /// A key that orders places as the evaluator meets them.
    pub(super) fn moment(&self, file: u32, offset: u32) -> (Option<usize>, u32) {
        (self.segments.iter().position(|it| it.file == file && it.extent.touches(offset)), offset)
    }
}
