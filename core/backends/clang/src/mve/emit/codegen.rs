//! The `builtin-codegen` output: one `case` group for the intrinsics that differ only in types and constants.

use std::fmt::Write;

use super::{Listing, push_builtin};
use crate::mve::model::{Intrinsic, Model};
use tdlab_backend::intern::Map;
use tdlab_backend::order::sort_by;

/// An intrinsic's code, once it is known which of its holes are variables.
struct Case<'a> {
    name: &'a str,
    intrinsic: &'a Intrinsic,
    code: String,
    types: Vec<&'a str>,
    values: Vec<&'a str>,
}

impl Case<'_> {
    /// What the cases of one group share, in the form that orders the groups.
    fn group(&self) -> (&str, usize, &[&str]) {
        (&self.code, self.types.len(), &self.types)
    }
}

type Listed<'a> = (&'a str, &'a Intrinsic, Listing);

/// Gives up on an intrinsic that uses a type which LLVM IR lacks.
pub(super) fn write(out: &mut String, model: &Model) -> Option<()> {
    let mut listings: Vec<Listed<'_>> = Vec::new();
    for (name, intrinsic) in model.builtins() {
        listings.push((name, intrinsic, Listing::of(intrinsic).ok()?));
    }
    let mut by_shape: Map<&str, Vec<&Listed<'_>>> = Map::default();
    listings.iter().for_each(|listed| by_shape.entry(&listed.2.shape).or_default().push(listed));

    let mut cases: Vec<_> = by_shape.values().flat_map(|alike| choose_variables(alike)).collect();
    sort_by(&mut cases, |left, right| left.group().cmp(&right.group()).then(left.name.cmp(right.name)));
    cases.chunk_by(|left, right| left.group() == right.group()).for_each(|group| write_group(out, group));
    Some(())
}

/// A hole needs a variable if the listings disagree on its value. Holes that always agree share one.
fn choose_variables<'a>(alike: &[&'a Listed<'a>]) -> Vec<Case<'a>> {
    let Some((_, _, first)) = alike.first() else { return Vec::new() };
    let column = |hole: usize| alike.iter().map(move |(_, _, listing)| listing.holes[hole].value.as_str());
    let (mut numbers, mut holes_of_variables) = (Map::default(), Vec::new());
    let mut variables = Vec::new();
    for (index, hole) in first.holes.iter().enumerate() {
        variables.push(column(index).any(|value| value != hole.value).then(|| {
            let key: Vec<&str> = column(index).chain([&*hole.cpp_type]).collect();
            *numbers.entry(key).or_insert_with(|| {
                holes_of_variables.push(index);
                holes_of_variables.len() - 1
            })
        }));
    }
    let case = |&&(name, intrinsic, ref listing): &&'a Listed<'a>| {
        let holes = holes_of_variables.iter().map(|&hole| &listing.holes[hole]);
        let (types, values) = holes.map(|hole| (&*hole.cpp_type, hole.value.as_str())).unzip();
        Case { name, intrinsic, code: listing.fill(&variables), types, values }
    };
    alike.iter().map(case).collect()
}

fn write_group(out: &mut String, cases: &[Case<'_>]) {
    let Some(first) = cases.first() else { return };
    let label = |out: &mut String, case: &Case<'_>| {
        *out += "case ";
        push_builtin(out, &case.intrinsic.extension, case.name);
        *out += ":\n";
    };
    cases.iter().for_each(|case| label(out, case));
    out.pop();
    *out += " {\n";
    if !first.types.is_empty() {
        for (number, ty) in first.types.iter().enumerate() {
            let _ = writeln!(out, "  {ty}{} Param{number};", if ty.ends_with('*') { "" } else { " " });
        }
        *out += "  switch (BuiltinID) {\n";
        for case in cases {
            *out += "  ";
            label(out, case);
            for (number, (ty, value)) in case.types.iter().zip(&case.values).enumerate() {
                let _ = writeln!(out, "    Param{number} = static_cast<{ty}>({value});");
            }
            *out += "    break;\n";
        }
        *out += "  }\n";
    }
    out.extend([&first.code, "}\n"]);
}
