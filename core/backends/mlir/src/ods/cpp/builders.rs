//! An op's `build` functions: its own, and those that MLIR adds.

use tdlab_backend::records::{Def, ValueRef};

use super::accessors::{interface_type, return_type, storage_type, takes_plain_value};
use super::declare;
use crate::ods::model::{Arity, Member, Op, Role, elements, infers, is_set};

#[derive(Clone)]
pub struct Parameter {
    ty: String,
    name: String,
    default: Option<String>,
}

fn parameter(ty: &str, name: &str) -> Parameter {
    Parameter { ty: ty.into(), name: name.into(), default: None }
}

/// How a builder takes attributes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attributes {
    Wrapped,
    Plain,
}

pub fn signature(parameters: &[Parameter]) -> String {
    let rest = parameters.iter().map(|it| {
        let default = it.default.as_ref().map(|default| format!(" = {default}")).unwrap_or_default();
        format!(", {}{default}", declare(&it.ty, &it.name))
    });
    format!(
        "static void build(::mlir::OpBuilder &odsBuilder, ::mlir::OperationState &odsState{})",
        rest.collect::<String>()
    )
}

/// The parameters of an `OpBuilder`.
pub fn declared(builder: Def<'_>) -> Vec<Parameter> {
    let arguments =
        builder.get("dagParams").and_then(ValueRef::as_dag).into_iter().flat_map(|dag| dag.arguments());
    let read = arguments.enumerate().map(|(at, argument)| {
        let described = argument.value.as_def();
        let ty = argument.value.as_string().or_else(|| described?.text("type")).unwrap_or_default();
        let name = argument.name.map_or_else(|| format!("odsArg{at}"), String::from);
        Parameter {
            default: described.and_then(|it| it.text("defaultValue")).map(String::from),
            ..parameter(&ty, &name)
        }
    });
    read.collect()
}

/// Whether each call of `other` would suit `one` too.
fn covers(one: &[Parameter], other: &[Parameter]) -> bool {
    one.len() >= other.len()
        && one.iter().zip(other).all(|(left, right)| left.ty == right.ty)
        && one.get(other.len()).is_none_or(|next| next.default.is_some())
}

pub fn list(op: &Op<'_>) -> Vec<String> {
    let own = elements(op.def, "builders").filter_map(ValueRef::as_def).map(declared);
    let added = if is_set(op.def, "skipDefaultBuilders") { Vec::new() } else { defaults(op) };
    let mut kept: Vec<Vec<Parameter>> = Vec::new();
    for builder in own.chain(added) {
        if !kept.iter().any(|earlier| covers(earlier, &builder)) {
            kept.retain(|earlier| !covers(&builder, earlier));
            kept.push(builder);
        }
    }
    kept.iter().map(|parameters| signature(parameters)).collect()
}

fn has_plain_form(op: &Op<'_>) -> bool {
    op.arguments().iter().any(|it| it.role == Role::Attribute && takes_plain_value(it.constraint))
}

fn defaults(op: &Op<'_>) -> Vec<Vec<Parameter>> {
    let all_types = [parameter("::mlir::TypeRange", "resultTypes")];
    let results = op.with_role(Role::Result).enumerate().map(|(position, (_, it))| {
        let ty = if it.arity == Arity::Variadic { "::mlir::TypeRange" } else { "::mlir::Type" };
        parameter(ty, &named(it, format!("resultType{position}")))
    });
    let (each_type, mut builders) = (results.collect::<Vec<_>>(), Vec::new());
    let forms: Vec<_> =
        [Attributes::Wrapped].into_iter().chain(has_plain_form(op).then_some(Attributes::Plain)).collect();
    for &form in &forms {
        let rest = separate(op, form);
        builders.push([&each_type[..], &rest].concat());
        builders.extend(infers(op).then(|| rest.clone()));
        builders.push([&all_types[..], &rest].concat());
    }
    for rest in collective(op) {
        builders.push([&all_types[..], &rest].concat());
        builders.extend((infers(op) && op.with_role(Role::Successor).next().is_none()).then_some(rest));
    }
    if op.with_role(Role::Result).all(|(_, it)| it.arity == Arity::One) {
        if op.native_trait("SameOperandsAndResultType").is_some() {
            builders.extend(forms.iter().map(|&form| separate(op, form)).chain(collective(op)));
        }
        if op.traits.iter().any(|it| it.def.name() == "FirstAttrDerivedResultType") {
            builders.extend(collective(op));
        }
    }
    builders
}

