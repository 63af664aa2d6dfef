//! What there is to say about a name: its declaration, its comment, and what it evaluated to.

use super::describe::help;
use super::index::{Mention, Role};
use super::program::Id;
use super::resolve::Target;
use super::{Analysis, Entry, Kind, Location};
use crate::reference;
use serde::Serialize;
use tdlab_base::intern::Set;
use tdlab_records::{DefId, Value, ValueKind, ValueRef};
use tdlab_syntax::tree::Extent;
use ts_rs::TS;

const MOST_FIELDS: usize = 12;
const MOST_VALUES: usize = 6;
const LONGEST_VALUE: usize = 160;

/// The answer to [`Analysis::hover`].
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Hover {
    /// The word that it is about.
    pub range: Location,
    /// What the word names. Its detail is the declaration, with its line breaks.
    pub subject: Entry,
    /// The class that declares a field or an argument, or the statements that made a def.
    pub origins: Vec<Entry>,
    /// Evaluated values, as details. Each is labelled with its field, or with the def in which it holds.
    pub values: Vec<Entry>,
    /// How many more of those there are.
    pub more: usize,
}

impl Hover {
    fn add(&mut self, most: usize, kind: Kind, label: &str, value: &dyn Fn() -> String) {
        if self.values.len() < most {
            self.values.push(Entry::new(kind, label, value()));
        } else {
            self.more += 1;
        }
    }
}

