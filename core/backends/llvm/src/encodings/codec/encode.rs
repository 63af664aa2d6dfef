//! Finds the instruction or the alias that a line of assembly is, and puts its word together.

use serde::Serialize;
use tdlab_backend::diagnostic::{closest, count, cut};
use tdlab_backend::order::sort_by_key;
use tdlab_backend::records::{Def, ValueRef};
use ts_rs::TS;

use super::matching::{Blank, Given, Matcher, Mismatch, Taken};
use super::operands::{Field, Fields, Hook, HookRole, parsers_of};
use super::{Codec, MachineWord, OperandValue, input, quoted};
use crate::encodings::encoding::{Encoding, Role, is_set, text};
use crate::encodings::word::{Pattern, Word};
use crate::target::{Alias, Bound, Model, Syntax};

/// What a line of assembly comes to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Encoded {
    pub text: String,
    /// The instruction; none if there is a problem.
    pub record: Option<String>,
    /// Whether the line is an `InstAlias` of it.
    pub is_alias: bool,
    /// The hardware mode, if the encoding is that of one.
    pub mode: Option<String>,
    /// In hex, with `?` for each digit that C++ decides.
    pub word: Option<String>,
    /// In the order of memory; none if C++ decides any.
    pub bytes: Option<Vec<u8>>,
    /// Where C++ decides: the word with each number, as it is written, for its raw field, if all fit.
    pub raw: Option<MachineWord>,
    pub operands: Vec<OperandValue>,
    /// The functions that may change any of its bits.
    pub hooks: Vec<Hook>,
    /// The other instructions that it fits.
    pub alternatives: Vec<String>,
    pub problem: Option<String>,
}

/// Why a line is not one instruction. A greater one is nearer to being it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    Stranger,
    /// The mnemonic and this many bytes match.
    Partly(usize),
    /// An operand does not fit.
    Shape,
    Disabled,
}

type Attempt = Result<Encoded, (Nearness, String)>;

/// The mnemonic of an assembly string, as far as it is the same whatever the operands and the variant.
fn stem(text: &str) -> &str {
    let text = text.trim_start();
    &text[..text.find(|c: char| c.is_whitespace() || "${\\".contains(c)).unwrap_or(text.len())]
}

impl<'a> Codec<'a> {
    /// Reads one instruction, or an alias of one.
    pub fn encode(&self, line: &str) -> Encoded {
        let line = line.trim();
        let outcome = input::expect_short(line).and_then(|()| self.best(self.without_comment(line)));
        Encoded {
            text: line.into(),
            ..outcome.unwrap_or_else(|it| Encoded { problem: Some(it), ..Encoded::default() })
        }
    }

