//! Instructions' encodings: all that `-gen-emitter` and `-gen-disassembler` refuse in them, and the way from a word
//! to a line of assembly and back.

#![allow(
    clippy::result_large_err,
    reason = "a record of the wrong shape is rare, and its error is kept whole"
)]

mod checks;
mod codec;
mod diagram;
mod encoding;
mod flaw;
mod layout;
mod limits;
mod map;
mod mc_test;
mod requests;
mod tables;
mod variable;
mod word;

pub use codec::{Choice, Codec, Decoded, Encoded, Hook, HookRole, MachineWord, OperandValue};
pub use diagram::{Diagram, DiagramField, DiagramOperand, FieldContent, OperandRange};
pub use map::{MapCell, MapQuery, OpcodeMap, TableSummary};
pub use mc_test::mc_test;

use checks::Examiner;
use encoding::{Encoding, Rules, by_mode, is_set};
use tables::Tables;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::order::sort_by_key;
use tdlab_backend::records::{Def, DefId};
use tdlab_backend::{
    Asked, Backend, Input, PerDef, Requests, Setting, SettingKind, Sliced, Steers, Thread, Work,
};

use crate::target::{Model, is_before_22};

const IGNORE_UNDECODABLE: Setting = Setting {
    name: "ignore-non-decodable-operands",
    label: "Allow operands that have no bits",
    help: "Allow operands that have no bits in their encoding, as this flag of LLVM 22's -gen-disassembler does",
    kind: SettingKind::Switch { default: false },
    steers: Steers::Checks,
};

/// The classes of the defs that have encodings.
const ENCODED: [&str; 2] = ["Instruction", "AdditionalEncoding"];

/// The encodings of a target's instructions.
#[derive(Default)]
pub struct Encodings {
    rules: Rules,
    has_instruction_set: bool,
    encodings: PerDef<Encoding, Rules>,
    /// The modes that each `EncodingByHwMode` names.
    modes: PerDef<Option<DefId>>,
    tables: Tables,
    /// The versions of the encodings and the modes from which the tables were built.
    built_from: Option<(u64, u64)>,
    /// Each `InstAlias` and `MnemonicAlias`.
    aliases: PerDef<()>,
}

impl Backend for Encodings {
    const NAME: &str = "encodings";
    const SETTINGS: &[Setting] = &[IGNORE_UNDECODABLE];
    const CODES: &str = include_str!("codes.md");
    const CUES: &[&str] = &["InstructionSet"];
    const THREAD: Thread<Self> = Thread::ANY;

    fn requests<'a>(list: &mut impl Requests<Asked<'a, Self>>) {
        requests::list(list);
    }

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        let (records, model) = (work.input.records, work.shared::<Model>()?);
        let mut sets = model.targets.iter().filter_map(|target| target.instruction_set);
        self.rules = Rules {
            is_reversed: sets.any(|set| is_set(records.def_at(set), "isLittleEndianEncoding")),
            is_strict: !is_before_22(records),
        };
        self.has_instruction_set = model.targets.iter().any(|target| target.instruction_set.is_some());
        let mut examiner = Examiner::new(records, self.rules);
        self.encodings.depend_on(&self.rules);
        self.encodings.read_classes(work, &ENCODED, |def, _| Encoding::read_all(def, &mut examiner))?;
        self.aliases.read_classes(work, &["InstAlias", "MnemonicAlias"], |_, _| [()])?;
        self.modes.read_class(work, "EncodingByHwMode", |def, _| by_mode(def).into_iter().map(|it| it.0))?;
        let versions = (self.encodings.version(), self.modes.version());
        if self.built_from.replace(versions) != Some(versions) {
            let mut modes = self.modes.to_vec();
            sort_by_key(&mut modes, |mode| mode.map(DefId::index));
            modes.dedup();
            self.tables.build(&self.encodings, &modes, records);
        }
        Ok(())
    }

    fn findings(&self, input: Input<'_>, out: &mut Vec<Diagnostic>) {
        out.extend(checks::findings(self, input));
    }

    fn early_findings(&self, input: Input<'_>, defs: &[Def<'_>], out: &mut Vec<Diagnostic>) {
        if self.has_instruction_set {
            out.extend(checks::early_findings(self, input, defs));
        }
    }
}

impl Encodings {
    /// How many of the decoder's tables have been worked out so far. An edit costs only those that it changes.
    pub fn tables_built(&self) -> usize {
        self.tables.grown
    }

    /// An instruction's own encodings, and then its additional ones.
    fn of(&self, instruction: DefId) -> impl Iterator<Item = &Encoding> {
        self.encodings.iter().filter(move |encoding| encoding.instruction == instruction)
    }
}
