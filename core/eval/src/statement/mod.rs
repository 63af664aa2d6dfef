//! Evaluates statements, and holds what lasts for one of them.

pub(crate) mod assign;
pub(crate) mod block;
pub(crate) mod class;
pub(crate) mod expand;
pub(crate) mod inherit;
pub(crate) mod multiclass;

use std::ops::Range;

use crate::checkpoint::Change;
use crate::holder::{Holder, Within};
use crate::resolve::finish::Prototype;
use crate::statement::expand::{Entry, Loop};
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::intern::Set;
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_records::{Assertion, ClassId, DefId, Dump, Health, Op, Type, Value, Variable};
use tdlab_syntax::ast::{self, Foreach, Heading, Ident, If, Statement, TopLevel, TypeExpr};

/// The state of the top-level statement that is being evaluated.
#[derive(Default)]
pub(crate) struct Current {
    pub work: u64,
    pub next_audit: u64,
    pub held_memory: usize,
    pub reported: Set<(&'static str, Span)>,
    /// How often evaluation has had to recover.
    pub failures: u32,
    /// Whether text is missing from all that was read up to its end.
    pub has_gap: bool,

    /// The number and the text of the last anonymous name that was spelt out.
    pub last_anonymous: Option<(u32, Value)>,

    pub multiclass: Option<Symbol>,
    /// The entries of each open loop, outermost first.
    pub loops: Vec<Vec<Entry>>,
    pub draft: Option<Box<Prototype>>,
    pub class: Option<ClassId>,
    /// The positions, among the locals, of the open class's `NAME` and arguments.
    pub class_parameters: Option<Range<u32>>,
    pub holder: Holder,
    /// The field whose value is being read.
    pub field: Option<Symbol>,
    /// The variables of the `!foreach`s and their kin whose bodies are being evaluated.
    pub bound: Vec<(Symbol, Type)>,
    /// The indexes of the defs that look-ups by name do not find. In a replay, those that came later.
    pub hidden_defs: Range<usize>,
    /// The defs that an interrupted class call has made, and has not come to again. They are hidden too.
    pub defs_ahead: Range<usize>,
    /// Whether an operator has been answered whose answer may depend on just when it is asked.
    pub has_timely_answer: bool,
}

impl Current {
    pub fn hides(&self, def: DefId) -> bool {
        self.hidden_defs.contains(&def.index()) || self.defs_ahead.contains(&def.index())
    }

    pub fn hides_any(&self) -> bool {
        !(self.hidden_defs.is_empty() && self.defs_ahead.is_empty())
    }
}

impl Evaluator {
    pub(crate) fn top_level(&mut self, piece: &TopLevel) {
        match piece {
            TopLevel::Statement(statement @ Statement::Foreach(foreach)) => match self.foreach(foreach) {
                Ok(body) => self.start_loop(body),
                Err(Stop) => self.abandon(statement),
            },
            TopLevel::Statement(statement) => self.statement(statement),
            TopLevel::Open { heading, brace } => self.open_block(heading, true, Some(*brace)),
            TopLevel::Close => self.close_block(),
            TopLevel::End(end) => {
                self.require_closed(*end);
                self.is_done = true;
            }
        }
    }

    fn statements(&mut self, statements: &[Statement]) {
        self.scratch.enter();
        statements.iter().for_each(|statement| self.statement(statement));
        self.scratch.leave();
    }

    pub(crate) fn statement(&mut self, statement: &Statement) {
        if let Some((keyword, span, place)) = self.misplacement(statement) {
            return self.refuse_misplaced(statement, keyword, span, place);
        }
        let outcome = match statement {
            _ if self.is_done => return,
            Statement::Foreach(foreach) => self.nested_foreach(foreach),
            Statement::If(conditional) => self.conditional(conditional),
            Statement::Multiclass(multiclass) => self.multiclass(multiclass),
            Statement::Block { heading, body, is_braced } => {
                self.open_block(heading, *is_braced, None);
                self.statements(body);
                return self.close_block();
            }
            _ => self.simple_statement(statement),
        };
        if outcome.is_err() {
            self.abandon(statement);
        }
    }

    #[inline(never)]
    fn simple_statement(&mut self, statement: &Statement) -> Outcome<()> {
        match statement {
            Statement::Class(class) => self.class(class),
            Statement::Def(def) => self.def(def),
            Statement::Defm(defm) => self.defm(defm),
            Statement::Deftype { name, ty } => self.deftype(*name, ty),
            Statement::Defvar(defvar) => self.defvar(defvar),
            Statement::Assert(assert) => {
                self.assertion(assert).map(|assertion| self.add_entry(Entry::Assert(assertion)))
            }
            Statement::Dump(dump) => {
                // Outside a record, look-ups of defs in the message are decided where it stands.
                let (dump, mut pass) = (self.dump(dump)?, self.bind(&[], Within::Nothing));
                self.finalise(&mut pass);
                self.resolve_dump(dump, &mut pass).map(|dump| self.add_entry(Entry::Dump(dump)))
            }
            _ => Err(Stop),
        }
    }

    /// Reports why a statement failed, and notes the names that are lost with it.
    #[cold]
    #[inline(never)]
    fn abandon(&mut self, statement: &Statement) {
        let mut lost = Vec::new();
        statement.collect_names(&mut lost);
        lost.into_iter().for_each(|name| self.lost.add(name));
        self.recover_in_multiclass(Health::Broken);
    }

