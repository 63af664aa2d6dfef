//! The question of the Legality view.

use serde::Serialize;
use tdlab_core::legality::{Cell, Column, Legality, Row};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::place::Place;
use crate::problem::Problem;

/// The table is drawn whole, so it is cut at a size that the page lays out in a moment.
const MOST_CELLS: usize = 20_000;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LegalityTable {
    pub columns: Vec<LegalityColumn>,
    pub rows: Vec<LegalityRow>,
    /// Whether further rows match the filter.
    pub is_cut: bool,
    pub holes: usize,
    pub findings: Vec<Problem>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LegalityColumn {
    pub name: String,
    pub is_produced: bool,
    pub is_consumed: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LegalityRow {
    pub opcode: String,
    /// For type index 1 and those after it.
    pub other_types: Vec<Vec<String>>,
    pub is_required: bool,
    pub cells: Vec<LegalityCell>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum LegalityCell {
    Blank,
    Legal { place: Option<Place> },
    Hole { finding: usize },
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = legalityTable)]
    pub fn legality_table(&mut self, filter: &str) -> Result<Ts<LegalityTable>, JsError> {
        let (table, wanted) = (
            self.project
                .backend::<Legality>()
                .ok_or_else(|| JsError::new("this build has no legality backend"))?
                .table(),
            filter.trim().to_lowercase(),
        );
        let cell = |cell| match cell {
            Cell::Blank => LegalityCell::Blank,
            Cell::Legal(span) => LegalityCell::Legal { place: self.place(span) },
            Cell::Hole(finding) => LegalityCell::Hole { finding },
        };
        let row = |Row { opcode, other_types, is_required, cells, .. }| LegalityRow {
            opcode,
            other_types,
            is_required,
            cells: cells.into_iter().map(cell).collect(),
        };
        let column =
            |Column { name, is_produced, is_consumed, .. }| LegalityColumn { name, is_produced, is_consumed };
        let mut rows = table.rows.into_iter().filter(|row| row.opcode.to_lowercase().contains(&wanted));
        let table = LegalityTable {
            rows: rows.by_ref().take(MOST_CELLS / table.columns.len().max(1)).map(row).collect(),
            is_cut: rows.next().is_some(),
            columns: table.columns.into_iter().map(column).collect(),
            holes: table.holes,
            findings: table.findings.iter().map(|finding| self.problem(finding)).collect(),
        };
        Ok(table.into_ts()?)
    }
}
