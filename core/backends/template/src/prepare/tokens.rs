//! What is settled from a template's tokens: which lines leave no output, and whether it is too deep to parse.

use std::ops::Range;

use minijinja::machinery::{self, Token};

use super::{Edit, Flaw, syntax};
use crate::codes;
use crate::limits;

/// A line of the template, as far as it has been read. A line end inside a tag does not end it.
#[derive(Default)]
struct Line {
    spaces: Vec<Range<usize>>,
    has_tag: bool,
    has_output: bool,
    /// The number of `spaces`, and `has_output`, where a `macro` or a `set` last began.
    before_macro: (usize, bool),
    before_set: (usize, bool),
}

impl Line {
    /// What a macro or a `set` holds is not written where it stands.
    fn pass_keyword(&mut self, keyword: &str) {
        let here = (self.spaces.len(), self.has_output);
        match keyword {
            "macro" => self.before_macro = here,
            "set" => self.before_set = here,
            "endmacro" => self.go_back(self.before_macro),
            "endset" => self.go_back(self.before_set),
            _ => {}
        }
    }

    fn go_back(&mut self, (spaces, has_output): (usize, bool)) {
        self.spaces.truncate(spaces);
        self.has_output = has_output;
    }

    fn end(&mut self, edits: &mut Vec<Edit>) {
        let line = std::mem::take(self);
        if line.has_tag && !line.has_output {
            edits.extend(line.spaces.into_iter().map(removal));
        }
    }
}

fn removal(range: Range<usize>) -> Edit {
    Edit { range, text: String::new() }
}

/// How deep the parser will go. It bounds brackets and blocks itself, but not chains.
#[derive(Default)]
struct Chains {
    operators: usize,
    /// For each `if` that is open, its `elif`s so far.
    elifs: Vec<usize>,
}

impl Chains {
    fn take(&mut self, token: &Token, starts_block: bool) -> Result<(), String> {
        match token {
            Token::BlockStart | Token::VariableStart => self.operators = 0,
            Token::Ident("if") if starts_block => self.elifs.push(0),
            Token::Ident("endif") if starts_block => drop(self.elifs.pop()),
            Token::Ident("elif") if starts_block => {
                self.elifs.last_mut().into_iter().for_each(|count| *count += 1);
                if self.elifs.iter().sum::<usize>() > limits::CHAIN {
                    return Err(format!("there are over {} `elif`s here; use a map", limits::CHAIN));
                }
            }
            Token::Ident("and" | "or" | "not" | "if" | "is" | "in") => self.operators += 1,
            Token::Ident(_)
            | Token::Str(_)
            | Token::String(_)
            | Token::Int(_)
            | Token::Comma
            | Token::Colon => {}
            Token::BracketClose | Token::ParenClose | Token::BraceOpen | Token::BraceClose => {}
            Token::TemplateData(_) | Token::BlockEnd | Token::VariableEnd | Token::Assign => {}
            _ => self.operators += 1,
        }
        if self.operators > limits::CHAIN {
            return Err(format!(
                "this tag has over {} operators and brackets; split it with `set`",
                limits::CHAIN
            ));
        }
        Ok(())
    }
}

/// Drops the lines that hold only tags which write nothing, and ends every line with LF.
///
/// Jinja's `trim_blocks` would also drop the end of a line of text that closes with a tag.
pub(super) fn edits(text: &str) -> Result<Vec<Edit>, Flaw> {
    let mut edits: Vec<_> = text.match_indices("\r\n").map(|(at, _)| removal(at..at + 1)).collect();
    let (mut line, mut chains) = (Line::default(), Chains::default());
    let (mut previous, mut text_end, mut tag_end) = (None, 0, 0);
    for token in machinery::tokenize(text, false, syntax()) {
        let (token, span) = token.map_err(|error| Flaw::of_syntax(&error, text))?;
        let range = span.start_offset as usize..span.end_offset as usize;
        let starts_block = matches!(previous, Some(Token::BlockStart));
        let too_deep = |message| Flaw { code: codes::LIMIT, range: range.clone(), message };
        chains.take(&token, starts_block).map_err(too_deep)?;
        if matches!(token, Token::BlockStart | Token::VariableStart) {
            let stripped = text.get(text_end.max(tag_end)..range.start).unwrap_or_default();
            if stripped.contains('\n') && stripped.trim().is_empty() {
                line.end(&mut edits);
            }
        }
        match token {
            Token::BlockEnd | Token::VariableEnd => tag_end = range.end,
            Token::TemplateData(data) if !data.is_empty() => {
                let mut start = data.as_ptr().addr() - text.as_ptr().addr();
                // Comments and `raw` leave no token.
                line.has_tag |= start > text_end;
                for piece in data.split_inclusive('\n') {
                    line.has_output |= !piece.trim_ascii().is_empty();
                    line.spaces.push(start..start + piece.len());
                    start += piece.len();
                    if piece.ends_with('\n') {
                        line.end(&mut edits);
                    }
                }
                text_end = start;
            }
            // `do` takes a bare call, on which no filter could be put.
            Token::Ident("do") if starts_block => edits.push(Edit { range, text: "set _do =".into() }),
            Token::Ident(keyword) if starts_block => line.pass_keyword(keyword),
            Token::Ident("error" | "warning") if text[range.end..].starts_with('(') => {}
            _ => line.has_output |= matches!(previous, Some(Token::VariableStart)),
        }
        previous = Some(token);
    }
    line.has_tag |= text.len() > text_end;
    line.end(&mut edits);
    Ok(edits)
}

/// The strings that follow `include`, `import`, `from` and `extends`, as far as the text can be read.
pub(super) fn names_of_parts(text: &str) -> Vec<String> {
    let (mut names, mut starts_block, mut is_name) = (Vec::new(), false, false);
    for (token, _) in machinery::tokenize(text, false, syntax()).map_while(Result::ok) {
        match &token {
            Token::Str(name) if is_name => names.push(name.to_string()),
            Token::String(name) if is_name => names.push(name.to_string()),
            _ => {}
        }
        is_name = starts_block && matches!(token, Token::Ident("include" | "import" | "from" | "extends"));
        starts_block = matches!(token, Token::BlockStart);
    }
    names
}
