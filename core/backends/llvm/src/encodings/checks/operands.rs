//! Holds the fields that `Inst` reads against the instruction's operands, both ways.

use std::rc::Rc;

use tdlab_backend::diagnostic::{closest, count};
use tdlab_backend::names::Symbol;
use tdlab_backend::point::Step;
use tdlab_backend::records::{Def, DefId, ValueKind, ValueRef};
use tdlab_backend::source::Span;

use super::{CROWD, Examiner, Flaw};
use crate::encodings::codec::{Part, decoder_of, parts_of};
use crate::encodings::encoding::{Encoding, is_set};
use crate::encodings::flaw::RegisterField;
use crate::encodings::layout::Taken;
use crate::encodings::variable::{Path, Variable};
use crate::target::{Instruction, Mistake, Spot, register_class};

/// The operands of an instruction, and of all others of its shape.
pub struct Operands<'a> {
    instruction: Instruction<'a>,
    parts: Vec<Part<'a>>,
    /// For each part, the fields that it answers to. The first is its own name.
    names: Vec<[Option<Symbol>; 2]>,
    /// For each part, its register class, if no hook stands between that and the field.
    registers: Vec<Option<DefId>>,
}

/// What one encoding has for a part.
struct Bits {
    taken: Option<u64>,
    is_constant: bool,
}

impl<'a> Operands<'a> {
    fn of(def: Def<'a>) -> Option<Rc<Self>> {
        let instruction = Instruction::read(def).ok()?;
        let parts = parts_of(&instruction);
        let symbol = |name: Option<&str>| def.records().names.find(name?.as_bytes());
        let names = parts.iter().map(|part| part.field_names(&instruction).map(symbol)).collect();
        let registers = parts.iter().map(|part| {
            register_class(part.class).filter(|_| part.class.text("EncoderMethod").is_none()).map(Def::id)
        });
        Some(Rc::new(Self { registers: registers.collect(), names, parts, instruction }))
    }
}

impl Bits {
    fn of(names: &[Option<Symbol>; 2], def: Def<'_>, taken: &[Taken]) -> Self {
        let records = def.records();
        let field = names[0].and_then(|name| records.field_of_def(def.id(), name));
        Self {
            taken: taken.iter().find(|it| names.contains(&Some(it.field))).map(|it| it.bits),
            is_constant: is_constant(field.map(|value| ValueRef::new(records, value))),
        }
    }
}

impl<'a> Examiner<'a> {
    pub(super) fn declaration(&self, def: Def<'_>, field: &str) -> Span {
        let (name, origin) =
            (self.records.names.find(field.as_bytes()), self.records.def_data(def.id()).origin);
        name.and_then(|name| self.records.declaration(origin, name, false)).map_or(def.span(), |it| it.0)
    }

    pub(super) fn operands(&mut self, encoding: &mut Encoding, taken: &[Taken]) {
        let (records, def) = (self.records, self.records.def_at(encoding.def));
        let is_generated = encoding.is_decoded && def.text("DecoderMethod").is_none();
        if taken.is_empty() && !is_generated {
            return;
        }
        let owner = records.def_at(encoding.instruction);
        let like = self.operands.entry(Instruction::shape(owner)).or_insert_with(|| Operands::of(owner));
        // What is wrong with the lists themselves is reported with the instruction.
        let Some(like) = like.clone() else { return };
        let bits: Vec<_> = like.names.iter().map(|names| Bits::of(names, def, taken)).collect();
        // A message needs the instruction's own reading, and not that of another with the same operands.
        if !self.flaws(encoding, &like, &bits, taken, is_generated).is_empty()
            && let Some(own) = Operands::of(owner)
        {
            let flaws = self.flaws(encoding, &own, &bits, taken, is_generated);
            encoding.flaws.extend(flaws);
        }
        let is_plain = owner.text("PostEncoderMethod").is_none() && !is_set(owner, "isCodeGenOnly");
        for ((part, class), bits) in like.parts.iter().zip(&like.registers).zip(bits).filter(|_| is_plain) {
            if let (Some(class), Some(bits), false) = (*class, bits.taken, bits.is_constant)
                && let times = self.met.entry((class, bits)).or_insert(0)
                && *times < CROWD
            {
                *times += 1;
                let declared = self.declaration(def, &part.name);
                let field = RegisterField { class, bits, name: part.name.to_string(), declared };
                encoding.flaws.push(Flaw::Registers(field));
            }
        }
    }

