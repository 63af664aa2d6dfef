//! What the instruction set needs as a whole: one target, a namespace, and a class for pointers.

use crate::target::{Instruction, Mistake, Model, Spot, is_before_22, is_stand_in};
use tdlab_backend::intern::Map;
use tdlab_backend::records::{Def, DefId, ValueRef};
use tdlab_backend::{Input, PerDef, Sliced, Work};

const CODE: &str = "instruction-set";
const STANDARD: &str = "TargetOpcode";

#[derive(Default)]
pub struct Facts {
    processors: PerDef<()>,
    /// The instructions that have an operand of class `PointerLikeRegClass`.
    with_pointers: PerDef<()>,
    /// The standard instruction that each def stands in for.
    replacements: PerDef<DefId>,
    /// The instructions whose `Namespace` is empty.
    nameless: PerDef<()>,
}

fn namespace(instruction: Def<'_>) -> Option<std::borrow::Cow<'_, str>> {
    if is_stand_in(instruction) { Some(STANDARD.into()) } else { instruction.get("Namespace")?.as_string() }
}

/// Where an instruction's first pointer of no known class is listed.
fn pointer(def: Def<'_>) -> Option<Spot> {
    let instruction = Instruction::read(def).ok()?;
    let slot = instruction.slots.iter().find(|slot| slot.class.is_a("PointerLikeRegClass"))?;
    Some(instruction.spot(slot.operand))
}

/// A target that has a processor and an `InstrInfo` is no sketch, so it must name the latter.
pub fn forgotten_set(input: Input<'_>) -> Option<Mistake> {
    let (id, _) = input.shared::<Model>().targets.with_defs().next()?;
    let (records, target) = (input.records, input.records.def_at(id));
    target.get("InstructionSet").filter(|it| it.is_unset())?;
    records.defs_of("Processor").next()?;
    let set = records.defs_of("InstrInfo").next()?;
    let message = format!("`{}` has no `InstructionSet`, which each of LLVM's backends needs", target.name());
    let help = format!("add `let InstructionSet = {};`", set.name());
    Some(Mistake::error(CODE, target, Spot::def(target), message).with_help(help))
}

impl Facts {
    pub fn read(&mut self, work: &mut Work<'_>) -> Sliced {
        self.processors.read_class(work, "Processor", |_, _| [()])?;
        self.replacements.read_class(work, "TargetSpecializedStandardPseudoInstruction", |def, _| {
            def.get("Instruction").and_then(ValueRef::as_def).map(Def::id)
        })?;
        self.nameless.read_class(work, "Instruction", |def, _| namespace(def)?.is_empty().then_some(()))?;
        if is_before_22(work.input.records) {
            self.with_pointers.clear();
            return Ok(());
        }
        let mut known = Map::default();
        self.with_pointers.read_class(work, "Instruction", |def, _| {
            let lists = [def.get("OutOperandList"), def.get("InOperandList")];
            known.entry(lists).or_insert_with(|| pointer(def).is_some()).then_some(())
        })
    }

    pub fn mistakes(&self, input: Input<'_>) -> Vec<Mistake> {
        let (model, records) = (input.shared::<Model>(), input.records);
        let mut targets = model.targets.with_defs().map(|(def, _)| records.def_at(def));
        let Some(target) = targets.next() else { return Vec::new() };
        let again = |def: Def<'_>, first: Def<'_>, message: String| {
            Mistake::error(CODE, def, Spot::def(def), message)
                .with_note(Spot::def(first), "the first is here")
        };
        let mut mistakes: Vec<_> =
            targets.map(|def| again(def, target, format!("`{}` is a second `Target`", def.name()))).collect();
        let mut replaced = Map::default();
        for (def, &standard) in self.replacements.with_defs() {
            if let Some(first) = replaced.insert(standard, def) {
                let message =
                    format!("`{}` is given its pointer class twice", records.def_at(standard).name());
                mistakes.push(again(records.def_at(def), records.def_at(first), message));
            }
        }
        // Until it has a processor, a target may be meant for patterns alone.
        if self.processors.is_empty() || !input.is_complete() || input.has_errors() {
            return mistakes;
        }
        mistakes.extend(self.check_namespace(input));
        let users = self.with_pointers.with_defs().filter(|(def, _)| !replaced.contains_key(def));
        for def in users.map(|(def, _)| records.def_at(def)) {
            mistakes.push(if namespace(def).is_some_and(|it| it == STANDARD) {
                let message = format!("`{}` does not say which registers hold pointers", target.name());
                Mistake::error(CODE, target, Spot::def(target), message).with_help(
                    "add `defm : RemapAllTargetPseudoPointerOperands<CLASS>;`, with their register class",
                )
            } else {
                let message =
                    format!("`{}` has a `PointerLikeRegClass` operand, which LLVM 22 refuses", def.name());
                Mistake::error(CODE, def, pointer(def).unwrap_or(Spot::def(def)), message)
                    .with_help("give it a register class, or a `RegClassByHwMode`")
            });
        }
        mistakes
    }

    /// LLVM takes the namespace of all from the instruction that it numbers first.
    fn check_namespace(&self, input: Input<'_>) -> Option<Mistake> {
        self.nameless.first()?;
        let own = input
            .records
            .defs_of("Instruction")
            .filter(|&def| namespace(def).is_some_and(|it| it != STANDARD));
        let first = own.min_by_key(|def| (!def.bit("isPseudo").unwrap_or(false), def.name_bytes()))?;
        self.nameless.of(first.id()).first()?;
        let message = format!("`{}` has no `Namespace`, so LLVM finds no instructions", first.name());
        Some(
            Mistake::error(CODE, first, Spot::def(first), message)
                .with_help("set it to the target's name, in a class"),
        )
    }
}
