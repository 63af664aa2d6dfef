//! Giving a record a parent class.

use crate::expression::argument::Conversion;
use crate::fault::Culprit;
use crate::holder::Within;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::limits;
use tdlab_base::source::Span;
use tdlab_records::{Body, ClassId, Field, Health, Inheritance, Origin, Step, Value, Variable};
use tdlab_syntax::ast::Reference;

/// A class with its arguments evaluated.
pub(crate) struct Parent {
    pub class: ClassId,
    /// None if an argument had an error; the class's fields can still be inherited.
    bindings: Option<Vec<(Variable, Value)>>,
    span: Span,
}

impl Evaluator {
    /// Evaluates a reference to a parent class. An error in its arguments is left as the fault.
    pub(crate) fn parent(&mut self, reference: &Reference) -> Outcome<Parent> {
        let class = self.class_named(reference.name)?;
        let data = self.records.class_data(class);
        let (parameters, health) = (data.parameters.clone(), data.body.health);
        let given = if health == Health::Incomplete {
            Err(Stop)
        } else {
            self.arguments(reference, &parameters, Conversion::Converted)
        };
        let bindings = given.and_then(|given| self.complete_arguments(reference, &parameters, &given)).ok();
        Ok(Parent { class, bindings, span: reference.span })
    }

    pub(crate) fn record_inheritance(
        &mut self,
        origin: Origin,
        class: ClassId,
        bindings: &[(Variable, Value)],
        span: Span,
    ) -> Origin {
        let Body { origin: inherited, layout, .. } = self.records.class_data(class).body;
        let origins = &mut self.records.origins;
        let arguments = origins.add_arguments(bindings);
        let inheritance =
            origins.add_inheritance(Inheritance { class, origin: inherited, layout, arguments, span });
        origins.extend(origin, Step::Inherit(inheritance))
    }

    /// Copies the parent's fields into `body`, and then binds its arguments throughout `body`.
    /// `name` is what the parent's `NAME` becomes.
    pub(crate) fn inherit(
        &mut self,
        body: &mut Body,
        parent: &mut Parent,
        name: Value,
        mut culprit: Culprit,
    ) -> Outcome<()> {
        let (class, span) = (parent.class, parent.span);
        self.copy_fields(body, class, span).inspect_err(|_| body.health = Health::Incomplete)?;
        if self.records.includes_class(body.parents, class) {
            let message = format!(
                "{} already derives from `{}`",
                culprit.describe(&self.records),
                self.records.class_at(class).name()
            );
            return Err(self.fail_at("duplicate", span, message));
        }
        let parents = self.records.extend_class_list(body.parents, class);
        let data = self.records.class_data(class);
        let work =
            self.records.classes_in(parents).len() + 5 * (data.body.assertions.len() + data.body.dumps.len());
        self.charge(work)?;
        if self.records.superclass_count(parents) > limits::SUPERCLASSES {
            return Err(self.too_many_superclasses(span));
        }
        body.parents = parents;
        let data = self.records.class_data(class);
        body.assertions.extend(&data.body.assertions);
        body.dumps.extend(&data.body.dumps);
        body.health = body.health.max(data.body.health);
        for &reference in &data.body.references {
            self.add_reference(&mut body.references, reference);
        }
        let name_variable = data.name_variable;
        let Some(bindings) = &mut parent.bindings else {
            body.origin = self.record_inheritance(body.origin, class, &[], span);
            return Err(Stop);
        };
        bindings.push((name_variable, name));
        body.origin = self.record_inheritance(body.origin, class, bindings, span);
        culprit.origin = body.origin;
        let mut pass = self.bind(bindings, Within::Draft);
        bindings.pop();
        if body.health == Health::Sound {
            self.resolve_defaults(&mut pass)?;
            self.resolve_body(body, &culprit, &mut pass)?;
            self.follow_references(culprit.kind, &mut body.references, bindings, &mut pass)?;
        }
        body.origin = self.end_in_record(&pass, body.origin);
        Ok(())
    }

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
        for slot in 0..count {
            let (field, value) =
                (self.records.layouts.fields(layout)[slot], self.records.class_data(class).body.values[slot]);
            self.add_field(body, field, value, span)?;
        }
        Ok(())
    }

    pub(crate) fn add_field(
        &mut self,
        body: &mut Body,
        field: Field,
        value: Value,
        span: Span,
    ) -> Outcome<()> {
        let Some(slot) = self.records.layouts.slot(body.layout, field.name) else {
            body.layout = self.records.layouts.extend(body.layout, field);
            body.values.push(value);
            return Ok(());
        };
        let earlier = self.records.layouts.fields(body.layout)[slot].ty;
        body.values[slot] = self.store(value, earlier)?.ok_or_else(|| {
            let records = &self.records;
            let (name, new, old) =
                (records.names.text(field.name), records.type_text(field.ty), records.type_text(earlier));
            let mut error = Diagnostic::error(
                "type-mismatch",
                span,
                format!("`{name}` has type `{new}` here, but already has type `{old}`"),
            );
            if let Some((first, _)) = records.declaration(body.origin, field.name, false) {
                error = error.with_note(first, format!("`{name}` is first declared here"));
            }
            self.fail(error)
        })?;
        Ok(())
    }
}
