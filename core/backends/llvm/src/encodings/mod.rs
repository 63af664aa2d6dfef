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
use tdlab_backend::{Asked, Backend, Input, PerDef, Requests, Setting, SettingKind, Sliced, Steers, Work};

use crate::target::{Model, is_before_22};

const IGNORE_UNDECODABLE: Setting = Setting {
    name: "ignore-non-decodable-operands",
    label: "Allow operands that have no bits",
    help: "Allow operands that have no bits in their encoding, as this flag of LLVM 22's -gen-disassembler does",
    kind: SettingKind::Switch { default: false },
    steers: Steers::Checks,
};

/// The encodings of a target's instructions.
#[derive(Default)]
pub struct Encodings {
    rules: Rules,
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
        let classes = |names: [&str; 2]| names.map(|name| records.class(name));
        let is_of =
            |def: Def<'_>, classes: &[Option<_>]| classes.iter().flatten().any(|&it| def.derives_from(it));
        let encoded = classes(["Instruction", "AdditionalEncoding"]);
        let aliases = classes(["InstAlias", "MnemonicAlias"]);
        let mut examiner = Examiner::new(records, self.rules);
        self.encodings.depend_on(&self.rules);
        self.encodings.read_all(work, |def, _| {
            if is_of(def, &encoded) { Encoding::read_all(def, &mut examiner) } else { Vec::new() }
        })?;
        self.aliases.read_all(work, |def, _| is_of(def, &aliases).then_some(()))?;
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
