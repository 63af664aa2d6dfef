//! The list of records, and the fields of one.

use serde::{Deserialize, Serialize};
use tdlab_core::backend::Requests;
use tdlab_core::backend::diagnostic::cut;
use tdlab_core::inspect::{ClassLink, Query, RecordId, RecordKind, Shown, Table};
use tdlab_core::{Class, Def, FieldRef, Records, Span};
use ts_rs::TS;

use crate::{Answer, Session};

// What is cut from the list can be had whole from `recordText`.
const LONGEST_NAME: usize = 300;
const LONGEST_VALUE: usize = 2_000;
const MOST_FIELDS: usize = 300;
const MOST_CLASSES: usize = 100;
const LONGEST_CELL: usize = 200;
const SUGGESTED_COLUMNS: usize = 4;
/// The matches that are looked at for the fields that they have.
const SAMPLED: usize = 300;

#[derive(Deserialize, TS)]
pub(crate) struct RecordFilter {
    kind: RecordKind,
    /// A query.
    text: String,
    /// Whether to list the records of included libraries too.
    included: bool,
    /// The fields to give as cells, separated by commas; `*` chooses some in which the matches differ.
    #[ts(optional)]
    columns: Option<String>,
}

#[derive(Serialize, TS)]
struct RecordRows {
    kind: RecordKind,
    total: usize,
    /// The number of matches in the user's own files.
    own: usize,
    /// The number of matches in all files.
    all: usize,
    rows: Vec<RecordRow>,
    columns: Vec<String>,
    /// If nothing matches, a name in the query that nothing has.
    doubt: Option<String>,
}

#[derive(Serialize, TS)]
pub(crate) struct RecordRow {
    /// Names the record in further questions about the same results.
    id: usize,
    name: String,
    place: Span,
    /// The outermost `defm` that made it.
    defm: Option<Span>,
    parents: Vec<ClassLink>,
    /// One for each column.
    cells: Vec<Shown>,
}

#[derive(Serialize, TS)]
struct RecordDetails {
    superclasses: Vec<ClassLink>,
    /// A class's template arguments, with their defaults.
    parameters: Vec<RecordField>,
    fields: Vec<RecordField>,
    /// The number of fields left out.
    omitted: usize,
}

#[derive(Serialize, TS)]
struct RecordField {
    name: String,
    r#type: String,
    value: String,
    /// The same, with its references marked.
    pieces: Shown,
    /// Where it got this value.
    place: Option<Span>,
}

/// A window on the records that match a filter, and how many there are.
pub(crate) struct Window {
    pub ids: Vec<RecordId>,
    total: usize,
    own: usize,
    all: usize,
}

pub(crate) fn requests(list: &mut impl Requests<Session>) {
    list.add("recordRows", ["start", "count", "filter"], rows);
    list.add("recordColumns", ["filter"], columns);
    list.add("columnFault", ["columns"], column_fault);
    list.add("recordDetails", ["kind", "id"], details);
    #[cfg(feature = "full")]
    list.add("recordOwnDetails", ["kind", "id"], own_details);
    list.add("recordText", ["kind", "id"], text);
}

fn rows(session: &Session, start: usize, count: usize, filter: RecordFilter) -> Answer<RecordRows> {
    let (records, table) = (session.project().records(), filter.table(session)?);
    let Window { ids, total, own, all } = filter.window(session, start, count)?;
    let rows = ids.into_iter().map(|id| {
        let cells = table.row(records, id, LONGEST_CELL).into_iter().map(Option::unwrap_or_default);
        RecordRow { cells: cells.collect(), ..RecordRow::of(records, id) }
    });
    let query = Query::parse(&filter.text).ok().filter(|_| all == 0);
    let doubt = query.and_then(|query| query.doubt(session.project()));
    let (rows, columns) = (rows.collect(), table.columns().map(String::from).collect());
    Ok(RecordRows { kind: filter.kind, total, own, all, rows, columns, doubt })
}

/// The fields that the first matches have, to choose columns from.
fn columns(session: &Session, filter: RecordFilter) -> Answer<Vec<String>> {
    Ok(filter.fields(session)?.into_iter().take(MOST_FIELDS).map(|(name, _)| name).collect())
}

/// What is wrong with these columns, if one is no path or names a field that no record has.
fn column_fault(session: &Session, columns: String) -> Answer<Option<String>> {
    Ok(Table::parse(&columns).map_or_else(Some, |table| table.doubt(session.project().records())))
}

/// The classes and fields of a record, if there is one with that id.
fn details(session: &Session, kind: RecordKind, id: usize) -> Answer<Option<RecordDetails>> {
    let records = session.project().records();
    Ok(match kind {
        RecordKind::Def => def_numbered(records, id).map(|def| {
            RecordDetails::new(records, def.superclasses(), def.fields(), &|name| def.field_span(name))
        }),
        RecordKind::Class => records.classes().nth(id).map(|class| {
            let parameters =
                class.parameters().take(MOST_FIELDS).map(|it| RecordField::new(records, it, None));
            let rest = RecordDetails::new(records, class.superclasses(), class.fields(), &|name| {
                class.field_span(name)
            });
            RecordDetails { parameters: parameters.collect(), ..rest }
        }),
    })
}

