//! Registers, their classes, and the tuples that are made of them.

use std::borrow::Cow;

use super::sets::{self, Scope};
use super::{DEFAULT_MODE, Mistake, ModalType, Model, read};
use tdlab_backend::intern::Set;
use tdlab_backend::records::{Def, DefId, Records, ValueRef};
use tdlab_backend::{PerDef, Reading};

/// A member of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    Def(DefId),
    /// The register that a `RegisterTuples` makes from the members at this place in its lists.
    Tuple(DefId, usize),
}

/// A def of class `RegisterClass`.
pub struct RegisterClass {
    pub types: Vec<ModalType>,
    /// In allocation order.
    pub members: Vec<Register>,
    /// In bits, in the default mode: of a register, of its place on the stack, and that place's alignment.
    pub size: i64,
    pub spill_size: i64,
    pub alignment: i64,
    /// Why the types or the members could not be read.
    pub error: Option<Mistake>,
}

/// A def of class `RegisterTuples`.
pub struct Tuples {
    /// The registers for each sub-register index. The shortest says how many tuples there are.
    pub lists: Vec<Vec<Register>>,
    pub error: Option<Mistake>,
}

/// What a register is called, and its number.
pub struct RegisterNames<'a> {
    /// See [`Model::register_name`].
    pub name: Cow<'a, str>,
    /// Its `AsmName`, which may be empty.
    pub assembly: Cow<'a, str>,
    /// Its `AltNames`.
    pub others: Vec<Cow<'a, str>>,
    /// Its `HWEncoding`. A tuple has that of its first part.
    pub number: Option<i64>,
}

impl Register {
    /// Its own def, or that of its `RegisterTuples`.
    pub fn def(self) -> DefId {
        let (Self::Def(def) | Self::Tuple(def, _)) = self;
        def
    }
}

impl<'a> Scope<'a> for Reading<'a, '_, RegisterClass> {
    fn members(&self, class: Def<'a>) -> Option<&[Register]> {
        self.earlier(class.id()).first().map(|class| &*class.members)
    }

    fn def_named(&mut self, name: &str) -> Option<Def<'a>> {
        Reading::def_named(self, name)
    }
}

/// The scope of a set that is read once all classes are.
pub struct AfterClasses<'a, 'r> {
    pub classes: &'r PerDef<RegisterClass>,
    pub def_named: &'r mut dyn FnMut(&str) -> Option<Def<'a>>,
}

impl<'a> Scope<'a> for AfterClasses<'a, '_> {
    fn members(&self, class: Def<'a>) -> Option<&[Register]> {
        self.classes.of(class.id()).first().map(|class| &*class.members)
    }

    fn def_named(&mut self, name: &str) -> Option<Def<'a>> {
        (self.def_named)(name)
    }
}

/// What a def of class `HwModeSelect` chooses in the default mode, or else in its first; any other def itself.
pub fn in_default_mode(def: Def<'_>) -> Option<Def<'_>> {
    if !def.is_a("HwModeSelect") {
        return Some(def);
    }
    let choices = read::by_mode(def).ok()?;
    choices.iter().find(|(mode, _)| &**mode == DEFAULT_MODE).or(choices.first()).map(|(_, chosen)| *chosen)
}

impl RegisterClass {
    pub(super) fn read<'a>(def: Def<'a>, scope: &mut dyn Scope<'a>) -> Self {
        let listed = def.defs("RegTypes");
        let first = listed.as_ref().ok().and_then(|types| in_default_mode(*types.first()?));
        let types = listed.and_then(|types| types.into_iter().map(read::modal_type).collect());
        let types: Result<Vec<_>, _> = types.map_err(|error| Mistake::wrong_shape(def, error));
        let members = sets::members(def, "MemberList", None, scope);
        let error = types.as_ref().err().or(members.as_ref().err()).cloned();
        let number = |def: Def<'_>, field| def.get(field).and_then(ValueRef::as_int).unwrap_or(0);
        let [size, spill_size, alignment] =
            match def.get("RegInfos").and_then(ValueRef::as_def).and_then(in_default_mode) {
                Some(info) => ["RegSize", "SpillSize", "SpillAlignment"].map(|field| number(info, field)),
                None => {
                    let sizes = [Some(def), first].into_iter().flatten().map(|it| number(it, "Size"));
                    let size = sizes.into_iter().find(|&size| size != 0).unwrap_or(0);
                    [size, size, number(def, "Alignment")]
                }
            };
        Self {
            types: types.unwrap_or_default(),
            members: members.unwrap_or_default(),
            size,
            spill_size,
            alignment,
            error,
        }
    }

    /// Whether a register of `other` can stand wherever one of this class is asked for: it has no other members,
    /// and its place on the stack is at least as large and as aligned.
    pub fn has_subclass(&self, other: &Self) -> bool {
        let is_as_large = self.size <= other.size && self.spill_size <= other.spill_size;
        let is_as_aligned = other.alignment.checked_rem(self.alignment) == Some(0);
        let is_within = || {
            let members: Set<_> = self.members.iter().collect();
            other.members.iter().all(|it| members.contains(it))
        };
        std::ptr::eq(self, other)
            || is_as_large && is_as_aligned && other.members.len() <= self.members.len() && is_within()
    }
}

