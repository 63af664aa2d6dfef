//! The questions of the Records view.

use std::io;

use serde::{Deserialize, Serialize};
use tdlab_core::inspect::{Query, RecordId, Shown, Table};
use tdlab_core::{Class, Def, FieldRef, Span};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::place::Place;

// What is cut from the list can be had whole from `recordText`.
const LONGEST_NAME: usize = 300;
const LONGEST_VALUE: usize = 2_000;
const MOST_FIELDS: usize = 300;
const MOST_CLASSES: usize = 100;
const LONGEST_CELL: usize = 200;
const SUGGESTED_COLUMNS: usize = 4;
const LARGEST_FILE: usize = 200 << 20;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum RecordKind {
    Def,
    Class,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct RecordFilter {
    pub kind: RecordKind,
    /// A query.
    pub text: String,
    /// Whether to list the records of included libraries too.
    pub included: bool,
    /// The fields to give as cells, separated by commas; `*` chooses some in which the matches differ.
    #[tsify(optional)]
    pub columns: Option<String>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct RecordRows {
    pub kind: RecordKind,
    pub total: usize,
    /// The number of matches in the user's own files.
    pub own: usize,
    /// The number of matches in all files.
    pub all: usize,
    pub rows: Vec<RecordRow>,
    pub columns: Vec<String>,
    /// If nothing matches, a name in the query that nothing has.
    pub doubt: Option<String>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct RecordRow {
    /// Names the record in further questions about the same results.
    pub id: usize,
    pub name: String,
    pub place: Option<Place>,
    /// The outermost `defm` that made it.
    pub defm: Option<Place>,
    pub parents: Vec<ClassLink>,
    /// For each column, plain text and the names of defs in turn.
    pub cells: Vec<Vec<String>>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct ClassLink {
    pub name: String,
    pub place: Option<Place>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct RecordDetails {
    pub superclasses: Vec<ClassLink>,
    /// A class's template arguments, with their defaults.
    pub parameters: Vec<RecordField>,
    pub fields: Vec<RecordField>,
    /// The number of fields left out.
    pub omitted: usize,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct RecordField {
    pub name: String,
    pub r#type: String,
    pub value: String,
    /// The same, as plain text and the names of defs in turn.
    pub pieces: Vec<String>,
    /// Where it got this value.
    pub place: Option<Place>,
}

/// A file that refuses to outgrow the module's memory.
struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LARGEST_FILE { Ok(0) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The start of `text`, with an ellipsis if there was more than `longest` characters.
pub(crate) fn cut(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

#[wasm_bindgen]
impl Engine {
    /// A window on the records that match a filter.
    #[wasm_bindgen(js_name = recordRows)]
    pub fn record_rows(
        &mut self,
        start: usize,
        count: usize,
        filter: Ts<RecordFilter>,
    ) -> Result<Ts<RecordRows>, JsError> {
        let filter = filter.to_rust()?;
        let table = self.table(&filter)?;
        let (ids, [total, own, all]) = self.matches(&filter, start, count)?;
        let records = self.project.records();
        let rows = ids.into_iter().map(|id| {
            let cells = table.row(records, id, LONGEST_CELL).into_iter();
            RecordRow { cells: cells.map(|cell| cell.unwrap_or_default().pieces).collect(), ..self.row(id) }
        });
        let query = Query::parse(&filter.text).ok().filter(|_| all == 0);
        let doubt = query.and_then(|query| query.doubt(&self.project));
        let (rows, columns) = (rows.collect(), table.columns().map(String::from).collect());
        Ok(RecordRows { kind: filter.kind, total, own, all, rows, columns, doubt }.into_ts()?)
    }

    /// The fields that the first matches have, to choose columns from.
    #[wasm_bindgen(js_name = recordColumns)]
    pub fn record_columns(&mut self, filter: Ts<RecordFilter>) -> Result<Vec<String>, JsError> {
        Ok(self.fields_of_matches(&filter.to_rust()?)?.into_iter().take(MOST_FIELDS).map(|it| it.0).collect())
    }

    /// What is wrong with these columns, if one is no path or names a field that no record has.
    #[wasm_bindgen(js_name = columnFault)]
    pub fn column_fault(&self, columns: &str) -> Option<String> {
        Table::parse(columns).map_or_else(Some, |table| table.doubt(self.project.records()))
    }

    /// All the matches with the filter's columns, as JSON or else as CSV.
    #[wasm_bindgen(js_name = recordTable)]
    pub fn record_table(&mut self, filter: Ts<RecordFilter>, is_json: bool) -> Result<Vec<u8>, JsError> {
        let filter = filter.to_rust()?;
        let (table, (rows, _)) = (self.table(&filter)?, self.matches(&filter, 0, usize::MAX)?);
        let (write, mut file) =
            (if is_json { Table::write_json } else { Table::write_csv }, Bounded(Vec::new()));
        write(&table, self.project.records(), &rows, &mut file)
            .map_err(|_| JsError::new("the table is too large to save here; `tdlab query` can write it"))?;
        Ok(file.0)
    }

    /// The classes and fields of a record, if there is one with that id.
    #[wasm_bindgen(js_name = recordDetails)]
    pub fn record_details(
        &self,
        kind: Ts<RecordKind>,
        id: usize,
    ) -> Result<Option<Ts<RecordDetails>>, JsError> {
        let details = match kind.to_rust()? {
            RecordKind::Def => self.def_numbered(id).map(|def| {
                self.details(def.superclasses(), Vec::new(), def.fields(), |name| def.field_span(name))
            }),
            RecordKind::Class => self.class_numbered(id).map(|class| {
                let parameters =
                    class.parameters().take(MOST_FIELDS).map(|it| self.field(it, None)).collect();
                self.details(class.superclasses(), parameters, class.fields(), |name| class.field_span(name))
            }),
        };
        Ok(details.map(|details| details.into_ts()).transpose()?)
    }

    /// A record as `--print-records` shows it.
    #[wasm_bindgen(js_name = recordText)]
    pub fn record_text(&self, kind: Ts<RecordKind>, id: usize) -> Result<String, JsError> {
        let text = match kind.to_rust()? {
            RecordKind::Def => self.def_numbered(id).map(|def| def.to_string()),
            RecordKind::Class => self.class_numbered(id).map(|class| class.to_string()),
        };
        text.ok_or_else(|| JsError::new("there is no such record"))
    }
}

impl Engine {
    /// A window on the matches; and how many are listed, are the user's own, and there are in all.
    fn matches(
        &mut self,
        filter: &RecordFilter,
        start: usize,
        count: usize,
    ) -> Result<(Vec<RecordId>, [usize; 3]), JsError> {
        let (mut listing, input) = (self.project.listing(), self.project.input());
        let is_own = |span| self.files.owns(input.sources, span);
        let matches = match filter.kind {
            RecordKind::Def => listing.defs(input, &filter.text, &is_own),
            RecordKind::Class => listing.classes(input, &filter.text, &is_own),
        }?;
        let counts = [filter.included, false, true].map(|included| matches.count(included));
        Ok((matches.starting_at(start, filter.included).take(count).collect(), counts))
    }

    fn fields_of_matches(&mut self, filter: &RecordFilter) -> Result<Vec<(String, bool)>, JsError> {
        let (rows, _) = self.matches(filter, 0, 300)?;
        Ok(Table::fields(self.project.records(), &mut rows.into_iter()))
    }

    fn table(&mut self, filter: &RecordFilter) -> Result<Table, JsError> {
        let mut columns = filter.columns.clone().unwrap_or_default();
        if columns == "*" {
            let fields = self.fields_of_matches(filter)?;
            let are_alike = fields.iter().all(|(_, differs)| !differs);
            let chosen =
                fields.into_iter().filter(|(_, differs)| *differs || are_alike).take(SUGGESTED_COLUMNS);
            columns = chosen.map(|(name, _)| name + ",").collect();
        }
        Table::parse(&columns).map_err(|message| JsError::new(&message))
    }

    pub(crate) fn row(&self, id: RecordId) -> RecordRow {
        match id {
            RecordId::Def(id) => self.def_row(self.project.records().def_at(id)),
            RecordId::Class(id) => self.class_row(self.project.records().class_at(id)),
        }
    }

    fn def_numbered(&self, id: usize) -> Option<Def<'_>> {
        self.project.records().defs_from(id).next().filter(|def| def.id().index() == id)
    }

    fn class_numbered(&self, id: usize) -> Option<Class<'_>> {
        self.project.records().classes().nth(id)
    }

    fn links<'a>(&self, classes: impl IntoIterator<Item = Class<'a>>) -> Vec<ClassLink> {
        let link = |class: Class| ClassLink {
            name: cut(&class.name(), LONGEST_NAME),
            place: self.place(class.span()),
        };
        classes.into_iter().take(MOST_CLASSES).map(link).collect()
    }

    fn def_row(&self, def: Def) -> RecordRow {
        RecordRow {
            id: def.id().index(),
            name: cut(&def.name(), LONGEST_NAME),
            place: self.place(def.span()),
            defm: def.defm_spans().last().and_then(|&span| self.place(span)),
            parents: self.links(def.parents()),
            cells: Vec::new(),
        }
    }

    fn class_row(&self, class: Class) -> RecordRow {
        let (name, place) = (cut(&class.name(), LONGEST_NAME), self.place(class.span()));
        RecordRow {
            id: class.id().index(),
            name,
            place,
            defm: None,
            parents: self.links(class.parents()),
            cells: Vec::new(),
        }
    }

    fn field(&self, field: FieldRef, span: Option<Span>) -> RecordField {
        let keyword = if field.has_field_keyword() { "field " } else { "" };
        let shown = Shown::new(self.project.records(), field.value(), LONGEST_VALUE);
        RecordField {
            name: cut(&field.name(), LONGEST_NAME),
            r#type: cut(&format!("{keyword}{}", field.type_name()), LONGEST_NAME),
            value: shown.to_string(),
            pieces: shown.pieces,
            place: span.and_then(|span| self.place(span)),
        }
    }

    fn details<'a>(
        &self,
        superclasses: Vec<Class>,
        parameters: Vec<RecordField>,
        fields: impl ExactSizeIterator<Item = FieldRef<'a>>,
        span_of: impl Fn(&str) -> Option<Span>,
    ) -> RecordDetails {
        RecordDetails {
            superclasses: self.links(superclasses),
            parameters,
            omitted: fields.len().saturating_sub(MOST_FIELDS),
            fields: fields.take(MOST_FIELDS).map(|field| self.field(field, span_of(&field.name()))).collect(),
        }
    }
}
