//! The getters and setters of an op's members.

use tdlab_backend::records::{Def, ValueRef};

use super::declare;
use crate::ods::checks::accessor;
use crate::ods::model::{Arity, Member, Op, Role, is_set};

/// Attributes such as `OptionalAttr` around one another.
const MOST_WRAPPERS: usize = 16;

pub fn getter(ty: &str, name: &str) -> String {
    declare(ty, &format!("get{}()", accessor(name)))
}

fn cpp_type(def: Def<'_>, field: &str, otherwise: &str) -> String {
    def.text(field).map_or(otherwise.into(), |it| it.trim().into())
}

pub fn storage_type(attribute: Def<'_>) -> String {
    cpp_type(attribute, "storageType", "::mlir::Attribute")
}

pub fn return_type(attribute: Def<'_>) -> String {
    cpp_type(attribute, "returnType", "::mlir::Attribute")
}

pub fn interface_type(property: Def<'_>) -> String {
    cpp_type(property, "interfaceType", "")
}

/// Whether MLIR can make the attribute of a plain C++ value, such as an `int`.
pub fn takes_plain_value(attribute: Def<'_>) -> bool {
    attribute.text("constBuilderCall").is_some() && return_type(attribute) != storage_type(attribute)
}

pub fn list(op: &Op<'_>) -> Vec<String> {
    op.members.iter().filter(|member| !member.name.is_empty()).flat_map(of_member).collect()
}

fn of_member(member: &Member<'_>) -> Vec<String> {
    let (constraint, name) = (member.constraint, &*member.name);
    let value = format!("::mlir::TypedValue<{}>", cpp_type(constraint, "cppType", "::mlir::Type"));
    let get = |ty: &str| vec![getter(ty, name)];
    let with_mutable = |ty: &str, mutable| {
        vec![getter(ty, name), declare(mutable, &format!("get{}Mutable()", accessor(name)))]
    };
    match (member.role, member.arity) {
        (Role::Operand, _) if constraint.is_a("VariadicOfVariadic") => {
            with_mutable("::mlir::OperandRangeRange", "::mlir::MutableOperandRangeRange")
        }
        (Role::Operand, Arity::Variadic) => {
            with_mutable("::mlir::Operation::operand_range", "::mlir::MutableOperandRange")
        }
        (Role::Operand, Arity::Optional) => with_mutable(&value, "::mlir::MutableOperandRange"),
        (Role::Operand, Arity::One) => with_mutable(&value, "::mlir::OpOperand &"),
        (Role::Result, Arity::Variadic) => get("::mlir::Operation::result_range"),
        (Role::Result, _) => get(&value),
        (Role::Region, Arity::Variadic) => get("::mlir::MutableArrayRef<::mlir::Region>"),
        (Role::Region, _) => get("::mlir::Region &"),
        (Role::Successor, Arity::Variadic) => get("::mlir::SuccessorRange"),
        (Role::Successor, _) => get("::mlir::Block *"),
        (Role::Property, _) => {
            let (ty, stem) = (interface_type(constraint), accessor(name));
            vec![getter(&ty, name), format!("void set{stem}({})", declare(&ty, &format!("new{stem}")))]
        }
        (Role::Attribute, _) if constraint.is_a("DerivedAttr") => get(&return_type(constraint)),
        (Role::Attribute, _) => of_attribute(constraint, name),
    }
}

fn of_attribute(attribute: Def<'_>, name: &str) -> Vec<String> {
    let (stem, storage) = (accessor(name), storage_type(attribute));
    let mut list =
        vec![getter(&return_type(attribute), name), declare(&storage, &format!("get{stem}Attr()"))];
    let wrapped = std::iter::successors(Some(attribute), |it| it.get("baseAttr").and_then(ValueRef::as_def));
    let base = wrapped.take(MOST_WRAPPERS).last().unwrap_or(attribute);
    if takes_plain_value(base) {
        let (plain, is_unit) = (return_type(base), storage == "::mlir::UnitAttr");
        let may_be_none = is_set(attribute, "isOptional") && !is_unit;
        let ty = if may_be_none { format!("::std::optional<{plain}>") } else { plain };
        list.push(format!("void set{stem}({})", declare(&ty, "attrValue")));
    }
    list.push(format!("void set{stem}Attr({})", declare(&storage, "attr")));
    list.extend(is_set(attribute, "isOptional").then(|| format!("::mlir::Attribute remove{stem}Attr()")));
    list
}
