//! One encoding of an instruction: its own, one for a hardware mode, or an `AdditionalEncoding`.

use std::borrow::Cow;

use tdlab_backend::names::Symbol;
use tdlab_backend::records::{Def, DefId, Records, ValueRef};

use super::flaw::Flaw;
use super::layout::Layout;
use super::word::{Pattern, Word};
use crate::target::DEFAULT_MODE;

/// What the reading of an encoding depends on, besides its defs.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Rules {
    /// Whether `Inst{0}` is the word's highest bit.
    pub is_reversed: bool,
    /// Whether the target is written for LLVM 22 or later, whose disassembler refuses more.
    pub is_strict: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Own,
    /// None for the default mode.
    InMode(Option<DefId>),
    Additional,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `bits<N> Inst`
    Fixed,
    /// `dag Inst`
    Variable,
    Missing,
}

pub struct Encoding {
    /// The def that has the field `Inst`.
    pub def: DefId,
    pub instruction: DefId,
    pub role: Role,
    pub form: Form,
    pub namespace: Option<Symbol>,
    /// In bits, by its `Size` if it is of fixed length.
    pub width: usize,
    /// The bits that the decoder insists on, which leaves out those of `SoftFail`.
    pub pattern: Pattern,
    /// Whether it is in one of the decoder's tables.
    pub is_decoded: bool,
    pub flaws: Vec<Flaw>,
}

pub fn is_set(def: Def<'_>, field: &str) -> bool {
    def.get(field).and_then(ValueRef::as_int).is_some_and(|value| value != 0)
}

/// The mode and the def of each entry of an `EncodingByHwMode`.
pub fn by_mode(choice: Def<'_>) -> Vec<(Option<DefId>, Def<'_>)> {
    let modes = choice.defs("Modes").unwrap_or_default().into_iter();
    let modes = modes.map(|mode| Some(mode.id()).filter(|_| mode.name() != DEFAULT_MODE));
    modes.zip(choice.defs("Objects").unwrap_or_default()).collect()
}

impl Encoding {
    pub fn namespace<'a>(&self, records: &'a Records) -> Cow<'a, str> {
        self.namespace.map(|name| records.names.text(name)).unwrap_or_default()
    }

    /// The name of its mode, if it has one of its own.
    pub fn mode_name(&self, records: &Records) -> Option<String> {
        let Role::InMode(mode) = self.role else { return None };
        Some(mode.map_or(DEFAULT_MODE.into(), |mode| records.def_at(mode).name().into()))
    }

    /// Whether words can be made of it, and read by it, from the records.
    pub fn is_fixed_width(&self) -> bool {
        self.form == Form::Fixed && (1..=Word::BITS).contains(&self.width)
    }

    /// The instruction's name, with the encoding's if that is another def.
    pub fn title(&self, records: &Records) -> String {
        let (instruction, def) = (records.def_at(self.instruction), records.def_at(self.def));
        if def == instruction || def.is_anonymous() {
            format!("`{}`", instruction.name())
        } else {
            format!("`{}` (as `{}`)", instruction.name(), def.name())
        }
    }
}

/// The bits that a word may get wrong and still be decoded, with a warning.
pub fn soft_bits(def: Def<'_>) -> Word {
    Layout::of(def, "SoftFail").map(Layout::ones).unwrap_or_default()
}
