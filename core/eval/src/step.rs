//! Parses the next piece of the top level, and evaluates it.
//!
//! The parser and the evaluator do not fit in a processor's first cache together. So in an included file, a run of
//! plain defs is parsed before any of it is evaluated, and shares one checkpoint.

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

use crate::Evaluator;
use crate::statement::Current;
use tdlab_base::source::Files;
use tdlab_syntax::ast::{Statement, TopLevel};
use tdlab_syntax::{Interruption, Stream};

/// A run ends once it has this many pieces, or this many tokens.
const MOST_PIECES: usize = 32;
const MOST_TOKENS: u32 = 1_000;
/// The operations that a token counts as.
const TOKEN_WORK: u64 = 4;

/// A piece that has been parsed, with what the reader knew by its end.
struct Parsed<'a> {
    piece: TopLevel<'a>,
    tokens: u32,
    has_gap: bool,
}

/// Whether a statement is quick as a rule, and has no bearing on how the next is read.
fn is_plain(statement: &Statement) -> bool {
    match statement {
        Statement::Block { body, .. } => body.iter().all(is_plain),
        _ => matches!(statement, Statement::Def(_) | Statement::Defvar(_)),
    }
}

impl Evaluator {
    /// Evaluates a piece or a run of them, or gives the path of a file that one needs.
    #[inline(never)]
    pub(crate) fn step(&mut self, files: &dyn Files, syntax: &mut Bump) -> Result<(), String> {
        syntax.reset();
        self.advance_checkpoint();
        let (known, mut run) = (self.diagnostics.len(), ArenaVec::new_in(syntax));
        let last = match self.parse_run(files, syntax, &mut run) {
            Ok(last) => Some(last),
            Err(Interruption::Needs { path, ahead }) => {
                self.includes_ahead = ahead;
                self.retry_statement();
                return Err(path);
            }
            Err(Interruption::Fatal(error)) => {
                self.diagnostics.push(*error);
                None
            }
        };
        let of_last = self.diagnostics.split_off(known);
        for parsed in &run {
            self.evaluate_piece(parsed, self.diagnostics.len());
            if self.is_done {
                return Ok(());
            }
        }
        let known = self.diagnostics.len();
        self.diagnostics.extend(of_last);
        match &last {
            Some(last) => self.evaluate_piece(last, known),
            None => {
                self.is_done = true;
                self.complete_diagnostics(known);
            }
        }
        Ok(())
    }

    /// Gives the last piece of a run, which alone may have had complaints, and adds the others to `run`.
    fn parse_run<'a>(
        &mut self,
        files: &dyn Files,
        syntax: &'a Bump,
        run: &mut ArenaVec<Parsed<'a>>,
    ) -> Result<Parsed<'a>, Interruption> {
        let (known, mut depth, mut tokens) = (self.diagnostics.len(), self.counters.block.depth(), 0);
        loop {
            let parsed = self.parse(files, syntax, depth > 0)?;
            match &parsed.piece {
                TopLevel::Statement(statement) if is_plain(statement) => {}
                TopLevel::Open { .. } => depth += 1,
                TopLevel::Close => depth -= 1,
                _ => return Ok(parsed),
            }
            tokens += parsed.tokens;
            let is_full = run.len() + 1 == MOST_PIECES || tokens >= MOST_TOKENS;
            if is_full || self.diagnostics.len() > known || !self.reader.is_at_included_def(&self.sources) {
                return Ok(parsed);
            }
            run.reserve(MOST_PIECES - run.len());
            run.push(parsed);
        }
    }

    fn parse<'a>(
        &mut self,
        files: &dyn Files,
        syntax: &'a Bump,
        is_in_block: bool,
    ) -> Result<Parsed<'a>, Interruption> {
        let classes = &self.records.classes_by_name;
        let is_class = |name| classes.contains_key(&name);
        let stream = Stream::new(
            &mut self.reader,
            &mut self.sources,
            &mut self.records.names,
            &mut self.diagnostics,
            files,
            &self.options,
            &is_class,
        );
        let (piece, tokens) = stream.top_level(syntax, is_in_block)?;
        Ok(Parsed { piece, tokens, has_gap: self.reader.has_gap() })
    }

    /// The diagnostics from `known` on are the parser's, of this piece.
    #[inline(never)]
    fn evaluate_piece(&mut self, &Parsed { ref piece, tokens, has_gap }: &Parsed, known: usize) {
        self.statement = Current { work: TOKEN_WORK * u64::from(tokens), has_gap, ..Current::default() };
        self.scratch.begin_statement();
        self.statements_run += 1;
        self.top_level(piece);
        self.counters.work += self.statement.work;
        if self.diagnostics.len() > known {
            self.complete_diagnostics(known);
        }
    }
}
