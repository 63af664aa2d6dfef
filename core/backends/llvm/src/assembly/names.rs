//! The names that an assembler looks up: those of registers, mnemonics, tokens and kinds of operand.

use super::{Rules, first_listed};
use crate::registers::bank::SharedBank;
use crate::target::{Mistake, Model, Register, Spot};
use tdlab_backend::intern::Map;
use tdlab_backend::records::{Def, ValueRef};
use tdlab_backend::{Input, PerDef, Sliced, Work};

const MNEMONIC: &str = "mnemonic-alias";

/// A `MnemonicAlias`.
struct Respelling {
    variant: String,
    /// In lower case.
    from: String,
    to: String,
    is_conditional: bool,
    mistake: Option<Mistake>,
}

#[derive(Default)]
pub struct Names {
    respellings: PerDef<Respelling>,
    others: PerDef<Mistake>,
    /// Which of the registers' names must differ, the version of the bank, and those that do not.
    registers: (([bool; 2], [u64; 4]), Vec<Mistake>),
}

impl Respelling {
    fn read(def: Def<'_>) -> Self {
        let text = |field| def.get(field).and_then(ValueRef::as_string).unwrap_or_default().into_owned();
        let (from, to) = (text("FromMnemonic").to_ascii_lowercase(), text("ToMnemonic"));
        let predicates = def.defs("Predicates").unwrap_or_default();
        let is_for_assembler = |it: &Def<'_>| {
            it.bit("AssemblerMatcherPredicate").unwrap_or(false)
                && it.string("CondString").is_ok_and(|it| !it.is_empty())
        };
        let mistake = match predicates.iter().position(|it| !is_for_assembler(it)) {
            Some(place) => {
                let name = predicates[place].name();
                let message =
                    format!("the alias `{from}` requires `{name}`, which the assembler cannot test");
                let mistake = Mistake::error(MNEMONIC, def, Spot::element(def, "Predicates", place), message);
                Some(mistake.with_note(
                    Spot::def(predicates[place]),
                    "it is no `AssemblerPredicate` with a condition",
                ))
            }
            None if from == to && !predicates.is_empty() => Some(Mistake::error(
                MNEMONIC,
                def,
                Spot::field(def, "ToMnemonic"),
                format!("`{from}` is an alias of itself"),
            )),
            None => Mistake::unset(def, &["FromMnemonic", "ToMnemonic", "Predicates"]),
        };
        Self { variant: text("AsmVariantName"), from, to, is_conditional: !predicates.is_empty(), mistake }
    }
}

fn check_token_alias(def: Def<'_>) -> Option<Mistake> {
    let from = def.get("FromToken")?.as_string()?;
    let message = format!("the token `{from}` is an alias of itself");
    (def.get("ToToken")?.as_string()? == from)
        .then(|| Mistake::error(MNEMONIC, def, Spot::field(def, "ToToken"), message))
}

/// `kinds` says whether the `AsmName`s must differ, and whether the `AltNames` must.
fn check_registers(kinds: [bool; 2], input: Input<'_>) -> Vec<Mistake> {
    let (model, records, mut mistakes) = (input.shared::<Model>(), input.records, Vec::new());
    let mut known = Map::default();
    for entry in input.shared::<SharedBank>().bank.registers.iter().filter(|_| kinds.contains(&true)) {
        let (def, names) =
            (records.def_at(entry.register.def()), model.register_names(entry.register, records));
        let spot = |place: Option<usize>| match (entry.register, place) {
            (Register::Def(_), None) => Spot::field(def, "AsmName"),
            (Register::Def(_), Some(place)) => Spot::element(def, "AltNames", place),
            (Register::Tuple(_, place), None) => Spot::element(def, "RegAsmNames", place),
            (Register::Tuple(..), Some(_)) => Spot::def(def),
        };
        let others = names.others.iter().enumerate().map(|(place, name)| (Some(place), name.trim()));
        for (place, name) in [(None, &*names.assembly)].into_iter().chain(others) {
            if name.is_empty() || !kinds[usize::from(place.is_some())] {
                continue;
            }
            let own = (names.name.clone(), spot(place));
            if let Some((other, other_spot)) = known.insert((place.is_some(), name.to_owned()), own) {
                let message = format!("`{}` and `{other}` are both called `{name}` in assembly", names.name);
                let help = "rename one, or let the target's `AsmParser` set `AllowDuplicateRegisterNames`";
                let mistake = Mistake::error("register-name", def, spot(place), message).with_help(help);
                mistakes.push(mistake.with_note(other_spot, format!("`{other}` is named here")));
            }
        }
    }
    mistakes
}

impl Names {
    pub fn check(&mut self, work: &mut Work<'_>, target: Def<'_>, rules: &Rules) -> Sliced {
        self.respellings.read_class(work, "MnemonicAlias", |def, _| [Respelling::read(def)])?;
        self.others.read_classes(work, &["TokenAlias", "AsmOperandClass"], |def, _| {
            match def.is_a("TokenAlias") {
                true => check_token_alias(def),
                false => Mistake::unset(def, &["Name", "SuperClasses"]),
            }
        })?;
        let parser = first_listed(target, "AssemblyParsers").filter(|_| rules.is_parsed);
        let is_on = |field| parser.is_some_and(|it| it.bit(field).unwrap_or(false));
        let kinds = ["ShouldEmitMatchRegisterName", "ShouldEmitMatchRegisterAltName"]
            .map(|field| is_on(field) && !is_on("AllowDuplicateRegisterNames"));
        let basis = (kinds, work.shared::<SharedBank>()?.version);
        if self.registers.0 != basis {
            self.registers = (basis, check_registers(kinds, work.input));
        }
        Ok(())
    }

    pub fn mistakes(&self, target: Def<'_>, rules: &Rules) -> Vec<Mistake> {
        if !rules.is_parsed {
            return Vec::new();
        }
        // The registers of a family tend to share names with those of another all at once, which is one decision.
        let parser = first_listed(target, "AssemblyParsers").map_or(Spot::def(target), Spot::def);
        let repeated = self.registers.1.iter().take(1).map(|it| match self.registers.1.len() - 1 {
            0 => it.clone(),
            more => it.clone().with_note(parser.clone(), format!("this parser has {more} more such pairs")),
        });
        let mut mistakes: Vec<_> = self.others.iter().cloned().chain(repeated).collect();
        let (records, mut meanings) = (target.records(), Map::default());
        for (def, alias) in self.respellings.with_defs() {
            if !alias.variant.is_empty() && rules.dialects.parsed.iter().all(|it| it.name != alias.variant) {
                continue;
            }
            mistakes.extend(alias.mistake.clone());
            if alias.is_conditional {
                continue;
            }
            let (other, meaning) = *meanings.entry((&alias.variant, &alias.from)).or_insert((def, &alias.to));
            if *meaning != alias.to {
                let (def, other) = (records.def_at(def), records.def_at(other));
                let message = format!("`{}` is an alias of both `{meaning}` and `{}`", alias.from, alias.to);
                let mistake = Mistake::error(MNEMONIC, def, Spot::field(def, "FromMnemonic"), message);
                mistakes.push(mistake.with_note(Spot::field(other, "FromMnemonic"), "the other is here"));
            }
        }
        mistakes
    }
}
