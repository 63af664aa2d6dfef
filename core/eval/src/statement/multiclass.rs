//! The `multiclass` and `defm` statements.

use std::sync::Arc;

use crate::checkpoint::Change;
use crate::expression::argument::Conversion;
use crate::fault::Culprit;
use crate::holder::Holder;
use crate::statement::expand::{Entry, Expansion};
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::{Diagnostic, Namespace, Note, abridge};
use tdlab_base::limits;
use tdlab_base::options::Language;
use tdlab_base::source::Span;
use tdlab_records::{Frame, FrameKind, Health, Parameter, Type, Value, Variable};
use tdlab_syntax::Word;
use tdlab_syntax::ast::{self, Expr, Ident, Lost, Reference, Statement};

#[derive(Clone)]
pub(crate) struct Multiclass {
    pub span: Span,
    name_variable: Variable,
    parameters: Vec<Parameter>,
    entries: Vec<Entry>,
    health: Health,
    /// How deeply its loops nest; a `defm` inside a loop adds its multiclass's to its own.
    loop_depth: u32,
}

impl Evaluator {
    /// The template arguments of all multiclasses.
    pub fn multiclass_parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.multiclasses.values().flat_map(|multiclass| &multiclass.parameters)
    }

    /// Changes the multiclass that is being defined. A `defm` inside it may use what it holds so far.
    fn change_multiclass(&mut self, change: impl FnOnce(&mut Multiclass)) {
        if let Some(multiclass) = self.statement.multiclass.and_then(|name| self.multiclasses.get_mut(&name))
        {
            change(Arc::make_mut(multiclass));
        }
    }

    pub(crate) fn add_to_multiclass(&mut self, entries: Vec<Entry>) {
        self.change_multiclass(|multiclass| {
            multiclass.loop_depth = multiclass.loop_depth.max(loop_depth(&entries));
            multiclass.entries.extend(entries);
        });
    }

    /// Reports an error, after which the multiclass being defined, if any, makes fewer defs than it should.
    pub(crate) fn recover_in_multiclass(&mut self, health: Health) {
        self.change_multiclass(|multiclass| multiclass.health = multiclass.health.max(health));
        self.statement.holder = Holder::Nothing;
        self.recover();
    }

    #[inline(never)]
    pub(crate) fn multiclass(&mut self, syntax: &ast::Multiclass) -> Outcome<()> {
        let Ident { symbol, span } = syntax.name;
        if let Some(earlier) = self.multiclasses.get(&symbol) {
            let message = format!("the multiclass `{}` is already defined", self.records.names.text(symbol));
            return Err(self.fail(self.duplicate(message, span, earlier.span)));
        }
        let name_variable = self.qualify(symbol, b"::", Word::Name.symbol());
        let (parameters, entries, health) = Default::default();
        self.multiclasses.insert(
            symbol,
            Arc::new(Multiclass { span, name_variable, parameters, entries, health, loop_depth: 0 }),
        );
        self.history.changes.push(Change::Multiclass(symbol));
        self.statement.multiclass = Some(symbol);

        let (outer, failures) = (self.open_scope(), self.statement.failures);
        self.declare_name(name_variable);
        let first = self.locals.len();
        for declaration in syntax.parameters {
            let variable = self.qualify(symbol, b"::", declaration.name.symbol);
            match self.parameter(declaration, variable) {
                Ok(parameter) => self.change_multiclass(|multiclass| multiclass.parameters.push(parameter)),
                Err(Stop) => self.recover_in_multiclass(Health::Incomplete),
            }
        }
        let own_name = self.records.variable(name_variable, Type::STRING);
        for reference in syntax.parents {
            self.statement.holder = Holder::Other;
            let mut entries = Vec::new();
            match self.expand_multiclass(
                reference,
                own_name,
                (FrameKind::Parent(reference.name.symbol), reference.span),
                &mut entries,
            ) {
                Ok(()) => self.add_to_multiclass(entries),
                Err(Stop) => self.recover_in_multiclass(Health::Broken),
            }
        }
        self.statement.holder = Holder::Nothing;
        let inner = self.open_scope();
        for statement in syntax.body {
            match statement {
                Statement::Deftype { name, .. } => {
                    self.refuse_misplaced(statement, "deftype", name.span, "a multiclass")
                }
                _ => self.statement(statement),
            }
        }
        self.close_scope(inner);
        if let Some(multiclass) =
            self.multiclasses.get(&symbol).cloned().filter(|_| failures == self.statement.failures)
        {
            self.warn_of_unused(&multiclass.parameters, first);
        }
        self.close_scope(outer);
        self.change_multiclass(|multiclass| multiclass.entries.shrink_to_fit());
        self.counters.held_memory += std::mem::take(&mut self.statement.held_memory);
        self.statement.multiclass = None;
        Ok(())
    }

    /// The `NAME` of the multiclass that is being defined.
    fn outer_name(&mut self) -> Option<(Variable, Value)> {
        let variable = self.multiclasses.get(&self.statement.multiclass?)?.name_variable;
        Some((variable, self.records.variable(variable, Type::STRING)))
    }

    /// The name of a `def` or `defm`, if it has one. In a multiclass, `NAME` goes before it unless it uses that.
    pub(crate) fn record_name(&mut self, expr: Option<Expr>) -> Outcome<Option<Value>> {
        let Some(expr) = expr else { return Ok(None) };
        let outer = self.outer_name();
        self.statement.holder = if outer.is_some() { Holder::Other } else { Holder::Nothing };
        let name = self.evaluate(expr, Some(Type::STRING), true);
        self.statement.holder = Holder::Nothing;
        match (name?, outer) {
            (name, Some((variable, prefix))) if !self.records.mentions(name, variable) => {
                self.join_strings(prefix, name).map(Some)
            }
            (name, _) => Ok(Some(name).filter(|name| !name.is_unset())),
        }
    }

    #[inline(never)]
    pub(crate) fn defm(&mut self, defm: &ast::Defm) -> Outcome<()> {
        let name = match (self.record_name(defm.name)?, self.outer_name()) {
            (Some(name), _) => name,
            (None, None) => self.anonymous_name()?,
            (None, Some((_, prefix))) => {
                let anonymous = self.anonymous_name()?;
                self.join_strings(prefix, anonymous)?
            }
        };
        // The first parent is a multiclass; from the first later one that names a class, all are classes.
        let is_class = |reference: &Reference| self.records.class_named(reference.name.symbol).is_some();
        let first_class = defm
            .parents
            .iter()
            .skip(1)
            .position(is_class)
            .map_or(defm.parents.len(), |position| position + 1);
        let mut entries = Vec::new();
        for (position, reference) in defm.parents[..first_class].iter().enumerate() {
            if self
                .expand_multiclass(
                    reference,
                    name,
                    (FrameKind::Defm(reference.name.symbol), defm.keyword),
                    &mut entries,
                )
                .is_err()
            {
                defm.name
                    .and_then(|name| name.name_fragment())
                    .into_iter()
                    .for_each(|fragment| self.lost.add(Lost::Containing(fragment)));
                self.recover_in_multiclass(Health::Broken);
                // What was not found may have been a class, whose fields the defs now lack.
                if position > 0 {
                    entries.iter_mut().for_each(|entry| {
                        entry.each_prototype(&mut |it| it.body.health = Health::Incomplete)
                    });
                }
            }
        }
        for reference in &defm.parents[first_class..] {
            self.add_parent_to_all(reference, &mut entries);
        }
        let block = self.counters.block.clone();
        for mut entry in entries {
            entry.each_prototype(&mut |prototype| {
                for &binding in &block.lets {
                    let culprit = prototype.culprit();
                    if binding
                        .ok_or(Stop)
                        .and_then(|binding| self.assign(&mut prototype.body, binding, &culprit))
                        .is_err()
                    {
                        self.recover_in_prototype(prototype, Health::Broken);
                    }
                }
            });
            match &mut entry {
                Entry::Def(prototype) if !self.is_done && !self.is_keeping_entries() => {
                    self.finish(prototype)
                }
                _ => self.add_defm_entry(entry, defm),
            }
        }
        Ok(())
    }

    /// An assertion of the multiclass has no record, so the `defm` is added to its trace here.
    #[inline(never)]
    fn add_defm_entry(&mut self, entry: Entry, defm: &ast::Defm) {
        let known = matches!(entry, Entry::Assert(_) | Entry::Dump(_)).then_some(self.diagnostics.len());
        if !self.is_done {
            self.add_entry(entry);
        }
        if let Some(error) =
            known.and_then(|known| self.diagnostics.get_mut(known)).filter(|it| it.is_error())
        {
            error.trace.push(Note { span: defm.keyword, message: "in this `defm`".into() });
        }
    }

    #[inline(never)]
    fn add_parent_to_all(&mut self, reference: &Reference, entries: &mut [Entry]) {
        let parent = self.parent(reference, Value::UNSET);
        // An error in the reference itself is reported once, even if there is no def to apply it to.
        if self.fault.is_some() {
            self.recover();
        }
        for entry in entries {
            entry.each_prototype(&mut |prototype| {
                let (name, culprit) = (prototype.name, prototype.culprit());
                let parent = parent.as_ref().map(|parent| self.parent_for(parent, name));
                match parent.map(|parent| self.inherit(&mut prototype.body, &parent, culprit)) {
                    Ok(Ok(())) => {}
                    Ok(Err(Stop)) => self.recover_in_prototype(prototype, Health::Broken),
                    Err(Stop) => prototype.body.health = Health::Incomplete,
                }
            });
        }
    }

    /// Copies a multiclass's entries into `out`. Fails too if it was left short of some by an error.
    #[inline(never)]
    fn expand_multiclass(
        &mut self,
        reference: &Reference,
        name: Value,
        (kind, keyword): (FrameKind, Span),
        out: &mut Vec<Entry>,
    ) -> Outcome<()> {
        let multiclass = self
            .multiclasses
            .get(&reference.name.symbol)
            .cloned()
            .ok_or_else(|| self.unknown_multiclass(reference.name))?;
        if multiclass.health == Health::Incomplete {
            return Err(Stop);
        }
        if multiclass.loop_depth + self.statement.loops.len() as u32 > limits::NESTING {
            let message =
                format!("with those of its multiclass, loops may nest at most {} deep", limits::NESTING);
            return Err(self.fail_at("limit", reference.span, message));
        }
        let is_defm = matches!(kind, FrameKind::Defm(_));
        let is_converted = is_defm || self.options.language >= Language::Llvm23;
        let conversion = if is_converted { Conversion::Converted } else { Conversion::AsWritten };
        let arguments = self.record_arguments(
            reference,
            &multiclass.parameters,
            conversion,
            (multiclass.name_variable, name),
        )?;
        let bindings = self.records.origins.arguments(&arguments).to_vec();
        let frame = Some(self.records.origins.add_frame(Frame {
            kind,
            outer: None,
            arguments,
            span: reference.span,
            keyword,
            is_else: false,
        }));
        let is_final = !self.is_keeping_entries();
        self.expand(
            &multiclass.entries,
            &mut Expansion { bindings, frame, is_final, stamp: None },
            is_defm,
            Some(out),
        );
        if multiclass.health == Health::Sound { Ok(()) } else { Err(Stop) }
    }

    #[cold]
    #[inline(never)]
    fn unknown_multiclass(&mut self, Ident { symbol, span }: Ident) -> Stop {
        let text = abridge(&self.records.names.text(symbol));
        if self.is_lost(symbol) {
            return Stop;
        }
        if let Some(class) = self.records.class_named(symbol) {
            let error = Diagnostic::error(
                "unknown-class",
                span,
                format!("`{text}` is a class, not a multiclass; use it with `def`"),
            );
            return self
                .fail(error.with_note(self.records.class_data(class).span, "the class is defined here"));
        }
        let meant =
            self.meant_for(&text, self.multiclasses.keys().map(|&name| self.records.names.bytes(name)));
        let error = Diagnostic::error("unknown-class", span, format!("there is no multiclass `{text}`"));
        let stop = self.fail(error.with_suggestion(span, meant));
        self.for_want_of(stop, Namespace::Multiclass, symbol)
    }

    /// LLVM 22 does not check the arguments of a parent multiclass, so one of the wrong type goes wrong
    /// only later, in some field. If the failed record has such an argument behind it, that is the error.
    #[cold]
    #[inline(never)]
    pub(crate) fn suspect_parent_multiclass(&mut self, culprit: &Culprit) {
        if !self
            .fault
            .as_ref()
            .is_some_and(|fault| matches!(fault.error.code, "out-of-range" | "type-mismatch" | "unresolved"))
        {
            return;
        }
        let records = &self.records;
        let mismatch = records.origins.expansions(culprit.origin).into_iter().find_map(|frame| {
            let FrameKind::Parent(name) = frame.kind else { return None };
            let mut pairs = self
                .multiclasses
                .get(&name)?
                .parameters
                .iter()
                .zip(records.origins.arguments(&frame.arguments));
            let (parameter, &(_, value)) = pairs.find(|(parameter, (_, value))| {
                records.type_of(*value).is_some_and(|ty| !records.is_convertible(ty, parameter.ty))
            })?;
            Some(self.argument_mismatch(parameter, value, frame.span))
        });
        if let Some(error) = mismatch
            && let Some(fault) = self.fault.take()
        {
            self.fail(error.with_note(fault.error.span, format!("as a result, {}", fault.error.message)));
        }
    }
}

fn loop_depth(entries: &[Entry]) -> u32 {
    let depth =
        |entry: &Entry| if let Entry::Loop(inner) = entry { 1 + loop_depth(&inner.entries) } else { 0 };
    entries.iter().map(depth).max().unwrap_or(0)
}
