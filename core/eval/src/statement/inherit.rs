//! Giving a record a parent class.

use std::ops::Range;

use crate::expression::argument::Conversion;
use crate::fault::Culprit;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::arena::append;
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::limits;
use tdlab_base::source::Span;
use tdlab_records::{Body, ClassId, ClassList, Field, Health, Inheritance, Origin, Step, Type, Value};
use tdlab_syntax::ast::Reference;

/// A class with its arguments evaluated.
pub(crate) struct Parent {
    pub class: ClassId,
    /// None if an argument had an error; the class's fields can still be inherited.
    arguments: Option<Range<u32>>,
    span: Span,
}

impl Evaluator {
    /// Evaluates a reference to a parent class, whose `NAME` becomes `name`. An error in its arguments is left as the fault.
    pub(crate) fn parent(&mut self, reference: &Reference, name: Value) -> Outcome<Parent> {
        let class = self.class_named(reference.name)?;
        let data = self.records.class_data(class);
        let (parameters, name) = (data.parameters.clone(), (data.name_variable, name));
        let arguments = match data.body.health {
            Health::Incomplete => None,
            _ => self.record_arguments(reference, &parameters, Conversion::Converted, name).ok(),
        };
        Ok(Parent { class, arguments, span: reference.span })
    }

    /// The same parent, for a record of this name.
    pub(crate) fn parent_for(&mut self, parent: &Parent, name: Value) -> Parent {
        let origins = &mut self.records.origins;
        let arguments = parent.arguments.as_ref().map(|arguments| origins.copy_arguments(arguments));
        if let Some((_, last)) = arguments.as_ref().and_then(|copy| origins.arguments_mut(copy).last_mut()) {
            *last = name;
        }
        Parent { arguments, ..*parent }
    }

    pub(crate) fn record_inheritance(
        &mut self,
        origin: Origin,
        class: ClassId,
        arguments: Range<u32>,
        span: Span,
    ) -> Origin {
        let Body { origin: inherited, layout, .. } = self.records.class_data(class).body;
        let origins = &mut self.records.origins;
        let inheritance =
            origins.add_inheritance(Inheritance { class, origin: inherited, layout, arguments, span });
        origins.extend(origin, Step::Inherit(inheritance))
    }

    /// Copies the parent's fields into `body`, and then binds its arguments throughout `body`.
    pub(crate) fn inherit(&mut self, body: &mut Body, parent: &Parent, mut culprit: Culprit) -> Outcome<()> {
        let (class, span) = (parent.class, parent.span);
        self.copy_fields(body, class, span).inspect_err(|_| body.health = Health::Incomplete)?;
        let is_first = body.parents == ClassList::default();
        if !is_first && self.records.includes_class(body.parents, class) {
            return Err(self.derives_already(&culprit, class, span));
        }
        let parents = self.records.extend_class_list(body.parents, class);
        let data = self.records.class_data(class);
        let work = self.records.classes_in(parents).len() + 5 * data.body.checks.len();
        self.charge(work)?;
        if self.records.superclass_count(parents) > limits::SUPERCLASSES {
            return Err(self.too_many_superclasses(span));
        }
        body.parents = parents;
        let data = self.records.class_data(class);
        if !data.body.checks.is_empty() {
            body.checks.extend(&data.body.checks);
        }
        body.health = body.health.max(data.body.health);
        for &reference in &data.body.references {
            self.add_reference(&mut body.references, reference);
        }
        body.origin =
            self.record_inheritance(body.origin, class, parent.arguments.clone().unwrap_or_default(), span);
        let arguments = parent.arguments.as_ref().ok_or(Stop)?;
        culprit.origin = body.origin;
        let mut pass = self.bind_recorded(arguments);
        if body.health == Health::Sound {
            self.resolve_defaults(&mut pass)?;
            self.resolve_body(body, &culprit, &mut pass)?;
            // The last is `NAME`.
            for &(_, value) in self.records.origins.arguments(&(arguments.start..arguments.end - 1)) {
                self.add_reference(&mut body.references, value);
            }
            self.follow_references(culprit.kind, &mut body.references, &mut pass)?;
        }
        body.origin = self.end_in_record(&pass, body.origin);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn derives_already(&mut self, culprit: &Culprit, class: ClassId, span: Span) -> Stop {
        let (record, class) = (culprit.describe(&self.records), self.records.class_at(class).name());
        self.fail_at("duplicate", span, format!("{record} already derives from `{class}`"))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn too_many_superclasses(&mut self, span: Span) -> Stop {
        let (distinct, all) = (limits::ANCESTORS, limits::SUPERCLASSES);
        self.exhaust(format!(
            "a class may have at most {distinct} ancestors, or {all} counting each path to one"
        ));
        self.place(span)
    }

    /// A field that the record has already keeps its place and type, and takes the parent's value.
    fn copy_fields(&mut self, body: &mut Body, class: ClassId, span: Span) -> Outcome<()> {
        let parent = &self.records.class_data(class).body;
        let (layout, count) = (parent.layout, parent.values.len());
        if body.values.is_empty() || body.layout == layout {
            body.layout = layout;
            body.values.clone_from(&parent.values);
            return self.charge(count);
        }
        self.charge(4 * count)?;
        if let Some(joined) = self.records.layouts.joined(body.layout, layout) {
            body.layout = joined;
            append(&mut body.values, &self.records.class_data(class).body.values);
            return Ok(());
        }
        for slot in 0..count {
            let (field, value) =
                (self.records.layouts.fields(layout)[slot], self.records.class_data(class).body.values[slot]);
            self.add_field(body, field, value, span)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn add_field(
        &mut self,
        body: &mut Body,
        field: Field,
        value: Value,
        span: Span,
    ) -> Outcome<()> {
        let Some(slot) = self.records.layouts.usual_slot(body.layout, field.name) else {
            body.layout = self.records.layouts.extend(body.layout, field);
            body.values.push(value);
            return Ok(());
        };
        let earlier = self.records.layouts.fields(body.layout)[slot].ty;
        body.values[slot] =
            self.store(value, earlier)?.ok_or_else(|| self.retyped(body, field, earlier, span))?;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn retyped(&mut self, body: &Body, field: Field, earlier: Type, span: Span) -> Stop {
        let records = &self.records;
        let (name, new, old) =
            (records.names.text(field.name), records.type_text(field.ty), records.type_text(earlier));
        let message = format!("`{name}` has type `{new}` here, but already has type `{old}`");
        let mut error = Diagnostic::error("type-mismatch", span, message);
        if let Some((first, _)) = records.declaration(body.origin, field.name, false) {
            error = error.with_note(first, format!("`{name}` is first declared here"));
        }
        self.fail(error)
    }
}
