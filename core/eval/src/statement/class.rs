//! The `class` and `def` statements, which build the one record that is open at a time.

use std::sync::Arc;

use crate::checkpoint::Change;
use crate::fault::Culprit;
use crate::holder::Holder;
use crate::resolve::finish::Prototype;
use crate::resolve::pass::Pass;
use crate::statement::expand::Entry;
use crate::statement::inherit::Parent;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::limits;
use tdlab_base::names::Symbol;
use tdlab_records::{Body, ClassId, ClassList, DefKind, Field, Health, Layout, Type, Value};
use tdlab_syntax::Word;
use tdlab_syntax::ast::{self, Ident, Item, Reference};

impl Evaluator {
    pub(crate) fn open_body(&self) -> Option<&Body> {
        let class = || self.statement.class.map(|class| &self.records.class_data(class).body);
        self.statement.draft.as_ref().map(|draft| &draft.body).or_else(class)
    }

    fn open_body_mut(&mut self) -> Option<&mut Body> {
        let class = self.statement.class.map(|class| &mut self.records.class_data_mut(class).body);
        self.statement.draft.as_mut().map(|draft| &mut draft.body).or(class)
    }

    #[inline]
    pub(crate) fn open_field(&self, name: Symbol) -> Option<Field> {
        let (layouts, layout) =
            (&self.records.layouts, self.open_body().filter(|body| body.layout != Layout::default())?.layout);
        layouts.slot(layout, name).map(|slot| layouts.fields(layout)[slot])
    }

    fn open_record(&self) -> Option<Culprit> {
        let class = self.statement.class.map(|class| self.records.class_data(class));
        let class = class.map(|data| Culprit {
            name: Value::string(data.name),
            span: data.span,
            kind: None,
            origin: data.body.origin,
        });
        self.statement.draft.as_deref().map(Prototype::culprit).or(class)
    }

    /// Lends out the open record's body, for a change that evaluates no expression and does not call it.
    pub(crate) fn change_open_body<T>(
        &mut self,
        change: impl FnOnce(&mut Self, &mut Body, &Culprit) -> Outcome<T>,
    ) -> Outcome<T> {
        let Some(mut draft) = self.statement.draft.take() else { return self.change_open_class(change) };
        let culprit = draft.culprit();
        let result = change(self, &mut draft.body, &culprit);
        self.statement.draft = Some(draft);
        result
    }

    #[inline(never)]
    fn change_open_class<T>(
        &mut self,
        change: impl FnOnce(&mut Self, &mut Body, &Culprit) -> Outcome<T>,
    ) -> Outcome<T> {
        let culprit = self.open_record().ok_or(Stop)?;
        let open = self.open_body_mut().ok_or(Stop)?;
        // The types of values may name the class, so its parents and layout stay in place.
        let stand_in = Body { layout: open.layout, parents: open.parents, ..Body::default() };
        let mut body = std::mem::replace(open, stand_in);
        let result = change(self, &mut body, &culprit);
        *self.open_body_mut().ok_or(Stop)? = body;
        result
    }

    pub(crate) fn harm(&mut self, health: Health) {
        if let Some(body) = self.open_body_mut() {
            body.health = body.health.max(health);
        }
    }

    /// Reports an error in the open record, whose other parts can still be checked.
    #[cold]
    #[inline(never)]
    fn recover_in_record(&mut self, health: Health) {
        self.harm(health);
        if let Some(culprit) = self.open_record() {
            self.blame(&culprit);
        }
        self.statement.holder = Holder::Record;
        self.recover();
    }

    pub(crate) fn def(&mut self, def: &ast::Def) -> Outcome<()> {
        let (name, kind) = match self.record_name(def.name)? {
            Some(name) => (name, DefKind::Named),
            None => (self.anonymous_name()?, DefKind::Anonymous),
        };
        // LLVM places a def at its name only if that starts with an identifier.
        let written = def.name.filter(|name| kind == DefKind::Named && name.starts_with_identifier());
        let span = written.map_or(def.keyword, |name| name.span);
        self.require_string_name(name).map_err(|_| self.place(span))?;
        let mut draft = self.blank_prototype(name, span, kind);
        draft.body.origin = self.records.origins.begin(name);
        self.statement.draft = Some(draft);
        self.fill_record(def.parents, def.body, name);
        let mut draft = self.statement.draft.take().ok_or(Stop)?;
        self.statement.held_memory += draft.memory();
        if self.is_keeping_entries() {
            self.add_entry(Entry::Def((*draft).clone()));
        } else {
            self.finish(&mut draft);
        }
        self.spare = Some(draft);
        Ok(())
    }

