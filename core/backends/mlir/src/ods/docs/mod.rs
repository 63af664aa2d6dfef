//! The Markdown that `mlir-tblgen` writes of a dialect, byte for byte.

mod dialect;
mod ops;
mod page;
mod passes;
mod types;

use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::order::sorted;
use tdlab_backend::records::{Def, natural_order};
use tdlab_backend::source::Span;
use tdlab_backend::{Input, Setting, SettingKind, Steers};

use super::report::Checked;
use page::Page;

pub const ACTIONS: &[&str] =
    &["gen-op-doc", "gen-typedef-doc", "gen-attrdef-doc", "gen-enum-doc", "gen-pass-doc", "gen-dialect-doc"];

const DIALECT: Setting = Setting {
    name: "dialect",
    label: "Dialect",
    help: "The dialect that --gen-dialect-doc describes, if the file has several",
    kind: SettingKind::Name,
    steers: Steers::Actions,
};

const STRIP_PREFIX: Setting = Setting {
    name: "strip-prefix",
    label: "Prefix to leave out",
    help: "What MLIR's documentation leaves off the start of an op's C++ name [default: ::mlir::]",
    kind: SettingKind::Text { default: "::mlir::" },
    steers: Steers::Actions,
};

const HUGO: Setting = Setting {
    name: "allow-hugo-specific-features",
    label: "For Hugo",
    help: "Fold the descriptions of attributes into MLIR's documentation, with Hugo's shortcodes",
    kind: SettingKind::Switch { default: false },
    steers: Steers::Actions,
};

const INCLUDE: Setting = Setting {
    name: "op-include-regex",
    label: "Only these ops",
    help: "Document only the ops whose names match this regular expression",
    kind: SettingKind::Text { default: "" },
    steers: Steers::Actions,
};

const EXCLUDE: Setting = Setting {
    name: "op-exclude-regex",
    label: "Not these ops",
    help: "Leave out the ops whose names match this regular expression",
    kind: SettingKind::Text { default: "" },
    steers: Steers::Actions,
};

pub const SETTINGS: &[Setting] = &[DIALECT, STRIP_PREFIX, HUGO, INCLUDE, EXCLUDE, super::deprecated::POLICY];

/// The defs of a class in the order in which MLIR lists them; none if there is no such class.
fn listed<'a>(input: Input<'a>, class: &str) -> Vec<Def<'a>> {
    sorted(input.records.defs_of(class), |left, right| natural_order(left.name_bytes(), right.name_bytes()))
}

fn required<'a>(input: Input<'a>, action: &str, class: &str, header: &str) -> Checked<Vec<Def<'a>>> {
    if input.records.class(class).is_none() {
        let error = Diagnostic::error(
            "unknown-class",
            Span::default(),
            format!("`-{action}` needs the class `{class}`"),
        );
        return Err(error.with_help(format!("include \"{header}\"")));
    }
    Ok(listed(input, class))
}

/// What `-gen-dialect-doc` writes of one dialect.
pub fn of_dialect(input: Input<'_>, dialect: Def<'_>) -> Checked<String> {
    let mut page = Page::new(input);
    dialect::write(&mut page, dialect)?;
    Ok(page.text)
}

pub fn write(action: &str, input: Input<'_>) -> Checked<String> {
    let mut page = Page::new(input);
    let all = |class, header| required(input, action, class, header);
    match action {
        "gen-op-doc" => {
            let chosen = ops::chosen(input, all("Op", "mlir/IR/OpBase.td")?)?;
            chosen.into_iter().try_for_each(|op| ops::write(&mut page, op, 3))?;
        }
        "gen-typedef-doc" | "gen-attrdef-doc" => {
            let class = if action == "gen-typedef-doc" { "TypeDef" } else { "AttrDef" };
            all(class, "mlir/IR/AttrTypeBase.td")?
                .into_iter()
                .try_for_each(|def| types::write_parametric(&mut page, def))?;
        }
        "gen-enum-doc" => all("EnumInfo", "mlir/IR/EnumAttr.td")?
            .into_iter()
            .try_for_each(|def| types::write_enum(&mut page, def))?,
        "gen-pass-doc" => passes::write(&mut page, all("PassBase", "mlir/Pass/PassBase.td")?)?,
        _ => dialect::write(&mut page, dialect::chosen(input)?)?,
    }
    Ok(page.text)
}
