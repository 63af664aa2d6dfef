//! Writes the ten files that Clang's build generates, byte for byte.

mod codegen;
mod excerpt;
mod header;
mod listing;
mod sema;
mod strings;
mod tables;

pub(super) use excerpt::excerpt;
pub(super) use header::guard;
pub(super) use listing::Listing;

use super::model::{Macro, Model};
use tdlab_backend::Settings;

/// The architecture extension that a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extension {
    Mve,
    Cde,
}

impl Extension {
    fn name(self) -> &'static str {
        match self {
            Self::Mve => "mve",
            Self::Cde => "cde",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Header,
    Definitions,
    Sema,
    Codegen,
    Aliases,
}

/// One of the generated files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output {
    /// The flag that asks for it, without its dash.
    pub action: &'static str,
    /// Its name in Clang's build.
    pub file_name: &'static str,
    /// What it holds.
    pub description: &'static str,
    pub(super) extension: Extension,
    part: Part,
}

macro_rules! outputs {
    ($($extension:ident $name:literal $title:literal),*) => {
        [$(
            outputs!(@ $extension $name Header "header" ".h" concat!("The C header for ", $title)),
            outputs!(@ $extension $name Definitions "builtin-def" "_builtins.inc" concat!("Clang's table of ", $title, " builtins")),
            outputs!(@ $extension $name Sema "builtin-sema" "_builtin_sema.inc" concat!("Clang's checks of ", $title, " immediates")),
            outputs!(@ $extension $name Codegen "builtin-codegen" "_builtin_cg.inc" concat!("Clang's code that builds IR for ", $title)),
            outputs!(@ $extension $name Aliases "builtin-aliases" "_builtin_aliases.inc" concat!("The names of each ", $title, " builtin")),
        )*]
    };
    (@ $extension:ident $name:literal $part:ident $action:literal $file:literal $description:expr) => {
        Output {
            action: concat!("gen-arm-", $name, "-", $action),
            file_name: concat!("arm_", $name, $file),
            description: $description,
            extension: Extension::$extension,
            part: Part::$part,
        }
    };
}

/// Every file that can be generated.
pub const OUTPUTS: [Output; 10] = outputs!(Mve "mve" "MVE", Cde "cde" "CDE");

pub(super) const ACTIONS: [&str; 10] = {
    let (mut actions, mut index) = ([""; 10], 0);
    while index < actions.len() {
        actions[index] = OUTPUTS[index].action;
        index += 1;
    }
    actions
};

/// The text of a file, less any start of it that `drain` took away; none, with nothing drained, if its
/// code uses a type that LLVM IR lacks.
pub(super) fn write(
    output: Output,
    model: &Model,
    macros: &[Macro],
    settings: &Settings,
    drain: &mut dyn FnMut(&mut String),
) -> Option<String> {
    let mut out = String::new();
    match (output.part, output.extension) {
        (Part::Header, extension) => header::write(&mut out, drain, model, extension, macros),
        (Part::Definitions, extension) => tables::write_definitions(&mut out, model, extension, settings),
        (Part::Sema, extension) => sema::write(&mut out, model, extension),
        (Part::Codegen, _) => codegen::write(&mut out, model)?,
        (Part::Aliases, _) => tables::write_aliases(&mut out, model),
    }
    Some(out)
}

/// Appends the C++ enumerator of a builtin.
fn push_builtin(out: &mut String, extension: &str, name: &str) {
    out.extend(["ARM::BI__builtin_arm_", extension, "_", name]);
}
