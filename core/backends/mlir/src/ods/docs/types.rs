//! The sections of a dialect's types, attributes, constraints and enums.

use tdlab_backend::records::{Def, ValueRef};

use super::page::Page;
use crate::ods::model::{Parameter, Parametric, is_set};
use crate::ods::report::{Checked, Report};

pub fn write_constraint(page: &mut Page<'_>, def: Def<'_>) -> Checked {
    page.heading(3, &def.text("summary").unwrap_or_default());
    page.description(def);
    page.gap();
    Ok(())
}

pub fn write_parametric(page: &mut Page<'_>, def: Def<'_>) -> Checked {
    let Parametric { parameters, .. } = Parametric::read(def, &Report::new(page.input, def))?;
    page.heading(3, &def.string("cppClassName")?);
    page.summary(def);
    let mnemonic = def.get("mnemonic").and_then(ValueRef::as_string);
    if let Some(mnemonic) = mnemonic.filter(|_| !is_set(def, "hasCustomAssemblyFormat")) {
        let sigil = if def.is_a("AttrDef") { '#' } else { '!' };
        write_syntax(
            page,
            &format!("{sigil}{}.{mnemonic}", def.def("dialect")?.string("name")?),
            &parameters,
        );
    }
    page.description(def);
    let row = |it: &Parameter<'_>| {
        let summary = it.def.and_then(|def| def.text("summary")).unwrap_or_default();
        format!("| {} | `{}` | {summary} |", it.name, it.cpp_type)
    };
    let head = "| Parameter | C++ type | Description |\n| :-------: | :-------: | ----------- |";
    page.section("Parameters:", head, &parameters.iter().map(row).collect::<Vec<_>>(), "");
    if parameters.is_empty() {
        page.gap();
    }
    Ok(())
}

fn write_syntax(page: &mut Page<'_>, name: &str, parameters: &[Parameter<'_>]) {
    if parameters.is_empty() {
        return page.block(&format!("Syntax: `{name}`"));
    }
    let line = |(at, it): (usize, &Parameter<'_>)| {
        let syntax = it.def.and_then(|def| def.get("syntax")?.as_string());
        let comma = if at + 1 < parameters.len() { "," } else { "" };
        format!("  {}{comma}   # {}\n", syntax.as_ref().unwrap_or(&it.cpp_type), it.name)
    };
    page.block("Syntax:");
    page.block(&format!(
        "```\n{name}<\n{}>\n```",
        parameters.iter().enumerate().map(line).collect::<String>()
    ));
}

pub fn write_enum(page: &mut Page<'_>, def: Def<'_>) -> Checked {
    page.heading(3, &def.string("className")?);
    page.summary(def);
    let mut table = String::from("| Symbol | Value | String |\n| :----: | :---: | ------ |");
    for case in def.defs("enumerants")? {
        table +=
            &format!("\n| {} | `{}` | {} |", case.string("symbol")?, case.int("value")?, case.string("str")?);
    }
    page.heading(4, "Cases:");
    page.block(&table);
    Ok(())
}
