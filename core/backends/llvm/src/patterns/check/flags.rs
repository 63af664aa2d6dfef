//! Holds `mayLoad`, `mayStore` and `hasSideEffects` against the patterns that select each instruction.

use super::{Role, Summary, is_read_before};
use crate::patterns::Patterns;
use crate::patterns::infer::operator::Effects;
use crate::patterns::mistake::{Mistake, Spot};
use crate::target::{Flag, Model};
use tdlab_backend::Input;
use tdlab_backend::intern::Map;
use tdlab_backend::records::{Def, DefId};

/// A pattern that reaches the selector.
struct Use<'a> {
    def: Def<'a>,
    role: Role,
    summary: &'a Summary,
}

/// An instruction that some pattern emits.
struct Emitted<'a> {
    def: Def<'a>,
    stated: [Option<bool>; 3],
    /// The first pattern that emits it alone, from which LLVM infers the flags that it leaves open.
    first: Option<&'a Use<'a>>,
}

impl Use<'_> {
    fn spot(&self) -> Spot {
        self.role.source(self.def.id())
    }

    fn precedes(&self, other: &Self) -> bool {
        is_read_before((self.role, self.def), (other.role, other.def))
    }
}

impl Emitted<'_> {
    fn is_open(&self) -> bool {
        self.stated.contains(&None)
    }

    fn has(&self, flag: Flag, guesses: bool) -> bool {
        let inferred = match self.first {
            Some(first) => first.summary.effects[0].has(flag),
            None => guesses && flag == Flag::SideEffects,
        };
        self.stated[flag as usize].unwrap_or(inferred)
    }
}

fn deed(flag: Flag, is_done: bool) -> &'static str {
    match (flag, is_done) {
        (Flag::SideEffects, _) => "has side effects",
        (Flag::Load, _) => "may load",
        (Flag::Store, true) => "may store",
        (Flag::Store, false) => "does not store",
    }
}

/// The mistakes, each with the def that it is about.
pub fn check(patterns: &Patterns, input: Input<'_>, model: &Model) -> Vec<(DefId, Mistake)> {
    let records = input.records;
    let sound = patterns.checked.with_defs().filter_map(|(def, entry)| {
        let summary = entry.outcome.as_ref().ok().filter(|it| !it.effects.is_empty())?;
        Some(Use { def: records.def_at(def), role: entry.role, summary })
    });
    let (uses, mut emitted) = (sound.collect::<Vec<_>>(), Map::<&str, Emitted<'_>>::default());
    for pattern in &uses {
        for name in &pattern.summary.instructions {
            if !emitted.contains_key(&**name)
                && let Some(def) = records.def(name)
            {
                emitted
                    .insert(name, Emitted { def, stated: Flag::ALL.map(|flag| flag.of(def)), first: None });
            }
            let Some(known) = emitted.get_mut(&**name) else { continue };
            if pattern.summary.instructions.len() == 1
                && known.first.is_none_or(|first| pattern.precedes(first))
            {
                known.first = Some(pattern);
            }
        }
    }
    let instruction_set = model.targets.iter().find_map(|target| target.instruction_set);
    let guesses =
        instruction_set.is_none_or(|it| records.def_at(it).bit("guessInstructionProperties").unwrap_or(true));
    let (mut mistakes, mut instructions) = (Vec::new(), Vec::new());
    for pattern in &uses {
        instructions.clear();
        instructions.extend(pattern.summary.instructions.iter().filter_map(|it| emitted.get(&**it)));
        let mistake =
            contradiction(pattern, &instructions).or_else(|| omission(pattern, &instructions, guesses));
        mistakes.extend(mistake.map(|mistake| (pattern.def.id(), mistake)));
    }
    if !guesses {
        let is_inferred = |def: &Def<'_>| emitted.get(&*def.name()).is_some_and(|it| it.first.is_some());
        for def in records.defs_of("Instruction").filter(|def| !is_inferred(def)) {
            mistakes.extend(left_open(def).map(|mistake| (def.id(), mistake)));
        }
    }
    mistakes
}

/// A flag that an instruction states, and that a pattern which emits it alone gainsays.
fn contradiction(pattern: &Use<'_>, instructions: &[&Emitted<'_>]) -> Option<Mistake> {
    let [instruction] = instructions else { return None };
    let compared = match instruction.is_open() {
        true => instruction
            .first
            .filter(|first| first.def == pattern.def)
            .map(|_| &pattern.summary.effects[..1])?,
        false => &pattern.summary.effects[..],
    };
    // An instruction may load or trap where its pattern does not, but it may not store.
    let gainsays = |effects: &Effects, flag: Flag| match instruction.stated[flag as usize] {
        Some(true) => flag == Flag::Store && !effects.has(flag),
        Some(false) => effects.has(flag),
        None => false,
    };
    let flag = Flag::ALL.into_iter().find(|&flag| compared.iter().any(|effects| gainsays(effects, flag)))?;
    let (stated, name, field) = (instruction.stated[flag as usize]?, instruction.def.name(), flag.field());
    let message = format!("the pattern {}, but `{name}` has `{field} = {stated}`", deed(flag, !stated));
    let mistake = Mistake::new("instruction-flags", pattern.spot(), message);
    Some(mistake.note(Spot::Field(instruction.def.id(), field), format!("`{field}` is set here")))
}

/// An effect of a pattern that none of its instructions has.
fn omission(pattern: &Use<'_>, instructions: &[&Emitted<'_>], guesses: bool) -> Option<Mistake> {
    // Side effects excuse a store, and a store excuses a load.
    let needs = |effects: &Effects, flag: Flag| match flag {
        Flag::SideEffects => effects.has(flag),
        Flag::Store => effects.has(flag) && !effects.has(Flag::SideEffects),
        Flag::Load => effects.has(flag) && !effects.has(Flag::Store),
    };
    let is_missing = |&flag: &Flag| {
        pattern.summary.effects.iter().any(|it| needs(it, flag))
            && !instructions.iter().any(|it| it.has(flag, guesses))
    };
    let flag = Flag::ALL.into_iter().find(is_missing).filter(|_| !instructions.is_empty())?;
    let (deed, field) = (deed(flag, true), flag.field());
    let message = match instructions {
        [only] => format!("the pattern {deed}, but `{}` does not have `{field}`", only.def.name()),
        _ => format!("the pattern {deed}, but none of its instructions has `{field}`"),
    };
    let mut mistake = Mistake::new("instruction-flags", pattern.spot(), message);
    for instruction in instructions {
        let name = instruction.def.name();
        mistake = mistake.note(Spot::Def(instruction.def.id()), format!("`{name}` is defined here"));
        if let Some(first) = instruction.first.filter(|_| instruction.stated[flag as usize].is_none()) {
            mistake =
                mistake.note(first.spot(), format!("`{name}` takes its flags from this pattern, its first"));
        }
    }
    Some(mistake.help(format!("add `let {field} = true;` to the instruction")))
}

fn left_open(instruction: Def<'_>) -> Option<Mistake> {
    let open = Flag::ALL.into_iter().filter(|flag| flag.of(instruction).is_none());
    let open: Vec<_> = open.map(|flag| format!("`{}`", flag.field())).collect();
    let message =
        format!("`{}` does not set {}, and no pattern emits it alone", instruction.name(), open.join(" or "));
    let mistake = Mistake::new("instruction-flags", Spot::Def(instruction.id()), message);
    (!open.is_empty()).then(|| {
        mistake.help("this target's `InstrInfo` turns `guessInstructionProperties` off, so set each")
    })
}
