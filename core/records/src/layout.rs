//! The names and types of a record's fields, interned, so that a record holds only the values.

use super::Type;
use tdlab_base::intern::{Index, Map, Mixer};
use tdlab_base::names::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub name: Symbol,
    pub ty: Type,
    /// Declared with `field`, which lets it stay unresolved in a def and prints it first.
    pub is_marked: bool,
}

/// An ordered list of fields. The default is the empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout(u32);

/// The fields of a run of layouts, each of which is a prefix of the next.
#[derive(Clone, Default)]
struct Table {
    fields: Vec<Field>,
    slots: Index,
}

#[inline(always)]
fn hash(name: Symbol) -> u32 {
    Mixer(name.0.into()).finish()
}

impl Table {
    fn truncate(&mut self, length: u32) {
        self.fields.truncate(length as usize);
        self.slots.truncate(length);
    }
}

#[derive(Clone, Copy)]
struct Prefix {
    table: u32,
    length: u32,
    /// The layout without its last field.
    shorter: Layout,
}

pub struct Layouts {
    tables: Vec<Table>,
    prefixes: Vec<Prefix>,
    extensions: Map<(Layout, Field), Layout>,
    /// What [`Layouts::joined`] has answered.
    joins: Map<(Layout, Layout), Option<Layout>>,
    stored_fields: usize,
    /// Slots that were found lately, each at a place that follows from its layout and name.
    recent: Box<[Recent; RECENT]>,
}

const RECENT: usize = 4096;

#[derive(Clone, Copy)]
struct Recent {
    layout: Layout,
    name: Symbol,
    slot: u32,
}

impl Recent {
    #[inline(always)]
    fn place(layout: Layout, name: Symbol) -> usize {
        layout.0.wrapping_mul(1597).wrapping_add(name.0) as usize % RECENT
    }
}

const NOT_RECENT: Recent = Recent { layout: Layout(u32::MAX), name: Symbol(0), slot: 0 };

impl Default for Layouts {
    fn default() -> Self {
        Self {
            tables: vec![Table::default()],
            prefixes: vec![Prefix { table: 0, length: 0, shorter: Layout(0) }],
            extensions: Map::default(),
            joins: Map::default(),
            stored_fields: 0,
            recent: Box::new([NOT_RECENT; RECENT]),
        }
    }
}

impl Layouts {
    #[inline(always)]
    fn open(&self, layout: Layout) -> (&Table, u32) {
        let prefix = self.prefixes[layout.0 as usize];
        (&self.tables[prefix.table as usize], prefix.length)
    }

    #[inline(always)]
    pub fn fields(&self, layout: Layout) -> &[Field] {
        let (table, length) = self.open(layout);
        &table.fields[..length as usize]
    }

    /// How many fields it has.
    #[inline(always)]
    pub fn count(&self, layout: Layout) -> usize {
        self.prefixes[layout.0 as usize].length as usize
    }

    #[inline]
    pub fn slot(&self, layout: Layout, name: Symbol) -> Option<usize> {
        let (table, length) = self.open(layout);
        let slot = table.slots.find(hash(name), |slot| table.fields[slot as usize].name == name)?;
        (slot < length).then_some(slot as usize)
    }

    /// The same, for evaluation, which asks for a few slots over and over.
    #[inline(always)]
    pub fn usual_slot(&mut self, layout: Layout, name: Symbol) -> Option<usize> {
        self.recent_slot(layout, name).or_else(|| self.note_slot(layout, name))
    }

    /// The same, if it was asked for lately.
    #[inline(always)]
    pub fn recent_slot(&self, layout: Layout, name: Symbol) -> Option<usize> {
        let recent = &self.recent[Recent::place(layout, name)];
        ((recent.layout, recent.name) == (layout, name)).then_some(recent.slot as usize)
    }

    #[inline(never)]
    fn note_slot(&mut self, layout: Layout, name: Symbol) -> Option<usize> {
        let slot = self.slot(layout, name)?;
        self.recent[Recent::place(layout, name)] = Recent { layout, name, slot: slot as u32 };
        Some(slot)
    }

    /// `layout` with one more field, whose name it must not have yet.
    #[inline(never)]
    pub fn extend(&mut self, layout: Layout, field: Field) -> Layout {
        if let Some(&known) = self.extensions.get(&(layout, field)) {
            return known;
        }
        let Prefix { mut table, length, .. } = self.prefixes[layout.0 as usize];
        if self.tables[table as usize].fields.len() > length as usize {
            let fields = self.fields(layout).to_vec();
            let mut slots = Index::default();
            fields.iter().for_each(|field| _ = slots.push(hash(field.name)));
            self.stored_fields += fields.len();
            table = self.tables.len() as u32;
            self.tables.push(Table { fields, slots });
        }
        let longer = Layout(self.prefixes.len() as u32);
        self.tables[table as usize].fields.push(field);
        self.tables[table as usize].slots.push(hash(field.name));
        self.stored_fields += 1;
        self.prefixes.push(Prefix { table, length: length + 1, shorter: layout });
        self.extensions.insert((layout, field), longer);
        longer
    }

    /// The fields of one layout and then those of another, unless they share a name.
    #[inline(never)]
    pub fn joined(&mut self, first: Layout, second: Layout) -> Option<Layout> {
        if let Some(&known) = self.joins.get(&(first, second)) {
            return known;
        }
        let added = self.fields(second).to_vec();
        let is_apart = added.iter().all(|field| self.slot(first, field.name).is_none());
        let joined =
            is_apart.then(|| added.into_iter().fold(first, |layout, field| self.extend(layout, field)));
        self.joins.insert((first, second), joined);
        joined
    }

    pub(super) fn len(&self) -> u32 {
        self.prefixes.len() as u32
    }

    pub(super) fn memory(&self) -> usize {
        self.stored_fields * 32 + self.prefixes.len() * 48
    }

    pub(super) fn truncate(&mut self, count: u32) {
        if count == self.len() {
            return;
        }
        self.recent.fill(NOT_RECENT);
        self.joins.clear();
        for Prefix { table, length, shorter } in self.prefixes.split_off(count as usize).into_iter().rev() {
            let fields = &mut self.tables[table as usize];
            self.extensions.remove(&(shorter, fields.fields[length as usize - 1]));
            fields.truncate(length - 1);
            self.stored_fields -= 1;
        }
        // A table that no remaining layout uses was made by one of those just removed.
        let used = self.prefixes.iter().map(|prefix| prefix.table as usize + 1).max().unwrap_or(1);
        self.stored_fields -= self.tables.drain(used..).map(|table| table.fields.len()).sum::<usize>();
    }
}
