//! A def or a class, for the questions that are the same for both.

use serde::{Deserialize, Serialize};
use tdlab_base::diagnostic::closest;
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_records::{Class, ClassId, ClassList, Def, DefId, Layout, Origin, Records, Value};
use ts_rs::TS;

/// Names a def or a class until the project is next edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RecordId {
    /// A def.
    Def(DefId),
    /// A class.
    Class(ClassId),
}

/// Whether a record is a def or a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum RecordKind {
    /// A def.
    Def,
    /// A class.
    Class,
}

/// A class, at a place where it is named.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ClassLink {
    /// Its name.
    pub name: String,
    /// The place.
    #[serde(rename = "place")]
    pub span: Span,
}

impl RecordId {
    /// Whether it is a def or a class.
    pub fn kind(self) -> RecordKind {
        match self {
            Self::Def(_) => RecordKind::Def,
            Self::Class(_) => RecordKind::Class,
        }
    }

    /// The def of this name, or else the class; with `class ` before the name, only the class.
    /// The error suggests a name.
    pub fn find(records: &Records, name: &str) -> Result<Self, String> {
        Self::named(records, name).ok_or_else(|| {
            let ids = records.defs().map(Into::into).chain(records.classes().map(Into::into));
            let mut names = ids.map(|id| Record::new(records, id).name);
            let name = name.strip_prefix("class ").unwrap_or(name);
            if records.origins.multiclasses().any(|it| records.names.bytes(it) == name.as_bytes()) {
                return format!("`{name}` is a multiclass; the query `defm:{name}` lists its defs");
            }
            // The name of a `defm` is what the source shows, but only begins the names of its defs.
            let mut longer = records.defs().filter(|def| {
                !name.is_empty()
                    && def.name_bytes().starts_with(name.as_bytes())
                    && def.name_bytes().len() > name.len()
                    && !def.defm_spans().is_empty()
            });
            if let Some(first) = longer.next() {
                return format!(
                    "there is no record `{name}`; the query `{name}*` lists those such as `{}`",
                    first.name()
                );
            }
            lacking("there is no record", name, &mut names).unwrap_or_else(|| format!("`{name}` is no class"))
        })
    }

    /// The record that `Name` or `Name.Field` names, with the field. A name may stand in quotes, and must
    /// where it could also be read as a field: `A.S` is then the field, and `"A.S"` the def.
    pub fn select<'a>(records: &Records, text: &'a str) -> Result<(Self, Option<&'a str>), String> {
        if let Some((name, rest)) = text.strip_prefix('"').and_then(|text| text.rsplit_once('"'))
            && (rest.is_empty() || rest.starts_with('.'))
        {
            return Ok((Self::find(records, name)?, rest.strip_prefix('.')));
        }
        let is_field = |&(name, field): &(&str, &str)| {
            let (record, field) = (Self::named(records, name), records.names.find(field.as_bytes()));
            record.zip(field).is_some_and(|(id, field)| Record::new(records, id).get(field).is_some())
        };
        match text.rsplit_once('.').filter(|parts| is_field(parts) || Self::named(records, text).is_none()) {
            Some((name, field)) => Ok((Self::find(records, name)?, Some(field))),
            None => Ok((Self::find(records, text)?, None)),
        }
    }

    fn named(records: &Records, name: &str) -> Option<Self> {
        let class = || records.class(name.strip_prefix("class ").unwrap_or(name)).map(Into::into);
        records.def(name).map(Into::into).or_else(class)
    }

    /// The record's name, with broken UTF-8 replaced.
    pub fn name(self, records: &Records) -> String {
        String::from_utf8_lossy(Record::new(records, self).name).into_owned()
    }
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

/// The complaint, with a suggestion, unless `name` is among `names`.
pub(super) fn lacking(complaint: &str, name: &str, names: &mut dyn Iterator<Item = &[u8]>) -> Option<String> {
    let names: Vec<_> = names.collect();
    (!names.contains(&name.as_bytes())).then(|| match closest(name.as_bytes(), names) {
        Some(meant) => format!("{complaint} `{name}`; did you mean `{meant}`?"),
        None => format!("{complaint} `{name}`"),
    })
}
