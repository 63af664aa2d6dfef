//! The `builtin-def` and `builtin-aliases` outputs: the tables through which Clang finds a builtin by name.

use std::fmt::Write;

use super::strings::Pool;
use super::{Extension, push_builtin};
use crate::mve::model::Model;
use tdlab_backend::Settings;
use tdlab_backend::order::sort_by_key;

/// The type string of a polymorphic builtin, whose real types come from the header.
const ANY_ARGUMENTS: &str = "vi.";

struct Builtin<'a> {
    name: &'a str,
    is_polymorphic: bool,
    /// In the letters of Clang's `Builtins.def`.
    attributes: &'static str,
}

/// Every full name, header-only ones too, and then every polymorphic name.
fn mve_builtins(model: &Model) -> Vec<Builtin<'_>> {
    let shared = model.intrinsics().filter_map(|(_, intrinsic)| {
        let attributes = if intrinsic.is_non_evaluating { "ntu" } else { "nt" };
        Some(Builtin { name: intrinsic.polymorphic_name.as_ref()?, is_polymorphic: true, attributes })
    });
    let mut shared: Vec<_> = shared.collect();
    sort_by_key(&mut shared, |builtin| builtin.name);
    shared.dedup_by_key(|builtin| builtin.name);
    let own = model.intrinsics().map(|(name, _)| Builtin { name, is_polymorphic: false, attributes: "n" });
    own.chain(shared).collect()
}

pub(super) fn write_definitions(out: &mut String, model: &Model, extension: Extension, settings: &Settings) {
    let (builtins, mut pool) = match extension {
        Extension::Mve => {
            // Polymorphic names enter the pool in the order of the full names, not their own.
            let mut names = vec!["n", "nt", "ntu", ANY_ARGUMENTS];
            names.extend(model.intrinsics().map(|(name, _)| name));
            names.extend(
                model.intrinsics().filter_map(|(_, intrinsic)| intrinsic.polymorphic_name.as_deref()),
            );
            (mve_builtins(model), Pool::new(&names))
        }
        Extension::Cde => {
            let builtin = |(name, _)| Builtin { name, is_polymorphic: false, attributes: "ncU" };
            (model.builtins().map(builtin).collect(), Pool::new(&["ncU"]))
        }
    };

    let (mut enumerators, mut infos) = (String::new(), String::new());
    for Builtin { name, is_polymorphic, attributes } in builtins {
        enumerators.extend(["  BI__builtin_arm_", extension.name(), "_", name, ",\n"]);
        let mut cite = |text| format!("{} /* {text} */", pool.offset(text));
        let (name, attributes) = (cite(name), cite(attributes));
        let ty = if is_polymorphic { cite(ANY_ARGUMENTS) } else { "0".into() };
        let _ =
            writeln!(infos, "    Builtin::Info{{Builtin::Info::StrOffsets{{{name}, {ty}, {attributes}}}}},");
    }
    let strings = pool.table("BuiltinStrings", settings);
    let feature = extension.name().to_ascii_uppercase();
    for (part, text) in [("ENUMERATORS", enumerators), ("STR_TABLE", strings), ("INFOS", infos)] {
        let _ = write!(
            out,
            "#ifdef GET_{feature}_BUILTIN_{part}\n{text}#endif // GET_{feature}_BUILTIN_{part}\n\n"
        );
    }
}

pub(super) fn write_aliases(out: &mut String, model: &Model) {
    let mut pool = Pool::new(&[]);
    *out += "static const IntrinToName MapData[] = {\n";
    for (name, intrinsic) in model.builtins() {
        let shared = intrinsic.polymorphic_name.as_ref().map_or(-1, |name| pool.offset(name) as i64);
        *out += "  { ";
        push_builtin(out, &intrinsic.extension, name);
        let _ = writeln!(out, ", {}, {shared}}},", pool.offset(name));
    }
    *out += "};\n\nArrayRef<IntrinToName> Map(MapData);\n\nstatic const char IntrinNames[] = {\n";
    pool.write_filled(out);
    *out += "};\n\n";
}
