//! What `-gen-instr-info` refuses: operands, constraints, flags and the tables that relate instructions.

mod mapping;
mod whole;

use crate::target::{Instruction, Mistake, Model, Spot};
use mapping::Mappings;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, ValueKind};
use tdlab_backend::{Backend, Input, PerDef, Sliced, Thread, Work};

/// The fields that LLVM reads of every instruction, and that must have a value.
#[rustfmt::skip]
const NEEDED: [&str; 46] = [
    "Namespace", "AsmString", "Size", "TSFlags", "UseNamedOperandTable", "UseLogicalOperandMappings",
    "Constraints", "DisableEncoding",
    "isPreISelOpcode", "isReturn", "isEHScopeReturn", "isBranch", "isIndirectBranch", "isCompare", "isMoveImm",
    "isMoveReg", "isBitcast", "isSelect", "isBarrier", "isCall", "isAdd", "isTrap", "canFoldAsLoad",
    "isUnpredicable", "isConvertibleToThreeAddress", "isCommutable", "isTerminator", "isReMaterializable",
    "hasDelaySlot", "usesCustomInserter", "hasPostISelHook", "hasCtrlDep", "isNotDuplicable", "isRegSequence",
    "isExtractSubreg", "isInsertSubreg", "isConvergent", "hasNoSchedulingInfo", "variadicOpsAreDefs",
    "isAuthenticated", "mayRaiseFPException", "isAsCheapAsAMove", "hasExtraSrcRegAllocReq",
    "hasExtraDefRegAllocReq", "isCodeGenOnly", "isPseudo",
];
/// The fields that may have a `?` inside their values.
const FLAG_FIELDS: [&str; 3] = ["Defs", "Uses", "TSFlags"];

/// The checks of instructions' operands, flags and relations.
#[derive(Default)]
pub struct InstrInfo {
    is_active: bool,
    mistakes: PerDef<Mistake>,
    mappings: Mappings,
    whole: whole::Facts,
}

impl Backend for InstrInfo {
    const NAME: &str = "instrinfo";
    const CODES: &str = include_str!("codes.md");
    const CUES: &[&str] = &["InstrInfo"];
    const THREAD: Thread<Self> = Thread::ANY;

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        self.is_active = work.shared::<Model>()?.is_whole();
        if !self.is_active {
            return Ok(());
        }
        // Most instructions share their operands, their flags and the places of their fields with others.
        let (mut sound_operands, mut sound_flags, mut slots) =
            (Set::default(), Set::default(), Map::default());
        self.mistakes.read_class(work, "Instruction", |def, _| {
            let key = Instruction::shape(def);
            if !sound_operands.contains(&key) {
                if let Err(mistake) = check_operands(def) {
                    return Some(mistake);
                }
                sound_operands.insert(key);
            }
            let (records, flags) = (def.records(), FLAG_FIELDS.map(|field| def.get(field)));
            let needed = slots.entry(records.def_data(def.id()).layout).or_insert_with(|| needed_slots(def));
            let values = records.values_of_def(def.id());
            if sound_flags.contains(&flags) && !needed.iter().any(|&slot| values[slot].is_unset()) {
                return None;
            }
            let mistake = check_fields(def);
            sound_flags.extend(mistake.is_none().then_some(flags));
            mistake
        })?;
        self.whole.read(work)?;
        self.mappings.check(work)
    }

    fn findings(&self, input: Input<'_>, out: &mut Vec<Diagnostic>) {
        if self.is_active {
            let joint = [self.mappings.mistakes(input.records), self.whole.mistakes(input)].concat();
            out.extend(Mistake::report_all(&mut self.mistakes.iter().chain(&joint), input));
        } else {
            out.extend(whole::forgotten_set(input).map(|mistake| mistake.report(input)));
        }
    }

    fn early_findings(&self, input: Input<'_>, defs: &[Def<'_>], out: &mut Vec<Diagnostic>) {
        let instructions = defs.iter().filter(|def| self.is_active && def.is_a("Instruction"));
        let mistakes: Vec<_> =
            instructions.filter_map(|&def| check_operands(def).err().or_else(|| check_fields(def))).collect();
        out.extend(Mistake::report_all(&mut mistakes.iter(), input));
    }
}

fn check_operands(def: Def<'_>) -> Result<(), Mistake> {
    let instruction = Instruction::read(def)?;
    let fields = ["PrintMethod", "EncoderMethod", "OperandType", "RegClass"];
    instruction.operands.iter().find_map(|it| Mistake::unset(it.class, &fields)).map_or(Ok(()), Err)
}

/// The places among a def's fields of those that are [`NEEDED`].
fn needed_slots(def: Def<'_>) -> Vec<usize> {
    def.fields()
        .enumerate()
        .filter(|(_, field)| NEEDED.contains(&&*field.name()))
        .map(|(slot, _)| slot)
        .collect()
}

fn check_fields(def: Def<'_>) -> Option<Mistake> {
    Mistake::unset(def, &NEEDED)
        .or_else(|| Mistake::unset(def, &FLAG_FIELDS))
        .or_else(|| check_target_flags(def))
}

fn check_target_flags(def: Def<'_>) -> Option<Mistake> {
    let ValueKind::Bits(bits) = def.get("TSFlags").filter(|it| it.as_int().is_none())?.kind() else {
        return None;
    };
    let (place, bit) = bits.enumerate().find(|(_, bit)| bit.as_int().is_none())?;
    // A bit that was taken from an unset field still has that field's name.
    let spelling = bit.abridged(80);
    let field = spelling.split('{').next().unwrap_or_default();
    let mut message = format!("bit {place} of the `TSFlags` of `{}` has no value", def.name());
    if def.get(field).is_none() {
        return Some(Mistake::error("target-flags", def, Spot::def(def), message));
    }
    message += &format!(", since `{field}` has none");
    let mistake = Mistake::error("target-flags", def, Spot::def(def), message)
        .with_note(Spot::Named(def.id(), field.into()), format!("`{field}` is left unset here"));
    Some(mistake.with_help(format!("set `{field}`, or give it a default where it is declared")))
}