impl Tuples {
    pub(super) fn read<'a>(def: Def<'a>, scope: &mut dyn Scope<'a>) -> Self {
        let lists = def.list("SubRegs").map_err(|error| Mistake::wrong_shape(def, error));
        let lists = lists
            .and_then(|it| (0..it.len()).map(|at| sets::members(def, "SubRegs", Some(at), scope)).collect());
        Self { error: lists.as_ref().err().cloned(), lists: lists.unwrap_or_default() }
    }

    pub fn count(&self) -> usize {
        self.lists.iter().map(Vec::len).min().unwrap_or(0)
    }
}

impl Model {
    /// Whether the members of every class could be listed.
    pub fn has_sound_classes(&self) -> bool {
        self.classes.iter().all(|class| class.error.is_none())
    }

    /// The classes that hold a register, with their defs.
    pub fn classes_of(&self, register: DefId) -> impl Iterator<Item = (DefId, &RegisterClass)> {
        self.classes.with_defs().filter(move |(_, class)| class.members.contains(&Register::Def(register)))
    }

    /// The registers that a tuple is made of; nothing for any other register.
    pub fn tuple_parts(&self, register: Register) -> Vec<Register> {
        let Register::Tuple(def, place) = register else { return Vec::new() };
        let lists = self.tuples.of(def).iter().flat_map(|it| &it.lists);
        lists.filter_map(|list| list.get(place).copied()).collect()
    }

    /// What C++ and patterns call a register. A tuple's name joins those of its parts with `_`.
    pub fn register_name<'a>(&self, register: Register, records: &'a Records) -> Cow<'a, str> {
        match register {
            Register::Def(def) => records.def_at(def).name(),
            Register::Tuple(..) => {
                let parts = self.tuple_parts(register).into_iter().map(|it| self.register_name(it, records));
                parts.collect::<Vec<_>>().join("_").into()
            }
        }
    }

    pub fn register_names<'a>(&self, register: Register, records: &'a Records) -> RegisterNames<'a> {
        let def = records.def_at(register.def());
        let strings = |field| {
            def.get(field).and_then(ValueRef::as_list).into_iter().flatten().filter_map(ValueRef::as_string)
        };
        let Register::Tuple(_, place) = register else {
            return RegisterNames {
                name: def.name(),
                assembly: def.get("AsmName").and_then(ValueRef::as_string).unwrap_or_default(),
                others: strings("AltNames").collect(),
                number: def.get("HWEncoding").and_then(ValueRef::as_int),
            };
        };
        let name = self.register_name(register, records);
        let first = self.tuple_parts(register).first().map(|&it| self.register_names(it, records));
        let (others, number) = first.map_or((Vec::new(), None), |it| (it.others, it.number));
        RegisterNames {
            name,
            assembly: strings("RegAsmNames").nth(place).unwrap_or_default(),
            others,
            number,
        }
    }
}
