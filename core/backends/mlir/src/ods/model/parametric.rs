//! A `TypeDef` or an `AttrDef`, with its parameters.

use std::borrow::Cow;

use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::{DagArgument, Def, ValueRef};

use super::{spelt, spelt_value};
use crate::ods::report::{Checked, Piece, Report, Step};

pub struct Parameter<'a> {
    pub name: Cow<'a, str>,
    pub cpp_type: Cow<'a, str>,
    /// None for one that is only the string of its C++ type.
    pub def: Option<Def<'a>>,
    pub piece: Piece,
    pub name_piece: Piece,
}

pub struct Parametric<'a> {
    pub def: Def<'a>,
    pub parameters: Vec<Parameter<'a>>,
}

impl Parameter<'_> {
    pub fn is_optional(&self) -> bool {
        self.def.is_some_and(|def| def.text("defaultValue").is_some())
    }

    /// Whether it is the attribute's own type, which follows the attribute and is no part of its format.
    pub fn is_self_type(&self) -> bool {
        self.def.is_some_and(|def| def.is_a("AttributeSelfTypeParameter"))
    }
}

impl<'a> Parametric<'a> {
    pub fn read(def: Def<'a>, report: &Report<'_>) -> Checked<Self> {
        Self::try_read(def).map_err(|(DagArgument { value, name }, piece)| match name {
            Some(name) => lacks_type(value, &name, &piece, report),
            None => {
                let message = format!("the parameter `{}` has no name", spelt_value(value));
                report.error("bad-parameter", &piece, message).with_help("write `:$name` after it")
            }
        })
    }

    /// Its parameters, unless one of them has an error.
    pub fn parameters_of(def: Def<'a>) -> Option<Vec<Parameter<'a>>> {
        Self::try_read(def).ok().map(|it| it.parameters)
    }

    /// Fails with the first parameter that lacks a name or a C++ type.
    fn try_read(def: Def<'a>) -> Result<Self, (DagArgument<'a>, Piece)> {
        let whole = Piece::field("parameters");
        let mut parameters = Vec::new();
        let listed = def.get("parameters").and_then(ValueRef::as_dag);
        for (at, DagArgument { value, name }) in listed.iter().flat_map(|dag| dag.arguments()).enumerate() {
            let (piece, name_piece) =
                (whole.then(Step::Operand(at)), whole.then(Step::Operand(at)).then(Step::Name));
            let cpp_type = value.as_string().or_else(|| value.as_def()?.get("cppType")?.as_string());
            let Some((name, cpp_type)) = name.clone().zip(cpp_type) else {
                return Err((DagArgument { value, name }, piece));
            };
            parameters.push(Parameter { name, cpp_type, def: value.as_def(), piece, name_piece });
        }
        Ok(Self { def, parameters })
    }
}

fn lacks_type(value: ValueRef<'_>, name: &str, piece: &Piece, report: &Report<'_>) -> Diagnostic {
    let (message, help) = match value.as_def() {
        Some(def) if def.is_a("Attr") => (
            format!(
                "the parameter `${name}` is `{}`, which describes an attribute of an op and has no C++ type",
                spelt(def)
            ),
            "give the C++ type as a string, such as `\"int32_t\"`, or use `OptionalParameter` or `DefaultValuedParameter`",
        ),
        _ => (
            format!("the parameter `${name}` is `{}`, which has no C++ type", spelt_value(value)),
            "give the C++ type as a string, such as `\"unsigned\"`, or use an `AttrOrTypeParameter`",
        ),
    };
    report.error("bad-parameter", piece, message).with_help(help)
}
