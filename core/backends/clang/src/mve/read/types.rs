//! Reads `Type` records as formulas, and resolves them for a parameter type.

use std::rc::Rc;

use super::{Reader, fragment, key_of};
use crate::mve::mistake::{Mistake, Read};
use crate::mve::model::{Formula, LaneKind, NoType, Scalar, Shape, Type, Typed};
use crate::mve::spelling;
use tdlab_backend::diagnostic::{Diagnostic, Note};
use tdlab_backend::records::{Dag, Def, ValueKind, ValueRef};

/// Operators and number types in one formula, counting a shared one each time.
const LARGEST: usize = 100;

/// Reads a `PrimitiveType`.
pub(super) fn scalar(def: Def<'_>) -> Result<Scalar, Box<Diagnostic>> {
    let kind = def.read("kind", "\"s\", \"u\" or \"f\"", |kind| {
        let letter = kind.as_string()?;
        [LaneKind::Signed, LaneKind::Unsigned, LaneKind::Float]
            .into_iter()
            .find(|kind| kind.letter() == letter)
    })?;
    let bits =
        def.read("size", "a positive number", |size| u32::try_from(size.as_int()?).ok().filter(|&n| n > 0))?;
    let name = fragment(def, "nameOverride")?;
    Ok(Scalar { kind, bits, c_name: (!name.is_empty()).then(|| name.into()) })
}

fn not_a_type(def: Def<'_>, reason: &str) -> Box<Mistake> {
    let note = Note { span: def.span(), message: "it is defined here".into() };
    let mistake = Mistake::error("mve-not-a-type", format!("`{}` {reason}", spelling::of_def(def)));
    mistake.at(def).with_note(note)
}

impl Reader<'_> {
    /// The type that a value stands for in the intrinsic for `parameter`.
    pub(super) fn typed(&mut self, value: ValueRef<'_>, parameter: &Type) -> Read<Rc<Typed>> {
        let key = key_of(value, parameter);
        if let Some(known) = key.and_then(|key| self.resolved.get(&key)) {
            return Ok(known.clone());
        }
        let formula = self.formula(value, 0)?;
        let ty = formula.resolve(parameter, self.primitives).map_err(|error| no_type(value, error))?;
        let typed = Rc::new(Typed { c_name: ty.to_string(), ty, formula });
        self.resolved.extend(key.map(|key| (key, typed.clone())));
        Ok(typed)
    }

    pub(super) fn resolve(&mut self, value: ValueRef<'_>, parameter: &Type) -> Read<Type> {
        Ok(self.typed(value, parameter)?.ty.clone())
    }

    fn formula(&mut self, value: ValueRef<'_>, depth: usize) -> Read<Rc<Formula>> {
        let def = match value.kind() {
            _ if depth > LARGEST => return Err(too_complex()),
            ValueKind::Dag(dag) => return self.formula_of_dag(dag, depth).map(Rc::new),
            ValueKind::Def(def) => def,
            _ => {
                let problem = format!("`{}` stands where a type should", spelling::of_value(value));
                return Err(Mistake::error("mve-not-a-type", problem));
            }
        };
        if let Some(known) = self.formulas.get(&def.id()) {
            return Ok(known.clone());
        }
        let formula = Rc::new(self.formula_of_def(def, depth)?);
        self.formulas.insert(def.id(), formula.clone());
        Ok(formula)
    }

    fn formula_of_def(&mut self, outer: Def<'_>, depth: usize) -> Read<Formula> {
        // Clang takes off one wrapper, and no more.
        let def = match outer {
            _ if outer.is_a("Immediate") => outer.def("type")?,
            _ if outer.is_a("unpromoted") => outer.def("underlying_type")?,
            _ => outer,
        };
        let fixed =
            |ty| Formula { def: Some(def.id()), shape: Shape::Fixed(ty), operands: Vec::new(), size: 1 };
        if def.name_bytes() == b"Void" {
            Ok(fixed(Type::Void))
        } else if def.is_a("PrimitiveType") {
            Ok(fixed(Type::Scalar(scalar(def).map_err(|error| *error)?)))
        } else if def.is_a("ComplexType") {
            Ok(Formula { def: Some(def.id()), ..self.formula_of_dag(def.dag("spec")?, depth)? })
        } else if def.is_a("Immediate") || def.is_a("unpromoted") {
            Err(not_a_type(def, "cannot be wrapped in another `Immediate` or `unpromoted`"))
        } else {
            Err(not_a_type(def, "is not a type: it should be `Void`, a `PrimitiveType` or a `ComplexType`"))
        }
    }

    fn formula_of_dag(&mut self, dag: Dag<'_>, depth: usize) -> Read<Formula> {
        let operator = super::operator::head(dag)?;
        let number = |field| operator.int(field).map(|number| number as u32).map_err(Box::<Mistake>::from);
        let (shape, arity) = match operator.name_bytes() {
            _ if !operator.is_a("ComplexTypeOp") => {
                return Err(not_a_type(operator, "is not a `ComplexTypeOp`"));
            }
            b"CTO_Parameter" => (Shape::Parameter, 0),
            b"CTO_Vec" => (Shape::Vector, 2),
            b"CTO_Pred" => (Shape::Predicate, 1),
            b"CTO_CopyKind" => (Shape::CopyKind, 2),
            _ if operator.is_a("CTO_Tuple") => (Shape::Tuple(number("n")?), 1),
            _ if operator.is_a("CTO_Pointer") => (Shape::Pointer { is_const: operator.bit("const")? }, 1),
            _ if operator.is_a("CTO_ScaleSize") => {
                (Shape::Scale { times: number("num")?, over: number("denom")? }, 1)
            }
            _ => return Err(not_a_type(operator, "is not one of the type operators that Clang knows")),
        };
        let mut formula = Formula { def: None, shape, operands: Vec::new(), size: 1 };
        for argument in dag.arguments().take(arity) {
            let operand = self.formula(argument.value, depth + 1)?;
            formula.size += operand.size;
            formula.operands.push(operand);
        }
        if formula.size > LARGEST { Err(too_complex()) } else { Ok(formula) }
    }
}

fn too_complex() -> Box<Mistake> {
    Mistake::error(
        "mve-too-complex",
        format!("a type is defined by itself, or has more than {LARGEST} parts"),
    )
}

fn no_type(written: ValueRef<'_>, error: NoType) -> Box<Mistake> {
    let whole = spelling::of_value(written);
    let outer = written.as_def();
    let inner = outer.zip(error.def).map(|(outer, id)| outer.records().def_at(id));
    // `HalfSize<Scalar>` says more than its name `HalfScalar`, but `Scalar` says more than its dag.
    let spell = |def: Def<'_>| match def.parents().next() {
        Some(class) if class.name() != "ComplexType" => spelling::of_parent(def),
        _ => spelling::of_def(def),
    };
    let problem = match inner.filter(|_| inner != outer).map(spell) {
        Some(part) => format!("`{whole}` has no type because `{part}` has none: {}", error.reason),
        None => format!("`{whole}` has no type: {}", error.reason),
    };
    let mistake =
        outer.into_iter().chain(inner).fold(Mistake::error("mve-no-such-type", problem), Mistake::at);
    mistake.with_help("change this type, or the record's `params`")
}
