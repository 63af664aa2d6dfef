//! Why a field has its value, and how a record came to be.

use serde::Serialize;
use tdlab_core::inspect::{Explanation, Provenance, RecordId, RecordKind, Referrer};
use ts_rs::TS;

use crate::records::RecordRow;
use crate::session::Commands;
use crate::{Answer, Session};

const MOST_REFERRERS: usize = 30;

/// A record, with either one of its fields or its origin.
#[derive(Serialize, TS)]
struct Why {
    kind: RecordKind,
    record: RecordRow,
    field: Option<Explanation>,
    origin: Option<WhyOrigin>,
}

#[derive(Serialize, TS)]
struct WhyOrigin {
    #[serde(flatten)]
    provenance: Provenance,
    /// The first few defs that refer to it.
    referrers: Vec<Referrer>,
    /// How many there are.
    referred: usize,
}

/// It leaves the session as it was, but replays expressions in the evaluator's own arenas.
pub(crate) fn commands(list: &mut impl Commands) {
    list.add("why", ["selection"], why);
}

/// Explains `Name`, `Name.Field`, `class Name` or `class Name.Field`.
fn why(session: &mut Session, selection: String) -> Answer<Why> {
    let project = &mut session.present.project;
    let (id, name) = RecordId::select(project.records(), &selection)?;
    let field = name.map(|name| project.why(id, name)).transpose()?;
    let origin = name.is_none().then(|| {
        let provenance = project.provenance(id);
        let (referrers, referred) = project.listing().named_referrers(project.records(), id, MOST_REFERRERS);
        WhyOrigin { provenance, referrers, referred }
    });
    Ok(Why { kind: id.kind(), record: RecordRow::of(project.records(), id), field, origin })
}
