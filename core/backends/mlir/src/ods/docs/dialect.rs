//! The page of a whole dialect.

use tdlab_backend::Input;
use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::order::sort_by_key;
use tdlab_backend::records::{Def, ValueRef};
use tdlab_backend::source::Span;

use super::page::{Page, trimmed};
use super::{DIALECT, listed, ops, types};
use crate::ods::report::Checked;

type Write = fn(&mut Page<'_>, Def<'_>) -> Checked;

/// Each section after the ops: its title, its class, and a subclass that has a section of its own.
const SECTIONS: [(&str, &str, &str, Write); 4] = [
    ("Attribute constraints", "DialectAttr", "AttrDef", types::write_constraint),
    ("Attributes", "AttrDef", "", types::write_parametric),
    ("Type constraints", "DialectType", "TypeDef", types::write_constraint),
    ("Types", "TypeDef", "", types::write_parametric),
];

/// The only dialect, or the one that the setting names.
pub fn chosen(input: Input<'_>) -> Checked<Def<'_>> {
    let (dialects, wanted) = (listed(input, "Dialect"), input.settings.name(&DIALECT));
    let name = |&dialect: &Def<'_>| dialect.text("name").unwrap_or_default().into_owned();
    let message = match (&dialects[..], wanted) {
        ([], _) => "there is no dialect to document".into(),
        (&[only], None) => return Ok(only),
        (_, None) => "there are several dialects, and none is chosen".into(),
        (_, Some(wanted)) => match dialects.iter().find(|dialect| name(dialect) == wanted) {
            Some(&dialect) => return Ok(dialect),
            None => format!("there is no dialect `{wanted}`"),
        },
    };
    let error = Diagnostic::error("unknown-dialect", Span::default(), message);
    let error =
        if dialects.is_empty() { error } else { error.with_help("choose one by its name (`--dialect`)") };
    Err(dialects
        .iter()
        .fold(error, |error, it| error.with_note(it.span(), format!("`{}` is defined here", name(it)))))
}

pub fn write(page: &mut Page<'_>, dialect: Def<'_>) -> Checked {
    let input = page.input;
    page.heading(1, &format!("'{}' Dialect", dialect.string("name")?));
    page.summary(dialect);
    page.description(dialect);
    let description = dialect.text("description").unwrap_or_default();
    if !description.split('\n').any(|line| line.ends_with(']') && trimmed(line) == "[TOC]") {
        page.block("[TOC]");
    }

    let is_its = |def: &Def<'_>, field| def.get(field).and_then(ValueRef::as_def) == Some(dialect);
    let mut its_ops = ops::chosen(input, listed(input, "Op"))?;
    its_ops.retain(|op| is_its(op, "opDialect"));
    write_ops(page, &its_ops)?;
    for (title, class, apart, write) in SECTIONS {
        let mut defs = listed(input, class);
        defs.retain(|def| is_its(def, "dialect") && !def.is_a(apart));
        write_section(page, title, &defs, write)?;
    }
    // An enum has no dialect, so the page of each has all that the file includes.
    write_section(page, "Enums", &listed(input, "EnumInfo"), types::write_enum)
}

fn write_section(page: &mut Page<'_>, title: &str, defs: &[Def<'_>], write: Write) -> Checked {
    if !defs.is_empty() {
        page.heading(2, title);
    }
    defs.iter().try_for_each(|&def| write(page, def))
}

/// The ops of an `OpDocGroup` stand together under its title, which is sorted among the other ops' names.
fn write_ops(page: &mut Page<'_>, all: &[Def<'_>]) -> Checked {
    let mut groups: Vec<(Option<Def<'_>>, Vec<Def<'_>>)> = Vec::new();
    for &op in all {
        let group = op.get("opDocGroup").and_then(ValueRef::as_def);
        match groups.iter_mut().find(|(known, _)| group.is_some() && *known == group) {
            Some((_, ops)) => ops.push(op),
            None => groups.push((group, vec![op])),
        }
    }
    let title = |group: Option<Def<'_>>| group.and_then(|group| group.text("summary")).map(String::from);
    sort_by_key(&mut groups, |(group, ops)| {
        title(*group)
            .or_else(|| ops[0].text("opName").map(String::from))
            .unwrap_or_default()
            .to_ascii_lowercase()
    });
    if !groups.is_empty() {
        page.heading(2, "Operations");
    }
    for (group, members) in groups {
        let titled = group.zip(title(group));
        if let Some((group, title)) = &titled {
            page.heading(3, title);
            page.description(*group);
            page.gap();
        }
        members.into_iter().try_for_each(|op| ops::write(page, op, if titled.is_some() { 4 } else { 3 }))?;
        page.gap();
    }
    Ok(())
}
