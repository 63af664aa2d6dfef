//! Reads a `BuiltNode` record.

use super::{Built, Operand, Producer};
use crate::sdnode::Settings;
use crate::sdnode::model::read::modal_type;
use crate::sdnode::model::{DEFAULT_MODE, ValueType};
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::{Def, DefId, ValueRef};

const LONGEST_QUOTE: usize = 80;

/// The node as built, and the def that describes it. Its types may depend on the settings.
pub fn read(def: Def<'_>, settings: &Settings) -> Result<(DefId, Built), Diagnostic> {
    let wrong =
        |message: String| Diagnostic::error("wrong-shape", def.span(), message).with_record(def.name());
    let is_set = |field| def.get(field).is_some_and(|value| !value.is_unset());
    let width = |value: ValueRef<'_>| u32::try_from(value.as_int()?).ok().filter(|&bits| bits > 0);
    let pointer_width =
        is_set("PointerWidth").then(|| def.read("PointerWidth", "a width in bits", width)).transpose()?;
    let mode = is_set("Mode").then(|| def.def("Mode")).transpose()?.map(|mode| mode.name().into_owned());

    let concrete = |ty: Def<'_>| -> Result<Option<ValueType>, Diagnostic> {
        let ty = modal_type(ty)?;
        let chosen = mode.as_deref().or(settings.mode.as_deref()).or(ty.as_fixed().map(|_| DEFAULT_MODE));
        Ok(match chosen.and_then(|mode| ty.in_mode(mode)) {
            Some(ty) if ty.is_named("iPTR") => {
                pointer_width.or(settings.pointer_width).map(ValueType::integer)
            }
            ty => ty.filter(|ty| !ty.is_wildcard()).cloned(),
        })
    };
    let operand = |value: ValueRef<'_>| -> Result<Operand, Diagnostic> {
        let (ty, producer) = match value.as_def() {
            None if value.is_unset() => (None, Producer::Unknown),
            Some(ty) if ty.is_a("ValueType") => (concrete(ty)?, Producer::Other),
            Some(node) if node.is_a("RegisterNode") => (concrete(node.def("VT")?)?, Producer::Register),
            Some(node) if node.is_a("ValueTypeNode") => {
                (Some(ValueType::Other), concrete(node.def("VT")?)?.map_or(Producer::Other, Producer::Type))
            }
            Some(node) if node.name() == "RegisterMaskNode" => {
                (Some(ValueType::parse("Untyped")), Producer::RegisterMask)
            }
            _ => {
                let message =
                    format!("`{}` cannot be an operand of a built node", value.written(LONGEST_QUOTE));
                let help = "write a value type, `RegisterNode<TYPE>`, `RegisterMaskNode`, `ValueTypeNode<TYPE>` or `?`";
                return Err(wrong(message).with_help(help));
            }
        };
        Ok(Operand { ty, producer })
    };

    let dag = def.dag("Node")?;
    let operator = dag.operator().value;
    let Some(node) = operator.as_def().filter(|node| node.is_a("SDNode")) else {
        let operator = operator.written(LONGEST_QUOTE);
        return Err(wrong(format!("a built node starts with an `SDNode`, and `{operator}` is not one")));
    };
    let result = |value: ValueRef<'_>| value.as_def().map_or(Ok(None), concrete);
    let built = Built {
        label: (!def.is_anonymous()).then(|| def.name().into()),
        span: def.span(),
        copies: 1,
        results: def.list("Results")?.map(result).collect::<Result<_, _>>()?,
        operands: dag.arguments().map(|argument| operand(argument.value)).collect::<Result<_, _>>()?,
        pointer_width,
        mode,
    };
    Ok((node.id(), built))
}
