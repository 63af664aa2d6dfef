//! A def or a class, for the questions that are the same for both.

use crate::names::Symbol;
use crate::records::{Class, ClassId, ClassList, Def, DefId, Layout, Origin, Records, Value};
use crate::source::Span;

/// Names a def or a class until the project is next edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RecordId {
    /// A def.
    Def(DefId),
    /// A class.
    Class(ClassId),
}

impl From<Def<'_>> for RecordId {
    fn from(def: Def<'_>) -> Self {
        Self::Def(def.id())
    }
}

impl From<Class<'_>> for RecordId {
    fn from(class: Class<'_>) -> Self {
        Self::Class(class.id())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub records: &'a Records,
    pub id: RecordId,
    pub name: &'a [u8],
    pub span: Span,
    pub parents: ClassList,
    pub layout: Layout,
    pub values: &'a [Value],
    pub origin: Origin,
}

impl<'a> Record<'a> {
    pub fn new(records: &'a Records, id: RecordId) -> Self {
        let (name, span, parents, layout, values, origin) = match id {
            RecordId::Def(def) => {
                let (data, name) = (records.def_data(def), records.def_at(def).name_bytes());
                (name, data.span, data.parents, data.layout, records.values_of_def(def), data.origin)
            }
            RecordId::Class(class) => {
                let data = records.class_data(class);
                let (name, body) = (records.names.bytes(data.name), &data.body);
                (name, data.span, body.parents, body.layout, &body.values[..], body.origin)
            }
        };
        Self { records, id, name, span, parents, layout, values, origin }
    }

    pub fn get(self, field: Symbol) -> Option<Value> {
        self.values.get(self.records.layouts.slot(self.layout, field)?).copied()
    }
}
