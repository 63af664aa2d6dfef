//! Reads the text of a query.

use std::cmp::Ordering;

use super::path::Path;
use super::pattern::Pattern;
use super::{Comparison, Literal, Query, QueryError, Term, Test};

/// Each term keeps a table of its answers.
const MOST_TERMS: usize = 64;
const KEYS: &str = "`name:`, `class:`, `defm:`, `file:`, `from:`, `has:`, `uses:` or `is:`";
/// A longer one comes before its prefix.
const OPERATORS: [&str; 8] = ["==", "!=", "<=", ">=", "=", "<", ">", "~"];

struct Reader<'a> {
    rest: &'a str,
}

pub(super) fn parse(text: &str) -> Result<Query, QueryError> {
    let (mut reader, mut groups, mut count) =
        (Reader { rest: text.trim_start() }, Vec::<Vec<Term>>::new(), 0);
    while !reader.rest.is_empty() {
        let start = text.len() - reader.rest.len();
        let is_alternative = !groups.is_empty() && (reader.eat("||") || reader.eat("|"));
        if !groups.is_empty() && !is_alternative {
            reader.eat("&&");
        }
        count += 1;
        let term = match count {
            ..=MOST_TERMS => reader.term(),
            _ => Err(format!("a query may have at most {MOST_TERMS} terms")),
        };
        let term = term.map_err(|message| QueryError { message, start })?;
        match groups.last_mut().filter(|_| is_alternative) {
            Some(group) => group.push(term),
            None => groups.push(vec![term]),
        }
        reader.rest = reader.rest.trim_start();
    }
    Ok(Query { groups })
}

impl Reader<'_> {
    /// Takes a mark, with the spaces around it.
    fn eat(&mut self, mark: &str) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    /// Text up to a space, a `|` or one of `stops`, unless that is quoted or in brackets; and
    /// whether any of it was quoted.
    fn word(&mut self, stops: &str) -> Result<(Pattern, bool), String> {
        let (mut pieces, mut piece) = (Vec::new(), String::new());
        let (mut is_quoted, mut has_quotes, mut depth) = (false, false, 0_usize);
        let mut characters = self.rest.chars();
        while let Some(character) = characters.next() {
            match character {
                '"' => {
                    (is_quoted, has_quotes) = (!is_quoted, has_quotes || depth == 0);
                    piece.extend((depth > 0).then_some('"'));
                }
                '\\' if is_quoted && characters.as_str().starts_with(['"', '\\']) => {
                    piece.extend(characters.next())
                }
                _ if is_quoted => piece.push(character),
                '*' => pieces.push(std::mem::take(&mut piece)),
                _ if depth == 0
                    && (character.is_whitespace() || character == '|' || stops.contains(character)) =>
                {
                    break;
                }
                _ => {
                    depth += usize::from("[({".contains(character));
                    depth = depth.saturating_sub("])}".contains(character).into());
                    piece.push(character);
                }
            }
            self.rest = characters.as_str();
        }
        if is_quoted || depth > 0 {
            return Err(format!("a {} is not closed", if is_quoted { "quote" } else { "bracket" }));
        }
        pieces.push(piece);
        Ok((Pattern(pieces), has_quotes))
    }

    /// The word that `before` needs.
    fn operand(&mut self, before: &str) -> Result<(Pattern, bool), String> {
        match self.word("")? {
            (pattern, false) if pattern.plain() == Some("") => {
                Err(format!("`{before}` needs a value after it"))
            }
            word => Ok(word),
        }
    }

    fn term(&mut self) -> Result<Term, String> {
        let is_negated = self.eat("!") || self.eat("-");
        if self.rest.starts_with('(') {
            return Err("there are no parentheses; `a b | c` means `a`, and `b` or `c`".into());
        }
        let (word, is_quoted) = self.word(":=!<>~")?;
        let text = word.0.join("*");
        let test = if text.is_empty() && !is_quoted {
            return Err("expected a name, a class, or a test such as `Size=4`".into());
        } else if self.eat(":") {
            self.keyed(&text)?
        } else if self.eat("=>") || self.eat("=<") {
            return Err("write `>=` or `<=`".into());
        } else if let Some(operator) = OPERATORS.into_iter().find(|operator| self.eat(operator)) {
            let (path, literal) = (Path::parse(&text)?, self.operand(&format!("{text}{operator}"))?);
            Test::Field(path, comparison(operator, literal)?)
        } else {
            Test::Word(word)
        };
        Ok(Term { is_negated, test })
    }

    fn keyed(&mut self, key: &str) -> Result<Test, String> {
        let operand = self.operand(&format!("{key}:")).map(|(pattern, _)| pattern);
        Ok(match key {
            "name" => Test::Name(operand?),
            "class" => Test::Class(operand?),
            "defm" => Test::Defm(operand?),
            "uses" => Test::Uses(operand?),
            "file" => Test::Place(operand?.without_dot(), None),
            "has" => Test::Field(Path::parse(&operand?.0.join("*"))?, Comparison::Exists),
            "from" => {
                let mut path = operand?.without_dot();
                let line = path.0.last_mut().and_then(|last| {
                    let colon = last.rfind(':')?;
                    last.split_off(colon)[1..].parse().ok().filter(|&line| line > 0)
                });
                Test::Place(path, Some(line.ok_or("`from:` needs a file and a line, as in `from:a.td:12`")?))
            }
            "is" if operand?.plain() == Some("anonymous") => Test::Anonymous,
            "is" => return Err("`is:` takes only `anonymous`".into()),
            _ => return Err(format!("there is no `{key}:`; use {KEYS}, or `{key}=` for a field")),
        })
    }
}

fn comparison(operator: &str, (pattern, is_quoted): (Pattern, bool)) -> Result<Comparison, String> {
    let bare = pattern.plain().filter(|_| !is_quoted);
    let number = bare.and_then(number);
    let side = match operator {
        "~" => return Ok(Comparison::Contains(pattern)),
        "<" | "<=" => Ordering::Less,
        ">" | ">=" => Ordering::Greater,
        _ => {
            let literal = if bare == Some("?") {
                Literal::Unset
            } else if !is_quoted && pattern.0[0].starts_with(['[', '(', '{']) {
                Literal::Printed(Pattern(pattern.0.iter().map(|piece| piece.replace(' ', "")).collect()))
            } else {
                Literal::Atom(pattern, number)
            };
            return Ok(Comparison::Equals { literal, is_wanted: operator != "!=" });
        }
    };
    let bound = number.ok_or_else(|| format!("`{operator}` needs a number after it"))?;
    Ok(Comparison::Beyond { bound, side, or_equal: operator.ends_with('=') })
}

fn number(text: &str) -> Option<i128> {
    match text.split_at_checked(2) {
        _ if text == "true" || text == "false" => Some((text == "true").into()),
        Some(("0x" | "0X", digits)) => i128::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => i128::from_str_radix(digits, 2).ok(),
        _ => text.parse().ok(),
    }
}
