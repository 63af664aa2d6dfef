//! What may be written at the cursor.

use std::sync::Arc;

use super::describe::help;
use super::index::{Mention, NONE, Role};
use super::indexer::index;
use super::program::Id;
use super::rank::{Candidate, Ranking};
use super::resolve::Target;
use super::{Analysis, Entry, Kind, Location};
use crate::reference;
use serde::Serialize;
use tdlab_base::intern::Set;
use tdlab_base::library::LIBRARIES;
use tdlab_records::{Class, Def};
use tdlab_syntax::Word;
use tdlab_syntax::tree::{DirectiveKind, Extent, Token, TokenKind};
use ts_rs::TS;

// Of names that match equally well, those of an earlier group come first.
const NEARBY: u32 = 0;
const FITTING: u32 = 1;
const FITTING_CLASS: u32 = 2;
const INHERITED: u32 = 3;
const GLOBAL: u32 = 4;
const UNLIKELY: u32 = 5;

/// How many records before an unfinished `let` lend it their fields.
const NEIGHBOURS: usize = 20;

const TYPE_WORDS: &str = "bit bits code dag int list string";
const BODY_WORDS: &str = "let defvar field assert dump";
const STATEMENT_WORDS: &str =
    "def defm class multiclass let foreach if else defvar defset deftype include assert dump";

/// The answer to [`Analysis::complete`].
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Completions {
    /// The text that an entry's label replaces.
    pub range: Location,
    /// At most a hundred, the best first. They should be asked for again after each key.
    pub entries: Vec<Entry>,
}