/// The same with only the fields that the record sets. All the others count as left out.
#[cfg(feature = "full")]
fn own_details(session: &Session, kind: RecordKind, id: usize) -> Answer<Option<RecordDetails>> {
    let records = session.project().records();
    let Some(all) = details(session, kind, id)? else { return Ok(None) };
    let listed = |field: FieldRef, place| RecordField::new(records, field, place);
    let fields: Vec<_> = match kind {
        RecordKind::Def => def_numbered(records, id)
            .into_iter()
            .flat_map(|def| def.own_fields().map(move |it| listed(it, def.field_span(&it.name()))))
            .take(MOST_FIELDS)
            .collect(),
        RecordKind::Class => (records.classes().nth(id).into_iter())
            .flat_map(|class| class.own_fields().map(move |it| listed(it, class.field_span(&it.name()))))
            .take(MOST_FIELDS)
            .collect(),
    };
    Ok(Some(RecordDetails { omitted: all.fields.len() + all.omitted - fields.len(), fields, ..all }))
}

/// A record as `--print-records` shows it.
fn text(session: &Session, kind: RecordKind, id: usize) -> Answer<String> {
    let records = session.project().records();
    let text = match kind {
        RecordKind::Def => def_numbered(records, id).map(|def| def.to_string()),
        RecordKind::Class => records.classes().nth(id).map(|class| class.to_string()),
    };
    Ok(text.ok_or("there is no such record")?)
}

fn def_numbered(records: &Records, id: usize) -> Option<Def<'_>> {
    records.defs_from(id).next().filter(|def| def.id().index() == id)
}

fn links<'a>(classes: impl IntoIterator<Item = Class<'a>>) -> Vec<ClassLink> {
    let link = |class: Class| ClassLink { name: cut(&class.name(), LONGEST_NAME), span: class.span() };
    classes.into_iter().take(MOST_CLASSES).map(link).collect()
}

impl RecordFilter {
    pub fn window(&self, session: &Session, start: usize, count: usize) -> Answer<Window> {
        let (mut listing, input) = (session.project().listing(), session.project().input());
        let is_own = |span| input.is_own(span);
        let matches = match self.kind {
            RecordKind::Def => listing.defs(input, &self.text, &is_own),
            RecordKind::Class => listing.classes(input, &self.text, &is_own),
        };
        let matches = matches.map_err(|error| error.to_string())?;
        Ok(Window {
            ids: matches.starting_at(start, self.included).take(count).collect(),
            total: matches.count(self.included),
            own: matches.count(false),
            all: matches.count(true),
        })
    }

    /// The fields of the first matches, each with whether it differs among them.
    fn fields(&self, session: &Session) -> Answer<Vec<(String, bool)>> {
        let sample = self.window(session, 0, SAMPLED)?.ids;
        Ok(Table::fields(session.project().records(), &mut sample.into_iter()))
    }

    pub fn table(&self, session: &Session) -> Answer<Table> {
        let mut columns = self.columns.clone().unwrap_or_default();
        if columns == "*" {
            let fields = self.fields(session)?;
            let are_alike = fields.iter().all(|(_, differs)| !differs);
            let chosen =
                fields.into_iter().filter(|(_, differs)| *differs || are_alike).take(SUGGESTED_COLUMNS);
            columns = chosen.map(|(name, _)| name + ",").collect();
        }
        Ok(Table::parse(&columns)?)
    }
}

impl RecordRow {
    /// With no cells.
    pub fn of(records: &Records, id: RecordId) -> Self {
        let (index, place, defm, parents) = match id {
            RecordId::Def(id) => {
                let def = records.def_at(id);
                (id.index(), def.span(), def.defm_spans().last().copied(), links(def.parents()))
            }
            RecordId::Class(id) => {
                let class = records.class_at(id);
                (id.index(), class.span(), None, links(class.parents()))
            }
        };
        Self {
            id: index,
            name: cut(&id.name(records), LONGEST_NAME),
            place,
            defm,
            parents,
            cells: Vec::new(),
        }
    }
}

impl RecordDetails {
    fn new<'a>(
        records: &Records,
        superclasses: Vec<Class>,
        fields: impl ExactSizeIterator<Item = FieldRef<'a>>,
        span_of: &dyn Fn(&str) -> Option<Span>,
    ) -> Self {
        Self {
            superclasses: links(superclasses),
            parameters: Vec::new(),
            omitted: fields.len().saturating_sub(MOST_FIELDS),
            fields: fields
                .take(MOST_FIELDS)
                .map(|it| RecordField::new(records, it, span_of(&it.name())))
                .collect(),
        }
    }
}

impl RecordField {
    fn new(records: &Records, field: FieldRef, place: Option<Span>) -> Self {
        let keyword = if field.has_field_keyword() { "field " } else { "" };
        let pieces = Shown::new(records, field.value(), LONGEST_VALUE);
        Self {
            name: cut(&field.name(), LONGEST_NAME),
            r#type: cut(&format!("{keyword}{}", field.type_name()), LONGEST_NAME),
            value: pieces.to_string(),
            pieces,
            place,
        }
    }
}
