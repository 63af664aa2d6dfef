//! The `builders` of ops, types and attributes: their parameters, and that C++ can tell them apart.

use std::borrow::Cow;

use tdlab_backend::records::{DagArgument, Def};

use crate::ods::model::{Parametric, elements, is_set, spelt_value};
use crate::ods::report::{Checked, Piece, Report, Step};

const FIELD: &str = "builders";

/// A C++ function's parameters: the type of each, and whether it has a default.
struct Signature<'a> {
    parameters: Vec<(Cow<'a, str>, bool)>,
    /// None for the one that MLIR writes by itself.
    piece: Option<Piece>,
}

impl Signature<'_> {
    /// Whether each call of `other` would suit this one too.
    fn covers(&self, other: &Self) -> bool {
        let (shared, rest) = self.parameters.split_at(other.parameters.len().min(self.parameters.len()));
        shared.iter().map(|(ty, _)| ty).eq(other.parameters.iter().map(|(ty, _)| ty))
            && rest.iter().all(|&(_, has_default)| has_default)
    }
}

pub fn check_op(op: Def<'_>, report: &Report<'_>) -> Checked {
    if is_set(op, "skipDefaultBuilders") && elements(op, FIELD).next().is_none() {
        let message = format!("`{}` skips the default builders and has none of its own", op.name());
        return Err(report.error("bad-builder", &Piece::field("skipDefaultBuilders"), message));
    }
    distinct(read_all(op, false, report)?, report)
}

pub fn check_parametric(Parametric { def, parameters }: &Parametric<'_>, report: &Report<'_>) -> Checked {
    let mut signatures = read_all(*def, true, report)?;
    if parameters.is_empty() {
        return Ok(());
    }
    if !is_set(*def, "skipDefaultBuilders") {
        let types = [CONTEXT.into()].into_iter().chain(parameters.iter().map(|it| it.cpp_type.clone()));
        signatures.insert(0, Signature { parameters: types.map(|ty| (ty, false)).collect(), piece: None });
    }
    distinct(signatures, report)
}

const CONTEXT: &str = "::mlir::MLIRContext *";

fn read_all<'a>(def: Def<'a>, is_parametric: bool, report: &Report<'_>) -> Checked<Vec<Signature<'a>>> {
    let builders = elements(def, FIELD).enumerate().filter_map(|(at, it)| Some((at, it.as_def()?)));
    builders
        .map(|(at, builder)| {
            read(builder, Piece::field(FIELD).then(Step::Element(at)), is_parametric, report)
        })
        .collect()
}

fn read<'a>(
    builder: Def<'a>,
    piece: Piece,
    is_parametric: bool,
    report: &Report<'_>,
) -> Checked<Signature<'a>> {
    let refuse = |message: String| {
        let mut error = report.error("bad-builder", &piece, message);
        error.span = builder.span();
        Err(error)
    };
    let dag = builder.dag("dagParams")?;
    if dag.operator().value.as_def().is_none_or(|operator| operator.name() != "ins") {
        return refuse("a builder's parameters must start with `ins`".into());
    }
    let takes_context = is_parametric && !is_set(builder, "hasInferredContextParam");
    let mut parameters = Vec::from_iter(takes_context.then(|| (CONTEXT.into(), false)));
    for DagArgument { value, name } in dag.arguments() {
        let described = value.as_def().filter(|def| def.is_a("CArg"));
        let Some(ty) = value.as_string().or_else(|| described?.get("type")?.as_string()) else {
            let found = spelt_value(value);
            return refuse(format!(
                "a builder's parameter must be a C++ type as a string, or a `CArg`, and `{found}` is neither"
            ));
        };
        let has_default = described.is_some_and(|def| def.text("defaultValue").is_some());
        if !has_default && parameters.iter().any(|&(_, has_default)| has_default) {
            return refuse(format!(
                "the builder's parameter `{ty}` follows one with a default, so it needs one too"
            ));
        }
        if is_parametric && name.is_none() {
            return refuse(format!("the builder's parameter `{ty}` needs a name"));
        }
        parameters.push((ty, has_default));
    }
    Ok(Signature { parameters, piece: Some(piece) })
}

fn distinct(signatures: Vec<Signature<'_>>, report: &Report<'_>) -> Checked {
    for (at, later) in signatures.iter().enumerate() {
        let (Some(earlier), Some(piece)) =
            (signatures[..at].iter().find(|it| it.covers(later)), &later.piece)
        else {
            continue;
        };
        let error = |whose| {
            report.error("bad-builder", piece, format!("this builder takes the same arguments as {whose}"))
        };
        return Err(match &earlier.piece {
            Some(earlier) => error("an earlier one").with_note(report.span(earlier), "that one is here"),
            None => error("the default one").with_help("remove it, or set `skipDefaultBuilders`"),
        });
    }
    Ok(())
}
