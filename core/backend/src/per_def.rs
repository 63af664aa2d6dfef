//! Keeps what was read from each def, until that def or something else that was read goes.

use std::ops::{Deref, Range};

use tdlab_base::intern::Map;
use tdlab_records::{Class, Def, DefId, Records};

use crate::settings::Given;
use crate::{Cursor, Input, Setting, Settings, Sliced, Work};

/// What a backend has read from the defs, in their order of creation. A def may have any number of entries.
///
/// An entry may depend on its def, on whatever that refers to, on what [`Reading`] gives, and on the
/// context `C` given to [`depend_on`](Self::depend_on). It is read again when any of those changes.
pub struct PerDef<T, C = ()> {
    entries: Entries<T>,
    cursor: Cursor,
    asked: Asked,
    context: Option<C>,
}

struct Entries<T> {
    /// The def of each value.
    defs: Vec<DefId>,
    values: Vec<T>,
    version: u64,
}

/// What was read besides the defs themselves, with the answers and the index of the first def that asked.
#[derive(Default)]
struct Asked {
    settings: Map<&'static str, (Option<Given>, usize)>,
    defs: Map<String, (Option<DefId>, usize)>,
    /// The defs of which the answers hold.
    answered: Cursor,
}

/// The way to whatever else the reading of one def needs.
pub struct Reading<'a, 'b, T> {
    input: Input<'a>,
    index: usize,
    earlier: &'b Entries<T>,
    asked: &'b mut Asked,
}

impl<'a, 'b, T> Reading<'a, 'b, T> {
    /// The settings, of which this one is about to be read.
    pub fn setting(&mut self, setting: &Setting) -> &'a Settings {
        let settings = self.input.settings;
        let answer = || (settings.given(setting.name).cloned(), self.index);
        self.asked.settings.entry(setting.name).or_insert_with(answer);
        settings
    }

    /// The def of a name, which may come later in the text or not at all.
    pub fn def_named(&mut self, name: &str) -> Option<Def<'a>> {
        let def = self.input.records.def(name);
        self.asked.defs.entry_ref(name).or_insert((def.map(Def::id), self.index));
        def
    }

    /// The entries of all earlier defs.
    pub fn all_earlier(&self) -> &'b [T] {
        &self.earlier.values
    }

    /// The entries of an earlier def.
    pub fn earlier(&self, def: DefId) -> &'b [T] {
        &self.earlier.values[self.earlier.range(def)]
    }
}

impl<T> Entries<T> {
    fn before(&self, index: usize) -> usize {
        self.defs.partition_point(|def| def.index() < index)
    }

    fn range(&self, def: DefId) -> Range<usize> {
        self.before(def.index())..self.before(def.index() + 1)
    }

    fn keep_before(&mut self, index: usize) {
        let kept = self.before(index);
        self.version += u64::from(kept < self.defs.len());
        self.defs.truncate(kept);
        self.values.truncate(kept);
    }

    fn push(&mut self, def: DefId, value: T) {
        self.defs.push(def);
        self.values.push(value);
        self.version += 1;
    }
}

impl Asked {
    /// How many leading defs have readings that still hold. The questions of the others are forgotten.
    fn keep_valid(&mut self, input: Input<'_>, mut kept: usize) -> usize {
        let changes = self.answered.catch_up(input.records);
        for (name, (answer, asker)) in &self.settings {
            if input.settings.given(name) != answer.as_ref() {
                kept = kept.min(*asker);
            }
        }
        for (name, &(answer, asker)) in &self.defs {
            let is_same =
                input.records.def(name).map(Def::id) == answer && answer.is_none_or(|def| changes.keeps(def));
            if !is_same {
                kept = kept.min(asker);
            }
        }
        self.settings.retain(|_, (_, asker)| *asker < kept);
        self.defs.retain(|_, (_, asker)| *asker < kept);
        kept
    }
}

fn declared<'a>(records: &'a Records, classes: &[&str]) -> Vec<Class<'a>> {
    classes.iter().filter_map(|name| records.class(name)).collect()
}

impl<T, C> Default for PerDef<T, C> {
    fn default() -> Self {
        let entries = Entries { defs: Vec::new(), values: Vec::new(), version: 0 };
        Self { entries, cursor: Cursor::default(), asked: Asked::default(), context: None }
    }
}

impl<T, C> Deref for PerDef<T, C> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.entries.values
    }
}

impl<T, C> PerDef<T, C> {
    /// The entries of one def.
    pub fn of(&self, def: DefId) -> &[T] {
        &self.entries.values[self.entries.range(def)]
    }

    /// Every entry with its def.
    pub fn with_defs(&self) -> impl Iterator<Item = (DefId, &T)> {
        self.entries.defs.iter().copied().zip(&self.entries.values)
    }

    /// The index of the first def that has not been read, or that an edit has taken back since.
    pub fn unread_from(&self, records: &Records) -> usize {
        self.cursor.unseen_from(records)
    }

    /// A number that changes whenever the entries do. It can be the context of a table that reads them all.
    pub fn version(&self) -> u64 {
        self.entries.version
    }

    /// Forgets all, as when the records are not of the kind that the backend reads.
    pub fn clear(&mut self) {
        self.entries.keep_before(0);
        self.cursor = Cursor::default();
        self.asked = Asked::default();
    }

    /// Forgets all if the context is not the one that the entries were read in.
    pub fn depend_on(&mut self, context: &C)
    where
        C: Clone + PartialEq,
    {
        if self.context.as_ref() != Some(context) {
            self.context = Some(context.clone());
            self.clear();
        }
    }

    /// Drops the entries that no longer hold, and reads each def of a class that has none yet.
    pub fn read_class<'a, I: IntoIterator<Item = T>>(
        &mut self,
        work: &mut Work<'a>,
        class: &str,
        read: impl FnMut(Def<'a>, &mut Reading<'a, '_, T>) -> I,
    ) -> Sliced {
        self.read_classes(work, &[class], read)
    }

    /// As [`read_class`](Self::read_class), for the defs that are of any of some classes.
    pub fn read_classes<'a, I: IntoIterator<Item = T>>(
        &mut self,
        work: &mut Work<'a>,
        classes: &[&str],
        read: impl FnMut(Def<'a>, &mut Reading<'a, '_, T>) -> I,
    ) -> Sliced {
        let classes = declared(work.input.records, classes);
        if classes.is_empty() {
            self.clear();
            return Ok(());
        }
        self.update(work, Some(&classes), read)
    }

    /// As [`read_class`](Self::read_class), for the defs of any class.
    pub fn read_all<'a, I: IntoIterator<Item = T>>(
        &mut self,
        work: &mut Work<'a>,
        read: impl FnMut(Def<'a>, &mut Reading<'a, '_, T>) -> I,
    ) -> Sliced {
        self.update(work, None, read)
    }

    fn update<'a, I: IntoIterator<Item = T>>(
        &mut self,
        work: &mut Work<'a>,
        classes: Option<&[Class<'_>]>,
        mut read: impl FnMut(Def<'a>, &mut Reading<'a, '_, T>) -> I,
    ) -> Sliced {
        let Self { entries, cursor, asked, .. } = self;
        let input = work.input;
        let kept = asked.keep_valid(input, cursor.rewind(input.records).added.start);
        entries.keep_before(kept);
        cursor.step_back_to(input.records, kept);
        cursor.advance(work, classes, &mut |def| {
            let mut reading = Reading { input, index: def.id().index(), earlier: entries, asked };
            for value in read(def, &mut reading) {
                entries.push(def.id(), value);
            }
        })
    }
}