    /// If a statement cannot stand where it is: its keyword, its place, and what it is inside.
    fn misplacement(&self, statement: &Statement) -> Option<(&'static str, Span, &'static str)> {
        let (keyword, span, is_allowed_in_loop) = match statement {
            Statement::Class(class) => ("class", class.name.span, false),
            Statement::Multiclass(multiclass) => ("multiclass", multiclass.name.span, false),
            Statement::Block { heading: Heading::Defset { keyword, .. }, .. } => ("defset", *keyword, true),
            _ => return None,
        };
        if self.statement.multiclass.is_some() {
            return Some((keyword, span, "a multiclass"));
        }
        (!is_allowed_in_loop && !self.statement.loops.is_empty()).then_some((
            keyword,
            span,
            "`foreach` or `if`",
        ))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn refuse_misplaced(&mut self, statement: &Statement, keyword: &str, span: Span, place: &str) {
        self.fail_at("misplaced", span, format!("`{keyword}` cannot stand inside {place}"));
        self.abandon(statement);
    }

    #[inline(never)]
    fn deftype(&mut self, name: Ident, ty: &TypeExpr) -> Outcome<()> {
        if self.aliases.contains_key(&name.symbol) || self.records.class_named(name.symbol).is_some() {
            return Err(self.fail_at(
                "duplicate",
                name.span,
                format!("there is already a type `{}`", self.records.names.text(name.symbol)),
            ));
        }
        let alias = self.type_of_expr(ty)?;
        if alias.is_record() {
            return Err(self.fail_at("type-mismatch", ty.span, "`deftype` cannot give a class another name"));
        }
        self.aliases.insert(name.symbol, alias);
        self.history.changes.push(Change::Alias(name.symbol));
        Ok(())
    }

    pub(crate) fn assertion(&mut self, assert: &ast::Assert) -> Outcome<Assertion> {
        let condition = self.value(assert.condition, None)?;
        Ok(Assertion { condition, message: self.value(assert.message, None)?, span: assert.condition.span })
    }

    #[inline(never)]
    pub(crate) fn dump(&mut self, dump: &ast::Dump) -> Outcome<Dump> {
        let mut message = self.value(dump.message, None)?;
        if message.as_def().is_some() {
            message = self.operate(Op::Repr, Type::STRING, &[message], self.within())?;
        }
        Ok(Dump { message, span: dump.keyword })
    }

    /// Evaluates the body of a loop, once, in a scope of its own.
    fn loop_body(&mut self, statements: &[Statement]) -> Vec<Entry> {
        let outer = self.open_scope();
        self.statement.loops.push(Vec::new());
        self.statements(statements);
        self.close_scope(outer);
        self.statement.loops.pop().unwrap_or_default()
    }

    #[inline(never)]
    fn nested_foreach(&mut self, foreach: &Foreach) -> Outcome<()> {
        let body = self.foreach(foreach)?;
        self.add_entry(Entry::Loop(body));
        Ok(())
    }

    #[inline(never)]
    fn foreach(&mut self, foreach: &Foreach) -> Outcome<Loop> {
        let (list, element) = self.loop_list(foreach)?;
        let (outer, variable) = (self.open_scope(), Variable::plain(foreach.variable.symbol));
        let value = self.records.variable(variable, element);
        self.locals.push(foreach.variable.symbol, Some(value));
        let entries = self.loop_body(foreach.body);
        self.close_scope(outer);
        Ok(Loop { span: foreach.keyword, variable: Some(variable), is_else: false, list, entries })
    }

    /// What a loop runs over, and the type of its variable.
    #[inline(never)]
    fn loop_list(&mut self, Foreach { over, is_braced, .. }: &Foreach) -> Outcome<(Value, Type)> {
        let mut numbers = Vec::new();
        for piece in over.pieces {
            let first = self.value(piece.first, None)?;
            if let Some(element) = self
                .records
                .type_of(first)
                .and_then(Type::element)
                .filter(|_| !is_braced && piece.last.is_none())
            {
                return Ok((first, element));
            }
            self.extend_range(&mut numbers, first, piece).map_err(|stop| {
                self.with_help(stop, "`foreach` runs over a list or a range of known numbers; `!range(n)` makes a list from an argument")
            })?;
        }
        Ok((self.list_of_positions(&numbers).map_err(|_| self.place(over.span))?, Type::INT))
    }

    /// Each branch is a loop of one turn or none, so that it can wait for its condition as loops do.
    #[inline(never)]
    fn conditional(&mut self, If { keyword, condition, then, otherwise }: &If) -> Outcome<()> {
        let condition = self.value(condition, None)?;
        for (statements, runs_if_true) in [(Some(then), true), (otherwise.as_ref(), false)] {
            let Some(statements) = statements else { continue };
            let list = self.turns_of_branch(condition, runs_if_true).map_err(|_| self.place(*keyword))?;
            let entries = self.loop_body(statements);
            self.add_entry(Entry::Loop(Loop {
                span: *keyword,
                variable: None,
                is_else: !runs_if_true,
                list,
                entries,
            }));
        }
        Ok(())
    }

    #[inline(never)]
    fn turns_of_branch(&mut self, condition: Value, runs_if_true: bool) -> Outcome<Value> {
        let (once, never) = (self.list(Type::BIT, &[Value::TRUE])?, self.list(Type::BIT, &[])?);
        let operands = if runs_if_true { [condition, once, never] } else { [condition, never, once] };
        self.operate(Op::If, Type::BIT.list(), &operands, Within::Nothing)
    }
}
