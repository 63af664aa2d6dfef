//! The `$names` that a rewrite binds, and the arguments that it must give each op.

use tdlab_backend::diagnostic::{closest, count};

use super::node::{Node, without_index};
use crate::ods::model::{Arity, Op};
use crate::ods::report::{Checked, Piece, Report, Step};

struct Symbol {
    name: String,
    /// Only operands may share a name, which then asks that they be equal.
    is_operand: bool,
    piece: Piece,
}

pub struct Symbols<'a, 'b> {
    pub report: &'b Report<'a>,
    bound: Vec<Symbol>,
}

impl<'a, 'b> Symbols<'a, 'b> {
    pub fn new(report: &'b Report<'a>) -> Self {
        Self { report, bound: Vec::new() }
    }

    fn bind(&mut self, name: &str, is_operand: bool, piece: &Piece) -> Checked {
        if let Some(first) = self.bound.iter().find(|it| it.name == name && !(it.is_operand && is_operand)) {
            let error = self.report.error("rewrite-symbol", piece, format!("`${name}` is bound twice"));
            let help = "only operands may share a name, which asks that they be the same value";
            return Err(error
                .with_note(self.report.span(&first.piece), "it is first bound here")
                .with_help(help));
        }
        self.bound.push(Symbol { name: name.into(), is_operand, piece: piece.clone() });
        Ok(())
    }

    /// Binds the name of a leaf of the source pattern.
    pub fn bind_label(&mut self, node: &Node<'_>, is_operand: bool) -> Checked {
        let Some((name, piece)) = node.label.as_ref().filter(|(name, _)| name != "_") else { return Ok(()) };
        if without_index(name) != name {
            let message =
                format!("`${name}` ends with the number of a result, so it cannot name an argument");
            return Err(self.report.error("rewrite-symbol", piece, message));
        }
        self.bind(name, is_operand, piece)
    }

    /// Binds the name after a dag's operator.
    pub fn bind_values(&mut self, node: &Node<'_>, is_operand: bool) -> Checked {
        let Some(name) = &node.binding else { return Ok(()) };
        self.bind(without_index(name), is_operand, &node.piece.then(Step::Operator).then(Step::Name))
    }

    /// Refuses a name after the operator of a dag that has no values.
    pub fn forbid_binding(&self, node: &Node<'_>) -> Checked {
        let Some(name) = &node.binding else { return Ok(()) };
        let message = format!("`${name}` cannot be bound to {} here", node.name());
        Err(self.report.error("rewrite-symbol", &node.piece.then(Step::Operator).then(Step::Name), message))
    }

    fn require_named(&self, name: &str, piece: &Piece) -> Checked {
        let name = without_index(name);
        if self.bound.iter().any(|symbol| symbol.name == name) {
            return Ok(());
        }
        let mut error =
            self.report.error("rewrite-symbol", piece, format!("`${name}` is not bound by the rewrite"));
        error =
            error.with_note(self.report.span(&Piece::field("sourcePattern")), "this is its source pattern");
        let Some(meant) = closest(name.as_bytes(), self.bound.iter().map(|symbol| symbol.name.as_bytes()))
        else {
            let known: Vec<_> = self.bound.iter().map(|symbol| format!("`${}`", symbol.name)).collect();
            return Err(if known.is_empty() {
                error
            } else {
                error.with_help(format!("it binds {}", known.join(", ")))
            });
        };
        error.message += &format!("; did you mean `${meant}`?");
        Err(self.report.with_fix(error, format!("Change to `${meant}`"), piece, format!("${meant}")))
    }

    /// Requires that an argument's name is bound. One without a name has nothing to stand for.
    pub fn require_label(&self, node: &Node<'_>) -> Checked {
        match &node.label {
            Some((name, piece)) => self.require_named(name, piece),
            None => Err(self.report.error(
                "rewrite-symbol",
                &node.piece,
                format!("{} gives no value; name one, as in `$x`", node.name()),
            )),
        }
    }

    /// Requires that the name after an operator is bound, if there is one.
    pub fn require(&self, node: &Node<'_>) -> Checked {
        node.binding
            .iter()
            .try_for_each(|name| self.require_named(name, &node.piece.then(Step::Operator).then(Step::Name)))
    }
}

pub fn check_count(
    op: &Op<'_>,
    node: &Node<'_>,
    given: usize,
    is_source: bool,
    report: &Report<'_>,
) -> Checked {
    let arguments = op.arguments();
    if given == arguments.len() {
        return Ok(());
    }
    let listed: Vec<_> = arguments
        .iter()
        .map(|it| if it.name.is_empty() { "`$_`".into() } else { format!("`${}`", it.name) })
        .collect();
    let listed = if listed.is_empty() { String::new() } else { format!(" ({})", listed.join(", ")) };
    let message =
        format!("{} takes {}{listed}, but is given {given}", node.name(), count(arguments.len(), "argument"));
    let span = op.def.field_span("arguments").unwrap_or(op.def.span());
    let error = report
        .error("rewrite-argument-count", &node.head(), message)
        .with_note(span, "they are declared here");
    let help = match is_source {
        true => "optional arguments and attributes have their places too; `$_` matches any",
        false => "optional arguments and attributes have their places too",
    };
    let may_be_forgotten =
        given < arguments.len() && arguments.iter().any(|it| it.arity != Arity::One || !it.role.has_type());
    Err(if may_be_forgotten { error.with_help(help) } else { error })
}
