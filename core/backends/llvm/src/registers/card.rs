//! What there is to know of a register or of a register class, as data for a card.

use serde::Serialize;
use ts_rs::TS;

use super::bank::{Bank, Number, SharedBank, range_of};
use crate::target::{Model, Register, Spot};
use tdlab_backend::Input;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, DefId, ValueRef};
use tdlab_backend::source::Span;

/// A name, and where it is written or defined.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RegisterLink {
    pub name: String,
    #[serde(rename = "place")]
    pub span: Span,
}

/// A register inside another.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SubRegister {
    pub register: RegisterLink,
    /// The index that leads to it. An implied one has none, unless an index is declared to cover its parts.
    pub index: Option<RegisterLink>,
    /// In bits from the low end of the whole register, where the indices say.
    #[ts(type = "number | null")]
    pub offset: Option<i64>,
    #[ts(type = "number | null")]
    pub size: Option<i64>,
    /// 1 for one that the register lists, 2 for a part of that, and so on; 0 for an implied one.
    pub depth: usize,
    /// Whether it is listed nowhere below the register, which just has all its parts.
    pub is_implied: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RegisterCard {
    /// A tuple is defined by its `RegisterTuples`.
    pub register: RegisterLink,
    pub is_tuple: bool,
    /// Its `AsmName`, if it has one, and then its `AltNames`.
    pub assembly: Vec<RegisterLink>,
    /// Its `HWEncoding`, and where that is written.
    #[ts(type = "number | null")]
    pub number: Option<i64>,
    #[serde(rename = "numberPlace")]
    pub number_span: Span,
    /// In bits: the largest of its classes' sizes, or else the end of its last part.
    #[ts(type = "number | null")]
    pub size: Option<i64>,
    /// Each part is followed by its own parts. The implied ones come last.
    pub sub_registers: Vec<SubRegister>,
    pub super_registers: Vec<RegisterLink>,
    /// The other registers that share bits with it, or that `Aliases` joins to it.
    pub overlaps: Vec<RegisterLink>,
    pub classes: Vec<RegisterLink>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ClassMember {
    pub register: RegisterLink,
    /// Its `AsmName`, which may be empty.
    pub assembly: String,
    #[ts(type = "number | null")]
    pub number: Option<i64>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "RegisterClassCard")]
pub struct ClassCard {
    pub class: RegisterLink,
    pub types: Vec<RegisterLink>,
    /// In bits, in the default mode.
    #[ts(type = "number")]
    pub size: i64,
    #[ts(type = "number")]
    pub spill_size: i64,
    #[ts(type = "number")]
    pub alignment: i64,
    pub is_allocatable: bool,
    /// In allocation order, and where they are listed.
    pub members: Vec<ClassMember>,
    #[serde(rename = "membersPlace")]
    pub members_span: Span,
    /// A class with the same members and sizes is in both.
    pub subclasses: Vec<RegisterLink>,
    pub superclasses: Vec<RegisterLink>,
    /// The other classes with which it shares members.
    pub overlapping: Vec<RegisterLink>,
}

struct Dealer<'a> {
    input: Input<'a>,
    model: &'a Model,
    bank: &'a Bank,
}

/// The card of the register or the tuple of this name.
pub fn register_card(input: Input<'_>, name: &str) -> Option<RegisterCard> {
    let dealer = Dealer::new(input);
    let own =
        input.records.def(name).and_then(|def| dealer.bank.numbers.get(&Register::Def(def.id())).copied());
    let is_named = |register| {
        matches!(register, Register::Tuple(..)) && dealer.model.register_name(register, input.records) == name
    };
    let number = own.or_else(|| dealer.bank.registers.iter().position(|it| is_named(it.register)))?;
    Some(dealer.register_card(number))
}

