//! Template arguments: declaring them, evaluating those of a reference, and filling in defaults.

use std::ops::Range;

use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::{Diagnostic, closest, count};
use tdlab_base::names::Symbol;
use tdlab_base::source::Span;
use tdlab_records::{Parameter, Type, Value, Variable};
use tdlab_syntax::Word;
use tdlab_syntax::ast::{Argument, Declaration, Expr, ExprKind, Reference};

/// Whether arguments are converted to the declared types. In LLVM 22, those of a parent multiclass are not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Conversion {
    Converted,
    AsWritten,
}

impl Evaluator {
    /// The variable `Class:name`, or with the separator `::` that of a multiclass.
    pub(crate) fn qualify(&mut self, owner: Symbol, separator: &[u8], name: Symbol) -> Variable {
        let names = &mut self.records.names;
        let separator = names.intern(separator);
        Variable::qualified(names.join([owner, separator, name].into_iter()))
    }

    /// Evaluates the declaration of a template argument and brings it into scope, sound or not.
    pub(crate) fn parameter(&mut self, declaration: &Declaration, variable: Variable) -> Outcome<Parameter> {
        let parameter = self.parameter_out_of_scope(declaration, variable);
        let value = parameter.as_ref().ok().map(|parameter| self.records.variable(variable, parameter.ty));
        self.locals.push(declaration.name.symbol, value);
        parameter
    }

    fn parameter_out_of_scope(
        &mut self,
        declaration: &Declaration,
        variable: Variable,
    ) -> Outcome<Parameter> {
        let (name, ty) = (declaration.name, self.type_of_expr(&declaration.ty)?);
        self.require_declarable(name)?;
        let mut default = self.store(Value::UNSET, ty)?.ok_or(Stop)?;
        if let Some(expr) = &declaration.value
            && let Some(value) = self.initial_value(expr, ty)?
        {
            default = self
                .store(value, ty)?
                .ok_or_else(|| self.wrong_type_for(name.symbol, ty, value, expr.span))?;
        }
        let is_optional = self.records.is_complete(default);
        let default_span = declaration.value.as_ref().map_or(name.span, |expr| expr.span);
        Ok(Parameter { name: name.symbol, variable, ty, default, is_optional, span: name.span, default_span })
    }

    /// Brings the `NAME` of a class or multiclass into scope.
    pub(crate) fn declare_name(&mut self, variable: Variable) {
        let value = self.records.variable(variable, Type::STRING);
        self.locals.push(Word::Name.symbol(), Some(value));
    }

    /// Warns of each parameter that was never read. Their locals begin at `start`.
    pub(crate) fn warn_of_unused(&mut self, parameters: &[Parameter], start: u32) {
        for (position, parameter) in parameters.iter().enumerate() {
            if self.options.warn_unused_arguments && !self.locals.from(start)[position].is_used {
                let message = format!(
                    "unused template argument: {}",
                    self.records.names.text(parameter.variable.name())
                );
                let help = "an argument reaches a parent or a field only where it is passed on by name";
                self.emit(Diagnostic::warning("unused-argument", parameter.span, message).with_help(help));
            }
        }
    }

    /// Evaluates the arguments of a reference onto the stack, as the parts of a call: each one's position or
    /// name, and its value. Those that are left out have defaults.
    pub(crate) fn push_arguments(
        &mut self,
        reference: &Reference,
        parameters: &[Parameter],
        conversion: Conversion,
    ) -> Outcome<()> {
        let mut named = Vec::new();
        for (index, Argument { name, value: expr }) in reference.arguments.iter().enumerate() {
            let is_plain = name.is_none() && named.is_empty() && index < parameters.len();
            let position = if is_plain { index } else { self.position_of(reference, index, parameters)? };
            let parameter = &parameters[position];
            let mut value = self.value(expr, Some(parameter.ty))?;
            if !is_plain && value.is_unset() {
                return Err(self.fail_at("wrong-arguments", expr.span, "a named argument cannot be `?`"));
            }
            if conversion == Conversion::Converted && !self.has_type(value, parameter.ty) {
                value = self.converted_argument(value, expr, parameter)?;
            }
            let key = if is_plain {
                self.records.int(position as i64)
            } else {
                named.push(position);
                Value::string(parameter.variable.name())
            };
            self.scratch.stack.extend([key, value]);
        }
        self.charge(parameters.len())?;
        let rest = &parameters[reference.arguments.len()..];
        if named.is_empty() && rest.iter().all(|parameter| parameter.is_optional) {
            return Ok(());
        }
        self.require_each_once(reference, parameters, &named)
    }

