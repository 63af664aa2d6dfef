//! The checks of a declarative rewrite: a `Pattern` or a `Pat`.

pub mod node;
mod result;
mod source;
mod symbols;

use tdlab_backend::diagnostic::count;
use tdlab_backend::records::{Def, ValueRef};

use super::model::{Role, elements, spelt};
use super::report::{Checked, Piece, Report, Step};
use node::{Form, Node, Reader};
use symbols::Symbols;

/// The most values that a constraint of a rewrite can be applied to.
const MOST_CONSTRAINED: usize = 4;

/// An error of the kind that has no code of its own.
fn invalid<T>(report: &Report<'_>, piece: &Piece, message: String) -> Checked<T> {
    Err(report.error("rewrite-invalid", piece, message))
}

pub fn check(def: Def<'_>, report: &Report<'_>) -> Checked {
    let mut reader = Reader::new(report);
    let source = reader.node(def.dag("sourcePattern")?.value(), None, Piece::field("sourcePattern"))?;
    let mut list = |field| {
        let pieces = elements(def, field)
            .enumerate()
            .map(|(at, value)| (value, Piece::field(field).then(Step::Element(at))));
        pieces.map(|(value, piece)| reader.node(value, None, piece)).collect::<Checked<Vec<_>>>()
    };
    let (results, supplemental, constraints) =
        (list("resultPatterns")?, list("supplementalPatterns")?, list("constraints")?);
    // An op that cannot be read has an error of its own, and nothing certain can be said of its uses.
    if reader.met_unsound_op {
        return Ok(());
    }
    let Form::Op(root) = &source.form else {
        return invalid(
            report,
            &source.head(),
            format!("a rewrite must match an op, and {} is none", source.name()),
        );
    };
    let mut symbols = Symbols::new(report);
    source::check(&source, &mut symbols)?;
    constraints.iter().try_for_each(|constraint| check_constraint(constraint, &symbols))?;
    results.iter().try_for_each(|node| result::bind(node, &mut symbols))?;
    results.iter().chain(&supplemental).try_for_each(|node| result::check(node, &symbols))?;
    check_replacement(root.with_role(Role::Result).count(), &source, &results, report)?;
    check_benefit(def, report)
}

fn check_constraint(node: &Node<'_>, symbols: &Symbols<'_, '_>) -> Checked {
    let report = symbols.report;
    let Some(constraint) =
        node.def().filter(|def| def.is_a("Constraint") && !matches!(node.form, Form::Leaf))
    else {
        return invalid(
            report,
            &node.head(),
            format!("{} is not a constraint applied to symbols, as in `(HasNoUseOf $x)`", node.name()),
        );
    };
    let (name, given) = (spelt(constraint), node.operands.len());
    if constraint.is_a("AttrConstraint") {
        return invalid(
            report,
            &node.head(),
            format!("`{name}` is for an attribute, so it goes in the source pattern, as in `{name}:$x`"),
        );
    }
    if constraint.is_a("TypeConstraint") && given != 1 {
        return invalid(
            report,
            &node.head(),
            format!("the type constraint `{name}` takes one symbol, but is given {given}"),
        );
    }
    if given > MOST_CONSTRAINED {
        return invalid(
            report,
            &node.head(),
            format!("a constraint takes at most {MOST_CONSTRAINED} symbols, but `{name}` is given {given}"),
        );
    }
    symbols.require(node)?;
    node.operands.iter().try_for_each(|operand| match operand.label {
        Some(_) => symbols.require_label(operand),
        None => invalid(
            report,
            &operand.piece,
            "the arguments of a constraint must be symbols, such as `$x`".into(),
        ),
    })
}

/// The last values that the results give take the place of the matched op's.
fn check_replacement(wanted: usize, source: &Node<'_>, results: &[Node<'_>], report: &Report<'_>) -> Checked {
    let mut left = wanted;
    for node in results.iter().rev() {
        let values = node.value_count();
        if 0 < left && left < values {
            let message = format!(
                "{} gives {values} values, of which only {left} would replace results of {}",
                node.name(),
                source.name()
            );
            let help =
                "bind it as `:$all`, and list `(replaceWithValue $all__0)` for each value that is meant";
            return Err(report.error("rewrite-result-count", &node.head(), message).with_help(help));
        }
        let typed = node.operands.iter().find(|it| matches!(it.form, Form::ReturnType));
        if let Some(typed) = typed.filter(|_| left > 0) {
            let message = format!(
                "{} replaces {}, whose types it takes, so it cannot have a `returnType`",
                node.name(),
                source.name()
            );
            return invalid(report, &typed.head(), message);
        }
        left = left.saturating_sub(values);
    }
    if left == 0 {
        return Ok(());
    }
    let message = format!(
        "{} has {}, but the rewrite gives only {}",
        source.name(),
        count(wanted, "result"),
        count(wanted - left, "value")
    );
    let piece = results.last().map_or(Piece::field("resultPatterns"), Node::head);
    Err(report
        .error("rewrite-result-count", &piece, message)
        .with_note(report.span(&source.head()), "it is matched here"))
}

fn check_benefit(def: Def<'_>, report: &Report<'_>) -> Checked {
    let Some(dag) = def.get("benefitDelta").and_then(ValueRef::as_dag) else { return Ok(()) };
    if dag.arguments().len() == 1 && dag.arguments().all(|it| it.value.as_int().is_some()) {
        return Ok(());
    }
    invalid(report, &Piece::field("benefitDelta"), "`addBenefit` takes one number".into())
}