/// The card of a def, if it is a register class.
pub fn class_card(input: Input<'_>, def: Def<'_>) -> Option<ClassCard> {
    let dealer = Dealer::new(input);
    let class = dealer.model.classes.of(def.id()).first()?;
    let members: Set<_> = class.members.iter().collect();
    let (mut subclasses, mut superclasses, mut overlapping) = (Vec::new(), Vec::new(), Vec::new());
    for (id, other) in dealer.model.classes.with_defs() {
        if id == def.id() || !other.members.iter().any(|it| members.contains(it)) {
            continue;
        }
        let (is_below, is_above) = (class.has_subclass(other), other.has_subclass(class));
        subclasses.extend(is_below.then(|| dealer.def_link(id)));
        superclasses.extend(is_above.then(|| dealer.def_link(id)));
        overlapping.extend((!is_below && !is_above).then(|| dealer.def_link(id)));
    }
    let types = def.defs("RegTypes").unwrap_or_default().into_iter().enumerate().map(|(place, ty)| {
        RegisterLink { name: ty.name().into(), span: Spot::element(def, "RegTypes", place).span(input) }
    });
    let members = class.members.iter().map(|&register| {
        let names = dealer.model.register_names(register, input.records);
        ClassMember { register: dealer.link(register), assembly: names.assembly.into(), number: names.number }
    });
    Some(ClassCard {
        class: dealer.def_link(def.id()),
        types: types.collect(),
        size: class.size,
        spill_size: class.spill_size,
        alignment: class.alignment,
        is_allocatable: def.bit("isAllocatable").unwrap_or(true),
        members: members.collect(),
        members_span: Spot::field(def, "MemberList").span(input),
        subclasses,
        superclasses,
        overlapping,
    })
}

impl<'a> Dealer<'a> {
    fn new(input: Input<'a>) -> Self {
        Self { input, model: input.shared(), bank: &input.shared::<SharedBank>().bank }
    }

