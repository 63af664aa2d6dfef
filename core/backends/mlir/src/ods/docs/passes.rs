//! The page of passes.

use tdlab_backend::order::sort_by;
use tdlab_backend::records::Def;

use super::page::Page;
use crate::ods::report::Checked;

pub fn write(page: &mut Page<'_>, mut passes: Vec<Def<'_>>) -> Checked {
    sort_by(&mut passes, |&left, &right| left.text("argument").cmp(&right.text("argument")));
    for pass in passes {
        page.heading(3, &format!("`-{}`", pass.string("argument")?));
        page.summary(pass);
        page.description(pass);
        page.section("Options", "```", &aligned(&pass.defs("options")?, "-", "argument")?, "\n```");
        page.section("Statistics", "```", &aligned(&pass.defs("statistics")?, "", "name")?, "\n```");
    }
    Ok(())
}

/// A line for each def, with the descriptions in one column.
fn aligned(defs: &[Def<'_>], prefix: &str, field: &str) -> Checked<Vec<String>> {
    let names = defs.iter().map(|def| def.string(field)).collect::<Checked<Vec<_>>>()?;
    let width = names.iter().map(|name| name.len()).max().unwrap_or(0);
    let line = |(def, name): (&Def<'_>, &std::borrow::Cow<'_, str>)| {
        Ok(format!("{prefix}{name}{} : {}", " ".repeat(width - name.len()), def.string("description")?))
    };
    defs.iter().zip(&names).map(line).collect()
}
