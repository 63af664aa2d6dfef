//! What a name means, by TableGen's scoping: a field of the record around it, else a variable or a
//! template argument, else a global name.

use super::index::{Item, Mention, NONE, Role, Shape};
use super::program::Id;
use super::{Analysis, Kind};
use tdlab_base::limits;
use tdlab_base::names::Symbol;
use tdlab_records::DefId;

/// How many variables and fields a type is followed through.
const FUEL: u32 = 48;

/// The longest name of a `defm` that is sought at the start of a def's name.
const LONGEST_PREFIX: usize = 200;

const VALUES: &[Kind] = &[Kind::Def, Kind::Defvar, Kind::Defset];
const TYPES: &[Kind] = &[Kind::Class, Kind::Deftype];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Item(Id),
    /// A def whose name was computed, by a `defm` or with `#`.
    Made(DefId),
}

impl Analysis<'_> {
    pub(super) fn resolve(&self, file: u32, mention: &Mention) -> Option<Target> {
        self.resolve_within(file, mention, &mut { FUEL })
    }

    /// The item that the mention of this number names.
    pub(super) fn named_item(&self, file: u32, mention: u32) -> Option<Id> {
        let Target::Item(id) = self.resolve(file, self.mention(file, mention)?)? else { return None };
        Some(id)
    }

    fn resolve_within(&self, file: u32, mention: &Mention, fuel: &mut u32) -> Option<Target> {
        let Mention { name, role, item, local, extent, .. } = *mention;
        *fuel = fuel.checked_sub(1)?;
        let field = |holders: &[Id], before| self.field(holders, before, name);
        let own_field = || field(&[self.record_around(file, item)?], extent.start);
        let nearby = || own_field().or((local != NONE).then_some(Id(file, local)));
        Some(Target::Item(match role {
            Role::Declaration if self.item(Id(file, item)).kind == Kind::Field => own_field()?,
            Role::Declaration => {
                let Item { kind, is_global, .. } = *self.item(Id(file, item));
                let definition = (kind == Kind::Class && is_global).then(|| self.global(name, &[kind]));
                definition.flatten().filter(|_| self.is_forward(Id(file, item))).unwrap_or(Id(file, item))
            }
            Role::Value => return nearby().map(Target::Item).or_else(|| self.global_value(name)),
            Role::Quoted => return self.global_value(name),
            // Only between lists does `#` take a global name as a value.
            Role::Pasted => nearby().or_else(|| {
                self.global(name, VALUES)
                    .filter(|&id| self.type_within(id.0, self.item(id).shape, fuel).1 > 0)
            })?,
            Role::RecordName => Id(file, if local == NONE { item } else { local }),
            Role::Type | Role::BodyStart | Role::Class => self.global(name, TYPES)?,
            Role::Multiclass => self.global(name, &[Kind::Multiclass])?,
            Role::Either => self.global(name, TYPES).or_else(|| self.global(name, &[Kind::Multiclass]))?,
            Role::Let if self.item(Id(file, item)).kind == Kind::Let => field(&[Id(file, item)], NONE)?,
            Role::Let => own_field()?,
            Role::Field(base) => field(&self.holders(self.type_within(file, base, fuel).0?), NONE)?,
            Role::Argument(callee) => self
                .arguments(self.named_item(file, callee)?)
                .into_iter()
                .find(|&id| self.item(id).name == name)?,
            Role::StatementStart | Role::DagName | Role::Operator | Role::Keyword => return None,
        }))
    }

    /// The class or def in whose head or body an item lies.
    pub(super) fn record_around(&self, file: u32, item: u32) -> Option<Id> {
        let mut around = self.index(file).outwards(item);
        let (at, item) = around.find(|(_, item)| !item.kind.is_part() && item.kind != Kind::Defvar)?;
        matches!(item.kind, Kind::Class | Kind::Def).then_some(Id(file, at))
    }

    fn is_forward(&self, id: Id) -> bool {
        let item = self.item(id);
        item.kind == Kind::Class && item.head_end == item.label.end && item.end == id.1 + 2
    }

    /// The first declaration that no condition skips. A class's definition goes before its forward declaration.
    pub(super) fn global(&self, name: Symbol, kinds: &[Kind]) -> Option<Id> {
        let (mut at, mut best) = (*self.latest.get(name.0 as usize)?, None);
        while let Some(global) = self.globals.get(at as usize) {
            let rank = (global.is_active, !self.is_forward(global.id));
            if kinds.contains(&self.item(global.id).kind) && best.is_none_or(|(_, best)| rank >= best) {
                best = Some((global.id, rank));
            }
            at = global.earlier;
        }
        best.map(|(id, _)| id)
    }

    pub(super) fn global_value(&self, name: Symbol) -> Option<Target> {
        let made = || self.records.def_named(self.records.names.find(self.names.bytes(name))?);
        let written = self.global(name, VALUES).map(Target::Item);
        written.or_else(|| made().map(Target::Made)).or_else(|| self.maker(name).map(Target::Item))
    }

    /// The `defm` that would make a def of this name, where evaluation has not made it.
    fn maker(&self, name: Symbol) -> Option<Id> {
        let name = self.names.bytes(name);
        let mut fuel = limits::NESTING;
        (1..=name.len().min(LONGEST_PREFIX)).rev().find_map(|length| {
            let defm = self.global(self.names.find(&name[..length])?, &[Kind::Defm])?;
            self.makes(defm, &name[length..], &mut fuel).then_some(defm)
        })
    }

    /// Whether a `defm` or a multiclass makes a def whose name goes on with `rest`.
    fn makes(&self, id: Id, rest: &[u8], fuel: &mut u32) -> bool {
        self.sources_of(id, NONE).into_iter().any(|source| {
            let (item, index) = (self.item(source), self.index(source.0));
            let after = index.tree.tokens_in(item.label).try_fold(rest, |rest, piece| match piece.text() {
                b"#" | b"NAME" => Some(rest),
                [b'"', text @ .., b'"'] | text => rest.strip_prefix(text),
            });
            let mut descend = |rest| {
                *fuel = fuel.saturating_sub(1);
                *fuel > 0 && self.makes(source, rest, fuel)
            };
            match item.kind {
                Kind::Def => after == Some(&[]),
                Kind::Defm => after.is_some_and(descend),
                Kind::Multiclass => descend(rest),
                _ => false,
            }
        })
    }

    /// The items from which one gets fields: its parents, and for a block or a multiclass, its records.
    fn sources_of(&self, id: Id, before: u32) -> Vec<Id> {
        let item = self.item(id);
        let parents = item.parents.iter().filter(|parent| parent.1 <= before);
        let mut sources: Vec<Id> = parents.filter_map(|parent| self.named_item(id.0, parent.0)).collect();
        if matches!(item.kind, Kind::Let | Kind::Multiclass) {
            let is_record =
                |inner: &Id| matches!(self.item(*inner).kind, Kind::Class | Kind::Def | Kind::Defm);
            sources.extend((id.1 + 1..item.end).map(|at| Id(id.0, at)).filter(is_record));
        }
        sources
    }

    /// Shows `accept` the declarations of the holders' fields, inherited ones first, until it takes one.
    /// Of the holders' own parents and fields, only those `before` an offset count.
    pub(super) fn find_field(
        &self,
        holders: &[Id],
        before: u32,
        accept: &mut dyn FnMut(Id) -> bool,
    ) -> Option<Id> {
        let (mut seen, mut pending) = (Vec::new(), Vec::new());
        pending.extend(holders.iter().rev().map(|&id| (id, before, false)));
        while let Some((id, before, is_ready)) = pending.pop() {
            let item = self.item(id);
            if is_ready && matches!(item.kind, Kind::Class | Kind::Def) {
                let found = (id.1 + 1..item.end).map(|at| Id(id.0, at)).find(|&inner| {
                    let field = self.item(inner);
                    field.kind == Kind::Field && field.label.start <= before && accept(inner)
                });
                if found.is_some() {
                    return found;
                }
            } else if !is_ready && seen.len() < limits::ANCESTORS && !seen.contains(&id) {
                seen.push(id);
                pending.push((id, before, true));
                pending.extend(self.sources_of(id, before).into_iter().rev().map(|id| (id, NONE, false)));
            }
        }
        None
    }

    fn field(&self, holders: &[Id], before: u32, name: Symbol) -> Option<Id> {
        self.find_field(holders, before, &mut |id| self.item(id).name == name)
    }

    /// The items that declare the fields of a class or a def.
    pub(super) fn holders(&self, target: Target) -> Vec<Id> {
        match target {
            Target::Item(id) => vec![id],
            Target::Made(def) => {
                let def = self.records.def_at(def);
                let class = |name: &str| self.global(self.names.find(name.as_bytes())?, TYPES);
                let parents = def.parents().filter_map(|parent| class(&parent.name()));
                parents.chain(self.statement_of(def.span())).collect()
            }
        }
    }

    /// The template arguments of a class or a multiclass.
    pub(super) fn arguments(&self, id: Id) -> Vec<Id> {
        let Item { end, head_end, .. } = *self.item(id);
        let head =
            (id.1 + 1..end).map(|at| Id(id.0, at)).take_while(|&it| self.item(it).extent.start < head_end);
        head.filter(|&it| self.item(it).kind == Kind::Argument).collect()
    }

    /// The class or the def that a value is, if that can be told, and in how many lists.
    pub(super) fn type_of(&self, file: u32, shape: Shape) -> (Option<Target>, i16) {
        self.type_within(file, shape, &mut { FUEL })
    }

    fn type_within(&self, mut file: u32, mut shape: Shape, fuel: &mut u32) -> (Option<Target>, i16) {
        loop {
            let target = self.mention(file, shape.mention).and_then(|it| self.resolve_within(file, it, fuel));
            match target {
                Some(Target::Item(id))
                    if !matches!(self.item(id).kind, Kind::Class | Kind::Def | Kind::Defm) =>
                {
                    (file, shape) = (id.0, self.item(id).shape.in_lists(shape.lists));
                }
                _ => return (target, shape.lists),
            }
        }
    }
}
