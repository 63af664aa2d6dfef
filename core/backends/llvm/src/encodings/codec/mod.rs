//! From a word to its instruction and its line of assembly, and back, by the records alone.
//!
//! Where C++ stands between an operand's text and its bits, the text is the raw field in angle brackets: `<0xffb>`.

mod assemble;
mod blanks;
mod decode;
mod encode;
mod index;
mod input;
mod matching;
mod operands;
mod registers;
mod sample;

pub use decode::Decoded;
pub use encode::Encoded;
pub use operands::{Field, Fields, Hook, HookRole, Part, decoder_of, parsers_of, parts_of, printer_of};

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tdlab_backend::Input;
use tdlab_backend::diagnostic::abridge;
use tdlab_backend::intern::Map;
use tdlab_backend::records::{Def, DefId};
use ts_rs::TS;

use index::{Buckets, Mnemonics};
use registers::Members;

use super::Encodings;
use super::encoding::{Encoding, Form, Role};
use super::word::Word;
use crate::target::{DEFAULT_MODE, Dialects, FeatureSet, Holds, Model, Subtargets};

/// The machine for which words are read and written.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(rename = "MachineChoice", optional_fields)]
pub struct Choice {
    /// A processor. With neither this nor `features`, every instruction is enabled.
    pub cpu: Option<String>,
    /// Changes to its features, such as `+m,-c`.
    pub features: Option<String>,
    /// A hardware mode. Without it each is tried, the default first.
    pub mode: Option<String>,
    /// The variant of the assembly strings, counted from 0.
    pub variant: Option<usize>,
    /// Whether a word's highest byte comes first. The records do not say.
    pub big_endian: Option<bool>,
}

/// An encoded instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct MachineWord {
    /// In hex, with two digits for each byte.
    pub word: String,
    /// In the order of memory.
    pub bytes: Vec<u8>,
}

/// An operand of a word or a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct OperandValue {
    pub name: String,
    /// Its register class or `Operand`.
    pub class: String,
    /// Its field, in hex; none if it has no bits, or they are not known.
    pub raw: Option<String>,
    /// The register or the number; none if only a hook knows.
    pub value: Option<String>,
    pub hooks: Vec<Hook>,
}

/// Decodes and encodes for one machine.
pub struct Codec<'a> {
    backend: &'a Encodings,
    input: Input<'a>,
    subtargets: &'a Subtargets,
    /// None if everything is enabled.
    features: Option<FeatureSet>,
    /// None if any will do; the default is `Some(None)`.
    mode: Option<Option<DefId>>,
    dialects: Dialects,
    variant: Option<usize>,
    is_big_endian: bool,
    members: RefCell<Map<DefId, Option<Rc<Members>>>>,
    mnemonics: OnceCell<Mnemonics<'a>>,
    /// One for each of the decoder's tables.
    buckets: Vec<OnceCell<Buckets<'a>>>,
}

impl Encodings {
    /// The error says that the target has no encodings of a fixed width, or what is wrong with the choice.
    pub fn codec<'a>(&'a self, input: Input<'a>, choice: &Choice) -> Result<Codec<'a>, String> {
        self.expect_fixed_width()?;
        let subtargets = input.shared::<Subtargets>();
        let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        let features = match (given(&choice.cpu), given(&choice.features)) {
            (None, None) => None,
            (cpu, changes) => Some(subtargets.choose(cpu.as_deref(), &changes.unwrap_or_default())?),
        };
        let target = input.shared::<Model>().targets.last();
        let mut codec = Codec {
            backend: self,
            input,
            subtargets,
            features,
            mode: given(&choice.mode).map(|name| mode_named(input, &name)).transpose()?,
            dialects: target.map(|target| target.dialects.clone()).unwrap_or_default(),
            variant: choice.variant,
            is_big_endian: choice.big_endian == Some(true),
            members: RefCell::default(),
            mnemonics: OnceCell::new(),
            buckets: self.tables.all.iter().map(|_| OnceCell::new()).collect(),
        };
        codec.mode = codec.mode.or_else(|| codec.mode_of_features());
        Ok(codec)
    }

