//! From statements to records.
//!
//! LLVM evaluates while it parses, folds what it can at once and resolves the rest in a fixed
//! order. Anonymous names and the expressions printed inside classes expose that order, so this
//! evaluator takes the same observable steps. It runs a top-level statement or a few at a time, with a
//! checkpoint before them.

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
mod step;

use std::sync::Arc;

use bumpalo::Bump;
use expression::{lookup, scope};
pub use operators::operator_help;
pub use regex::Regex;
use resolve::{instance, pass};
use statement::{block, expand, multiclass};

use tdlab_base::arena::make_room;
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::intern::Map;
use tdlab_base::names::Symbol;
use tdlab_base::options::Options;
use tdlab_base::source::{Files, Sources, Span};
use tdlab_records::{Records, Type, Value};
use tdlab_syntax::{Reader, reserved_names};

/// A project with more defs is taken for a target, which has tens of thousands.
const LARGE: usize = 2_000;
/// The defs between two looks at the room in a large project's arenas.
const ROOM_INTERVAL: usize = 500;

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
    /// Whether a class has been defined after it was declared.
    has_reopened_class: bool,
    /// Whether such a class had defs or subclasses by then, which lack its fields.
    has_hollow_records: bool,
    /// The operations spent on the statements so far.
    work: u64,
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
    /// While a file is waited for, the names in the `include`s that directly follow.
    pub includes_ahead: Vec<String>,

    reader: Reader,
    counters: Counters,
    globals: Map<Symbol, Value>,
    locals: scope::Locals,
    aliases: Map<Symbol, Type>,
    multiclasses: Map<Symbol, Arc<multiclass::Multiclass>>,
    calls: resolve::calls::Calls,
    plans: resolve::plan::Plans,
    skips: resolve::plan::Skips,
    lost: lookup::LostNames,
    repeats: repeats::Repeats,
    history: checkpoint::History,

    statement: statement::Current,
    scratch: pass::Scratch,
    /// The last prototype that was finished at once, whose memory serves for the next.
    spare: Option<Box<resolve::finish::Prototype>>,
    open_calls: instance::OpenCalls,
    fault: Option<Box<fault::Fault>>,
    /// A top-level loop that has turns left.
    running: Option<expand::RunningLoop>,
    is_done: bool,
    /// The number of defs past which the arenas are next given room.
    has_room_for: usize,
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
            includes_ahead: Vec::new(),
            reader,
            counters: Counters::default(),
            globals: Map::default(),
            locals: scope::Locals::default(),
            aliases: Map::default(),
            multiclasses: Map::default(),
            calls: resolve::calls::Calls::default(),
            plans: resolve::plan::Plans::default(),
            skips: resolve::plan::Skips::default(),
            lost: lookup::LostNames::default(),
            repeats: repeats::Repeats::default(),
            history: checkpoint::History::default(),
            statement: statement::Current::default(),
            scratch: pass::Scratch::default(),
            spare: None,
            open_calls: instance::OpenCalls::default(),
            fault: None,
            running: None,
            is_done: false,
            has_room_for: LARGE,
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
        let (start, mut syntax) = (self.counters.work, Bump::new());
        self.includes_ahead.clear();
        while !self.is_done {
            if self.records.next_def_index() > self.has_room_for {
                self.make_room();
            }
            if self.running.is_some() {
                let before = self.statement.work;
                self.continue_loop();
                self.counters.work += self.statement.work - before;
            } else if let Err(path) = self.step(files, &mut syntax) {
                return Progress::Needs(path);
            }
            if self.counters.work - start >= budget && !self.is_done {
                return Progress::Working;
            }
        }
        Progress::Done
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self) {
        self.has_room_for = self.records.next_def_index() + ROOM_INTERVAL;
        self.records.make_room();
        self.calls.make_room();
        make_room(&mut self.scratch.memos);
    }
}
