//! The data that evaluation produces: types, values, records and their origins, and how they print.
//!
//! Everything lives in append-only arenas and is named by 32-bit ids. Only `eval` writes; everyone
//! else reads through [`Records`], [`Def`], [`Class`] and [`ValueRef`].

pub mod compare;
pub mod history;
mod layout;
mod node;
mod op;
pub mod origin;
mod print;
mod query;
mod read;
mod read_value;
mod record;
mod revision;
mod types;
mod value;
mod written;

pub use layout::{Field, Layout};
pub use node::{Detail, Kind, Node, flag};
pub use op::Op;
pub use origin::{
    Assignment, AssignmentId, AssignmentKind, Frame, FrameId, FrameKind, Inheritance, Origin, Resolution,
    Step,
};
pub use read::{Class, Def, FieldRef, natural_order};
pub use read_value::{Dag, DagArgument, Elements, ValueKind, ValueRef};
pub use record::{Assertion, Body, Checks, DefData, DefKind, Dump, Health, Parameter};
pub use record::{ClassId, DefId};
pub use revision::{Changes, Revision};
pub use types::{ClassList, Type, TypeKind};
pub use value::{Atom, Value, Variable};
pub use written::Arguments;

use tdlab_base::arena::make_room;
use tdlab_base::intern::{Map, Sequences};
use tdlab_base::limits;
use tdlab_base::names::{BySymbol, Names, Symbol};
use tdlab_base::options::Language;

/// All classes and defs of a project, as far as it has been evaluated.
pub struct Records {
    pub names: Names,
    pub layouts: layout::Layouts,
    pub origins: origin::Origins,
    /// The field values of all defs, end to end.
    pub slots: Vec<Value>,
    language: Language,
    nodes: node::Nodes,
    class_lists: Sequences<ClassId>,
    classes: Vec<record::ClassData>,
    pub classes_by_name: Map<Symbol, ClassId>,
    defs: Vec<DefData>,
    /// Each listed def, as a value, which has room for none.
    defs_by_name: BySymbol<Value>,
    listed_defs: usize,
    cuts: revision::Cuts,
    /// By class list, the type of a def with those parents, once it has been needed.
    record_types: Vec<Option<Type>>,
    known_subtypes: types::KnownSubtypes,
}

/// The lengths of the arenas at some time.
#[derive(Clone, Copy)]
pub struct Mark {
    names: u32,
    layouts: u32,
    origins: origin::OriginsMark,
    slots: u32,
    nodes: node::NodesMark,
    class_lists: u32,
    classes: u32,
    defs: u32,
}

impl Mark {
    /// How many defs there were.
    pub fn defs(self) -> usize {
        self.defs as usize
    }
}

impl Records {
    pub fn new(names: Names, language: Language) -> Self {
        let mut class_lists = Sequences::default();
        // The first id is the default list, which must be the empty one.
        class_lists.intern(&[]);
        Self {
            names,
            language,
            layouts: layout::Layouts::default(),
            origins: origin::Origins::default(),
            slots: Vec::new(),
            nodes: node::Nodes::default(),
            class_lists,
            classes: Vec::new(),
            classes_by_name: Map::default(),
            defs: Vec::new(),
            defs_by_name: BySymbol::default(),
            cuts: revision::Cuts::default(),
            listed_defs: 0,
            record_types: Vec::new(),
            known_subtypes: types::KnownSubtypes::default(),
        }
    }

    /// Makes room in the arenas for a project that has shown itself to be large.
    pub fn make_room(&mut self) {
        self.names.make_room();
        self.origins.make_room();
        self.nodes.make_room();
        self.defs_by_name.make_room();
        make_room(&mut self.slots);
        make_room(&mut self.defs);
        make_room(&mut self.classes);
    }

    pub fn mark(&self) -> Mark {
        Mark {
            names: self.names.len(),
            layouts: self.layouts.len(),
            origins: self.origins.mark(),
            slots: self.slots.len() as u32,
            nodes: self.nodes.mark(),
            class_lists: self.class_lists.len(),
            classes: self.classes.len() as u32,
            defs: self.defs.len() as u32,
        }
    }

    /// Forgets everything made since the mark.
    pub fn truncate(&mut self, mark: Mark) {
        self.outdate_from(mark.defs as usize);
        for def in self.defs.drain(mark.defs as usize..).filter(|def| def.is_listed) {
            def.name.as_text().and_then(|name| self.defs_by_name.replace(name, None));
            self.listed_defs -= 1;
        }
        for class in self.classes.drain(mark.classes as usize..) {
            self.classes_by_name.remove(&class.name);
        }
        if self.class_lists.len() > mark.class_lists {
            self.record_types.clear();
            self.known_subtypes.clear();
        }
        self.class_lists.truncate(mark.class_lists);
        self.nodes.truncate(mark.nodes);
        self.slots.truncate(mark.slots as usize);
        self.origins.truncate(mark.origins);
        self.layouts.truncate(mark.layouts);
        self.names.truncate(mark.names);
    }

    /// Whether the arenas, with `other` bytes held elsewhere, have outgrown [`limits::MEMORY`].
    /// Sizes are reckoned from counts alone, so that every platform agrees.
    pub fn is_full(&self, other: usize) -> bool {
        let records = self.slots.len() * 4 + self.defs.len() * 64 + self.classes.len() * 256;
        let tables = self.names.memory() + self.layouts.memory() + self.class_lists.bytes();
        let bytes = records + tables + self.nodes.memory() + self.origins.memory();
        bytes.saturating_add(other) > limits::MEMORY || self.class_lists.len() > types::MOST_CLASS_LISTS
    }
}
