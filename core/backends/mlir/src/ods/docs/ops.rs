//! The section of one op.

use std::collections::BTreeSet;

use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::order::sort_by_key;
use tdlab_backend::records::{Def, ValueRef};
use tdlab_backend::source::Span;
use tdlab_backend::{Input, Regex, Setting};

use super::page::{Page, trimmed};
use super::{EXCLUDE, HUGO, INCLUDE, STRIP_PREFIX};
use crate::ods::model::{INFERENCE, Member, Op, Role, cpp_class, elements, has_known_results, op_name};
use crate::ods::report::{Checked, Report};

/// The ops that the two regular expressions let through. Unlike other defs, they go by their names' bytes.
pub fn chosen<'a>(input: Input<'_>, mut ops: Vec<Def<'a>>) -> Checked<Vec<Def<'a>>> {
    sort_by_key(&mut ops, |op| op.name_bytes());
    let filters: [(&Setting, bool); 2] = [(&INCLUDE, true), (&EXCLUDE, false)];
    for (setting, is_kept) in filters {
        let Some(pattern) = input.settings.name(setting).filter(|it| !it.is_empty()) else { continue };
        let refusal = |reason| {
            Diagnostic::error("bad-regex", Span::default(), format!("in `{pattern}`, {reason}"))
                .with_help(format!("mend the setting \"{}\" (`--{}`)", setting.label, setting.name))
        };
        let regex = Regex::new(pattern.as_bytes()).map_err(refusal)?;
        let verdicts: Result<Vec<_>, _> = ops.iter().map(|&op| regex.finds(op_name(op).as_bytes())).collect();
        let mut verdicts = verdicts.map_err(refusal)?.into_iter();
        ops.retain(|_| verdicts.next() == Some(is_kept));
    }
    Ok(ops)
}

pub fn write(page: &mut Page<'_>, def: Def<'_>, level: usize) -> Checked {
    let op = Op::read(def, &Report::new(page.input, def))?;
    let (name, class) = (op_name(def), cpp_class(def));
    let prefix = page.input.settings.name(&STRIP_PREFIX).unwrap_or_default();
    page.heading(level, &format!("`{name}` ({})", class.strip_prefix(prefix).unwrap_or(&class)));
    page.summary(def);
    if let Some(format) = def.get("assemblyFormat").and_then(ValueRef::as_string) {
        const START: &str = "operation ::= ";
        let lines: Vec<_> = format.split('\n').map(trimmed).filter(|line| !line.is_empty()).collect();
        page.block("Syntax:");
        page.block(&format!(
            "```\n{START}`{name}` {}\n```",
            lines.join(&format!("\n{:1$}", "", START.len()))
        ));
    }
    if def.text("description").is_some_and(|it| !trimmed(&it).is_empty()) {
        page.description(def);
    }
    write_traits(page, &op);

    let is_for_hugo = page.input.settings.is_on(&HUGO);
    let attributes: Vec<_> =
        op.with_role(Role::Attribute).map(|(_, it)| attribute_row(it, is_for_hugo)).collect();
    let head = "<table>\n<tr><th>Attribute</th><th>MLIR Type</th><th>Description</th></tr>";
    page.section("Attributes:", head, &attributes, "\n</table>");
    for (role, column) in
        [(Role::Operand, "Operand"), (Role::Result, "Result"), (Role::Successor, "Successor")]
    {
        let rows: Vec<_> = op.with_role(role).map(|(_, member)| row(member)).collect();
        let head =
            format!("| {column} | Description |\n| :{}: | ----------- |", "-".repeat(column.len() - 2));
        page.section(&format!("{column}s:"), &head, &rows, "");
    }
    page.gap();
    Ok(())
}

fn row(member: &Member<'_>) -> String {
    let name =
        if member.name.is_empty() { "&laquo;unnamed&raquo;".into() } else { format!("`{}`", member.name) };
    format!("| {name} | {} |", member.constraint.text("summary").unwrap_or_default())
}

fn attribute_row(Member { name, constraint, .. }: &Member<'_>, is_for_hugo: bool) -> String {
    let storage = constraint.text("storageType").unwrap_or("::mlir::Attribute".into());
    let mut words = constraint.text("summary").unwrap_or_default();
    let wrapped = std::iter::successors(Some(*constraint), |it| it.get("baseAttr")?.as_def());
    let description = constraint.text("description").or_else(|| wrapped.last()?.text("description"));
    if let Some(description) = description.filter(|_| is_for_hugo) {
        words = format!("<details><summary>{words}</summary>{{{{% markdown %}}}}{description}{{{{% /markdown %}}}}</details>").into();
    }
    format!("<tr><td><code>{name}</code></td><td>{}</td><td>{words}</td></tr>", trimmed(&storage))
}

fn write_traits(page: &mut Page<'_>, op: &Op<'_>) {
    let inference = page.input.records.def(INFERENCE).filter(|_| has_known_results(op));
    // They are sorted with their backticks, so `SingleBlock` comes after `SingleBlockImplicit...`.
    let [mut traits, mut interfaces, mut effects] = [const { BTreeSet::new() }; 3];
    for def in op.traits.iter().map(|it| it.def).chain(inference).filter(|def| !def.is_a("PredTrait")) {
        let class = def.text("trait").unwrap_or_default();
        let class = class.strip_suffix("::Trait").unwrap_or(&class);
        let class = class.strip_suffix("::Impl").unwrap_or(class);
        let name = if def.name().starts_with("anonymous_") { class.into() } else { def.name() };
        if def.is_a("SideEffectsTraitBase") {
            effects.insert(format!("`{}`", effects_of(def)));
            interfaces.insert(format!("`{name} ({class})`"));
        } else if def.is_a("InterfaceTrait") {
            interfaces.insert(format!("`{name}`"));
        } else {
            traits.insert(format!("`{name}`"));
        }
    }
    for (label, names) in [("Traits", traits), ("Interfaces", interfaces), ("Effects", effects)] {
        if !names.is_empty() {
            page.block(&format!("{label}: {}", Vec::from_iter(names).join(", ")));
        }
    }
}

fn effects_of(def: Def<'_>) -> String {
    let short = |def: Def<'_>, field| {
        let name = def.text(field).unwrap_or_default();
        let name = name.strip_prefix("::").unwrap_or(&name);
        name.strip_prefix("mlir::").unwrap_or(name).to_string()
    };
    let each =
        |effect| format!("{} on {}", short(effect, "effect"), effect.text("resource").unwrap_or_default());
    let effects: Vec<_> = elements(def, "effects").filter_map(ValueRef::as_def).map(each).collect();
    format!("{}{{{}}}", short(def, "baseEffectName"), effects.join(", "))
}
