//! Finds the headers that declare a name, and tells whether each could be added to a project.

use std::cmp::Reverse;
use std::sync::Arc;

use tdlab_base::diagnostic::{Namespace, Unknown};
use tdlab_base::intern::{Map, Set};
use tdlab_base::library::{self, LIBRARIES};
use tdlab_base::source::{File, Files, Search};
use tdlab_eval::Evaluator;
use tdlab_syntax::tree::Tree;

use super::family::{Family, InUse};
use super::header::Header;
use crate::declarations::Declared;

/// Of the files that may have one word, how many are read.
const MOST_HEADERS: usize = 12;
/// How many includers are climbed from a header that cannot stand alone.
const MOST_CLIMBS: usize = 2;

/// The error is the path of a file that is pending.
pub(super) type Sought<T> = Result<T, String>;

/// The headers that have been read, by path; none where there is no such file.
pub(super) type Headers = Map<String, Option<Arc<Header>>>;

/// An `include` that might be added.
pub(super) struct Candidate {
    pub include: String,
    pub family: Option<Family>,
    /// The header, and all that it would newly bring in.
    pub headers: Vec<Arc<Header>>,
    pub fit: Fit,
}

#[derive(PartialEq, Eq)]
pub(super) enum Fit {
    Fits,
    /// It needs classes or files that neither it nor the project has.
    Fragment,
    /// It defines this name, which the project has.
    Clashes(String),
}

impl Candidate {
    pub fn declares(&self, unknown: &Unknown) -> Option<Declared> {
        self.headers.iter().filter_map(|header| header.declares(unknown)).max()
    }

    /// Whether it has the name only by way of another folder's header, which could as well be included itself.
    pub fn is_roundabout(&self, unknown: &Unknown) -> bool {
        let folder = |header: &Header| header.path.rsplit_once('/').map(|(folder, _)| folder.to_owned());
        let mut declaring = self.headers.iter().filter(|header| header.declares(unknown).is_some());
        declaring.all(|header| header.is_guarded && folder(header) != folder(&self.headers[0]))
    }
}

impl Header {
    pub fn declares(&self, Unknown { namespace, name }: &Unknown) -> Option<Declared> {
        self.declared.get(&(*namespace, name.clone())).copied()
    }
}

pub(super) struct Seeker<'a> {
    pub evaluator: &'a Evaluator,
    pub files: &'a dyn Files,
    pub headers: &'a mut Headers,
    pub in_use: &'a InUse,
    /// The paths of the files that the project has read.
    pub read: Set<&'a str>,
    pub candidates: Vec<Candidate>,
}