    fn flaws(
        &self,
        encoding: &Encoding,
        Operands { instruction, parts, names, .. }: &Operands<'_>,
        bits: &[Bits],
        taken: &[Taken],
        is_generated: bool,
    ) -> Vec<Flaw> {
        let (def, mut flaws) = (self.records.def_at(encoding.def), Vec::new());
        let has_field = |part: usize| bits[part].taken.is_some() || bits[part].is_constant;
        let is_spare = |&part: &usize| !has_field(part) && !parts[part].tie.is_some_and(has_field);
        let spare = || (0..parts.len()).filter(is_spare).map(|part| &parts[part]);
        for &Taken { field, .. } in if encoding.is_emitted() { taken } else { &[] } {
            let part = names.iter().position(|names| names.contains(&Some(field)));
            if part.is_some_and(|part| !instruction.slots[parts[part].slot].is_disabled) {
                continue;
            }
            let name = self.records.names.text(field);
            flaws.push(match part {
                _ if def.fields().any(|it| it.has_field_keyword() && it.name() == name) => continue,
                Some(_) => Flaw::Certain(self.disabled(encoding, instruction, &name)),
                None => self.no_operand(encoding, instruction, &name, &spare().collect::<Vec<_>>()),
            });
        }
        if is_generated && flaws.is_empty() {
            let flaw = self.undecodable(def, instruction, parts).map(Flaw::Certain);
            let spare = || spare().next().filter(|_| self.rules.is_strict);
            flaws.extend(flaw.or_else(|| Some(self.no_field(encoding, instruction, spare()?))));
        }
        flaws
    }

    fn no_operand(
        &self,
        encoding: &Encoding,
        instruction: &Instruction<'_>,
        name: &str,
        spare: &[&Part<'_>],
    ) -> Flaw {
        let (def, title) = (instruction.def, encoding.title(self.records));
        let declared = self.declaration(self.records.def_at(encoding.def), name);
        let nearest = closest(name.as_bytes(), spare.iter().map(|part| part.name.as_bytes()));
        let meant = spare.iter().find(|part| spare.len() == 1 || Some(&*part.name) == nearest.as_deref());
        let mut message =
            format!("the `Inst` of {title} takes bits from `{name}`, but it has no operand `${name}`");
        let mut help = format!("add the operand, or fix those bits with `let {name} = 0;`");
        let mut spot = Spot::def(def);
        if let Some(part) = meant {
            message += &format!("; is `${}` meant to be it?", part.name);
            help = "an operand gets the bits of the field that has its name".into();
            spot = part.spot(instruction).then(Step::Name);
        }
        let mut mistake = Mistake::error("field-without-operand", def, spot.clone(), message).with_help(help);
        // The operand may be renamed only if nothing else knows it by its present name.
        let is_mentioned = |part: &Part<'_>| {
            let texts =
                ["AsmString", "Constraints", "Pattern"].into_iter().filter_map(|field| def.get(field));
            let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_';
            texts.map(|it| it.abridged(10_000)).any(|it| it.split(is_separator).any(|word| word == part.name))
        };
        if meant.is_some_and(|part| !is_mentioned(part)) {
            mistake = mistake.with_fix(spot, format!("${name}"));
        }
        mistake = mistake.with_note(Spot::Text(declared), format!("the field `{name}` is declared here"));
        Flaw::NoOperand(instruction.with_lists(mistake).for_want_of(name), declared)
    }

    fn disabled(&self, encoding: &Encoding, instruction: &Instruction<'_>, name: &str) -> Mistake {
        let (def, title) = (instruction.def, encoding.title(self.records));
        let message =
            format!("`${name}` is in the `DisableEncoding` of {title}, but its `Inst` takes bits from it");
        let declared = self.declaration(self.records.def_at(encoding.def), name);
        let mistake =
            Mistake::error("field-without-operand", def, Spot::field(def, "DisableEncoding"), message);
        instruction.with_lists(
            mistake.with_note(Spot::Text(declared), format!("the field `{name}` is declared here")),
        )
    }

    fn no_field(&self, encoding: &Encoding, instruction: &Instruction<'_>, part: &Part<'_>) -> Flaw {
        let (name, title) = (&part.name, encoding.title(self.records));
        let message = format!("`${name}` has no bits in the `Inst` of {title}, so it cannot be decoded");
        let mistake =
            Mistake::error("operand-without-field", instruction.def, part.spot(instruction), message);
        let help = format!(
            "declare `bits<N> {name};` and assign it to some of `Inst`; or `bits<0> {name};` if its decoder needs no \
             bits. If the build allows operands that have no bits, allow them here too (`--ignore-non-decodable-operands`)"
        );
        Flaw::NoField(mistake.with_help(help), part.class.span())
    }

