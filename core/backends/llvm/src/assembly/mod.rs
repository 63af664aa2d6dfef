//! What `-gen-asm-writer` and `-gen-asm-matcher` refuse, and an instruction's syntax as a card shows it.

mod aliases;
mod card;
mod instructions;
mod line;
mod names;

pub use card::{AliasSyntax, SyntaxCard, VariantSyntax, syntax_card};

use crate::registers::bank::SharedBank;
use crate::target::{Dialects, Mistake, Model};
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::intern::Set;
use tdlab_backend::records::{Def, ValueRef};
use tdlab_backend::{Backend, Input, PerDef, Sliced, Thread, Work};

/// All that the check of one string needs of the target. It holds no ids, since the target is defined last.
#[derive(Clone, Default, PartialEq)]
struct Rules {
    dialects: Dialects,
    /// Whether the target is written for an assembler, and not only for a printer.
    is_parsed: bool,
    /// Whether an alias may write a tied operand again, for the matcher to compare the two.
    compares_ties: bool,
    /// The names of the registers that a token with a `$` might be.
    dollar_registers: Set<String>,
}

/// The checks of assembly strings and aliases.
#[derive(Default)]
pub struct Assembly {
    /// None while there is no whole target.
    rules: Option<Rules>,
    /// The defs that only an assembler has a use for.
    for_parser: PerDef<()>,
    instructions: PerDef<Mistake, Rules>,
    /// By the rules, and the version of the register classes.
    aliases: PerDef<Mistake, (Rules, u64)>,
    names: names::Names,
    /// The `AsmName`s of the registers: all, or only those with a `$`. With which, and the version of the bank.
    dollar_registers: ((bool, [u64; 4]), Set<String>),
}

/// The first def that a field of the target lists.
fn first_listed<'a>(target: Def<'a>, field: &str) -> Option<Def<'a>> {
    target.get(field)?.as_list()?.next()?.as_def()
}

fn target_of(input: Input<'_>) -> Option<Def<'_>> {
    input.shared::<Model>().targets.with_defs().next().map(|(def, _)| input.records.def_at(def))
}

impl Assembly {
    fn rules_of(&mut self, target: Def<'_>, input: Input<'_>) -> Rules {
        let has_parser_defs = !self.for_parser.is_empty();
        let (dialects, parser) = (Dialects::read(target), first_listed(target, "AssemblyParsers"));
        let is_own =
            |def: Option<Def<'_>>| def.is_some_and(|it| !it.name_bytes().starts_with(b"DefaultAsmParser"));
        let is_parsed =
            has_parser_defs || is_own(parser) || is_own(first_listed(target, "AssemblyParserVariants"));
        let has_dollar_prefix = dialects.parsed.iter().any(|it| it.register_prefix.starts_with('$'));
        let SharedBank { bank, version, .. } = input.shared();
        if self.dollar_registers.0 != (has_dollar_prefix, *version) {
            let defs = bank.registers.iter().map(|it| input.records.def_at(it.register.def()));
            let names = defs.filter_map(|def| def.get("AsmName").and_then(ValueRef::as_string));
            let names = names.filter(|name| has_dollar_prefix || name.starts_with('$')).map(Into::into);
            self.dollar_registers = ((has_dollar_prefix, *version), names.collect());
        }
        Rules {
            is_parsed: is_parsed && parser.is_some(),
            compares_ties: !parser.is_some_and(|it| it.bit("ReportMultipleNearMisses").unwrap_or(false)),
            dollar_registers: self.dollar_registers.1.clone(),
            dialects,
        }
    }
}

impl Backend for Assembly {
    const NAME: &str = "assembly";
    const CODES: &str = include_str!("codes.md");
    const CUES: &[&str] = &["InstrInfo"];
    const THREAD: Thread<Self> = Thread::ANY;

    fn check(&mut self, work: &mut Work<'_>) -> Sliced {
        self.rules = None;
        let (model, input) = (work.shared::<Model>()?, work.input);
        let Some(target) = target_of(input).filter(|_| model.is_whole()) else { return Ok(()) };
        work.shared::<SharedBank>()?;
        let names = ["InstAlias", "MnemonicAlias", "AsmOperandClass"];
        let classes = names.map(|name| input.records.class(name));
        self.for_parser.read_classes(work, &names, |def, _| {
            let is_for_parser = match classes.map(|it| it.is_some_and(|class| def.derives_from(class))) {
                [true, ..] => def.int("EmitPriority").is_ok_and(|priority| priority < 1),
                // One that a class makes for each operand may come from a file that another target shares.
                [_, _, true] => !def.is_class_call() && def.name_bytes() != b"ImmAsmOperand",
                [_, is_mnemonic, _] => is_mnemonic,
            };
            is_for_parser.then_some(())
        })?;
        let rules = self.rules_of(target, input);
        self.instructions.depend_on(&rules);
        let mut checker = instructions::Checker::new(&rules);
        self.instructions.read_class(work, "Instruction", |def, _| checker.check(def))?;
        self.aliases.depend_on(&(rules.clone(), model.classes.version()));
        self.aliases.read_class(work, "InstAlias", |def, _| aliases::check(def, &rules, model))?;
        self.names.check(work, target, &rules)?;
        self.rules = Some(rules);
        Ok(())
    }

    fn findings(&self, input: Input<'_>, out: &mut Vec<Diagnostic>) {
        if let Some((rules, target)) = self.rules.as_ref().zip(target_of(input)) {
            let joint = self.names.mistakes(target, rules);
            out.extend(Mistake::report_all(
                &mut self.instructions.iter().chain(self.aliases.iter()).chain(&joint),
                input,
            ));
        }
    }

    fn early_findings(&self, input: Input<'_>, defs: &[Def<'_>], out: &mut Vec<Diagnostic>) {
        let Some(rules) = &self.rules else { return };
        let (mut checker, mut mistakes) = (instructions::Checker::new(rules), Vec::new());
        for &def in defs {
            if def.is_a("Instruction") {
                mistakes.extend(checker.check(def));
            } else if def.is_a("InstAlias") {
                mistakes.extend(aliases::check(def, rules, input.shared()));
            }
        }
        out.extend(Mistake::report_all(&mut mistakes.iter(), input));
    }
}