impl Analysis<'_> {
    /// Whether an offset is in the path of an `include`, so that [`complete`](Self::complete) needs paths.
    pub fn is_in_include(&self, offset: u32) -> bool {
        self.typed_path(offset).is_some()
    }

    /// The path of the `include` at an offset, without its quotes. If it is not closed, it ends there.
    fn typed_path(&self, offset: u32) -> Option<Extent> {
        self.own().directives.iter().find_map(|(directive, path)| {
            let quoted = directive.argument.filter(|_| directive.kind == DirectiveKind::Include)?;
            let end = if path.is_some() { quoted.end - 1 } else { quoted.end.min(offset) };
            Some(Extent { start: quoted.start + 1, end }).filter(|inside| inside.touches(offset))
        })
    }

    /// What fits at an offset and matches the word before it; none in a comment, a new name, or a string
    /// other than a format of MLIR's. `paths` are the files that an `include` could find, as `Files` is asked for them.
    pub fn complete(&mut self, offset: u32, paths: &[String]) -> Option<Completions> {
        if let Some(path) = self.typed_path(offset) {
            return Some(self.complete_path(path, offset, paths));
        }
        if let Some(completions) = self.complete_format(offset) {
            return Some(completions);
        }
        let tree = &self.own().tree;
        let word = tree.word_at(offset)?;
        let is_name = |token: Token<'_>| {
            matches!(token.kind(), TokenKind::Name | TokenKind::Operator | TokenKind::DagName)
        };
        if tree.tokens_in(word).any(is_name) {
            return self.complete_word(word, offset);
        }
        // Nothing has been typed, or what has been is a keyword so far. The grammar must see a name there.
        let supposed = Arc::new(index(tree.with_name_at(word), &mut self.names));
        let actual = std::mem::replace(&mut self.files[self.file as usize].index, supposed);
        let links = (std::mem::take(&mut self.globals), std::mem::take(&mut self.latest));
        self.link();
        let completions = self.complete_word(word, offset);
        self.files[self.file as usize].index = actual;
        (self.globals, self.latest) = links;
        completions
    }

    fn complete_path(&self, written: Extent, offset: u32, paths: &[String]) -> Completions {
        let typed = self.own().slice(written.start, offset);
        let (folder, typed) =
            typed.split_at(typed.iter().rposition(|&byte| byte == b'/').map_or(0, |at| at + 1));
        let (folder, own) = (String::from_utf8_lossy(folder), &*self.files[self.file as usize].path);
        let known =
            self.files.iter().map(|file| &*file.path).chain(LIBRARIES.iter().map(|library| library.0));
        let mut ranking = Ranking::new(typed);
        for path in paths.iter().map(String::as_str).chain(known).filter(|&path| path != own) {
            let within = self.include_dirs.iter().map(|dir| path.strip_prefix(dir.trim_end_matches('/')));
            let spellings = within.map(|rest| rest?.strip_prefix('/')).chain([Some(path)]);
            for rest in spellings.filter_map(|spelling| spelling?.strip_prefix(&*folder)) {
                let (kind, label) =
                    rest.find('/').map_or((Kind::File, rest), |at| (Kind::Folder, &rest[..=at]));
                ranking.offer_entry(GLOBAL, Entry::new(kind, label, String::new()));
            }
        }
        let range = self.location(self.file, Extent { start: offset - typed.len() as u32, ..written });
        Completions { range, entries: self.entries(ranking) }
    }

    pub(super) fn entries(&self, ranking: Ranking<'_>) -> Vec<Entry> {
        let describe = |(_, candidate)| match candidate {
            Candidate::Named(target) => self.documented(target),
            Candidate::Ready(entry) => entry,
        };
        ranking.best.into_iter().map(describe).collect()
    }

    fn complete_word(&self, word: Extent, offset: u32) -> Option<Completions> {
        let (file, index) = (self.file, self.own());
        let first = index.mentions.partition_point(|mention| mention.extent.start < word.start);
        let mention = index.mentions.get(first).filter(|mention| mention.extent == word)?;
        let Mention { role, item, extent, .. } = *mention;
        let ranking = &mut Ranking::new(index.slice(extent.start, offset));
        let record = self.record_around(file, item);
        let mut globals = |kinds: &[Kind]| self.offer_globals(kinds, &[], offset, ranking);
        match role {
            Role::Declaration | Role::Quoted | Role::Keyword => return None,
            Role::StatementStart => offer_words(STATEMENT_WORDS, NEARBY, ranking),
            Role::Class => globals(&[Kind::Class]),
            Role::Multiclass => globals(&[Kind::Multiclass]),
            Role::Either => globals(&[Kind::Class, Kind::Multiclass]),
            Role::Type | Role::BodyStart => {
                globals(&[Kind::Class, Kind::Deftype]);
                offer_words(TYPE_WORDS, FITTING, ranking);
                if let Role::BodyStart = role {
                    offer_words(BODY_WORDS, NEARBY, ranking);
                }
            }
            Role::Let if record.is_some() => self.offer_fields(record.as_slice(), offset, ranking),
            Role::Let => {
                self.offer_fields(&[Id(file, item)], NONE, ranking);
                // With nothing after `in` yet, the records next to it are the best guess.
                if ranking.best.is_empty() {
                    let is_record =
                        |&id: &Id| matches!(self.item(id).kind, Kind::Class | Kind::Def | Kind::Defm);
                    let earlier: Vec<_> =
                        (0..item).rev().map(|at| Id(file, at)).filter(is_record).take(NEIGHBOURS).collect();
                    self.offer_fields(&earlier, NONE, ranking);
                }
            }
            Role::Field(base) => self.offer_fields(&self.holders(self.type_of(file, base).0?), NONE, ranking),
            Role::Argument(callee) => self.offer_arguments(callee, "", ranking),
            Role::Operator => {
                let operators = reference::entries().filter(|entry| entry.name.starts_with('!'));
                operators.for_each(|entry| ranking.offer_entry(GLOBAL, help(&entry)));
            }
            Role::DagName => {
                for other in self.dag_names(mention).filter(|other| other.extent != extent) {
                    let name = String::from_utf8_lossy(index.tree.slice(other.extent));
                    ranking.offer_entry(NEARBY, Entry::new(Kind::Variable, &name, String::new()));
                }
            }
            Role::Value | Role::Pasted | Role::RecordName => {
                let operands = self.operand_classes(extent.start);
                self.offer_locals(mention, &operands, ranking);
                self.offer_fields(record.as_slice(), offset, ranking);
                if let Role::Value = role {
                    self.offer_values(extent.start, operands, ranking);
                }
            }
        }
        let entries = self.entries(std::mem::replace(ranking, Ranking::new(&[])));
        Some(Completions { range: self.location(file, extent), entries })
    }

    /// Where `operands` of some classes are wanted, the locals of other types come after those.
    fn offer_locals(&self, mention: &Mention, operands: &[Class<'_>], ranking: &mut Ranking<'_>) {
        let mut seen = Set::from_iter([Word::Empty.symbol()]);
        for local in self.own().locals_at(mention).map(|item| Id(self.file, item)) {
            let name = self.item(local).name;
            if seen.insert(name) {
                let fits =
                    operands.is_empty() || self.class_of(local).is_some_and(|it| is_among(it, operands));
                ranking.offer(
                    self.names.bytes(name),
                    if fits { NEARBY } else { INHERITED },
                    Target::Item(local),
                );
            }
        }
    }

    fn offer_fields(&self, holders: &[Id], before: u32, ranking: &mut Ranking<'_>) {
        let mut is_offered = vec![false; self.names.len() as usize];
        is_offered[Word::Empty.symbol().0 as usize] = true;
        self.find_field(holders, before, &mut |id| {
            let name = self.item(id).name;
            if !std::mem::replace(&mut is_offered[name.0 as usize], true) {
                ranking.offer(self.names.bytes(name), INHERITED, Target::Item(id));
            }
            false
        });
    }

    fn offer_arguments(&self, callee: u32, suffix: &str, ranking: &mut Ranking<'_>) {
        for id in self.named_item(self.file, callee).map(|id| self.arguments(id)).unwrap_or_default() {
            let mut entry = self.documented(Target::Item(id));
            entry.label += suffix;
            ranking.offer_entry(INHERITED, entry);
        }
    }

    /// The class that is the type of a declaration, or of its elements.
    fn class_of(&self, id: Id) -> Option<Class<'_>> {
        let Target::Item(class) = self.type_of(id.0, self.item(id).shape).0? else { return None };
        self.records.class(&self.names.text(self.item(class).name))
    }

    fn offer_values<'a>(&'a self, offset: u32, mut wanted: Vec<Class<'a>>, ranking: &mut Ranking<'_>) {
        let slot = self.own().slots_at(offset).next();
        if let Some(slot) = slot.filter(|slot| slot.name.is_none() && slot.value.start == offset) {
            self.offer_arguments(slot.callee, " = ", ranking);
        }
        if wanted.is_empty() {
            wanted.extend(slot.and_then(|slot| self.class_of(self.receiver(slot)?)));
        }
        offer_words("true false", GLOBAL, ranking);
        self.offer_globals(&[Kind::Def, Kind::Defvar, Kind::Defset, Kind::Class], &wanted, offset, ranking);
        self.offer_made(&wanted, Some(offset), ranking);
    }

    /// Offers what is declared before an offset. Defs of the `wanted` classes come first, and then such classes.
    fn offer_globals(&self, kinds: &[Kind], wanted: &[Class<'_>], offset: u32, ranking: &mut Ranking<'_>) {
        let now = self.moment(self.file, offset);
        // The latest first, as what was just declared is the likeliest to be used.
        for global in self.globals.iter().rev() {
            let (item, records) = (self.item(global.id), self.records);
            let name = self.names.bytes(item.name);
            if !kinds.contains(&item.kind) || ranking.score(name, FITTING).is_none() {
                continue;
            }
            let symbol = records.names.find(name);
            let group = if item.kind == Kind::Class {
                let class = symbol.and_then(|name| records.class_named(name)).map(|id| records.class_at(id));
                if class.is_some_and(|class| is_among(class, wanted)) { FITTING_CLASS } else { UNLIKELY }
            } else {
                group_of(symbol.and_then(|name| records.def_named(name)).map(|id| records.def_at(id)), wanted)
            };
            // A class may name itself in its body; anything else must be complete.
            let declared = if item.kind == Kind::Class { item.head_end } else { item.extent.end };
            if let Some(score) = ranking.score(name, group)
                && self.moment(global.id.0, declared) < now
                && (global.is_active || global.id.0 == self.file)
                && self.global(item.name, &[item.kind]) == Some(global.id)
            {
                ranking.insert(score, Candidate::Named(Target::Item(global.id)));
            }
        }
    }

    /// Offers the defs whose names were computed, if they are made `before` an offset.
    pub(super) fn offer_made(&self, wanted: &[Class<'_>], before: Option<u32>, ranking: &mut Ranking<'_>) {
        let now = before.map(|offset| self.moment(self.file, offset));
        let is_written =
            |name| self.names.find(name).and_then(|name| self.global(name, &[Kind::Def])).is_some();
        let is_in_time = |def: Def<'_>| {
            let made = self.makers(def.id()).first().map(|&id| self.moment(id.0, self.item(id).extent.end));
            now.is_none() || made.is_some() && made < now
        };
        for def in self.records.defs().filter(|def| !def.is_anonymous()) {
            if let Some(score) = ranking.score(def.name_bytes(), group_of(Some(def), wanted))
                && !is_written(def.name_bytes())
                && is_in_time(def)
            {
                ranking.insert(score, Candidate::Named(Target::Made(def.id())));
            }
        }
    }
}

/// Whether a class is, or derives from, one that is `wanted`.
fn is_among(class: Class<'_>, wanted: &[Class<'_>]) -> bool {
    let is_wanted = |it: &Class<'_>| wanted.iter().any(|wanted| wanted.id() == it.id());
    !wanted.is_empty() && class.superclasses().iter().chain([&class]).any(is_wanted)
}

fn group_of(def: Option<Def<'_>>, wanted: &[Class<'_>]) -> u32 {
    if def.is_some_and(|def| wanted.iter().any(|&class| def.derives_from(class))) { FITTING } else { GLOBAL }
}

fn offer_words(words: &str, group: u32, ranking: &mut Ranking<'_>) {
    for word in words.split(' ') {
        let known = reference::entries().find(|entry| entry.name == word);
        ranking
            .offer_entry(group, known.map_or(Entry::new(Kind::Keyword, word, String::new()), |it| help(&it)));
    }
}