fn named(member: &Member<'_>, otherwise: String) -> String {
    if member.name.is_empty() { otherwise } else { member.name.to_string() }
}

fn has_variadic_region(op: &Op<'_>) -> bool {
    op.with_role(Role::Region).any(|(_, it)| it.arity == Arity::Variadic)
}

/// All operands in one range, with the attributes in a list, or with the properties.
fn collective(op: &Op<'_>) -> [Vec<Parameter>; 2] {
    let with = |properties: Option<Parameter>, name| {
        let default = (!has_variadic_region(op)).then(|| "{}".into());
        let attributes = Parameter { default, ..parameter("::llvm::ArrayRef<::mlir::NamedAttribute>", name) };
        let count = has_variadic_region(op).then(|| parameter("unsigned", "numRegions"));
        [Some(parameter("::mlir::ValueRange", "operands")), properties, Some(attributes), count]
            .into_iter()
            .flatten()
            .collect()
    };
    [
        with(None, "attributes"),
        with(Some(parameter("const Properties &", "properties")), "discardableAttributes"),
    ]
}

/// An argument's default in C++.
fn default_of(constraint: Def<'_>) -> Option<String> {
    constraint.text("defaultValue").map(|it| it.replace("$_builder", "odsBuilder"))
}

/// The position of the first argument that has a default in C++.
fn first_default(op: &Op<'_>, form: Attributes) -> usize {
    let arguments = op.arguments();
    if has_variadic_region(op) || op.with_role(Role::Successor).next().is_some() {
        return arguments.len();
    }
    let has_default = |it: &Member<'_>| default_of(it.constraint).is_some();
    let can_default = |it: &Member<'_>| {
        has_default(it) && !matches!(&*return_type(it.constraint), "::llvm::APInt" | "::llvm::APFloat")
    };
    let first = arguments.iter().rposition(|it| !can_default(it)).map_or(0, |last| last + 1);
    // A call that gave none of the attributes that differ would suit both forms.
    let tells_apart =
        |it: &Member<'_>| it.role == Role::Attribute && !has_default(it) && takes_plain_value(it.constraint);
    if form == Attributes::Plain || !has_plain_form(op) || arguments.iter().any(tells_apart) {
        return first;
    }
    (first..arguments.len()).find(|&at| arguments[at].role == Role::Attribute).map_or(first, |at| at + 1)
}

/// A parameter for each argument, successor and variadic region.
fn separate(op: &Op<'_>, form: Attributes) -> Vec<Parameter> {
    let (mut parameters, first_default, mut operands) = (Vec::new(), first_default(op, form), 0);
    for (at, member) in op.arguments().iter().enumerate() {
        let constraint = member.constraint;
        let default = default_of(constraint);
        let (ty, default) = match (member.role, member.arity) {
            (Role::Operand, _) if constraint.is_a("VariadicOfVariadic") => {
                ("::llvm::ArrayRef<::mlir::ValueRange>".into(), None)
            }
            (Role::Operand, Arity::Variadic) => ("::mlir::ValueRange".into(), None),
            (Role::Operand, _) => ("::mlir::Value".into(), None),
            (Role::Property, _) => (interface_type(constraint), default),
            _ if op.segmented_by(member).is_some() => continue,
            _ if form == Attributes::Plain && takes_plain_value(constraint) => {
                (return_type(constraint), default)
            }
            _ => (storage_type(constraint), Some("nullptr".into())),
        };
        let name = named(member, format!("odsArg_{operands}"));
        operands += usize::from(member.role == Role::Operand);
        parameters.push(Parameter { ty, name, default: default.filter(|_| at >= first_default) });
    }
    for (_, successor) in op.with_role(Role::Successor) {
        let ty = if successor.arity == Arity::Variadic { "::mlir::BlockRange" } else { "::mlir::Block *" };
        parameters.push(parameter(ty, &successor.name));
    }
    let regions = op.with_role(Role::Region).filter(|(_, it)| it.arity == Arity::Variadic);
    parameters.extend(regions.map(|(_, it)| parameter("unsigned", &format!("{}Count", it.name))));
    parameters
}