    #[inline]
    pub(crate) fn require_string_name(&mut self, name: Value) -> Outcome<()> {
        if self.records.type_of(name) == Some(Type::STRING) { Ok(()) } else { Err(self.not_a_name(name)) }
    }

    #[cold]
    #[inline(never)]
    fn not_a_name(&mut self, name: Value) -> Stop {
        self.fail_here("type-mismatch", format!("a def's name must be a string, not {}", self.describe(name)))
    }

    #[inline(never)]
    pub(crate) fn class(&mut self, class: &ast::Class) -> Outcome<()> {
        let (id, is_reopened) = self.declare_class(class.name)?;
        self.statement.class = Some(id);
        self.statement.holder = Holder::Record;
        let (outer, name_variable) = (self.open_scope(), self.records.class_data(id).name_variable);
        self.declare_name(name_variable);
        let first = self.locals.len();
        for declaration in class.parameters {
            let variable = self.qualify(class.name.symbol, b":", declaration.name.symbol);
            match self.parameter(declaration, variable) {
                Ok(parameter) => {
                    Arc::make_mut(&mut self.records.class_data_mut(id).parameters).push(parameter)
                }
                Err(Stop) => self.recover_in_record(Health::Incomplete),
            }
        }
        self.statement.class_parameters = Some(first - 1..self.locals.len());
        let name = self.records.variable(name_variable, Type::STRING);
        self.fill_record(class.parents, class.body, name);
        let body = &self.records.class_data(id).body;
        self.counters.held_memory += body.memory();
        if body.health == Health::Sound {
            self.warn_of_unused(&self.records.class_data(id).parameters.clone(), first);
        }
        self.close_scope(outer);
        (self.statement.class, self.statement.class_parameters) = (None, None);
        if is_reopened {
            self.counters.has_reopened_class = true;
            self.plans.forget();
            self.counters.has_hollow_records |=
                self.note_ancestry_change(id) || self.records.has_subclasses(id);
        }
        Ok(())
    }

    /// Adds a class, or reopens one that is still empty: that is all a forward declaration is.
    fn declare_class(&mut self, name: Ident) -> Outcome<(ClassId, bool)> {
        let text = |evaluator: &Self| evaluator.records.names.text(name.symbol).into_owned();
        if self.aliases.contains_key(&name.symbol) {
            return Err(self.fail_at(
                "duplicate",
                name.span,
                format!("`{}` is already a type, made by `deftype`", text(self)),
            ));
        }
        let Some(id) = self.records.class_named(name.symbol) else {
            let variable = self.qualify(name.symbol, b":", Word::Name.symbol());
            let id = self.records.add_class(name.symbol, name.span, variable);
            self.history.changes.push(Change::Class(id, None));
            return Ok((id, false));
        };
        let earlier = self.records.class_data(id);
        if !(earlier.body.values.is_empty()
            && earlier.body.parents == ClassList::default()
            && earlier.parameters.is_empty())
        {
            return Err(self.fail(self.duplicate(
                format!("the class `{}` is already defined", text(self)),
                name.span,
                earlier.span,
            )));
        }
        self.history.changes.push(Change::Class(id, Some(Box::new((earlier.span, earlier.body.clone())))));
        self.records.class_data_mut(id).span = name.span;
        Ok((id, true))
    }