    fn without_comment<'l>(&self, line: &'l str) -> &'l str {
        // Without a space after it, `#` starts a number.
        let starts = ["//", "# ", &self.dialects.parsed[0].comment].into_iter().filter(|it| !it.is_empty());
        line[..starts.filter_map(|start| line.find(start)).min().unwrap_or(line.len())].trim_end()
    }

    fn best(&self, line: &str) -> Result<Encoded, String> {
        let (records, mut attempts) = (self.input.records, Vec::new());
        let (mnemonic, operands) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        self.attempt_all(line, &mut attempts);
        for def in self.backend.aliases.with_defs().map(|(def, ())| records.def_at(def)) {
            let is_its = text(def, "FromMnemonic").is_some_and(|it| it.eq_ignore_ascii_case(mnemonic));
            if let Some(to) = text(def, "ToMnemonic").filter(|_| is_its && self.unmet(def).is_empty()) {
                self.attempt_all(&format!("{to}{operands}"), &mut attempts);
            }
        }
        let mut fitting: Vec<_> = attempts.iter().flatten().collect();
        sort_by_key(&mut fitting, |it| {
            let is_unlikely =
                it.record.as_ref().and_then(|name| records.def(name)).is_some_and(|it| self.is_unlikely(it));
            let unwritten = it.operands.iter().filter(|it| it.raw.is_none() && !it.hooks.is_empty()).count();
            (is_unlikely, unwritten, it.bytes.is_none())
        });
        if let Some(&best) = fitting.first() {
            let mut best = best.clone();
            for other in
                fitting.iter().filter(|it| it.record != best.record).filter_map(|it| it.record.clone())
            {
                best.alternatives.extend(Some(other).filter(|it| !best.alternatives.contains(it)));
            }
            return Ok(best);
        }
        match attempts.into_iter().rev().filter_map(Result::err).max_by(|left, right| left.0.cmp(&right.0)) {
            None | Some((Nearness::Stranger, _)) => {
                let texts: Vec<_> = self.written().filter_map(|(def, _)| text(def, "AsmString")).collect();
                let near = closest(mnemonic.as_bytes(), texts.iter().map(|it| stem(it).as_bytes()));
                let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                Err(format!("no instruction or alias is written `{}`{hint}", cut(mnemonic, 40)))
            }
            Some((_, problem)) => Err(problem),
        }
    }

    /// Each def that has an assembly string, with the encodings of its instruction.
    fn written(&self) -> impl Iterator<Item = (Def<'a>, &'a [Encoding])> {
        let (records, encodings) = (self.input.records, &self.backend.encodings);
        let own = encodings.chunk_by(|left, right| left.instruction == right.instruction);
        let own =
            own.filter(|it| it[0].role != Role::Additional).map(|it| (records.def_at(it[0].instruction), it));
        let aliases = self.backend.aliases.with_defs().filter_map(|(def, ())| {
            let def = records.def_at(def);
            Some((def, encodings.of(def.get("ResultInst")?.as_dag()?.operator().value.as_def()?.id())))
        });
        own.chain(aliases)
    }

    fn attempt_all(&self, line: &str, attempts: &mut Vec<Attempt>) {
        for (def, encodings) in self.written() {
            let Some(whole) = text(def, "AsmString") else { continue };
            let starts_so =
                line.get(..stem(&whole).len()).is_some_and(|it| it.eq_ignore_ascii_case(stem(&whole)));
            if !starts_so || is_set(def, "isCodeGenOnly") {
                continue;
            }
            let usable =
                |it: &&Encoding| it.is_fixed_width() && it.role != Role::Additional && self.is_in_mode(it);
            let encoding = encodings.iter().filter(usable).min_by_key(|it| it.role != Role::InMode(None));
            let Some(fields) = encoding.and_then(|encoding| self.fields(encoding)) else { continue };
            let parsed = self.dialects.parsed.iter().filter(|it| it.takes(def)).map(|it| it.variant);
            for variant in self.variant.map_or_else(|| parsed.collect(), |chosen| vec![chosen]) {
                attempts.push(self.attempt(line, def, &fields, &Syntax::new(&whole, variant)));
            }
        }
    }

    /// Holds a line against the string of `def`, which is the instruction or an alias of it.
    pub(super) fn attempt_one(
        &self,
        line: &str,
        fields: &Fields<'a>,
        syntax: &Syntax<'_>,
    ) -> Result<Encoded, String> {
        self.attempt(line, fields.instruction.def, fields, syntax).map_err(|it| it.1)
    }

    fn attempt(&self, line: &str, def: Def<'a>, fields: &Fields<'a>, syntax: &Syntax<'_>) -> Attempt {
        let (instruction, stranger) = (fields.instruction.def, || (Nearness::Stranger, String::new()));
        let (blanks, mut taken) = if def == instruction {
            (own_blanks(fields), Vec::new())
        } else {
            self.alias_blanks(
                &Alias::read(def, self.input.shared::<Model>()).map_err(|_| stranger())?,
                fields,
            )
        };
        let form = || format!("`{}`", syntax.text.split_whitespace().collect::<Vec<_>>().join(" "));
        let pieces = syntax.pieces().map_err(|_| stranger())?;
        taken.extend(Matcher::run(self, line, &pieces, &blanks).map_err(|Mismatch { at, problem }| {
            match problem {
                Some(problem) => (Nearness::Partly(at), format!("in {}, {problem}", form())),
                None => stranger(),
            }
        })?);
        let encoded =
            self.assemble(fields, &taken).map_err(|it| (Nearness::Shape, format!("in {}, {it}", form())))?;
        match self.unmet(def) {
            unmet if unmet.is_empty() => Ok(Encoded { is_alias: def != instruction, ..encoded }),
            unmet => Err((
                Nearness::Disabled,
                format!("it would be `{}`, which needs {}", instruction.name(), quoted(unmet)),
            )),
        }
    }

    /// The blanks of an alias's string, and what the alias itself gives the other fields.
    fn alias_blanks(&self, alias: &Alias<'a>, fields: &Fields<'a>) -> (Vec<Blank<'a>>, Vec<Taken<'a>>) {
        let (mut blanks, mut fixed) = (Vec::<Blank<'a>>::new(), Vec::new());
        for binding in &alias.bindings {
            let operand = &fields.instruction.operands[binding.operand];
            let mut places = fields.named(&operand.name);
            match binding.part {
                Some(part) if !operand.part_names.is_empty() => places = vec![places[part]],
                // A hook packs such parts into one field.
                Some(_) => places.clear(),
                None => {}
            }
            let given = match &binding.value {
                Bound::Named { name, class } => {
                    let class_of =
                        |place: usize| if places.len() == 1 { *class } else { fields.all[place].part.class };
                    let mut parts: Vec<_> =
                        places.iter().map(|&place| (class_of(place), vec![place])).collect();
                    parts.extend(parts.is_empty().then(|| (*class, Vec::new())));
                    let is_compound = binding.part.is_none() && operand.slots.len() > 1;
                    match blanks.iter_mut().find(|blank| blank.name == *name) {
                        Some(blank) => {
                            blank.parts.iter_mut().zip(parts).for_each(|(known, more)| known.1.extend(more.1))
                        }
                        None => {
                            blanks.push(Blank { name: name.to_string(), class: *class, parts, is_compound })
                        }
                    }
                    continue;
                }
                Bound::Number(number) => Given::Number((*number).into()),
                Bound::Register(register) => {
                    let members =
                        places.first().and_then(|&place| self.members(fields.all[place].part.class));
                    let Some(member) =
                        members.as_ref().and_then(|it| it.all.iter().find(|it| it.def == register.id()))
                    else {
                        continue;
                    };
                    Given::Register { name: self.register_text(member), number: member.number }
                }
                Bound::NoRegister => continue,
            };
            // Nothing parses these, so the alias stands in for a class that has no parser.
            fixed.extend(places.first().map(|&place| (place, alias.def, given)));
        }
        (blanks, fixed)
    }

    fn assemble(&self, fields: &Fields<'a>, taken: &[Taken<'a>]) -> Result<Encoded, String> {
        let (width, fixed) = (fields.encoding.width, fields.layout.summary().0.value);
        let (mut certain, mut raw) = (Pattern::default(), Pattern::default());
        let mut operands: Vec<_> = fields.all.iter().map(|field| self.unwritten(field)).collect();
        for (place, class, given) in taken {
            let (field, operand) = (&fields.all[*place], &mut operands[*place]);
            let (value, hooks, bits) = self.bits_for(field, *class, given);
            let bits = match bits {
                Err(problem) if hooks.is_empty() => return Err(problem),
                bits => bits.ok().flatten(),
            };
            if let Some(placed) = bits.map(|bits| field.placed(bits)) {
                if !placed.meets(raw) {
                    let other = field
                        .part
                        .tie
                        .map_or("another".into(), |tie| format!("`${}`", fields.all[tie].part.name));
                    return Err(format!("`${}` must be the same as {other}", field.part.name));
                }
                raw = raw.with(placed);
                certain = if hooks.is_empty() { certain.with(placed) } else { certain };
            }
            (operand.value, operand.hooks) = (value, hooks);
            operand.raw = bits.filter(|_| field.known() != 0).map(|bits| format!("{bits:#x}"));
            if let Some(tie) = field.part.tie.filter(|&tie| fields.all[tie].bits == field.bits) {
                let OperandValue { raw, value, hooks, .. } = operand.clone();
                operands[tie] = OperandValue { raw, value, hooks, ..operands[tie].clone() };
            }
        }
        let needed =
            Word::of(fields.all.iter().flat_map(|field| &field.bits).map(|it| it.0)) & Word::low(width);
        let hooks = fields.encoders();
        let unknown = if hooks.is_empty() { needed & !certain.mask } else { Word::low(width) };
        let whole = raw.mask.covers(needed).then(|| self.machine_word(fixed | raw.value, width));
        let digits = (fixed | certain.value)
            .hex(width)
            .chars()
            .zip(unknown.hex(width).chars())
            .skip(2)
            .map(|(digit, open)| if open == '0' { digit } else { '?' })
            .collect::<String>();
        Ok(Encoded {
            record: Some(fields.instruction.def.name().into()),
            mode: fields.encoding.mode_name(self.input.records),
            word: Some(format!("0x{digits}")),
            bytes: whole.clone().filter(|_| unknown.is_zero()).map(|it| it.bytes),
            raw: whole.filter(|_| !unknown.is_zero()),
            operands,
            hooks,
            ..Encoded::default()
        })
    }

    /// An operand that the line has not given a value, with whatever then does.
    fn unwritten(&self, field: &Field<'_>) -> OperandValue {
        let class = field.part.class;
        let matcher = class.get("ParserMatchClass").and_then(ValueRef::as_def);
        let default = matcher.and_then(|it| text(it, "DefaultMethod"));
        let default = default.map(|name| Hook { name: name.into(), role: HookRole::Parses });
        let hooks = default.into_iter().chain(field.encoder()).filter(|_| !field.bits.is_empty()).collect();
        OperandValue {
            name: field.part.name.to_string(),
            class: class.name().into(),
            raw: None,
            value: None,
            hooks,
        }
    }

    /// How a value is shown, the hooks that have a say in its bits, and those bits if no hook changed them.
    fn bits_for(
        &self,
        field: &Field<'_>,
        class: Def<'_>,
        given: &Given,
    ) -> (Option<String>, Vec<Hook>, Result<Option<i128>, String>) {
        let encoder = field.encoder().filter(|_| !field.bits.is_empty());
        match *given {
            Given::Raw(raw) => (None, Vec::new(), fit(field, raw).map(Some)),
            Given::Symbol(ref name) => (Some(name.clone()), encoder.into_iter().collect(), Ok(None)),
            Given::Number(number) => {
                let hooks = parsers_of(class).into_iter().filter(|_| !field.bits.is_empty()).chain(encoder);
                (Some(number.to_string()), hooks.collect(), fit(field, number).map(Some))
            }
            Given::Register { ref name, number } => {
                let members =
                    self.members(field.part.class).filter(|it| it.are_numbered || field.bits.is_empty());
                let Some(members) = members else {
                    let usual = Hook { name: "getMachineOpValue".into(), role: HookRole::Encodes };
                    return (Some(name.clone()), vec![encoder.unwrap_or(usual)], Ok(None));
                };
                let raw = number & field.known();
                let is_its = members.with_number(field, raw).iter().any(|it| it.number == number);
                let bits = match raw & field.fixed == field.fixed_value && is_its {
                    true => Ok(Some(raw)),
                    false => Err(format!(
                        "`{name}`, whose number is {number}, does not fit `${}`",
                        field.part.name
                    )),
                };
                (Some(name.clone()), encoder.into_iter().collect(), bits)
            }
        }
    }
}

