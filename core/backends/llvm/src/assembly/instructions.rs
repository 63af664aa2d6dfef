//! Holds an instruction's string against its operands, as the printer and the matcher read it.

use std::ops::Range;

use super::Rules;
use super::line::{FIELD, Line, OPERAND, STRING, is_split, lack_of, operand_of};
use crate::target::{Dialect, Instruction, Mistake, Piece, Spot, Syntax, Token, is_stand_in};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::{Def, ValueRef};

const CONVERTER: &str = "AsmMatchConverter";
const SHORT_FORM: &str = "TwoOperandAliasConstraint";
/// The most operands that are noted as missing from a string.
const MOST_UNSHOWN: usize = 3;

pub struct Checker<'a, 'r> {
    rules: &'r Rules,
    /// By byte, whether it can be in a mnemonic and means nothing to any dialect.
    is_plain: [bool; 256],
    /// Most instructions share their operands with others, whose reading serves until there is a mistake to place.
    operands: Map<[Option<ValueRef<'a>>; 3], Option<Operands<'a>>>,
}

struct Operands<'a> {
    instruction: Instruction<'a>,
    /// Whether the matcher knows the class of every one.
    are_known: bool,
    sound: Set<Wording<'a>>,
}

/// All that decides whether a string is sound with some operands. Which mnemonic it starts with does not.
#[derive(PartialEq, Eq, Hash)]
struct Wording<'a> {
    is_parsed: bool,
    has_mnemonic: bool,
    rest: &'a [u8],
    settings: [Option<ValueRef<'a>>; 3],
}

impl<'a> Operands<'a> {
    /// Operands that cannot be read are reported with the instruction's other fields, and not here.
    fn of(def: Def<'a>) -> Option<Self> {
        let instruction = Instruction::read(def).ok()?;
        let wholes = instruction.operands.iter().map(|it| it.class);
        let are_known =
            wholes.chain(instruction.slots.iter().map(|it| it.class)).all(|it| lack_of(it).is_none());
        Some(Self { instruction, are_known, sound: Set::default() })
    }

    /// Gives an error, or else perhaps a warning.
    fn check(
        &self,
        def: Def<'_>,
        text: &str,
        rules: &Rules,
        is_parsed: bool,
    ) -> Result<Option<Mistake>, Mistake> {
        let line = |variant| Line { def, syntax: Syntax::new(text, variant) };
        let printed: Vec<_> =
            rules.dialects.printed.iter().map(|&variant| (variant, line(variant))).collect();
        printed.iter().try_for_each(|(_, line)| check_printed(line, &self.instruction))?;
        for dialect in rules.dialects.parsed.iter().filter(|it| is_parsed && it.takes(def)) {
            match printed.iter().find(|(variant, _)| *variant == dialect.variant) {
                Some((_, line)) => check_parsed(line, self, dialect, rules)?,
                None => check_parsed(&line(dialect.variant), self, dialect, rules)?,
            }
        }
        Ok(printed.iter().find_map(|(_, line)| line.check_braces()))
    }
}

impl<'a, 'r> Checker<'a, 'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let mut is_plain = std::array::from_fn(|byte| {
            u8::try_from(byte).is_ok_and(|it| it.is_ascii_alphanumeric() || matches!(it, b'_' | b'.'))
        });
        for dialect in &rules.dialects.parsed {
            let special = [&dialect.breaks, &dialect.tokenizing, &dialect.separators, &dialect.comment];
            special.iter().flat_map(|it| it.bytes()).for_each(|byte| is_plain[usize::from(byte)] = false);
        }
        Self { rules, is_plain, operands: Map::default() }
    }

    pub fn check(&mut self, def: Def<'a>) -> Option<Mistake> {
        let (bytes, rules) = (def.records().as_bytes(def.get(FIELD)?.raw())?, self.rules);
        let is_parsed = rules.is_parsed && !def.bit("isCodeGenOnly").unwrap_or(false) && !is_stand_in(def);
        if bytes.is_empty() && !is_parsed {
            return None;
        }
        let text = || String::from_utf8_lossy(bytes);
        let lists = ["OutOperandList", "InOperandList", "Constraints"].map(|field| def.get(field));
        if let Some(like) = self.operands.entry(lists).or_insert_with(|| Operands::of(def)) {
            let mnemonic = bytes.iter().take_while(|&&byte| self.is_plain[usize::from(byte)]).count();
            let settings = ["AsmVariantName", CONVERTER, SHORT_FORM].map(|field| def.get(field));
            let key = Wording { is_parsed, has_mnemonic: mnemonic > 0, rest: &bytes[mnemonic..], settings };
            if like.sound.contains(&key) || matches!(like.check(def, &text(), rules, is_parsed), Ok(None)) {
                like.sound.insert(key);
                return None;
            }
        }
        Operands::of(def)?.check(def, &text(), rules, is_parsed).unwrap_or_else(Some)
    }
}

fn check_printed(line: &Line<'_>, instruction: &Instruction<'_>) -> Result<(), Mistake> {
    let pieces = line.syntax.pieces().map_err(|flaw| {
        let message = format!("the `{FIELD}` of {} has {}", line.title(), flaw.problem);
        Mistake::error(STRING, line.def, line.spot(flaw.range), message).with_help(flaw.help)
    })?;
    let names = || {
        pieces.iter().filter_map(|piece| match piece {
            Piece::Operand { name, range, .. } => Some((*name, range)),
            _ => None,
        })
    };
    match names().find(|(name, _)| instruction.operand_named(name).is_none()) {
        Some((name, range)) => {
            Err(unknown(line, instruction, name, range.clone(), &|it| names().any(|(name, _)| name == it)))
        }
        None => Ok(()),
    }
}

