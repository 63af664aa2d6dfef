//! Reads types, constraints, profiles and nodes from their records.

use std::sync::Arc;

use super::{CLASSES, Constraint, ModalType, Node, Profile, Property, Relation, Rule, ValueType};
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::{Def, ValueRef};

/// The type that a def of class `ValueType` stands for in every mode.
pub fn value_type(def: Def<'_>) -> ValueType {
    let spelling = def.get("LLVMName").and_then(ValueRef::as_string).unwrap_or_else(|| def.name());
    let ty = ValueType::parse(&spelling);
    let is_own_name = spelling == def.name();
    // Before LLVM 22, a pointer or an alias of an integer goes by its own name.
    let is_set = |field| def.get(field).and_then(ValueRef::as_int).is_some_and(|value| value != 0);
    let number = |def: Def<'_>| def.get("Value").and_then(ValueRef::as_int);
    let lane = def.get("ElementType").and_then(ValueRef::as_def);
    // SPIR-V gives its vector of pointers the number of one pointer.
    let alias = lane.filter(|&lane| number(lane).is_some() && number(lane) == number(def));
    let is_integer =
        alias.is_some() || def.is_a("PtrValueType") || (is_set("isInteger") && !is_set("isVector"));
    if matches!(ty, ValueType::Named(_))
        && is_own_name
        && is_integer
        && let Some(bits) =
            alias.unwrap_or(def).get("Size").and_then(ValueRef::as_int).and_then(|bits| bits.try_into().ok())
    {
        return ValueType::integer(bits);
    }
    ty
}

/// What a def of class `HwModeSelect` chooses in each mode.
pub fn by_mode(def: Def<'_>) -> Result<Vec<(Arc<str>, Def<'_>)>, Diagnostic> {
    let (modes, objects) = (def.defs("Modes")?, def.defs("Objects")?);
    if modes.len() != objects.len() {
        let message = format!("`{}` should list as many `Objects` as `Modes`", def.name());
        return Err(Diagnostic::error("wrong-shape", def.span(), message).with_record(def.name()));
    }
    Ok(modes.into_iter().map(|mode| mode.name().into()).zip(objects).collect())
}

pub fn modal_type(def: Def<'_>) -> Result<ModalType, Diagnostic> {
    if !def.is_a("HwModeSelect") {
        return Ok(ModalType::fixed(value_type(def)));
    }
    Ok(ModalType::new(by_mode(def)?.into_iter().map(|(mode, ty)| (mode, value_type(ty))).collect()))
}

fn constraint(def: Def<'_>) -> Result<Constraint, Diagnostic> {
    let invalid = |message: String| Diagnostic::error("invalid-constraint", def.span(), message);
    let related = |relation, field| def.int(field).map(|other| Rule::Related(relation, other));
    let rule = match CLASSES.into_iter().find(|class| def.is_a(class)).unwrap_or_default() {
        "SDTCisVT" => Rule::Is(modal_type(def.def("VT")?)?),
        "SDTCVecEltisVT" => Rule::LanesAre(modal_type(def.def("VT")?)?),
        "SDTCisPtrTy" => Rule::Pointer,
        "SDTCisInt" => Rule::Integer,
        "SDTCisFP" => Rule::Float,
        "SDTCisVec" => Rule::Vector,
        "SDTCisSameAs" => related(Relation::Same, "OtherOperandNum")?,
        "SDTCisVTSmallerThanOp" => related(Relation::NamesSmaller, "OtherOperandNum")?,
        "SDTCisOpSmallerThanOp" => related(Relation::Smaller, "BigOperandNum")?,
        "SDTCisEltOfVec" => related(Relation::LaneOf, "OtherOpNum")?,
        "SDTCisSubVecOfVec" => related(Relation::SubvectorOf, "OtherOpNum")?,
        "SDTCisSameNumEltsAs" => related(Relation::SameLanes, "OtherOperandNum")?,
        "SDTCisSameSizeAs" => related(Relation::SameSize, "OtherOperandNum")?,
        _ => {
            let error = invalid("this constraint is of none of the kinds that LLVM knows".into());
            return Err(error.with_help(format!("derive it from one of {}", CLASSES.join(", "))));
        }
    };
    for (_, ty) in rule.stated_type().map(ModalType::entries).unwrap_or_default() {
        if ty.is_named("isVoid") {
            return Err(invalid("no value has the type `isVoid`".into()));
        }
        if matches!(rule, Rule::LanesAre(_)) && !matches!(ty, ValueType::Scalar(_)) {
            return Err(invalid(format!("the lanes of a vector are integers or floats, not `{ty}`")));
        }
    }
    Ok(Constraint { value: def.int("OperandNum")?, rule })
}

pub fn profile(def: Def<'_>) -> Result<Profile, Diagnostic> {
    let constraints = def.defs("Constraints")?.into_iter().map(constraint).collect::<Result<_, _>>();
    Ok(Profile {
        id: def.id(),
        name: def.name().into(),
        is_anonymous: def.is_anonymous(),
        span: def.span(),
        results: def.int("NumResults")?,
        operands: def.int("NumOperands")?,
        constraints: constraints.map_err(|error| error.with_record(def.name()))?,
    })
}

pub fn node(def: Def<'_>, profile: Arc<Profile>) -> Result<Node, Diagnostic> {
    let property = |named: Def<'_>| {
        Property::ALL.into_iter().find(|known| known.name().as_bytes() == named.name_bytes()).ok_or_else(
            || {
                let message =
                    format!("`{}` has the property `{}`, which LLVM does not know", def.name(), named.name());
                Diagnostic::error("unknown-property", def.span(), message).with_record(def.name())
            },
        )
    };
    // These two fields arrived in LLVM 20.
    let or_zero = |field| def.get(field).map_or(Ok(0), |_| def.int(field));
    let opcode = def.string("Opcode")?;
    Ok(Node {
        id: def.id(),
        name: def.name().into(),
        span: def.span(),
        separator: opcode.find("::"),
        opcode: opcode.into(),
        profile,
        properties: def.defs("Properties")?.into_iter().map(property).collect::<Result<_, _>>()?,
        is_strict_fp: or_zero("IsStrictFP")? != 0,
        target_flags: or_zero("TSFlags")? as u32,
    })
}
