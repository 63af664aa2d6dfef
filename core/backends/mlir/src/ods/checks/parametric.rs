//! The checks of a `TypeDef` or an `AttrDef`.

use tdlab_backend::intern::Map;
use tdlab_backend::records::ValueRef;

use super::{builders, names};
use crate::ods::format;
use crate::ods::model::{Parametric, is_set};
use crate::ods::report::{Checked, Piece, Report};

pub fn check(parametric: &Parametric<'_>, report: &mut Report<'_>) {
    report.add_outcome(parameters(parametric, report).and_then(|()| syntax(parametric, report)));
    if !report.has_errors() {
        format::check_parametric(parametric, report);
    }
    report.add_outcome(builders::check_parametric(parametric, report));
}

fn parameters(Parametric { def, parameters }: &Parametric<'_>, report: &Report<'_>) -> Checked {
    let mut taken = Map::default();
    for parameter in parameters {
        let accessor = names::accessor(&parameter.name);
        let namesake = taken.insert(accessor.clone(), parameter);
        if let Some(first) = namesake.filter(|_| is_set(*def, "genAccessors")) {
            let message =
                format!("two parameters of `{}` would get the accessor `get{accessor}`", def.name());
            let error = report.error("name-clash", &parameter.name_piece, message);
            return Err(error.with_note(report.span(&first.name_piece), "the first is here"));
        }
        if accessor == "Mnemonic" && is_set(*def, "genAccessors") && def.text("mnemonic").is_some() {
            let message =
                format!("`${}` would get the accessor `getMnemonic`, which is taken", parameter.name);
            return Err(report.error("name-clash", &parameter.name_piece, message));
        }
        let has_comparator = parameter.def.is_some_and(|def| def.text("comparator").is_some());
        let is_wide =
            matches!(parameter.cpp_type.trim_start_matches("::"), "APInt" | "llvm::APInt" | "mlir::APInt");
        if is_wide && !has_comparator {
            let message =
                format!("`${}` is a bare `APInt`, whose `==` asserts when two widths differ", parameter.name);
            return Err(report
                .error("bad-parameter", &parameter.piece, message)
                .with_help("use `APIntParameter<\"\">`"));
        }
    }
    Ok(())
}

/// A mnemonic and a way to parse what follows it go together.
fn syntax(Parametric { def, parameters }: &Parametric<'_>, report: &Report<'_>) -> Checked {
    let has = |field| def.get(field).and_then(ValueRef::as_string).is_some();
    let (is_declared, is_custom, name) =
        (has("assemblyFormat"), is_set(*def, "hasCustomAssemblyFormat"), def.name());
    let chosen = if is_declared { "assemblyFormat" } else { "hasCustomAssemblyFormat" };
    let (field, message) = match has("mnemonic") {
        true if is_declared && is_custom => (
            "hasCustomAssemblyFormat",
            format!(
                "`{name}` sets both `assemblyFormat` and `hasCustomAssemblyFormat`, and can have only one"
            ),
        ),
        true if !is_declared && !is_custom && !parameters.is_empty() => (
            "parameters",
            format!(
                "`{name}` has a mnemonic and parameters, so it needs an `assemblyFormat` or `hasCustomAssemblyFormat`"
            ),
        ),
        false if is_declared || is_custom => {
            (chosen, format!("`{name}` sets `{chosen}`, so it needs a `mnemonic` to stand before that"))
        }
        _ if is_declared && !is_set(*def, "genAccessors") => (
            "genAccessors",
            format!(
                "`{name}` has an `assemblyFormat`, whose printer needs the accessors that this turns off"
            ),
        ),
        _ => return Ok(()),
    };
    Err(report.error("bad-syntax-choice", &Piece::field(field), message))
}