    pub(super) fn expect_fixed_width(&self) -> Result<(), String> {
        if self.encodings.iter().any(Encoding::is_fixed_width) {
            return Ok(());
        }
        Err(if self.encodings.iter().any(|it| it.form == Form::Variable) {
            "this target's encodings are of variable length (`dag Inst`), which is not covered".into()
        } else {
            "no instruction has both a `Size` and a `bits<N> Inst`. Encodings that C++ lays out, as X86's and \
             WebAssembly's, are not covered"
                .into()
        })
    }
}

/// None for the default mode.
pub(super) fn mode_named(input: Input<'_>, name: &str) -> Result<Option<DefId>, String> {
    match input.records.def(name).filter(|def| def.is_a("HwMode")) {
        _ if name == DEFAULT_MODE => Ok(None),
        Some(mode) => Ok(Some(mode.id())),
        None => {
            let modes = input.shared::<Model>().numbered_modes().join("`, `");
            Err(format!("there is no hardware mode `{}`; the target has `{modes}`", abridge(name)))
        }
    }
}

impl<'a> Codec<'a> {
    /// The mode that the features select, if the records say so of each mode that has encodings.
    fn mode_of_features(&self) -> Option<Option<DefId>> {
        let features = self.features.as_ref()?;
        let mut chosen = Some(None);
        for mode in self.backend.modes.iter().flatten().map(|&mode| self.input.records.def_at(mode)) {
            let holds = match mode.text("Features") {
                // Before LLVM 22 a mode lists features, and also predicates for the compiler.
                Some(list) => {
                    let has = |name: &str| {
                        self.subtargets
                            .features
                            .iter()
                            .position(|it| it.name == name)
                            .is_some_and(|it| features.contains(it))
                    };
                    let is_met =
                        |change: &str| has(change.trim_start_matches(['+', '-'])) != change.starts_with('-');
                    if list.split(',').all(is_met) { Holds::Yes } else { Holds::No }
                }
                None => {
                    let predicates = mode.defs("Predicates").unwrap_or_default().into_iter();
                    predicates
                        .map(|it| self.subtargets.condition(it).holds(features))
                        .min()
                        .unwrap_or(Holds::Unknown)
                }
            };
            match holds {
                Holds::Yes => return Some(Some(mode.id())),
                Holds::Unknown => chosen = None,
                Holds::No => {}
            }
        }
        chosen
    }

    fn is_in_mode(&self, encoding: &Encoding) -> bool {
        !matches!((encoding.role, self.mode), (Role::InMode(own), Some(chosen)) if own != chosen)
    }

    /// The predicates of a def that the assembler tests, and that do not hold.
    fn unmet(&self, def: Def<'_>) -> Vec<String> {
        let Some(features) = &self.features else { return Vec::new() };
        let fails = |it: &Def<'_>| {
            self.subtargets.assembler_condition(*it).is_some_and(|it| it.holds(features) == Holds::No)
        };
        def.defs("Predicates")
            .unwrap_or_default()
            .into_iter()
            .filter(fails)
            .map(|it| it.name().into())
            .collect()
    }

    /// Whether the compiler would never emit it here. Where nothing else decides between two, this does.
    fn is_unlikely(&self, def: Def<'_>) -> bool {
        let Some(features) = &self.features else { return false };
        let mut predicates = def.defs("Predicates").unwrap_or_default().into_iter();
        predicates.any(|it| self.subtargets.condition(it).holds(features) == Holds::No)
    }

    fn fields(&self, encoding: &'a Encoding) -> Option<Fields<'a>> {
        let instruction = self.input.records.def_at(encoding.instruction);
        Fields::read(encoding, instruction, self.backend.rules.is_reversed)
    }

    fn machine_word(&self, word: Word, width: usize) -> MachineWord {
        let mut bytes = word.bytes(width);
        if self.is_big_endian {
            bytes.reverse();
        }
        MachineWord { word: word.hex(width), bytes }
    }
}

/// `a`, `b`
fn quoted(names: impl IntoIterator<Item = String>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