fn own_blanks<'a>(fields: &Fields<'a>) -> Vec<Blank<'a>> {
    let blank = |name: &str, class, is_compound| {
        let parts = fields.named(name).into_iter().map(|place| (fields.all[place].part.class, vec![place]));
        Blank { name: name.into(), class, parts: parts.collect(), is_compound }
    };
    let whole = fields.instruction.operands.iter().map(|it| blank(&it.name, it.class, it.slots.len() > 1));
    whole.chain(fields.all.iter().map(|it| blank(&it.part.name, it.part.class, false))).collect()
}

/// The raw field for a number, which may be negative, since the records do not say whether it has a sign.
fn fit(field: &Field<'_>, number: i128) -> Result<i128, String> {
    let (name, width) = (&field.part.name, field.width());
    if width == 0 {
        return Ok(0);
    }
    let (least, most, raw) = (-(1 << (width - 1)), field.known(), number & ((1 << width) - 1));
    let step = 1_i128 << field.known().trailing_zeros();
    let problem = if number < least || number >> width > 0 {
        format!("has {}, for {least} to {most}", count(width as usize, "bit"))
    } else if raw % step != 0 {
        format!("takes only multiples of {step}")
    } else if raw & !field.known() != 0 || raw & field.fixed != field.fixed_value {
        let bit = |own: u32| match (field.encoded >> own & 1, field.fixed_value >> own & 1) {
            (1, _) => 'x',
            (_, 1) => '1',
            _ => '0',
        };
        format!("takes only 0b{}", (0..width).rev().map(bit).collect::<String>())
    } else {
        return Ok(raw);
    };
    Err(format!("{number} does not fit `${name}`, which {problem}"))
}
