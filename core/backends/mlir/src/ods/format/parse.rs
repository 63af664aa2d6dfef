//! Reads a format into its tree, whatever it is the format of.

use std::ops::Range;

use tdlab_backend::diagnostic::{closest, count};

use super::flaw::{Flaw, Ruled};
use super::scan::{self, Token};
use super::tree::{DIRECTIVES, Directive, Element, Kind};

/// Groups and directives inside one another. Real formats have about five.
const DEEPEST: usize = 50;

struct Parser<'a> {
    text: &'a str,
    token: Token,
    range: Range<usize>,
    /// The end of the token before.
    end: usize,
    depth: usize,
}

pub fn parse(text: &str) -> Ruled<Vec<Element<'_>>> {
    elements(text)
        .map_err(|flaw| flaw.without_edit_if(|range, new| new.starts_with('`') && is_no_literal(text, range)))
}

/// Whether some bare text is a piece of something else, so that backticks would not mend it.
fn is_no_literal(text: &str, range: &Range<usize>) -> bool {
    let (before, word, after) = (&text[..range.start], &text[range.clone()], &text[range.end..]);
    let is_joined =
        after.bytes().next().is_some_and(|byte| scan::is_name_byte(byte) || b"?^`(".contains(&byte));
    let lacks_its_dollar =
        text.contains(&format!("(${word})")) && text.matches(&format!("${word}")).count() == 1;
    is_joined || before.ends_with('^') || before.ends_with("type(") || lacks_its_dollar
}

fn elements(text: &str) -> Ruled<Vec<Element<'_>>> {
    let (token, range) = scan::token_at(text, 0)?;
    let mut parser = Parser { text, token, range, end: 0, depth: 0 };
    let mut elements = Vec::new();
    while parser.token != Token::End {
        elements.push(parser.element()?);
    }
    Ok(elements)
}