    /// The first operand for which no call of a decoder can be generated.
    fn undecodable(
        &self,
        def: Def<'_>,
        instruction: &Instruction<'_>,
        parts: &[Part<'_>],
    ) -> Option<Mistake> {
        let error = |operand: usize, problem: String, help: &str| {
            let (name, class) = (&instruction.operands[operand].name, instruction.operands[operand].class);
            let message =
                format!("the `${name}` of `{}` cannot be decoded: {problem}", instruction.def.name());
            let mistake = Mistake::error("operand-decoder", class, Spot::def(class), message).with_help(help);
            let mistake = mistake.with_note(instruction.spot(operand), format!("`${name}` is listed here"));
            ["DecoderMethod", "MIOperandInfo"].into_iter().filter(|it| class.get(it).is_some()).fold(
                mistake,
                |mistake, field| {
                    mistake.with_note(Spot::field(class, field), format!("its `{field}` is here"))
                },
            )
        };
        for (place, operand) in instruction.operands.iter().enumerate().filter(|(_, it)| !it.parts.is_empty())
        {
            let class = operand.class.name();
            match (decoder_of(operand.class), operand.part_names.is_empty()) {
                (Some(_), false) => {
                    let problem =
                        format!("its parts are named, but `{class}` has a `DecoderMethod` for the whole");
                    return Some(error(place, problem, "take away either the names or the method"));
                }
                (None, true) if operand.parts.len() > 1 || self.rules.is_strict => {
                    let problem = format!(
                        "`{class}` has {}, and no `DecoderMethod`",
                        count(operand.parts.len(), "part")
                    );
                    let help =
                        format!("give it one; or name the parts, as `({class} $a, $b):${}`", operand.name);
                    return Some(error(place, problem, &help));
                }
                _ => {}
            }
        }
        let is_empty = |field: ValueRef<'_>| matches!(field.kind(), ValueKind::Bits(bits) if bits.len() == 0);
        let mut empty =
            parts.iter().filter(|part| self.rules.is_strict && def.get(&part.name).is_some_and(is_empty));
        let part = empty.find(|part| decoder_of(part.class).is_none())?;
        let problem = format!("its field has no bits, and `{}` has no `DecoderMethod`", part.class.name());
        Some(error(part.operand, problem, "give it one, to say what the operand is"))
    }

    pub(super) fn piece(&self, encoding: &Encoding, path: Path, problem: &str) -> Mistake {
        let message = format!("in the `Inst` of {}, {problem}", encoding.title(self.records));
        let def = self.records.def_at(encoding.def);
        Mistake::error("variable-encoding", def, Spot::Piece(def.id(), "Inst", path), message)
    }

    pub fn variable(&self, encoding: &mut Encoding, variable: &Variable<'_>) {
        let Ok(instruction) = Instruction::read(self.records.def_at(encoding.instruction)) else { return };
        let mut known: Vec<_> = instruction.names().map(|name| format!("${name}")).collect();
        for operand in &instruction.operands {
            known
                .extend(operand.class_part_names().flatten().map(|part| format!("${}.{part}", operand.name)));
        }
        let Some((path, name)) =
            variable.operands.iter().find(|(_, name)| !known.iter().any(|it| it == name))
        else {
            return;
        };
        let unused: Vec<_> =
            known.iter().filter(|it| variable.operands.iter().all(|(_, name)| name != *it)).collect();
        let meant = match unused[..] {
            [only] => Some(only.clone()),
            _ => closest(name.as_bytes(), known.iter().map(|it| it.as_bytes())),
        };
        let path = [&path[..], &[Step::Bytes(0..name.len())]].concat();
        let mistake = self.piece(encoding, path, &format!("`{name}` is no operand")).with_suggestion(meant);
        let mistake = mistake.for_want_of(name.trim_start_matches('$'));
        encoding.flaws.push(Flaw::Certain(instruction.with_lists(mistake)));
    }
}

/// Whether a field gives its operand some bits that are not in the word, or says that it needs none.
fn is_constant(field: Option<ValueRef<'_>>) -> bool {
    match field.map(ValueRef::kind) {
        Some(ValueKind::Bit(_)) => true,
        Some(ValueKind::Bits(mut bits)) => bits.len() == 0 || bits.any(|bit| bit.as_int().is_some()),
        _ => false,
    }
}
