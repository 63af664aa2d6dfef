//! One variant of the string of an instruction or an alias, and what the matcher demands of any such string.

use std::ops::Range;

use super::Rules;
use crate::target::{Dialect, Mistake, Spot, Syntax, Token, is_parsed_whole, register_class};
use tdlab_backend::records::{Def, ValueRef};

pub const FIELD: &str = "AsmString";
pub const OPERAND: &str = "asm-operand";
pub const STRING: &str = "asm-string";
pub const UNPARSED: &str = "asm-unparsed";

pub struct Line<'a> {
    pub def: Def<'a>,
    pub syntax: Syntax<'a>,
}

impl Line<'_> {
    /// Some bytes of the variant's text.
    pub fn spot(&self, range: Range<usize>) -> Spot {
        Spot::bytes(self.def, FIELD, self.syntax.written(range))
    }

    /// How a message speaks of it.
    pub fn title(&self) -> String {
        if self.def.is_anonymous() && self.def.is_a("InstAlias") {
            "this alias".into()
        } else {
            format!("`{}`", self.def.name())
        }
    }

    pub fn unparsed(&self, spot: Spot, problem: &str) -> Mistake {
        let mistake = Mistake::error(
            UNPARSED,
            self.def,
            spot,
            format!("the assembler cannot parse {}: {problem}", self.title()),
        );
        if self.def.is_a("Instruction") {
            return mistake.with_help("if it is not meant to, set `isCodeGenOnly`");
        }
        mistake
    }

    /// Warns of a `{` that is never closed.
    pub fn check_braces(&self) -> Option<Mistake> {
        let at = self.syntax.unclosed?;
        let message = format!(
            "a `{{` of {} is never closed, which stops an LLVM that is built with assertions",
            self.title()
        );
        let mistake = Mistake::warning(STRING, self.def, Spot::bytes(self.def, FIELD, at..at + 1), message);
        Some(mistake.with_help("`{a|b}` chooses between variants; for a plain brace write `\\\\{`"))
    }

    /// The tokens after the mnemonic that start with a `$`.
    pub fn dollar_tokens(&self, dialect: &Dialect, rules: &Rules) -> Result<Vec<Token<'_>>, Mistake> {
        let (text, mut tokens) = (&self.syntax.text, self.syntax.tokens(dialect));
        let Some(first) = tokens.first() else {
            let variant = if rules.dialects.parsed.len() > 1 {
                format!(" in variant {}", dialect.variant)
            } else {
                String::new()
            };
            return Err(self.unparsed(Spot::field(self.def, FIELD), &format!("it has no text{variant}")));
        };
        if rules.dialects.has_mnemonic_first && first.text.starts_with('$') {
            let problem = format!("it starts with `{}`, and not with a mnemonic", first.text);
            return Err(self.unparsed(self.spot(first.range.clone()), &problem));
        }
        if let Some(at) = text.find('\n') {
            return Err(self.unparsed(self.spot(at..at + 1), "it has more than one line"));
        }
        if let Some(at) = text.find(&dialect.comment).filter(|_| !dialect.comment.is_empty()) {
            let problem = format!("`{}` starts a comment", dialect.comment);
            return Err(self.unparsed(self.spot(at..at + dialect.comment.len()), &problem));
        }
        tokens.retain(|token| token.text.starts_with('$'));
        Ok(tokens)
    }

    pub fn check_modifier(&self, token: &Token<'_>) -> Result<(), Mistake> {
        if !token.text.contains(':') {
            return Ok(());
        }
        let problem =
            format!("it takes the `:` in `{}` for a modifier, which only the printer knows", token.text);
        Err(self.unparsed(self.spot(token.range.clone()), &problem))
    }

    /// The error for a token that runs on past the name of an operand, as `$base)` does.
    pub fn check_run_on(&self, token: &Token<'_>, is_known: &dyn Fn(&str) -> bool) -> Result<(), Mistake> {
        let name = &token.text[1..];
        let end = name.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(name.len());
        let (name, rest) = name.split_at(end);
        if rest.is_empty() || !is_known(name) {
            return Ok(());
        }
        let message =
            format!("the assembler reads `{}` as the name of one operand of {}", token.text, self.title());
        let spot = self.spot(token.range.start..token.range.start + 1 + end);
        Err(Mistake::error(OPERAND, self.def, spot, message).with_suggestion(Some(format!("${{{name}}}"))))
    }

    /// Refuses the class of an operand if the matcher has no way to know one.
    pub fn check_class(&self, token: &Token<'_>, class: Def<'_>, listed: Spot) -> Result<(), Mistake> {
        let Some(lacks) = lack_of(class) else { return Ok(()) };
        let problem = format!("`{}`, the class of `{}`, {lacks}", class.name(), token.text);
        Err(self
            .unparsed(listed, &problem)
            .with_note(self.spot(token.range.clone()), "it is in the string here"))
    }
}

/// Why the matcher has no way to know an operand of some class.
pub fn lack_of(class: Def<'_>) -> Option<&'static str> {
    match class.get("ParserMatchClass") {
        _ if register_class(class).is_some() => None,
        _ if !class.is_a("Operand") => Some("is neither a register class nor an `Operand`"),
        known => known.is_some_and(ValueRef::is_unset).then_some("has no `ParserMatchClass`"),
    }
}

/// The operand that a token names; none if it is a number or a register.
pub fn operand_of<'t>(token: &Token<'t>, dialect: &Dialect, rules: &Rules) -> Option<&'t str> {
    let is_register = || match dialect.register_prefix.as_str() {
        "" => rules.dollar_registers.contains(&token.text.to_ascii_lowercase()),
        prefix => token.text.strip_prefix(prefix).is_some_and(|name| rules.dollar_registers.contains(name)),
    };
    token.operand().filter(|_| rules.dollar_registers.is_empty() || !token.is_isolated || !is_register())
}

/// Whether the matcher takes the parts of an operand one by one.
pub fn is_split(class: Def<'_>, parts: usize) -> bool {
    parts > 1 && !is_parsed_whole(class) && class.get("ParserMatchClass").is_some_and(|it| !it.is_unset())
}
