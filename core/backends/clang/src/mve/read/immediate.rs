//! Reads the bounds and the rule of an `Immediate` record.

use super::{Reader, fragment};
use crate::mve::mistake::{Mistake, Read};
use crate::mve::model::{Immediate, Rule, Type};
use crate::mve::spelling;
use tdlab_backend::records::Def;

impl Reader<'_> {
    /// `ty` is the type of the argument itself.
    pub(super) fn immediate(&mut self, def: Def<'_>, ty: &Type, parameter: &Type) -> Read<Immediate> {
        let bounds = def.def("bounds")?;
        let unusable = |reason: &str| {
            let problem =
                format!("`{}` has no range: `{}` {reason}", spelling::of_def(def), spelling::of_def(bounds));
            Mistake::error("mve-bad-bounds", problem).at(def)
        };
        let (low, high) = match bounds.name_bytes() {
            _ if bounds.is_a("IB_ConstRange") => (bounds.int("lo")?.into(), bounds.int("hi")?.into()),
            b"IB_UEltValue" => Immediate::unsigned_range(parameter.bits()),
            b"IB_LaneIndex" => {
                let lanes =
                    parameter.per_register().ok_or_else(|| unusable("counts lanes, and `Void` has none"))?;
                (0, lanes.wrapping_sub(1).into())
            }
            _ if bounds.is_a("IB_EltBit") => {
                let first = i128::from(bounds.int("base")?);
                let of = self.resolve(bounds.read("type", "a type", Some)?, parameter);
                let of = of.map_err(|mistake| mistake.at(def))?;
                (first, first + i128::from(of.bits()) - 1)
            }
            _ => return Err(unusable("is not one of the bounds that Clang knows")),
        };

        let name = optional_string(def, "extra")?;
        let rule = if name.is_empty() {
            None
        } else {
            let argument = optional_string(def, "extraarg")?;
            Some(Rule {
                name,
                argument: if argument == "!lanesize" { ty.bits().to_string() } else { argument },
            })
        };
        Ok(Immediate { low, high, ty: ty.clone(), rule })
    }
}

/// A string field, which is empty if it is `?`.
fn optional_string(def: Def<'_>, field: &str) -> Read<String> {
    Ok(if def.get(field).is_some_and(|value| value.is_unset()) {
        String::new()
    } else {
        fragment(def, field)?.into()
    })
}
