//! Reads the fields of scheduling records, and names the records. A field that a release lacks is empty.

use serde::Serialize;
use tdlab_backend::Input;
use tdlab_backend::point;
use tdlab_backend::records::{Def, DefId, Records, ValueRef};
use tdlab_backend::source::Span;
use ts_rs::TS;

/// The most names that a message lists.
const MOST_NAMED: usize = 4;
/// The most characters shown of the text that made a def without a name.
const LONGEST_EXCERPT: usize = 60;

/// A record, and where it is defined.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Mention {
    /// Its name; or if it has none, the text that made it.
    pub name: String,
    pub place: Span,
}

impl Mention {
    pub(super) fn of(input: Input<'_>, def: Def<'_>) -> Self {
        let name = match def.is_class_call() {
            true => point::excerpt(input.sources, def.span(), LONGEST_EXCERPT),
            false => def.name().into(),
        };
        Self { name, place: def.span() }
    }
}

pub fn def<'a>(owner: Def<'a>, field: &str) -> Option<Def<'a>> {
    owner.get(field)?.as_def()
}

pub fn defs<'a>(owner: Def<'a>, field: &str) -> impl Iterator<Item = Def<'a>> + use<'a> {
    owner.get(field).and_then(ValueRef::as_list).into_iter().flatten().filter_map(ValueRef::as_def)
}

pub fn ints(owner: Def<'_>, field: &str) -> Vec<i64> {
    owner.get(field).and_then(ValueRef::as_list).into_iter().flatten().filter_map(ValueRef::as_int).collect()
}

pub fn int(owner: Def<'_>, field: &str) -> Option<i64> {
    owner.get(field)?.as_int()
}

pub fn is_on(owner: Def<'_>, field: &str) -> bool {
    int(owner, field).is_some_and(|value| value != 0)
}

/// The model that a def belongs to.
pub fn model(member: Def<'_>) -> Option<DefId> {
    def(member, "SchedModel").map(Def::id)
}

/// Whether the records are made with the `Target.td` of LLVM 20 or before, which let more pass.
pub fn is_before_21(records: &Records) -> bool {
    let lacks_tunables =
        records.class("ProcReadAdvance").is_some_and(|it| it.field_span("CycleTunables").is_none());
    lacks_tunables && records.class("DAGOperand").is_some()
}

/// A def in a message: its name, or as in "an unnamed `InstRW`".
pub fn named(def: Def<'_>) -> String {
    match def.parents().next().filter(|_| def.is_anonymous()) {
        Some(class) => format!("an unnamed `{}`", class.name()),
        None => format!("`{}`", def.name()),
    }
}

/// The def that a message is placed at: its name, or as in "this `InstRW`".
pub fn this(def: Def<'_>) -> String {
    named(def).replacen("an unnamed", "this", 1)
}

/// As in "`A`, `B` and 3 more".
pub fn listed(records: &Records, all: &[DefId]) -> String {
    let mut names: Vec<_> = all.iter().take(MOST_NAMED).map(|&def| named(records.def_at(def))).collect();
    if all.len() > MOST_NAMED {
        names.push(format!("{} more", all.len() - MOST_NAMED));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
