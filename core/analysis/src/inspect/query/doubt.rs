//! Points out what a valid query probably does not mean.

use super::path::Path;
use super::pattern::Pattern;
use super::{Comparison, Literal, Query, Test};
use crate::inspect::record::{Record, lacking};
use tdlab_backend::Input;
use tdlab_base::intern::Set;
use tdlab_records::{Def, Records};

impl Query {
    /// Says so if the query names a class, multiclass, def, field or file that the project does not have,
    /// or seems to be written in another query language.
    pub fn doubt<'a>(&self, project: impl Into<Input<'a>>) -> Option<String> {
        let Input { records, sources, .. } = project.into();
        let classes = || records.classes().map(|class| Record::new(records, class.into()).name);
        let defs = || records.defs().map(Def::name_bytes);
        let count = self.groups.iter().map(Vec::len).sum::<usize>();
        self.groups.iter().flatten().enumerate().find_map(|(at, term)| match &term.test {
            Test::Word(pattern) => {
                let habit = foreign_word(&pattern.0.join("*"), at > 0, at + 1 < count)?;
                Some(format!("`{}` is sought in names; {habit}", pattern.0.join("*")))
            }
            Test::Class(pattern) => lacking("there is no class", pattern.plain()?, &mut classes()),
            Test::Uses(pattern) => lacking("there is no def", pattern.plain()?, &mut defs()),
            Test::Name(pattern) => {
                lacking("there is no record", pattern.plain()?, &mut defs().chain(classes()))
            }
            Test::Defm(pattern) => {
                let mut seen = Set::default();
                let mut names = records
                    .origins
                    .multiclasses()
                    .filter(|&name| seen.insert(name))
                    .map(|name| records.names.bytes(name));
                lacking("no `defm` uses a multiclass", pattern.plain()?, &mut names)
            }
            Test::Place(pattern, _) if !sources.ids().any(|it| pattern.matches_path(sources.path(it))) => {
                Some(format!("no file `{}` is included", pattern.0.join("*")))
            }
            Test::Field(path, _) if path.fields == ["NAME"] => Some("`NAME` is no field; use `name:`".into()),
            Test::Field(path, comparison) => unknown_field(records, path).or_else(|| match comparison {
                Comparison::Contains(text) | Comparison::Equals { literal: Literal::Atom(text, _), .. } => {
                    is_misquoted(text).then(|| "only `\"` quotes a value".into())
                }
                _ => None,
            }),
            _ => None,
        })
    }
}

/// `or`, `and` and `not` are defs in LLVM, so they count only where an operator would stand.
fn foreign_word(word: &str, follows_term: bool, precedes_term: bool) -> Option<&'static str> {
    let is = |keyword: &str| precedes_term && word.eq_ignore_ascii_case(keyword);
    if follows_term && is("or") || word.contains(',') {
        Some("write `a | b` for either")
    } else if follows_term && (is("and") || is("&")) {
        Some("write `a b` for both")
    } else if is("not") {
        Some("write `!a` for its opposite")
    } else {
        (word.contains(['^', '$', '?', '[', '\\']) || word.contains(".*"))
            .then_some("the only wildcard is `*`")
    }
}

fn is_misquoted(text: &Pattern) -> bool {
    text.0.first().is_some_and(|first| first.starts_with(['\'', '‘', '“']))
}

/// Says so if no record has one of the fields of a path.
pub(in crate::inspect) fn unknown_field(records: &Records, path: &Path) -> Option<String> {
    let ids = records.classes().map(Into::into).chain(records.defs().map(Into::into));
    let mut seen = Set::default();
    let layouts: Vec<_> =
        ids.map(|id| Record::new(records, id).layout).filter(|&it| seen.insert(it)).collect();
    path.fields.iter().find_map(|name| {
        let fields = layouts.iter().flat_map(|&layout| records.layouts.fields(layout));
        lacking("no record has a field", name, &mut fields.map(|field| records.names.bytes(field.name)))
    })
}