fn syntax(range: &Range<usize>, message: impl Into<String>) -> Box<Flaw> {
    Flaw::error("format-syntax", range, message)
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Ruled {
        self.end = self.range.end;
        (self.token, self.range) = scan::token_at(self.text, self.end)?;
        Ok(())
    }

    fn eat(&mut self, mark: char) -> Ruled<bool> {
        let is_there = self.token == Token::Mark(mark);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    fn expect(&mut self, mark: char, purpose: &str) -> Ruled {
        if self.eat(mark)? {
            return Ok(());
        }
        // The token before is on the line where the mark belongs, and the next may not be.
        Err(syntax(
            &(self.end.saturating_sub(1)..self.end),
            format!("expected `{mark}` after this, {purpose}"),
        ))
    }

    fn element(&mut self) -> Ruled<Element<'a>> {
        let (token, first) = (self.token, self.range.clone());
        let text = &self.text[first.clone()];
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(syntax(&first, format!("groups and directives are nested more than {DEEPEST} deep")));
        }
        match token {
            Token::End => {
                return Err(syntax(
                    &(self.end.saturating_sub(1)..self.end),
                    "the format ends before a `(` is closed",
                ));
            }
            Token::Mark('^') => {
                return Err(syntax(
                    &first,
                    "`^` marks an anchor, and can only follow an element of an optional group",
                ));
            }
            Token::Mark(mark) if mark != '(' => return Err(scan::unquoted(text, first.start)),
            _ => self.advance()?,
        }
        let kind = match token {
            Token::Literal => literal(&text[1..text.len() - 1], &first)?,
            Token::Code => Kind::Code,
            Token::Variable => Kind::Variable(&text[1..]),
            Token::Word => self.directive(text, &first)?,
            _ => self.group(&first)?,
        };
        self.depth -= 1;
        let range = first.start..self.end;
        Ok(Element { kind, text: &self.text[range.clone()], range, is_anchor: false })
    }

    fn group(&mut self, opening: &Range<usize>) -> Ruled<Kind<'a>> {
        let (then, mut otherwise) = (self.branch()?, Vec::new());
        if self.eat(':')? {
            self.expect('(', "to open the group's other branch")?;
            otherwise = self.branch()?;
        }
        let (end, has_anchor) = (self.end, then.iter().chain(&otherwise).any(|it| it.is_anchor));
        if self.token != Token::Mark('?') {
            let flaw = syntax(&(end - 1..end), "an optional group must end with `)?`")
                .also(opening, "it opens here");
            return Err(match has_anchor {
                true => flaw.insert("?", end, "?".into()),
                false => flaw.help("parentheses that are printed go between backticks"),
            });
        }
        self.advance()?;
        Ok(Kind::Group { then, otherwise })
    }

    /// The elements up to and with a `)`.
    fn branch(&mut self) -> Ruled<Vec<Element<'a>>> {
        let mut elements = Vec::new();
        while elements.is_empty() || !self.eat(')')? {
            let mut element = self.element()?;
            element.is_anchor = self.eat('^')?;
            elements.push(element);
        }
        Ok(elements)
    }

    fn directive(&mut self, word: &str, range: &Range<usize>) -> Ruled<Kind<'a>> {
        let Some(&(_, directive, least, most)) = DIRECTIVES.iter().find(|(name, ..)| *name == word) else {
            return Err(unknown_word(word, range));
        };
        if most == 0 {
            return Ok(Kind::Directive(directive, Vec::new()));
        }
        if directive == Directive::Custom {
            self.custom_name()?;
        }
        self.expect('(', &format!("to open the arguments of `{word}`"))?;
        if directive == Directive::Oilist {
            return self.clauses();
        }
        let mut arguments = Vec::new();
        while self.token != Token::Mark(')') && (arguments.is_empty() || self.eat(',')?) {
            arguments.push(self.element()?);
        }
        self.expect(')', &format!("to close the arguments of `{word}`, or `,` before another"))?;
        if !(least..=most).contains(&arguments.len()) {
            let wanted =
                format!("{}{}", if least == most { "" } else { "at least " }, count(least, "argument"));
            return Err(syntax(
                &(range.start..self.end),
                format!("`{word}` takes {wanted}, but is given {}", arguments.len()),
            ));
        }
        Ok(Kind::Directive(directive, arguments))
    }

    fn custom_name(&mut self) -> Ruled {
        self.expect('<', "as in `custom<Name>(...)`")?;
        let name = &self.text[self.range.clone()];
        if self.token != Token::Word || DIRECTIVES.iter().any(|(known, ..)| *known == name) {
            return Err(syntax(
                &self.range,
                "`custom<...>` needs the name that follows `parse` and `print` in its C++ functions",
            ));
        }
        self.advance()?;
        self.expect('>', "as in `custom<Name>(...)`")
    }

    fn clauses(&mut self) -> Ruled<Kind<'a>> {
        let mut clauses = Vec::new();
        loop {
            let mut clause = vec![self.element()?];
            if clause[0].literal().is_none() && !clause[0].is_space() {
                return Err(syntax(
                    &clause[0].range,
                    "each clause of an `oilist` must start with a literal, its keyword",
                ));
            }
            while !matches!(self.token, Token::Mark('|' | ')')) {
                clause.push(self.element()?);
            }
            clauses.push(clause);
            if !self.eat('|')? {
                self.advance()?;
                return Ok(Kind::Clauses(clauses));
            }
        }
    }
}

fn literal<'a>(text: &'a str, range: &Range<usize>) -> Ruled<Kind<'a>> {
    if matches!(text, "" | " " | "\\n") {
        return Ok(Kind::Space);
    }
    if scan::is_literal(text) {
        return Ok(Kind::Literal(text));
    }
    let flaw = syntax(range, "a literal must be one keyword, `->`, `...` or one of `:,=<>()[]{}?+-*`");
    let words: Vec<_> = text.split_whitespace().collect();
    if words.is_empty() || !words.iter().all(|word| scan::is_literal(word)) {
        return Err(flaw);
    }
    Err(flaw.replace("Make each word a literal".into(), range.clone(), format!("`{}`", words.join("` `"))))
}

fn unknown_word(word: &str, range: &Range<usize>) -> Box<Flaw> {
    let names = || DIRECTIVES.iter().map(|(name, ..)| *name);
    match closest(word.as_bytes(), names().map(str::as_bytes)) {
        Some(_) => syntax(range, format!("there is no directive `{word}`")).suggest("", word, names()),
        None => scan::unquoted(word, range.start)
            .help(format!("a keyword goes between backticks, and a variable is `${word}`")),
    }
}
