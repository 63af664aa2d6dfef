//! One encoding of an instruction: its own, one for a hardware mode, or an `AdditionalEncoding`.

use std::borrow::Cow;

use tdlab_backend::names::Symbol;
use tdlab_backend::records::{Def, DefId, Records, ValueRef};

use super::checks::{Examiner, Flaw};
use super::layout::Layout;
use super::limits::VARIABLE_SIZE;
use super::variable::Variable;
use super::word::{Pattern, Word};
use crate::target::{DEFAULT_MODE, Mistake, read};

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
    /// Those of an instruction, or the one that an `AdditionalEncoding` is.
    pub fn read_all<'a>(def: Def<'a>, examiner: &mut Examiner<'a>) -> Vec<Self> {
        let original = def.get("AliasOf").filter(|_| def.is_a("AdditionalEncoding"));
        let Some(instruction) = original.map_or(Some(def), ValueRef::as_def) else { return Vec::new() };
        if is_set(instruction, "isPseudo")
            || instruction.text("Namespace").is_some_and(|it| it == "TargetOpcode")
        {
            return Vec::new();
        }
        let Some(choice) = def.get("EncodingInfos").and_then(ValueRef::as_def) else {
            let role = if original.is_some() { Role::Additional } else { Role::Own };
            return vec![Self::read(def, instruction, role, examiner)];
        };
        let mut encodings = Vec::<Self>::new();
        for (place, (mode, def)) in by_mode(choice).into_iter().enumerate() {
            let role = Role::InMode(mode);
            match encodings.iter_mut().find(|it| it.role == role) {
                Some(first) => examiner.repeated_mode(first, place),
                None => encodings.push(Self::read(def, instruction, role, examiner)),
            }
        }
        if let (Err(error), Some(first)) = (read::by_mode(choice), encodings.first_mut()) {
            first.flaws.push(Flaw::Certain(Mistake::wrong_shape(choice, error)));
        }
        encodings
    }

    fn read<'a>(def: Def<'a>, instruction: Def<'a>, role: Role, examiner: &mut Examiner<'a>) -> Self {
        let mut encoding = Self {
            def: def.id(),
            instruction: instruction.id(),
            role,
            form: Form::Missing,
            namespace: def.get("DecoderNamespace").and_then(|it| it.raw().as_text()),
            width: 0,
            pattern: Pattern::default(),
            is_decoded: !is_set(instruction, "isAsmParserOnly") && !is_set(instruction, "isCodeGenOnly"),
            flaws: Vec::new(),
        };
        if let Some(layout) = Layout::of(def, "Inst") {
            encoding.read_fixed(def, layout.reversed_if(examiner.rules.is_reversed), examiner);
        } else if let Some(inst) = def.get("Inst").and_then(ValueRef::as_dag) {
            encoding.form = Form::Variable;
            match (def.records().size_of(inst.value().raw()) <= VARIABLE_SIZE).then(|| Variable::read(inst)) {
                Some(Ok(variable)) => {
                    (encoding.width, encoding.pattern) = (variable.width, variable.pattern);
                    examiner.variable(&mut encoding, &variable);
                }
                Some(Err(refused)) => examiner.refused_piece(&mut encoding, refused),
                None => examiner.too_large(&mut encoding),
            }
            encoding.is_decoded &= !encoding.pattern.mask.is_zero();
        } else {
            encoding.is_decoded = false;
        }
        if encoding.is_decoded && encoding.width > Word::BITS {
            encoding.is_decoded = false;
            examiner.too_large(&mut encoding);
        }
        encoding
    }

    fn read_fixed<'a>(&mut self, def: Def<'a>, layout: Layout<'a>, examiner: &mut Examiner<'a>) {
        self.form = Form::Fixed;
        match def.int("Size") {
            Ok(size) => self.width = usize::try_from(size).unwrap_or(0).saturating_mul(8),
            // An instruction's unset `Size` is reported with its other fields.
            Err(error) if self.is_decoded && def.get("Size").is_some() && !def.is_a("Instruction") => {
                self.flaws.push(Flaw::Certain(Mistake::wrong_shape(def, error)));
            }
            Err(_) => {}
        }
        self.is_decoded &= self.width > 0 && !layout.is_blank();
        let (pattern, fields) = layout.summary();
        let soft = soft_bits(def);
        self.pattern = pattern.within(Word::low(self.width) & !soft);
        examiner.fixed(self, layout, &fields, soft & !pattern.mask);
    }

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
