//! The intrinsics of a project, to browse: by family, by name, or by place in the text.

use super::Output;
use super::check::{self, Finding};
use super::explain::{Explanation, Link, prototype};
use super::ir::HEADER;
use super::model::{Body, Model, Row};
use tdlab_backend::diagnostic::{Diagnostic, Severity, closest};
use tdlab_backend::order::sorted_indexes;
use tdlab_backend::point;
use tdlab_backend::records::Records;
use tdlab_backend::source::Sources;
use tdlab_backend::{Consulted, Settings};

/// The MVE and CDE intrinsics that a project describes.
#[derive(Clone, Copy)]
pub struct Catalog<'a> {
    pub(super) records: &'a Records,
    pub(super) sources: &'a Sources,
    pub(super) settings: &'a Settings,
    pub(super) model: &'a Model,
    pub(super) findings: &'a [Finding],
    /// LLVM's own intrinsics.
    pub(super) header: Option<Consulted<'a>>,
}

/// The intrinsics whose names differ only in the type suffix. Several records may contribute.
#[derive(Clone)]
pub struct Family<'a> {
    catalog: Catalog<'a>,
    name: &'a str,
    rows: Vec<usize>,
}

impl<'a> Catalog<'a> {
    /// How many intrinsics can be generated.
    pub fn count(self) -> usize {
        self.model.intrinsics().count()
    }

    /// Whether the intrinsics are meant for `arm_cde.h` rather than `arm_mve.h`.
    pub fn is_cde(self) -> bool {
        self.model.intrinsics().any(|(_, intrinsic)| intrinsic.is_cde())
    }

    /// A note on the fields that an old schema lacks, and the values taken for them.
    pub fn assumption(self) -> Option<Diagnostic> {
        super::assumption(self.records)
    }

    /// The path of the `Intrinsics.td` that calls of IR intrinsics are checked against, if there are any.
    pub fn checked_against(self) -> Option<&'a str> {
        self.first_to_call_llvm()?;
        self.header.filter(|header| header.records.is_some()).map(|header| header.path)
    }

    /// A note that calls of IR intrinsics are not checked, and why.
    pub fn unchecked(self) -> Option<Diagnostic> {
        let def = self.records.def_at(self.first_to_call_llvm()?.def);
        let (reason, help) = match self.header {
            Some(Consulted { records: Some(_), .. }) => return None,
            Some(Consulted { path, .. }) => (format!("`{path}` has errors"), "check that file to see them"),
            None if self.assumption().is_some() => (
                format!("the `{HEADER}` of this old release is not at hand"),
                "keep the file in its checkout of LLVM, beside `llvm/include`",
            ),
            None => (
                format!("`{HEADER}` is not at hand"),
                "add the `llvm/include` of a checkout, or the `include` of an installed LLVM, as an include folder (`-I`)",
            ),
        };
        let message = format!("calls of LLVM's intrinsics are not checked, because {reason}");
        Some(
            Diagnostic::new(Severity::Note, "mve-unchecked-calls", check::home(def), message).with_help(help),
        )
    }

    fn first_to_call_llvm(self) -> Option<&'a Row> {
        let calls = |body: &Body| matches!(body, Body::Generated(script) if script.calls_llvm());
        self.model
            .rows
            .iter()
            .find(|row| row.outcome.as_ref().is_ok_and(|it| !it.is_header_only && calls(&it.body)))
    }

    /// The text of a generated file, or the errors that prevent it.
    pub fn generate(self, output: Output) -> Result<String, Vec<Diagnostic>> {
        super::generate(output, self.records, self.sources, self.model, self.settings, &mut |_| {})
    }

    /// Every family, by name.
    pub fn families(self) -> Vec<Family<'a>> {
        let rows = &self.model.rows;
        let order = sorted_indexes(rows.len(), &|left, right| rows[left].family.cmp(&rows[right].family));
        let families = order.chunk_by(|&left, &right| rows[left].family == rows[right].family);
        families
            .map(|members| Family { catalog: self, name: &rows[members[0]].family, rows: members.into() })
            .collect()
    }

    /// The family of this name.
    pub fn family(self, name: &str) -> Option<Family<'a>> {
        let rows: Vec<_> =
            (0..self.model.rows.len()).filter(|&row| self.model.rows[row].family.as_ref() == name).collect();
        Some(Family { catalog: self, name: &self.model.rows[*rows.first()?].family, rows })
    }

    /// The intrinsic of this full name, or else all of this family or polymorphic name. The name may
    /// start with `__arm_`. Where two records give one name, this is the one that Clang keeps.
    pub fn explain(self, name: &str) -> Vec<Explanation> {
        let name = name.strip_prefix("__arm_").unwrap_or(name);
        let exact = self.model.kept().find(|&index| self.model.rows[index].name == name);
        let wanted = self.model.kept().filter(|&index| {
            let row = &self.model.rows[index];
            exact.map_or(row.family.as_ref() == name || row.polymorphic_name() == Some(name), |exact| {
                exact == index
            })
        });
        wanted.map(|index| self.explain_row(index)).collect()
    }

    /// The C declaration of every intrinsic that can be generated, by name.
    pub fn prototypes(self) -> impl Iterator<Item = String> {
        self.model.intrinsics().map(|(name, intrinsic)| prototype(name, intrinsic))
    }

    /// What is wrong with any of them.
    pub fn findings(self) -> Vec<Diagnostic> {
        self.findings.iter().map(|finding| finding.diagnostic.clone()).collect()
    }

    /// The full or family name that a misspelt one was meant to be.
    pub fn suggest(self, name: &str) -> Option<String> {
        closest(
            name.as_bytes(),
            self.model.rows.iter().flat_map(|row| [row.name.as_bytes(), row.family.as_bytes()]),
        )
    }

    /// The intrinsics made by the `def` or `defm` that covers a line of a file, counted from 1.
    pub fn made_at(self, path: &str, line: u32) -> Vec<Link> {
        let families = || self.model.rows.chunk_by(|left, right| left.def == right.def);
        let mut defs = families().map(|rows| self.records.def_at(rows[0].def));
        let made = point::made_on(self.sources, &mut defs, path, line.saturating_sub(1));
        let made = families().filter(|rows| made.iter().any(|def| def.id() == rows[0].def));
        made.flatten().map(Link::of).collect()
    }
}

impl<'a> Family<'a> {
    /// The name without a type suffix.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The full names of its intrinsics, in the order in which they were defined.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &'a str> {
        self.rows.iter().map(|&row| self.catalog.model.rows[row].name.as_str())
    }

    /// Its intrinsics, in the same order.
    pub fn members(&self) -> impl ExactSizeIterator<Item = Explanation> {
        self.rows.iter().map(|&row| self.catalog.explain_row(row))
    }

    /// The intrinsic at one position of that order.
    pub fn member(&self, position: usize) -> Option<Explanation> {
        self.rows.get(position).map(|&row| self.catalog.explain_row(row))
    }

    /// The severity of the worst thing that is wrong with it.
    pub fn severity(&self) -> Option<Severity> {
        let is_ours =
            |finding: &&Finding| finding.rows.iter().any(|row| self.rows.binary_search(row).is_ok());
        self.catalog.findings.iter().filter(is_ours).map(|finding| finding.diagnostic.severity).max()
    }
}
