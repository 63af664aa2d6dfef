//! The question of the Legality view.

use serde::Serialize;
use tdlab_backend::{Answer, Asked, Requests};
use ts_rs::TS;

use super::{Legality, Table};

/// The table is drawn whole, so it is cut at a size that a page lays out in a moment.
const MOST_CELLS: usize = 20_000;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct LegalityTable {
    #[serde(flatten)]
    table: Table,
    /// Whether further rows match the filter.
    is_cut: bool,
}

pub(super) fn list<'a>(list: &mut impl Requests<Asked<'a, Legality>>) {
    list.add("legalityTable", ["filter"], table);
}

/// The rows whose opcode holds `filter`.
fn table(asked: &Asked<Legality>, filter: String) -> Answer<LegalityTable> {
    let (mut table, wanted) = (asked.table(), filter.trim().to_lowercase());
    table.rows.retain(|row| row.opcode.to_lowercase().contains(&wanted));
    let most_rows = MOST_CELLS / table.columns.len().max(1);
    let is_cut = table.rows.len() > most_rows;
    table.rows.truncate(most_rows);
    Ok(LegalityTable { table, is_cut })
}
