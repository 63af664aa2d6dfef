//! The questions of the MVE view.

use std::cell::Ref;

use serde::Serialize;
use tdlab_core::mve::{
    Catalog, Explanation, Family, Function, Immediate, LaneKind, Lanes, Link, Mve, OUTPUTS, Slot,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::place::Place;
use crate::problem::{Problem, Severity};
use crate::records::cut;

/// Members of a family, arguments of a member, and errors of a file.
const MOST_SHOWN: usize = 64;
const LONGEST_STATEMENT: usize = 100;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MveOverview {
    pub intrinsics: usize,
    pub families: usize,
    pub is_cde: bool,
    /// What is assumed of an old schema.
    pub assumption: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct MveFamilyRows {
    pub total: usize,
    pub rows: Vec<MveFamilyRow>,
}

#[derive(Serialize, Tsify)]
pub struct MveFamilyRow {
    pub name: String,
    pub count: usize,
    pub severity: Option<Severity>,
}

#[derive(Serialize, Tsify)]
pub struct MveFamily {
    pub name: String,
    /// Its place among the families that match the filter.
    pub position: usize,
    pub members: Vec<MveMember>,
    /// The number of members left out.
    pub omitted: usize,
}

#[derive(Serialize, Tsify)]
pub struct MveMember {
    pub name: String,
    /// Whether the name matches the filter.
    pub matches: bool,
    pub parameter: String,
    /// The `def` that made it, and then each `defm`.
    pub statements: Vec<MveStatement>,
    pub problems: Vec<Problem>,
    pub function: Option<MveFunction>,
}

#[derive(Serialize, Tsify)]
pub struct MveStatement {
    pub text: String,
    pub place: Option<Place>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MveFunction {
    pub polymorphic_name: Option<String>,
    pub prototype: String,
    pub guard: String,
    pub builtin: String,
    pub remarks: Vec<String>,
    pub siblings: Vec<MveLink>,
    pub overloads: Vec<MveLink>,
    pub result: MveSlot,
    pub arguments: Vec<MveSlot>,
    pub dag: String,
    pub code: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct MveLink {
    pub name: String,
    pub family: String,
}

#[derive(Serialize, Tsify)]
pub struct MveMade {
    /// The line that was asked about, so that a move within one statement gives a new answer.
    pub line: u32,
    pub links: Vec<MveLink>,
}

/// An argument or the result.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MveSlot {
    pub name: Option<String>,
    pub written: String,
    pub c_type: String,
    pub lanes: Option<MveLanes>,
    pub derivation: Vec<String>,
    /// What a constant argument may be.
    pub immediate: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct MveLanes {
    pub registers: u32,
    pub count: u32,
    pub bits: u32,
    #[tsify(type = "'signed' | 'unsigned' | 'float' | 'predicate'")]
    pub kind: &'static str,
    pub caption: String,
}

#[derive(Serialize, Tsify)]
pub struct MveVerdict {
    #[tsify(type = "'accepted' | 'refused' | 'unknown'")]
    pub outcome: &'static str,
    pub message: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MveFile {
    /// The actions that can be asked for.
    pub actions: Vec<String>,
    pub name: String,
    pub description: String,
    /// None if there are errors.
    pub text: Option<String>,
    pub errors: Vec<Problem>,
    pub error_count: usize,
}

fn matches(name: &str, filter: &str) -> bool {
    let filter = filter.trim().as_bytes();
    filter.is_empty() || name.as_bytes().windows(filter.len()).any(|part| part.eq_ignore_ascii_case(filter))
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = mveOverview)]
    pub fn mve_overview(&mut self) -> Result<Ts<MveOverview>, JsError> {
        let mve = self.mve()?;
        let catalog = mve.catalog(self.project.input());
        let (intrinsics, families) = (catalog.count(), catalog.families().len());
        Ok(MveOverview {
            intrinsics,
            families,
            is_cde: catalog.is_cde(),
            assumption: catalog.assumption().map(|note| note.message),
        }
        .into_ts()?)
    }

    /// A window on the families in which some full name holds the filter.
    #[wasm_bindgen(js_name = mveFamilies)]
    pub fn mve_families(
        &mut self,
        start: usize,
        count: usize,
        filter: &str,
    ) -> Result<Ts<MveFamilyRows>, JsError> {
        let mve = self.mve()?;
        let families = matching_families(mve.catalog(self.project.input()), filter);
        let rows = families.iter().skip(start).take(count).map(|family| MveFamilyRow {
            name: family.name().into(),
            count: family.names().len(),
            severity: family.severity().map(|worst| match worst {
                tdlab_core::Severity::Error => Severity::Error,
                _ => Severity::Warning,
            }),
        });
        Ok(MveFamilyRows { total: families.len(), rows: rows.collect() }.into_ts()?)
    }

    /// The family of this name if it matches the filter, and otherwise the first that does.
    #[wasm_bindgen(js_name = mveFamily)]
    pub fn mve_family(&mut self, name: &str, filter: &str) -> Result<Option<Ts<MveFamily>>, JsError> {
        let mve = self.mve()?;
        let families = matching_families(mve.catalog(self.project.input()), filter);
        let position = families.iter().position(|family| family.name() == name).unwrap_or(0);
        let Some(family) = families.get(position) else { return Ok(None) };
        let (name, omitted) = (family.name().into(), family.names().len().saturating_sub(MOST_SHOWN));
        let members: Vec<_> = family.members().take(MOST_SHOWN).collect();
        let members = members.into_iter().map(|member| self.member(member, filter)).collect();
        Ok(Some(MveFamily { name, position, members, omitted }.into_ts()?))
    }

    /// The intrinsics that the statement on a line makes. Lines count from 0.
    #[wasm_bindgen(js_name = mveMadeAt)]
    pub fn mve_made_at(&mut self, path: &str, line: u32) -> Result<Ts<MveMade>, JsError> {
        let mve = self.mve()?;
        Ok(MveMade {
            line,
            links: links(mve.catalog(self.project.input()).made_at(path, line.saturating_add(1))),
        }
        .into_ts()?)
    }

    /// What Clang would say of a literal as one argument of one member of a family.
    #[wasm_bindgen(js_name = mveTry)]
    pub fn mve_try(
        &mut self,
        family: &str,
        member: usize,
        argument: usize,
        literal: &str,
    ) -> Result<Option<Ts<MveVerdict>>, JsError> {
        let mve = self.mve()?;
        let family = mve.catalog(self.project.input()).family(family);
        let immediate = || family?.member(member)?.function?.arguments.into_iter().nth(argument)?.immediate;
        let (outcome, message) = match immediate().map(|immediate| immediate.admits(literal)) {
            Some(Ok(true)) => ("accepted", "accepted".into()),
            Some(Ok(false)) => ("unknown", "in range, but Clang has no such rule".into()),
            Some(Err(reason)) => ("refused", reason),
            None => return Ok(None),
        };
        Ok(Some(MveVerdict { outcome, message }.into_ts()?))
    }

    /// The file that an action writes, or the errors that stop it.
    #[wasm_bindgen(js_name = mveFile)]
    pub fn mve_file(&mut self, action: &str) -> Result<Ts<MveFile>, JsError> {
        let output = OUTPUTS.iter().find(|output| output.action == action);
        let output = output.ok_or_else(|| JsError::new("there is no such action"))?;
        let mve = self.mve()?;
        let (text, errors) = match mve.catalog(self.project.input()).generate(*output) {
            Ok(text) => (Some(text), Vec::new()),
            Err(errors) => (None, errors),
        };
        let file = MveFile {
            actions: OUTPUTS.iter().map(|output| output.action.into()).collect(),
            name: output.file_name.into(),
            description: output.description.into(),
            text,
            errors: errors.iter().take(MOST_SHOWN).map(|error| self.problem(error)).collect(),
            error_count: errors.len(),
        };
        Ok(file.into_ts()?)
    }
}

impl Engine {
    fn mve(&self) -> Result<Ref<'_, Mve>, JsError> {
        self.project.backend().ok_or_else(|| JsError::new("this build has no MVE backend"))
    }

    fn member(&self, member: Explanation, filter: &str) -> MveMember {
        let statements = member.statements.iter().map(|statement| MveStatement {
            text: cut(&statement.text, LONGEST_STATEMENT),
            place: self.place(statement.span),
        });
        MveMember {
            matches: matches(&member.name, filter),
            statements: statements.collect(),
            problems: member.findings.iter().map(|finding| self.problem(finding)).collect(),
            function: member.function.map(function),
            parameter: member.parameter,
            name: member.name,
        }
    }
}

fn matching_families<'a>(catalog: Catalog<'a>, filter: &str) -> Vec<Family<'a>> {
    let mut families = catalog.families();
    families.retain(|family| family.names().any(|name| matches(name, filter)));
    families
}

fn function(function: Function) -> MveFunction {
    MveFunction {
        polymorphic_name: function.polymorphic_name,
        prototype: function.prototype,
        guard: function.guard.into(),
        builtin: function.builtin,
        remarks: function.remarks.into_iter().map(String::from).collect(),
        siblings: links(function.siblings),
        overloads: links(function.overloads),
        result: slot(function.result),
        arguments: function.arguments.into_iter().take(MOST_SHOWN).map(slot).collect(),
        dag: function.dag,
        code: function.code,
    }
}

fn links(links: Vec<Link>) -> Vec<MveLink> {
    links.into_iter().map(|Link { name, family }| MveLink { name, family }).collect()
}

fn slot(slot: Slot) -> MveSlot {
    let Slot { name, written, c_type, derivation, .. } = slot;
    let immediate = slot.immediate.as_ref().map(Immediate::to_string);
    MveSlot { name, written, c_type, derivation, lanes: slot.lanes.map(lanes), immediate }
}

fn lanes(lanes: Lanes) -> MveLanes {
    let kind = lanes.kind.map_or("predicate", LaneKind::name);
    MveLanes {
        registers: lanes.registers,
        count: lanes.count,
        bits: lanes.bits,
        kind,
        caption: lanes.to_string(),
    }
}