    fn def(&self, number: Number) -> Def<'a> {
        self.input.records.def_at(self.bank.registers[number].register.def())
    }

    fn def_link(&self, def: DefId) -> RegisterLink {
        let def = self.input.records.def_at(def);
        RegisterLink { name: def.name().into(), span: def.span() }
    }

    fn link(&self, register: Register) -> RegisterLink {
        let name = self.model.register_name(register, self.input.records).into();
        RegisterLink { name, ..self.def_link(register.def()) }
    }

    /// A register and all that it lists, at any depth.
    fn within(&self, number: Number) -> impl Iterator<Item = Number> {
        [number].into_iter().chain(self.bank.registers[number].all_parts.iter().map(|it| it.1))
    }

    fn is_covered(&self, number: Number) -> bool {
        let is_tuple = matches!(self.bank.registers[number].register, Register::Tuple(..));
        is_tuple || self.def(number).bit("CoveredBySubRegs").unwrap_or(false)
    }

    /// Whether `inner` is listed below `outer`, or is made of nothing but registers that are in it in turn.
    fn contains(&self, outer: Number, listed: &Set<Number>, inner: Number) -> bool {
        let mut pending = vec![inner];
        while let Some(next) = pending.pop() {
            let parts = &self.bank.registers[next].parts;
            if listed.contains(&next) {
                continue;
            }
            if parts.len() < 2 || !self.is_covered(next) || !self.is_covered(outer) {
                return false;
            }
            pending.extend(parts.iter().map(|it| it.1));
        }
        true
    }

    fn register_card(&self, number: Number) -> RegisterCard {
        let Self { input, model, bank } = *self;
        let register = bank.registers[number].register;
        let own: Set<_> = self.within(number).collect();
        let aliased = self.aliased(&own);
        let mut sub_registers = self.listed_parts(number);
        let (mut super_registers, mut overlaps) = (Vec::new(), Vec::new());
        for other in (0..bank.registers.len()).filter(|it| !own.contains(it)) {
            let link = || self.link(bank.registers[other].register);
            if !self.within(other).any(|it| own.contains(&it)) {
                overlaps.extend(self.within(other).any(|it| aliased.contains(&it)).then(link));
            } else if self.contains(other, &self.within(other).collect(), number) {
                super_registers.push(link());
            } else if self.contains(number, &own, other) {
                sub_registers.push((other, self.implied_part(number, other, &sub_registers)));
            } else {
                overlaps.push(link());
            }
        }
        let sub_registers: Vec<_> = sub_registers.into_iter().map(|(_, part)| part).collect();
        let classes: Vec<_> =
            model.classes.with_defs().filter(|(_, it)| it.members.contains(&register)).collect();
        let end = sub_registers.iter().filter_map(|it| it.offset?.checked_add(it.size?)).max();
        // The size of an `untyped` class is 8 unless it says otherwise, so the parts may know better.
        let size = classes.iter().map(|(_, it)| it.size).filter(|&it| it > 0).max();
        let is_untyped = classes.iter().all(|(_, it)| it.size <= 8);
        let mut first = number;
        while let (Register::Tuple(..), [(_, part), ..]) =
            (bank.registers[first].register, &bank.registers[first].parts[..])
        {
            first = *part;
        }
        let names = model.register_names(register, input.records);
        let spot = match register {
            Register::Def(_) => Spot::field(self.def(number), "AsmName"),
            Register::Tuple(_, place) => Spot::element(self.def(number), "RegAsmNames", place),
        };
        let others = names
            .others
            .into_iter()
            .enumerate()
            .map(|(at, name)| (name, Spot::element(self.def(first), "AltNames", at)));
        let assembly =
            [(names.assembly, spot)].into_iter().chain(others).filter(|(name, _)| !name.is_empty());
        RegisterCard {
            register: self.link(register),
            is_tuple: first != number,
            assembly: assembly
                .map(|(name, spot)| RegisterLink { name: name.into(), span: spot.span(input) })
                .collect(),
            number: names.number,
            number_span: Spot::field(self.def(first), "HWEncoding").span(input),
            size: if is_untyped { size.max(end) } else { size },
            sub_registers,
            super_registers,
            overlaps,
            classes: classes.into_iter().map(|(def, _)| self.def_link(def)).collect(),
        }
    }

    /// The registers that `Aliases` joins to any of some others, whichever of the two says so.
    fn aliased(&self, own: &Set<Number>) -> Set<Number> {
        let mut aliased = Set::default();
        for number in 0..self.bank.registers.len() {
            let listed = self.def(number).get("Aliases").and_then(ValueRef::as_list).into_iter().flatten();
            for &other in listed.filter_map(|it| self.bank.numbers.get(&Register::Def(it.as_def()?.id()))) {
                aliased.extend(own.contains(&number).then_some(other));
                aliased.extend(own.contains(&other).then_some(number));
            }
        }
        aliased
    }

    fn listed_parts(&self, number: Number) -> Vec<(Number, SubRegister)> {
        let Self { input, bank, .. } = *self;
        let mut indices: Map<_, _> =
            bank.registers[number].all_parts.iter().map(|&(index, part)| (part, index)).collect();
        let below = |outer: Number, start, depth| {
            bank.registers[outer].parts.iter().rev().map(move |&it| (it, start, depth))
        };
        let (mut pending, mut parts): (Vec<_>, _) = (below(number, Some(0), 1).collect(), Vec::new());
        while let Some(((step, part), start, depth)) = pending.pop() {
            let Some(index) = indices.remove(&part) else { continue };
            let (offset, size) = range_of(input.records.def_at(bank.index_def(step)));
            let offset = start.zip(offset).and_then(|(start, offset): (i64, _)| start.checked_add(offset));
            let index = Some(RegisterLink {
                name: bank.index_name(index, input.records),
                ..self.def_link(bank.index_def(index))
            });
            let register = self.link(bank.registers[part].register);
            parts.push((part, SubRegister { register, index, offset, size, depth, is_implied: false }));
            pending.extend(below(part, offset, depth + 1));
        }
        parts
    }

    fn implied_part(&self, whole: Number, part: Number, known: &[(Number, SubRegister)]) -> SubRegister {
        let (bank, records) = (self.bank, self.input.records);
        let pieces = || bank.registers[part].parts.iter().map(|it| it.1);
        let ranges = pieces()
            .map(|piece| known.iter().find(|it| it.0 == piece).and_then(|(_, it)| it.offset.zip(it.size)));
        let ranges: Vec<_> = ranges.collect::<Option<_>>().unwrap_or_default();
        let is_joined = ranges.windows(2).all(|pair| pair[0].0.checked_add(pair[0].1) == Some(pair[1].0));
        let steps = pieces()
            .map(|piece| bank.registers[whole].all_parts.iter().find(|it| it.1 == piece).map(|it| it.0));
        let steps: Option<Vec<_>> = steps.collect();
        let mut indices = (0..bank.indices.len()).map(|index| bank.index_def(index));
        let index = indices
            .find(|&it| Some(bank.listed_indices(records.def_at(it), "CoveringSubRegIndices")) == steps);
        SubRegister {
            register: self.link(bank.registers[part].register),
            index: index.map(|def| self.def_link(def)),
            offset: ranges.first().filter(|_| is_joined).map(|it| it.0),
            size: ranges.iter().map(|it| it.1).reduce(i64::saturating_add),
            depth: 0,
            is_implied: true,
        }
    }
}