impl Seeker<'_> {
    /// Adds the candidates that declare a name.
    pub fn seek(&mut self, unknown: &Unknown, has_near_name: bool) -> Sought<()> {
        for include in self.search(&unknown.name, has_near_name)? {
            if let Some(header) = self.resolve(&include)?.filter(|it| it.declares(unknown).is_some()) {
                self.consider(include, header, MOST_CLIMBS)?;
            }
        }
        Ok(())
    }

    /// How an `include` would name each header that may have a word, the likeliest first.
    fn search(&self, word: &str, has_near_name: bool) -> Sought<Vec<String>> {
        let libraries = LIBRARIES.iter().map(|(path, text)| (*path, text.as_bytes()));
        let mut includes = Vec::new();
        for answer in
            [self.files.search(&self.evaluator.options.include_dirs, word), Search::among(libraries, word)]
        {
            let paths = match answer {
                Search::Found(paths) => paths,
                Search::Pending(path) => return Err(path),
            };
            let unread = paths.iter().filter(|path| !self.read.contains(path.as_str()));
            includes.extend(unread.map(|path| self.spelling(path).to_owned()));
        }
        // A path that a string cannot hold as it is could not be written in the fix.
        includes.retain(|include| !include.contains(|it: char| it.is_control() || matches!(it, '"' | '\\')));
        includes.retain(|include| self.in_use.allows(Family::of(include), has_near_name));
        includes.sort_by_cached_key(|it| {
            (Reverse(self.in_use.nearness(it)), it.matches('/').count(), it.clone())
        });
        includes.dedup();
        includes.truncate(MOST_HEADERS);
        Ok(includes)
    }

    /// A path as an `include` would give it: from its family's folder if it has one, and else at its shortest.
    fn spelling<'p>(&self, path: &'p str) -> &'p str {
        let folders = self.evaluator.options.include_dirs.iter();
        let within =
            folders.filter_map(|folder| path.strip_prefix(folder.trim_end_matches('/'))?.strip_prefix('/'));
        let within = within.min_by_key(|include| (Family::of(include).is_none(), include.len()));
        within.unwrap_or(path)
    }

    /// The header that an `include` would find.
    fn resolve(&mut self, include: &str) -> Sought<Option<Arc<Header>>> {
        for path in self.evaluator.options.paths_of(include) {
            if !self.headers.contains_key(&path) {
                let file = match library::find(&path) {
                    Some(text) => File::new(&path, Some(text.into())),
                    None => File::read(self.files, &path).ok_or_else(|| path.clone())?,
                };
                let header = (file.exists && !file.is_too_large())
                    .then(|| Arc::new(Header::new(&path, &Tree::parse_every_branch(file.text))));
                self.headers.insert(path.clone(), header);
            }
            if let Some(header) = &self.headers[&path] {
                return Ok(Some(header.clone()));
            }
        }
        Ok(None)
    }

    fn consider(&mut self, include: String, header: Arc<Header>, climbs: usize) -> Sought<()> {
        if self.read.contains(&*header.path) || self.candidates.iter().any(|it| it.include == include) {
            return Ok(());
        }
        let (headers, is_whole) = self.with_includes(header)?;
        let included = headers.iter().flat_map(|header| &header.includes);
        let family = [&include].into_iter().chain(included).find_map(|it| Family::of(it));
        let fit = match self.clash(&headers) {
            Some(name) => Fit::Clashes(name),
            None if is_whole && self.has_all_classes(&headers) => Fit::Fits,
            None => Fit::Fragment,
        };
        let file_name = include.rsplit('/').next().unwrap_or_default().to_owned();
        let may_climb = fit == Fit::Fragment && climbs > 0;
        self.candidates.push(Candidate { include, family, headers, fit });
        for includer in if may_climb { self.search(&file_name, false)? } else { Vec::new() } {
            if let Some(header) = self.resolve(&includer)? {
                // The built-in libraries are few, and are parts of one another several deep.
                let cost = usize::from(library::find(&includer).is_none());
                self.consider(includer, header, climbs - cost)?;
            }
        }
        Ok(())
    }

    /// A header with all that it would newly bring in, and whether all of that could be had.
    fn with_includes(&mut self, header: Arc<Header>) -> Sought<(Vec<Arc<Header>>, bool)> {
        let mut met = Set::from_iter([header.path.clone()]);
        let (mut headers, mut is_whole, mut next) = (vec![header], true, 0);
        while let Some(header) = headers.get(next).cloned() {
            for include in &header.includes {
                match self.resolve(include)? {
                    None => is_whole = false,
                    Some(inner) if inner.path == self.evaluator.options.root => is_whole = false,
                    Some(inner) if inner.is_guarded && self.read.contains(&*inner.path) => {}
                    Some(inner) => headers.extend(met.insert(inner.path.clone()).then_some(inner)),
                }
            }
            next += 1;
        }
        Ok((headers, is_whole))
    }

    /// The first name that both the headers and the project define.
    fn clash(&self, headers: &[Arc<Header>]) -> Option<String> {
        let firm = headers.iter().filter(|header| !(header.gives_way && self.in_use.has_llvms_own()));
        let records = &self.evaluator.records;
        // A class that has only been announced may still be defined.
        let is_announced = |name: &str| {
            records
                .class(name)
                .is_some_and(|it| it.fields().len() + it.parameters().count() + it.parents().count() == 0)
        };
        let is_taken = |(namespace, name): &&(Namespace, String)| {
            self.evaluator.defines(*namespace, name)
                && !(*namespace == Namespace::Class && is_announced(name))
        };
        firm.flat_map(|header| header.declared.keys()).filter(is_taken).map(|(_, name)| name).min().cloned()
    }

    fn has_all_classes(&self, headers: &[Arc<Header>]) -> bool {
        let declared = headers.iter().flat_map(|header| header.declared.keys());
        let own: Set<_> = declared.filter(|it| it.0 != Namespace::Value).map(|it| &it.1).collect();
        let is_known = |name: &String| {
            let is_defined = |namespace| self.evaluator.defines(namespace, name);
            own.contains(name) || is_defined(Namespace::Class) || is_defined(Namespace::Multiclass)
        };
        headers.iter().flat_map(|header| &header.used).all(is_known)
    }
}