    /// Parents, then the `let`s around the statement, then the body. `name` is what `NAME` becomes.
    fn fill_record(&mut self, parents: &[Reference], items: &[Item], name: Value) {
        let outer = self.open_scope();
        self.statement.holder = Holder::Record;
        for reference in parents {
            if let Err(health) = self.add_parent(reference, name) {
                self.recover_in_record(health);
            }
        }
        for position in 0..self.counters.block.lets.len() {
            let binding = self.counters.block.lets[position];
            if self
                .change_open_body(|evaluator, body, culprit| {
                    evaluator.assign(body, binding.ok_or(Stop)?, culprit)
                })
                .is_err()
            {
                self.recover_in_record(Health::Broken);
            }
        }
        for item in items {
            if !self.is_done && self.item(item).is_err() {
                self.recover_in_record(Health::Broken);
            }
        }
        self.statement.holder = Holder::Nothing;
        self.close_scope(outer);
    }

    /// On an error, tells how much harm was done.
    fn add_parent(&mut self, reference: &Reference, name: Value) -> Result<(), Health> {
        let parent = self.parent(reference, name).map_err(|Stop| Health::Incomplete)?;
        match self.statement.class {
            Some(class) => self.add_parent_to_class(class, reference, &parent),
            None => self
                .change_open_body(|evaluator, body, culprit| evaluator.inherit(body, &parent, *culprit))
                .map_err(|Stop| Health::Broken),
        }
    }

    #[inline(never)]
    fn add_parent_to_class(
        &mut self,
        class: ClassId,
        reference: &Reference,
        parent: &Parent,
    ) -> Result<(), Health> {
        if self.records.is_subtype(self.records.class_type(parent.class), self.records.class_type(class)) {
            let message = format!("`{}` would derive from itself", self.records.class_at(class).name());
            self.fail_at("self-reference", reference.span, message);
            return Err(Health::Broken);
        }
        // Binding the arguments may call this very class, so it must stay whole meanwhile.
        let (mut body, culprit) =
            (self.records.class_data(class).body.clone(), self.open_record().ok_or(Health::Broken)?);
        let inherited = self.inherit(&mut body, parent, culprit);
        let earlier = self.records.replace_body(class, body);
        let (ancestors, superclasses) = self.records.update_ancestors(class);
        self.statement.work += ancestors as u64;
        self.counters.held_memory += 4 * ancestors;
        if ancestors > limits::ANCESTORS || superclasses > limits::SUPERCLASSES {
            self.records.replace_body(class, earlier);
            self.records.update_ancestors(class);
            self.too_many_superclasses(reference.span);
            return Err(Health::Incomplete);
        }
        inherited.map_err(|Stop| Health::Broken)
    }

    /// To LLVM a class's template arguments are fields too, so each substitution passes over their defaults.
    pub(crate) fn resolve_defaults(&mut self, pass: &mut Pass) -> Outcome<()> {
        let Some(class) = self.statement.class else { return Ok(()) };
        for position in 0..self.records.class_data(class).parameters.len() {
            let parameter = self.records.class_data(class).parameters[position];
            let resolved = self.resolve(parameter.default, pass).map_err(|_| self.place(parameter.span))?;
            if resolved != parameter.default
                && let Some(default) = self.store(resolved, parameter.ty)?
            {
                let is_optional = self.records.is_complete(default);
                let parameter =
                    &mut Arc::make_mut(&mut self.records.class_data_mut(class).parameters)[position];
                (parameter.default, parameter.is_optional) = (default, is_optional);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn item(&mut self, item: &Item) -> Outcome<()> {
        match item {
            Item::Declaration(declaration) => self.declare(declaration)?,
            Item::Let(binding) => {
                let assignment = self.binding(binding, true)?;
                self.change_open_body(|evaluator, body, culprit| {
                    evaluator.assign(body, assignment, culprit)
                })?;
            }
            Item::Defvar(defvar) => self.defvar(defvar)?,
            Item::Assert(assert) => {
                let assertion = self.assertion(assert)?;
                self.open_body_mut().ok_or(Stop)?.checks.assertions.push(assertion);
            }
            Item::Dump(dump) => {
                let dump = self.dump(dump)?;
                self.open_body_mut().ok_or(Stop)?.checks.dumps.push(dump);
            }
            Item::Damaged { may_declare } => {
                self.harm(if *may_declare { Health::Incomplete } else { Health::Broken })
            }
        }
        Ok(())
    }
}