    #[inline(never)]
    fn position_of(
        &mut self,
        reference: &Reference,
        index: usize,
        parameters: &[Parameter],
    ) -> Outcome<usize> {
        let Argument { name, value } = &reference.arguments[index];
        let owner = |evaluator: &Self| evaluator.records.names.text(reference.name.symbol).into_owned();
        if index >= parameters.len() {
            let takes = count(parameters.len(), "template argument");
            let message =
                format!("`{}` takes {takes}, but is given {}", owner(self), reference.arguments.len());
            return Err(self.fail_at(
                "wrong-arguments",
                name.as_ref().map_or(value.span, |name| name.span),
                message,
            ));
        }
        let Some(name) = name else {
            if index > 0 && reference.arguments[index - 1].name.is_some() {
                return Err(self.fail_at(
                    "wrong-arguments",
                    value.span,
                    "an argument without a name cannot follow a named one",
                ));
            }
            return Ok(index);
        };
        let symbol = match name.kind {
            ExprKind::Name(symbol) => Some(symbol),
            _ => self.value(name, None)?.as_text(),
        };
        self.charge(parameters.len() / 8)?;
        parameters.iter().position(|parameter| Some(parameter.name) == symbol).ok_or_else(|| {
            let (names, written) = (&self.records.names, self.sources.slice(name.span));
            let message =
                format!("`{}` has no template argument `{}`", owner(self), String::from_utf8_lossy(written));
            let meant = closest(written, parameters.iter().map(|parameter| names.bytes(parameter.name)));
            self.fail(
                Diagnostic::error("wrong-arguments", name.span, message).with_suggestion(name.span, meant),
            )
        })
    }

    #[inline(never)]
    fn converted_argument(&mut self, value: Value, expr: Expr, parameter: &Parameter) -> Outcome<Value> {
        let converted = self.cast(value, parameter.ty).map_err(|_| self.place(expr.span))?;
        converted.ok_or_else(|| self.fail(self.argument_mismatch(parameter, value, expr.span)))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn argument_mismatch(&self, parameter: &Parameter, value: Value, span: Span) -> Diagnostic {
        let (name, ty) = (self.records.names.text(parameter.name), self.records.type_text(parameter.ty));
        let message = format!("the argument `{name}` has type `{ty}`, but is given {}", self.describe(value));
        Diagnostic::error("type-mismatch", span, message)
            .with_note(parameter.span, format!("`{name}` is declared here"))
    }

    /// Fails if an argument is given twice, or is needed and not given. The last ones are at the `named` positions.
    #[inline(never)]
    fn require_each_once(
        &mut self,
        reference: &Reference,
        parameters: &[Parameter],
        named: &[usize],
    ) -> Outcome<()> {
        let plain = reference.arguments.len() - named.len();
        let mut is_given: Vec<_> = (0..parameters.len()).map(|position| position < plain).collect();
        for (&position, written) in named.iter().zip(&reference.arguments[plain..]) {
            if std::mem::replace(&mut is_given[position], true) {
                let name = self.records.names.text(parameters[position].name);
                let message = format!("the argument `{name}` is given twice");
                let stop = self.fail_at("wrong-arguments", written.value.span, message);
                return Err(self.seen_at(stop, reference.name.span));
            }
        }
        let missing =
            parameters.iter().zip(is_given).find(|(parameter, is_given)| !is_given && !parameter.is_optional);
        missing.map_or(Ok(()), |(parameter, _)| Err(self.missing_argument(reference, parameter)))
    }

    /// Evaluates the arguments of a parent or a multiclass, and stores all their values and that of its `NAME`.
    pub(crate) fn record_arguments(
        &mut self,
        reference: &Reference,
        parameters: &[Parameter],
        conversion: Conversion,
        name: (Variable, Value),
    ) -> Outcome<Range<u32>> {
        let start = self.scratch.stack.len();
        self.push_arguments(reference, parameters, conversion)?;
        let stored =
            self.records.origins.add_all_arguments(parameters, &self.scratch.stack[start..], Some(name));
        self.scratch.stack.truncate(start);
        Ok(stored)
    }

    #[cold]
    #[inline(never)]
    fn missing_argument(&mut self, reference: &Reference, parameter: &Parameter) -> Stop {
        let (owner, name) =
            (self.records.names.text(reference.name.symbol), self.records.names.text(parameter.name));
        let error = Diagnostic::error(
            "wrong-arguments",
            reference.span,
            format!("`{owner}` needs a value for its argument `{name}`"),
        )
        .with_note(parameter.span, format!("`{name}` is declared here"));
        let help =
            "a default that holds `?`, `!foldl`, `!isa`, `!exists` or `!instances` does not count as one";
        self.fail(if parameter.default.is_pending() { error.with_help(help) } else { error })
    }
}