impl Analysis<'_> {
    /// A value on one line. Bits that are all known read better as a number.
    pub(super) fn value_text(&self, value: ValueRef<'_>) -> String {
        if let (ValueKind::Bits(bits), Some(number)) = (value.kind(), value.as_int())
            && bits.len() <= 64
        {
            let number = number as u64;
            return if number > 9 { format!("{number:#x} /* {number} */") } else { number.to_string() };
        }
        value.written(LONGEST_VALUE).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// As [`hover`](Self::hover), with what a backend says of some bytes around the offset.
    pub fn hover_with_remark(&self, offset: u32, around: Extent, remark: &str) -> Option<Hover> {
        let mut hover = self.hover(offset).or_else(|| {
            let text = String::from_utf8_lossy(self.text().get(around.start as usize..around.end as usize)?);
            let (range, subject) =
                (self.location(self.file, around), Entry::new(Kind::Variable, &text, String::new()));
            Some(Hover { range, subject, origins: Vec::new(), values: Vec::new(), more: 0 })
        })?;
        hover.subject.doc = format!("{remark}\n\n{}", hover.subject.doc).trim_end().into();
        Some(hover)
    }

    /// What to show for the word at an offset.
    pub fn hover(&self, offset: u32) -> Option<Hover> {
        if let Some(hover) = self.hover_format(offset) {
            return Some(hover);
        }
        let about = |extent, subject| {
            let range = self.location(self.file, extent);
            Hover { range, subject, origins: Vec::new(), values: Vec::new(), more: 0 }
        };
        let Some(mention) = self.mention_at(offset) else {
            return self.include_at(offset).map(|(extent, entry)| about(extent, entry));
        };
        if matches!(mention.role, Role::Keyword | Role::Operator) {
            let word = self.own().slice(mention.extent.start, mention.extent.end);
            let entry = reference::entries().find(|entry| entry.name.as_bytes() == word)?;
            return Some(about(mention.extent, help(&entry)));
        }
        let target = self.resolve(self.file, mention)?;
        let mut hover = about(mention.extent, self.documented(target));
        match target {
            Target::Item(id) => self.describe_item(id, mention, &mut hover),
            Target::Made(def) => {
                hover.origins = self.makers(def).into_iter().map(|id| self.entry(id)).collect();
                self.add_fields(def, &mut hover);
            }
        }
        Some(hover)
    }

    fn describe_item(&self, id: Id, mention: &Mention, hover: &mut Hover) {
        let (item, records) = (self.item(id), self.records);
        let name = self.names.text(item.name);
        if item.kind != Kind::Variable {
            hover.subject.detail = self.declaration(id);
        }
        match item.kind {
            Kind::Field | Kind::Argument | Kind::Variable => {
                let Some((owner, _)) = self.index(id.0).outwards(item.owner).find(|it| !it.1.kind.is_part())
                else {
                    return;
                };
                hover.origins.push(self.entry(Id(id.0, owner)));
                match item.kind {
                    Kind::Field => self.add_field_values(&name, mention, hover),
                    _ => self.add_bindings(&name, Id(id.0, owner), hover),
                }
            }
            Kind::Defvar | Kind::Defset if item.is_global => {
                let symbol = records.names.find(name.as_bytes());
                for &(_, value) in self.values.iter().filter(|global| Some(global.0) == symbol) {
                    hover.add(1, item.kind, &name, &|| self.value_text(ValueRef::new(records, value)));
                }
            }
            Kind::Def | Kind::Defm => match self.made_by(id)[..] {
                [def] if item.kind == Kind::Def && item.is_global => self.add_fields(def, hover),
                ref defs => defs.iter().for_each(|&def| {
                    hover.add(MOST_FIELDS, Kind::Def, &records.def_at(def).name(), &String::new);
                }),
            },
            _ => {}
        }
        // A variable's type is not written, so it is worked out where that is possible.
        if matches!(item.kind, Kind::Variable | Kind::Defvar)
            && let (Some(Target::Item(class)), lists @ 0..8) = self.type_of(id.0, item.shape)
            && self.item(class).kind == Kind::Class
        {
            let (open, close) = ("list<".repeat(lists as usize), ">".repeat(lists as usize));
            hover.subject.detail += &format!(" // {open}{}{close}", self.names.text(self.item(class).name));
        }
    }

    /// The fields that say something of a def: those that are not as the class that declares them has them.
    fn add_fields(&self, def: DefId, hover: &mut Hover) {
        let records = self.records;
        let (origin, def) = (records.def_data(def).origin, records.def_at(def));
        for field in def.fields() {
            let declared = records.names.find(field.name().as_bytes());
            let class = declared.and_then(|name| records.declaration(origin, name, false)?.1);
            let is_default = class.is_some_and(|class| {
                records
                    .class_at(class)
                    .fields()
                    .any(|it| it.value() == field.value() && it.name() == field.name())
            });
            if !is_default {
                hover.add(MOST_FIELDS, Kind::Field, &field.name(), &|| self.value_text(field.value()));
            }
        }
    }

    /// The values of a field in the defs that its mention is about.
    fn add_field_values(&self, name: &str, mention: &Mention, hover: &mut Hover) {
        let holder = match mention.role {
            Role::Field(base) => self.type_of(self.file, base).0,
            _ => Some(Target::Item(
                self.record_around(self.file, mention.item).unwrap_or(Id(self.file, mention.item)),
            )),
        };
        let defs = match holder {
            Some(Target::Made(def)) => vec![def],
            Some(Target::Item(id)) if self.item(id).kind == Kind::Class => {
                self.records.defs_of(&self.names.text(self.item(id).name)).map(|def| def.id()).collect()
            }
            Some(Target::Item(id)) => self.made_by(id),
            None => return,
        };
        for def in defs.into_iter().map(|def| self.records.def_at(def)) {
            if let Some(value) = def.get(name) {
                hover.add(MOST_VALUES, Kind::Def, &def.written(), &|| self.value_text(value));
            }
        }
    }

    /// The values that a loop's variable or a multiclass's argument took, each with its first def.
    fn add_bindings(&self, name: &str, owner: Id, hover: &mut Hover) {
        let (records, item) = (self.records, self.item(owner));
        let qualified = match item.kind {
            Kind::Multiclass => format!("{}::{name}", self.names.text(item.name)),
            Kind::Foreach => name.into(),
            _ => return,
        };
        let (symbol, mut seen) = (records.names.find(qualified.as_bytes()), Set::<Value>::default());
        for def in self.made_by(owner) {
            let frames = records.origins.expansions(records.def_data(def).origin).into_iter();
            let frames =
                frames.filter(|it| item.kind != Kind::Foreach || self.statement_of(it.span) == Some(owner));
            let mut bindings = frames.flat_map(|frame| records.origins.arguments(&frame.arguments));
            if let Some(&(_, value)) = bindings.find(|binding| Some(binding.0.name()) == symbol)
                && !value.is_pending()
                && seen.insert(value)
            {
                let label = records.def_at(def).name();
                hover.add(MOST_VALUES, Kind::Def, &label, &|| self.value_text(ValueRef::new(records, value)));
            }
        }
    }
}
