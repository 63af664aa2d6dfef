//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use super::kind::DirectiveKind;
use super::lexer::{Lexer, is_line_end};
use super::reader::{Condition, Reader};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::names::{Names, Symbol};
use tdlab_base::source::Span;

/// In a built-in library, a macro of this prefix and a class's name is defined if the class exists.
/// LLVM's headers have no guards, and the libraries must work both alone and beside them.
const CLASS_TEST: &[u8] = b"TDLAB_HAS_";

/// A directive that has been obeyed, but for any skipping.
pub(super) struct Line {
    pub kind: DirectiveKind,
    pub word: Span,
    /// The macro's name.
    pub name: Option<Span>,
    /// Whether the branch that it opens is not taken.
    pub skips: bool,
}

pub(super) struct Preprocessor<'a, 'text> {
    pub lexer: &'a mut Lexer<'text>,
    pub reader: &'a mut Reader,
    pub names: &'a mut Names,
    pub is_class: &'a dyn Fn(Symbol) -> bool,
}

impl Preprocessor<'_, '_> {
    /// Obeys the directive at a `#` that starts a line, if it is one and not a paste.
    #[inline(never)]
    pub fn directive(&mut self) -> bool {
        let Some(line) = self.line() else { return false };
        if line.skips {
            self.skip_branch();
        }
        true
    }

    /// The same, but stops at the end of its line.
    pub fn line(&mut self) -> Option<Line> {
        let (kind, word) = self.recognise()?;
        let has_name = !matches!(kind, DirectiveKind::Else | DirectiveKind::Endif);
        let name = if has_name { self.macro_name(word) } else { None };
        let mut skips = false;
        match kind {
            DirectiveKind::Ifdef | DirectiveKind::Ifndef => {
                let is_defined = name.is_some_and(|(name, _)| self.is_defined(name));
                self.open(word, false);
                skips = is_defined != (kind == DirectiveKind::Ifdef);
            }
            DirectiveKind::Else => skips = self.turn(word),
            DirectiveKind::Endif => self.close(word),
            DirectiveKind::Define | DirectiveKind::Include => {
                if let Some((name, _)) = name
                    && !self.reader.define(name)
                {
                    let message = format!("the macro `{}` is already defined", self.names.text(name));
                    self.lexer.diagnostics.push(Diagnostic::warning("duplicate-macro", word, message));
                }
            }
        }
        Some(Line { kind, word, name: name.map(|(_, span)| span), skips })
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.lexer.diagnostics.push(Diagnostic::error("bad-directive", span, message));
    }

    fn is_defined(&self, name: Symbol) -> bool {
        let class = || self.names.find(self.names.bytes(name).strip_prefix(CLASS_TEST)?);
        self.reader.macros.contains(&name)
            || self.reader.cursor.place.is_built_in && class().is_some_and(self.is_class)
    }

    fn recognise(&mut self) -> Option<(DirectiveKind, Span)> {
        use DirectiveKind::{Define, Else, Endif, Ifdef, Ifndef};
        let words =
            [(Define, "#define"), (Ifdef, "#ifdef"), (Ifndef, "#ifndef"), (Else, "#else"), (Endif, "#endif")];
        let (directive, after) = words.into_iter().find_map(|(directive, word)| {
            Some((directive, self.lexer.rest().strip_prefix(word.as_bytes())?))
        })?;
        if !matches!(after, [] | [b' ' | b'\t' | b'\n' | b'\r' | 0x80.., ..] | [b'/', b'/' | b'*', ..]) {
            return None;
        }
        let start = self.lexer.at;
        self.lexer.at = self.lexer.text.len() - after.len();
        let span = self.lexer.span_from(start);
        if after.is_empty() && directive == Endif {
            let message = "llvm-tblgen would refuse this `#endif`, because no newline follows it";
            let warning = Diagnostic::warning("no-final-newline", span, message);
            self.lexer.diagnostics.push(warning.with_fix("Add a newline", span.after(), "\n"));
        }
        Some((directive, span))
    }

    fn macro_name(&mut self, directive: Span) -> Option<(Symbol, Span)> {
        while !self.lexer.take_while(|byte| matches!(byte, b' ' | b'\t')).is_empty()
            || self.lexer.skip_odd_space()
        {}
        let name = self.lexer.take_identifier();
        if name.is_empty() {
            self.error(directive, "this directive needs the name of a macro");
            self.lexer.take_while(|byte| !is_line_end(byte));
            return None;
        }
        let span = self.lexer.span_from(self.lexer.at - name.len());
        self.finish_line("only a comment may follow a macro's name: macros have no values");
        Some((self.names.intern(name), span))
    }

    fn finish_line(&mut self, complaint: &str) {
        self.lexer.skip_trivia(false);
        let start = self.lexer.at;
        if !self.lexer.take_while(|byte| !is_line_end(byte)).is_empty() {
            self.error(self.lexer.span_from(start), complaint);
        }
    }

    fn innermost(&self) -> Option<Condition> {
        self.reader.cursor.place.condition.map(|index| self.reader.conditions[index as usize])
    }

    fn open(&mut self, span: Span, is_else: bool) {
        let outer = self.reader.cursor.place.condition.replace(self.reader.conditions.len() as u32);
        self.reader.conditions.push(Condition { span, outer, is_else });
    }

    /// Passes to the `#else` of the innermost condition, if that is possible.
    fn turn(&mut self, span: Span) -> bool {
        self.finish_line("only a comment may follow `#else`");
        match self.innermost() {
            None => self.error(span, "this `#else` has no `#ifdef` or `#ifndef` in its file"),
            Some(earlier) if earlier.is_else => {
                let error = Diagnostic::error("bad-directive", span, "this condition already has an `#else`");
                self.lexer.diagnostics.push(error.with_note(earlier.span, "the first `#else` is here"));
            }
            Some(condition) => {
                self.reader.cursor.place.condition = condition.outer;
                self.open(span, true);
                return true;
            }
        }
        false
    }

    fn close(&mut self, span: Span) {
        self.finish_line("only a comment may follow `#endif`");
        match self.innermost() {
            Some(condition) => self.reader.cursor.place.condition = condition.outer,
            None => self.error(span, "this `#endif` has no `#ifdef` or `#ifndef` in its file"),
        }
    }

    /// Skips past the `#else` or `#endif` of the innermost condition, and gives that. Only the starts of
    /// lines are looked at, so a block comment hides a directive only if it opens at the start of one.
    pub fn skip_branch(&mut self) -> Option<(DirectiveKind, Span)> {
        let mut depth = 0;
        while !self.lexer.is_at_end() {
            self.lexer.take_while(|byte| !is_line_end(byte));
            // What is skipped may hold any space at all.
            let odd_space = self.lexer.odd_space;
            self.lexer.skip_trivia(true);
            self.lexer.odd_space = odd_space;
            match self.recognise() {
                Some((DirectiveKind::Ifdef | DirectiveKind::Ifndef, span)) => {
                    self.macro_name(span);
                    self.open(span, false);
                    depth += 1;
                }
                Some((DirectiveKind::Else, span)) if self.turn(span) && depth == 0 => {
                    return Some((DirectiveKind::Else, span));
                }
                Some((DirectiveKind::Endif, span)) => {
                    self.close(span);
                    if depth == 0 {
                        return Some((DirectiveKind::Endif, span));
                    }
                    depth -= 1;
                }
                _ => {}
            }
        }
        None
    }
}
