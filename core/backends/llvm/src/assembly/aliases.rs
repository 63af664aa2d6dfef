//! Holds an `InstAlias`'s string against its result.

use super::Rules;
use super::line::{FIELD, Line, OPERAND, operand_of};
use crate::target::{Alias, Binding, Bound, Dialect, Mistake, Model, Spot, Syntax, Token};
use tdlab_backend::diagnostic::closest;
use tdlab_backend::records::Def;

pub fn check(def: Def<'_>, rules: &Rules, model: &Model) -> Option<Mistake> {
    let alias = match Alias::read(def, model) {
        Ok(alias) => alias,
        Err(mistake) => return mistake,
    };
    let line = |variant| Line { def, syntax: Syntax::new(&alias.text, variant) };
    let mut parsed = rules.dialects.parsed.iter().filter(|it| it.takes(def));
    parsed
        .find_map(|dialect| check_parsed(&line(dialect.variant), &alias, dialect, rules).err())
        .or_else(|| rules.dialects.printed.iter().find_map(|&variant| check_numbers(&alias, variant)))
        .or_else(|| line(0).check_braces())
}

/// Whether the printer may use an alias: it has a priority, and no more blanks than the instruction.
pub fn is_printed(alias: &Alias<'_>, variant: usize) -> bool {
    let blanks = |text: &str| Syntax::new(text, variant).text.matches([' ', '\t']).count();
    alias.priority >= 1
        && blanks(&alias.text) <= blanks(&alias.instruction.def.string(FIELD).unwrap_or_default())
}

/// The printer keeps an alias's numbers in 32 bits.
fn check_numbers(alias: &Alias<'_>, variant: usize) -> Option<Mistake> {
    let is_wide =
        |it: &&Binding<'_>| matches!(it.value, Bound::Number(number) if i32::try_from(number).is_err());
    let binding = alias.bindings.iter().find(is_wide).filter(|_| is_printed(alias, variant))?;
    let message = "an alias that is printed can only give numbers that fit in 32 bits, with their sign";
    let mistake = Mistake::error("alias-result", alias.def, alias.spot(binding), message);
    Some(mistake.with_help("give it the priority 0, and it is only parsed"))
}

fn named<'b, 'a>(alias: &'b Alias<'a>) -> impl Iterator<Item = (&'b str, Def<'a>, &'b Binding<'a>)> {
    alias.bindings.iter().filter_map(|binding| match &binding.value {
        Bound::Named { name, class } => Some((&**name, *class, binding)),
        _ => None,
    })
}

fn check_parsed(line: &Line<'_>, alias: &Alias<'_>, dialect: &Dialect, rules: &Rules) -> Result<(), Mistake> {
    let tokens = line.dollar_tokens(dialect, rules)?;
    tokens.iter().try_for_each(|token| line.check_modifier(token))?;
    let written: Vec<_> =
        tokens.iter().filter_map(|it| Some((it, operand_of(it, dialect, rules)?))).collect();
    let uses = |name: &str| written.iter().filter(|it| it.1 == name).map(|it| it.0).collect::<Vec<_>>();
    let first_named = |name: &str| named(alias).find(|it| it.0 == name);
    let unwritten: Vec<_> = named(alias).filter(|it| uses(it.0).is_empty()).map(|it| (it.0, it.2)).collect();
    for &(token, name) in &written {
        let Some((_, class, binding)) = first_named(name) else {
            line.check_run_on(token, &|name| first_named(name).is_some())?;
            return Err(unknown(line, alias, token, name, &unwritten));
        };
        line.check_class(token, class, alias.spot(binding))?;
    }
    let error = |spot, message: String| Mistake::error(OPERAND, line.def, spot, message);
    if let Some(&(name, binding)) = unwritten.first() {
        let message = format!("the result of {} has `${name}`, which is not in its string", line.title());
        return Err(
            error(alias.spot(binding), message).with_note(Spot::field(line.def, FIELD), "the string is here")
        );
    }
    for (name, _, binding) in named(alias) {
        if let Some((_, _, first)) = first_named(name).filter(|it| it.2.part != binding.part) {
            let message = format!("`${name}` cannot fill both this part of an operand and another place");
            return Err(error(alias.spot(binding), message).with_note(alias.spot(first), "the other is here"));
        }
        let instruction = &alias.instruction;
        let outputs = (0..instruction.operands.len()).filter_map(|it| instruction.tied_to(it));
        let fills = |slot: &usize| {
            named(alias).any(|it| it.0 == name && it.2.operand == instruction.slots[*slot].operand)
        };
        let allowed = 1 + if rules.compares_ties { outputs.filter(fills).count() } else { 0 };
        if let Some(extra) = uses(name).get(allowed) {
            let message =
                format!("{} writes `${name}` again, but the assembler cannot compare the two", line.title());
            return Err(error(line.spot(extra.range.clone()), message)
                .with_note(Spot::field(line.def, "ResultInst"), "the result is here")
                .with_help("only an operand that `Constraints` ties may be written twice"));
        }
    }
    Ok(())
}

fn unknown(
    line: &Line<'_>,
    alias: &Alias<'_>,
    token: &Token<'_>,
    name: &str,
    unwritten: &[(&str, &Binding<'_>)],
) -> Mistake {
    let meant = match unwritten {
        [(only, _), rest @ ..] if rest.iter().all(|it| it.0 == *only) => Some((*only).to_owned()),
        _ => closest(name.as_bytes(), unwritten.iter().map(|it| it.0.as_bytes())),
    };
    let meant = meant.filter(|_| !name.is_empty()).map(|meant| {
        match token.text.starts_with("${") || !meant.contains('.') {
            true => token.text.replacen(name, &meant, 1),
            false => format!("${{{meant}}}"),
        }
    });
    let message = format!("the string of {} names `${name}`, which is not in its result", line.title());
    let mut mistake =
        Mistake::error(OPERAND, line.def, line.spot(token.range.clone()), message).with_suggestion(meant);
    for (name, binding) in unwritten {
        mistake = mistake.with_note(alias.spot(binding), format!("`${name}` is not in the string"));
    }
    mistake.with_note(Spot::field(line.def, "ResultInst"), "the result is here")
}