fn check_parsed(
    line: &Line<'_>,
    operands: &Operands<'_>,
    dialect: &Dialect,
    rules: &Rules,
) -> Result<(), Mistake> {
    let (tokens, instruction) = (line.dollar_tokens(dialect, rules)?, &operands.instruction);
    let text = |field| line.def.get(field).and_then(ValueRef::as_string).unwrap_or_default();
    for (place, token) in tokens.iter().enumerate() {
        line.check_modifier(token)?;
        // The matcher passes over an instruction that names an operand twice, unless C++ converts it.
        if tokens[..place].iter().any(|it| it.text == token.text) && text(CONVERTER).is_empty() {
            return Ok(());
        }
    }
    let mut written = Vec::new();
    for (token, name) in tokens.iter().filter_map(|it| Some((it, operand_of(it, dialect, rules)?))) {
        let Some(place) = instruction.operand_named(name) else {
            line.check_run_on(token, &|name| instruction.operand_named(name).is_some())?;
            let is_named = |name: &str| tokens.iter().any(|it| it.operand() == Some(name));
            return Err(unknown(line, instruction, name, token.range.clone(), &is_named));
        };
        if !operands.are_known {
            check_classes(line, token, instruction, place)?;
        }
        written.push(instruction.tied_to(place).map_or(place, |slot| instruction.slots[slot].operand));
    }
    check_short_form(line, instruction, &text(SHORT_FORM), &written)
}

fn check_classes(
    line: &Line<'_>,
    token: &Token<'_>,
    instruction: &Instruction<'_>,
    place: usize,
) -> Result<(), Mistake> {
    let operand = &instruction.operands[place];
    if !is_split(operand.class, operand.parts.len()) {
        return line.check_class(token, operand.class, instruction.spot(place));
    }
    let mut parts = operand.parts.iter().enumerate();
    parts.try_for_each(|(part, &class)| {
        line.check_class(token, class, Spot::operand(operand.class, "MIOperandInfo", part))
    })
}

/// `"$a = $b"` lets `$a` be left out where it is the same as `$b`. Both must be among the operands `written`.
fn check_short_form(
    line: &Line<'_>,
    instruction: &Instruction<'_>,
    text: &str,
    written: &[usize],
) -> Result<(), Mistake> {
    if text.is_empty() {
        return Ok(());
    }
    let def = line.def;
    let error = |spot, problem: &str| {
        Mistake::error(OPERAND, def, spot, format!("the `{SHORT_FORM}` of `{}` {problem}", def.name()))
    };
    let ranges = text.split_once('=').and_then(|(left, right)| {
        let first = left.find('$')?;
        let end = left[first..].rfind([' ', '\t']).map_or(left.len(), |end| first + end);
        Some([first..end, left.len() + 1 + right.find('$')?..text.len()])
    });
    for range in
        ranges.ok_or_else(|| error(Spot::field(def, SHORT_FORM), "should be like `$source = $result`"))?
    {
        let name = &text[range.start + 1..range.end];
        let operand = instruction.operand_named(name);
        if operand.is_some_and(|it| written.contains(&it)) {
            continue;
        }
        let meant = instruction
            .meant(name, &|it| !written.contains(&it))
            .filter(|it| operand.is_none() && written.contains(it));
        let problem = format!("names `${name}`, which is no operand of its own in the string");
        let mistake = error(Spot::bytes(def, SHORT_FORM, range), &problem)
            .with_suggestion(meant.map(|it| format!("${}", instruction.operands[it].name)))
            .with_note(Spot::field(def, FIELD), "the string is here");
        return Err(instruction.with_lists(mistake));
    }
    Ok(())
}

/// The error for a name that is no operand's. `range` is that of the whole reference.
fn unknown(
    line: &Line<'_>,
    instruction: &Instruction<'_>,
    name: &str,
    range: Range<usize>,
    is_named: &dyn Fn(&str) -> bool,
) -> Mistake {
    let reference = &line.syntax.text[range.clone()];
    let message = format!("the `{FIELD}` of {} names `${name}`, which is no operand", line.title());
    let mut mistake = Mistake::error(OPERAND, line.def, line.spot(range), message);
    if let Some(slot) = instruction.part_named(name) {
        let whole = instruction.slots[slot].operand;
        let help =
            format!("a string can name only a whole operand, here `${}`", instruction.operands[whole].name);
        return mistake.with_note(instruction.spot(whole), "it is a part of this one").with_help(help);
    }
    // One of two tied operands is enough.
    let is_shown = |operand: usize| {
        let joined = instruction
            .slots
            .iter()
            .filter_map(|it| Some([it.operand, instruction.slots[it.tied_to?].operand]));
        let mut same = joined.filter(|pair| pair.contains(&operand)).flatten().chain([operand]);
        same.any(|it| is_named(&instruction.operands[it].name))
    };
    let meant = instruction.meant(name, &is_shown).filter(|_| !name.is_empty());
    mistake =
        mistake.with_suggestion(meant.map(|it| reference.replacen(name, &instruction.operands[it].name, 1)));
    for operand in (0..instruction.operands.len()).filter(|&it| !is_shown(it)).take(MOST_UNSHOWN) {
        let message = format!("`${}` is not in the string", instruction.operands[operand].name);
        mistake = mistake.with_note(instruction.spot(operand), message);
    }
    instruction.with_lists(mistake).for_want_of(name)
}
