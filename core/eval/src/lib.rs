//! From statements to records.
//!
//! LLVM evaluates while it parses, folds what it can at once and resolves the rest in a fixed
//! order. Anonymous names and the expressions printed inside classes expose that order, so this
//! evaluator takes the same observable steps. It runs one top-level statement at a time, with a
//! checkpoint before each.

mod checkpoint;
mod expression;
mod fault;
mod holder;
mod operators;
mod regex;
mod repeats;
pub mod replay;
mod resolve;
mod statement;

use std::sync::Arc;

use expression::{lookup, scope};
pub use operators::operator_help;
pub use regex::Regex;
use resolve::{instance, pass};
use statement::{block, expand, multiclass};

use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::intern::Map;
use tdlab_base::names::Symbol;
use tdlab_base::options::Options;
use tdlab_base::source::{Files, Sources, Span};
use tdlab_records::{Records, Type, Value};
use tdlab_syntax::ast::TopLevel;
use tdlab_syntax::{Interruption, Reader, Stream, reserved_names};

/// Why `Project::run` returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Evaluation is complete.
    Done,
    /// The budget is spent. Run again to go on.
    Working,
    /// The files gave [`Lookup::Pending`](tdlab_base::source::Lookup::Pending) for this path. Run again once they can answer.
    Needs(String),
}

/// The operation failed. What went wrong is in [`Evaluator::fault`], unless it only follows from an
/// error that has been reported. Being empty keeps an `Outcome<Value>` in one register.
struct Stop;

type Outcome<T> = Result<T, Stop>;

/// The state between statements that is small enough to copy into each checkpoint.
#[derive(Clone, Default)]
struct Counters {
    /// The next N of `anonymous_N`.
    anonymous: u32,
    /// The bytes held outside the arenas: by classes, multiclasses, blocks and dumps.
    held_memory: usize,
    /// How many classes have been defined after they were declared.
    reopened_classes: u32,
    block: Arc<block::Block>,
    scope: scope::Scope,
}

pub struct Evaluator {
    pub records: Records,
    pub sources: Sources,
    pub options: Options,
    pub diagnostics: Vec<Diagnostic>,
    /// How many top-level statements have been evaluated, those since rolled back included.
    pub statements_run: u64,

    reader: Reader,
    counters: Counters,
    globals: Map<Symbol, Value>,
    locals: scope::Locals,
    aliases: Map<Symbol, Type>,
    multiclasses: Map<Symbol, Arc<multiclass::Multiclass>>,
    calls: Map<Value, instance::CallSite>,
    turns: operators::turns::Turns,
    lost: lookup::LostNames,
    repeats: repeats::Repeats,
    history: checkpoint::History,

    statement: statement::Current,
    scratch: pass::Scratch,
    open_calls: instance::OpenCalls,
    fault: Option<Box<fault::Fault>>,
    /// A top-level loop that has turns left.
    running: Option<expand::RunningLoop>,
    is_done: bool,
}

impl Evaluator {
    pub fn new(options: Options) -> Self {
        let (mut names, mut reader) = (reserved_names(), Reader::default());
        for name in &options.macros {
            reader.define(names.intern(name.as_bytes()));
        }
        Self {
            records: Records::new(names, options.language),
            sources: Sources::default(),
            options,
            diagnostics: Vec::new(),
            statements_run: 0,
            reader,
            counters: Counters::default(),
            globals: Map::default(),
            locals: scope::Locals::default(),
            aliases: Map::default(),
            multiclasses: Map::default(),
            calls: Map::default(),
            turns: operators::turns::Turns::default(),
            lost: lookup::LostNames::default(),
            repeats: repeats::Repeats::default(),
            history: checkpoint::History::default(),
            statement: statement::Current::default(),
            scratch: pass::Scratch::default(),
            open_calls: instance::OpenCalls::default(),
            fault: None,
            running: None,
            is_done: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// The last token that has been read.
    pub fn position(&self) -> Span {
        self.reader.position()
    }

    /// The global variables and defsets, in no order.
    pub fn globals(&self) -> impl Iterator<Item = (Symbol, Value)> {
        self.globals.iter().map(|(&name, &value)| (name, value))
    }

    /// Takes steps until about `budget` operations are spent, and at least one.
    pub fn run(&mut self, files: &dyn Files, budget: u64) -> Progress {
        let mut spent = 0;
        while !self.is_done {
            if let Some(running) = self.running.take() {
                let before = self.statement.work;
                self.continue_loop(running);
                spent += self.statement.work - before;
            } else if let Err(path) = self.step(files) {
                return Progress::Needs(path);
            } else {
                spent += self.statement.work;
            }
            if spent >= budget && !self.is_done {
                return Progress::Working;
            }
        }
        Progress::Done
    }

    /// Parses and evaluates one piece of the top level, or gives the path of a file that it needs.
    fn step(&mut self, files: &dyn Files) -> Result<(), String> {
        self.save_checkpoint();
        self.statement = statement::Current::default();
        self.scratch.begin_statement();
        let known = self.diagnostics.len();
        match self.parse(files) {
            Ok(piece) => {
                self.statements_run += 1;
                self.top_level(&piece);
            }
            Err(Interruption::Needs(path)) => {
                self.retry_statement();
                return Err(path);
            }
            Err(Interruption::Fatal(error)) => {
                self.diagnostics.push(*error);
                self.is_done = true;
            }
        }
        self.complete_diagnostics(known);
        Ok(())
    }

    fn parse(&mut self, files: &dyn Files) -> Result<TopLevel, Interruption> {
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
        let (piece, tokens) = stream.top_level(self.counters.block.is_open())?;
        self.statement.work = 4 * u64::from(tokens);
        Ok(piece)
    }
}
