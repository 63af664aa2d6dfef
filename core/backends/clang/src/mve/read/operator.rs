//! Tells what the operator of a dag means in `codegen`.

use std::rc::Rc;

use super::{Reader, fragment};
use crate::mve::mistake::{Mistake, Read};
use crate::mve::model::CppFunction;
use crate::mve::spelling;
use tdlab_backend::records::{Dag, Def, ValueRef};

pub(super) enum Operator<'a> {
    Sequence,
    Cast,
    Address,
    UnsignedFlag,
    BitSize,
    /// The second target is for strict floating point.
    Call(Target<'a>, Option<Target<'a>>),
}

/// What a call goes to, whatever the parameter type.
pub(super) enum Target<'a> {
    Cpp(Rc<CppFunction>),
    Ir { name: Rc<str>, appends_kind: bool, overloads: Vec<ValueRef<'a>> },
}

/// The def at the head of a dag.
pub(super) fn head(dag: Dag<'_>) -> Read<Def<'_>> {
    dag.operator().value.as_def().ok_or_else(|| {
        Mistake::error("mve-bad-dag", format!("`{}` has no operator", spelling::of_value(dag.value())))
    })
}

impl<'a> Reader<'a> {
    pub(super) fn operator(&mut self, def: Def<'a>) -> Read<Rc<Operator<'a>>> {
        if let Some(known) = self.operators.get(&def.id()) {
            return Ok(known.clone());
        }
        let operator = Rc::new(match def.name_bytes() {
            b"seq" => Operator::Sequence,
            _ if def.is_a("Type") => Operator::Cast,
            b"address" => Operator::Address,
            b"unsignedflag" => Operator::UnsignedFlag,
            b"bitsize" => Operator::BitSize,
            _ if def.is_a("strictFPAlt") => {
                Operator::Call(target(def.def("standard")?)?, Some(target(def.def("strictfp")?)?))
            }
            _ => Operator::Call(target(def)?, None),
        });
        self.operators.insert(def.id(), operator.clone());
        Ok(operator)
    }
}

fn target(def: Def<'_>) -> Read<Target<'_>> {
    if def.is_a("IRBuilderBase") {
        let mut integers = Vec::new();
        for special in def.defs("special_params")? {
            let index = special.int("index")?;
            if special.is_a("IRBuilderIntParam") {
                integers.push((index, fragment(special, "type")?.into()));
            }
        }
        Ok(Target::Cpp(Rc::new(CppFunction {
            def: def.id(),
            prefix: fragment(def, "prefix")?.into(),
            integers,
        })))
    } else if def.is_a("IRIntBase") {
        let overloads = def.list("params")?.collect();
        Ok(Target::Ir {
            name: fragment(def, "intname")?.into(),
            appends_kind: def.bit("appendKind")?,
            overloads,
        })
    } else {
        let help = if def.is_a("CustomCodegen") {
            "`CustomCodegen` can only be the outermost operator"
        } else {
            "use an `IRBuilder` such as `add`, an `IRInt`, a type to convert to, or `seq`"
        };
        let problem = format!("`{}` is not an operation that Clang can generate", spelling::of_def(def));
        Err(Mistake::error("mve-bad-dag", problem).at(def).with_help(help))
    }
}
