//! Lists the records that match a query, looking again only at the defs that an edit changed.

use super::query::{Matcher, Query, QueryError};
use super::record::{Record, RecordId};
use super::referrers::Referrers;
use serde::Serialize;
use tdlab_backend::{Cursor, Input};
use tdlab_base::source::Span;
use tdlab_records::{DefId, Records};
use ts_rs::TS;

/// The records that match a query, in order of creation.
#[derive(Clone, Debug, Default)]
pub struct Matches {
    own: Vec<RecordId>,
    all: Vec<RecordId>,
    /// The record whose whole name is the query.
    exact: Option<RecordId>,
}

impl Matches {
    fn list(&self, included: bool) -> &[RecordId] {
        if included { &self.all } else { &self.own }
    }

    /// How many come from the user's own files, or with `included`, from any file.
    pub fn count(&self, included: bool) -> usize {
        self.list(included).len()
    }

    /// The matches from position `start` on. One whose whole name is the query is moved to the front.
    pub fn starting_at(&self, start: usize, included: bool) -> impl Iterator<Item = RecordId> {
        let list = self.list(included);
        let exact = self.exact.and_then(|id| list.binary_search(&id).ok()).unwrap_or(0);
        (start..list.len()).map(move |position| match position {
            0 => list[exact],
            _ if position <= exact => list[position - 1],
            _ => list[position],
        })
    }

    fn extend(
        &mut self,
        input: Input<'_>,
        query: &Query,
        ids: &mut dyn Iterator<Item = RecordId>,
        is_own: &dyn Fn(Span) -> bool,
    ) {
        // Asking about a file costs more than matching a record does.
        let own: Vec<_> =
            input.sources.ids().map(|source| is_own(Span { source, start: 0, end: 0 })).collect();
        let is_own = |span: Span| own.get(span.source.0 as usize) == Some(&true);
        let (records, mut matcher) = (input.records, Matcher::new(query, input));
        for record in ids.map(|id| Record::new(records, id)).filter(|&record| matcher.matches(record)) {
            let has_own_defm = |def| records.def_at(def).defm_spans().into_iter().any(is_own);
            self.all.push(record.id);
            if is_own(record.span) || matches!(record.id, RecordId::Def(def) if has_own_defm(def)) {
                self.own.push(record.id);
            }
        }
    }
}

/// A def that refers to another.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Referrer {
    /// Its name.
    pub record: String,
    /// The class call that made it, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub written: Option<String>,
    /// The first field in which it does.
    pub field: String,
}

/// The defs or classes that match a [`Query`]. It remembers its last answer for defs.
#[derive(Debug, Default)]
pub struct Listing {
    query: String,
    defs: Matches,
    cursor: Cursor,
    classes: Matches,
    referrers: Referrers,
}

impl Listing {
    /// Forgets the last answer, as is needed when `is_own` would answer differently.
    pub fn forget(&mut self) {
        self.cursor = Cursor::default();
    }

    /// The matching defs. One is the user's own if `is_own` holds for the file of its `def`, or of a
    /// `defm` that made it.
    pub fn defs(
        &mut self,
        input: Input<'_>,
        text: &str,
        is_own: &dyn Fn(Span) -> bool,
    ) -> Result<&Matches, QueryError> {
        let (records, query) = (input.records, Query::parse(text)?);
        if self.query != text {
            self.query = text.into();
            self.forget();
        }
        let changes = self.cursor.catch_up(records);
        for list in [&mut self.defs.own, &mut self.defs.all] {
            list.truncate(list.partition_point(|id| matches!(id, &RecordId::Def(def) if changes.keeps(def))));
        }
        if !changes.added.is_empty() {
            self.defs.extend(
                input,
                &query,
                &mut records.defs_from(changes.added.start).map(Into::into),
                is_own,
            );
        }
        self.defs.exact = records.def(text.trim()).map(Into::into);
        Ok(&self.defs)
    }

    /// The matching classes. They are few, and may change after they are declared, so each is looked at again.
    pub fn classes(
        &mut self,
        input: Input<'_>,
        text: &str,
        is_own: &dyn Fn(Span) -> bool,
    ) -> Result<&Matches, QueryError> {
        let (records, query) = (input.records, Query::parse(text)?);
        self.classes = Matches { exact: records.class(text.trim()).map(Into::into), ..Matches::default() };
        self.classes.extend(input, &query, &mut records.classes().map(Into::into), is_own);
        Ok(&self.classes)
    }

    /// The first `most` defs that refer to a record, and how many there are in all.
    pub fn named_referrers(
        &mut self,
        records: &Records,
        record: RecordId,
        most: usize,
    ) -> (Vec<Referrer>, usize) {
        let RecordId::Def(def) = record else { return (Vec::new(), 0) };
        let all = self.referrers(records, def);
        let named = all.iter().take(most).filter_map(|&(def, field)| {
            let def = records.def_at(def);
            Some(Referrer {
                record: def.name().into(),
                written: def.is_class_call().then(|| def.written()),
                field: def.fields().nth(field)?.name().into(),
            })
        });
        (named.collect(), all.len())
    }

    /// The other defs that refer to a def, each with the first field in which it does, by its position.
    pub fn referrers(&mut self, records: &Records, def: DefId) -> &[(DefId, usize)] {
        self.referrers.of(records, def)
    }
}
