//! The questions of the Records view.

use serde::{Deserialize, Serialize};
use tdlab_core::inspect::RecordId;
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

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum RecordKind {
    Def,
    Class,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct RecordFilter {
    pub kind: RecordKind,
    pub text: String,
    /// Whether to list the records of included libraries too.
    pub included: bool,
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
    /// Where it got this value.
    pub place: Option<Place>,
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
        let (listing, input) = self.project.listing();
        let is_own = |span| self.files.owns(input.sources, span);
        let matches = match filter.kind {
            RecordKind::Def => listing.defs(input, &filter.text, &is_own),
            RecordKind::Class => listing.classes(input, &filter.text, &is_own),
        }?;
        let [total, own, all] = [filter.included, false, true].map(|included| matches.count(included));
        let ids: Vec<_> = matches.starting_at(start, filter.included).take(count).collect();
        let rows = ids.into_iter().map(|id| match id {
            RecordId::Def(id) => self.def_row(self.project.records().def_at(id)),
            RecordId::Class(id) => self.class_row(self.project.records().class_at(id)),
        });
        Ok(RecordRows { kind: filter.kind, total, own, all, rows: rows.collect() }.into_ts()?)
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
        }
    }

    fn class_row(&self, class: Class) -> RecordRow {
        let (name, place) = (cut(&class.name(), LONGEST_NAME), self.place(class.span()));
        RecordRow { id: class.id().index(), name, place, defm: None, parents: self.links(class.parents()) }
    }

    fn field(&self, field: FieldRef, span: Option<Span>) -> RecordField {
        let keyword = if field.has_field_keyword() { "field " } else { "" };
        RecordField {
            name: cut(&field.name(), LONGEST_NAME),
            r#type: cut(&format!("{keyword}{}", field.type_name()), LONGEST_NAME),
            value: field.value().abridged(LONGEST_VALUE),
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
