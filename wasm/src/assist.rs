//! The editor's questions about the text. They may be asked at any point of an evaluation.

use serde::{Deserialize, Serialize};
use tdlab_core::assist::{self, Analysis, Location};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::place::{Lines, Place};

/// A list longer than this is cut, so that it never stalls the page.
const MOST_ENTRIES: usize = 5000;

/// What is asked. [`Answer`] says what each gets.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Hover,
    Definition,
    References,
    Completion,
    Signature,
    Hints,
    Outline,
    Around,
    Search,
    Folds,
    Counts,
    Text,
}

/// A symbol, a completion, a reference or a hint.
#[derive(Serialize, Tsify)]
pub struct Entry {
    pub kind: String,
    pub label: String,
    pub detail: String,
    pub doc: String,
    pub place: Option<Place>,
    pub depth: u32,
}

/// The parts of an answer. Those that a topic does not use are empty.
#[derive(Default, Serialize, Tsify)]
pub struct Answer {
    /// The word of a hover, or what a completion replaces.
    pub range: Option<Place>,
    /// What a hover or a signature is of.
    pub subject: Option<Entry>,
    /// The list that was asked for, a signature's parameters, or a hover's origins.
    pub entries: Vec<Entry>,
    /// A hover's values.
    pub values: Vec<Entry>,
    /// How many entries or values are left out.
    pub more: usize,
    /// A signature's parameter at the cursor.
    pub active: Option<usize>,
    /// Three for each fold: its first line, and the line and column of its end.
    /// For each count: its line, the number of records, how many lines their origins have, and those.
    pub numbers: Vec<u32>,
    /// The file's text.
    pub text: Option<String>,
    /// Whether a completion is of an include, and so is better asked with the paths that there are.
    pub include: bool,
}

/// Converts the locations of one answer, which come grouped by file.
struct Places<'a> {
    analysis: &'a Analysis<'a>,
    known: Vec<(std::sync::Arc<str>, Lines)>,
}

impl Places<'_> {
    fn of(&mut self, Location { path, start, end }: Location) -> Place {
        let text = self.analysis.text_of(&path).unwrap_or_default();
        let at = self.known.iter().rposition(|known| known.0 == path).unwrap_or_else(|| {
            self.known.push((path.clone(), Lines::new(text)));
            self.known.len() - 1
        });
        let lines = &self.known[at].1;
        Place { path: (*path).into(), start: lines.position(text, start), end: lines.position(text, end) }
    }

    fn entry(&mut self, entry: assist::Entry) -> Entry {
        let assist::Entry { kind, label, detail, doc, location, depth, .. } = entry;
        Entry { kind: kind.name().into(), label, detail, doc, place: location.map(|it| self.of(it)), depth }
    }

    fn entries(&mut self, entries: Vec<assist::Entry>) -> Vec<Entry> {
        entries.into_iter().take(MOST_ENTRIES).map(|entry| self.entry(entry)).collect()
    }
}

fn answer(mut analysis: Analysis<'_>, topic: Topic, place: &Place, words: &[String]) -> Option<Answer> {
    let lines = Lines::new(analysis.text());
    let [start, end] = [place.start, place.end].map(|position| lines.offset(analysis.text(), position));
    let completions = matches!(topic, Topic::Completion).then(|| analysis.complete(start, words));
    let mut places = Places { analysis: &analysis, known: vec![(place.path.as_str().into(), lines)] };
    let (mut answer, mut entries) = (Answer::default(), Vec::new());
    match topic {
        Topic::Definition => entries = analysis.definition(start),
        Topic::References => entries = analysis.references(start),
        Topic::Hints => entries = analysis.argument_hints(start, end),
        Topic::Outline => entries = analysis.outline(),
        Topic::Around => entries = analysis.around(start),
        Topic::Search => entries = analysis.search(words.first()?),
        Topic::Hover => {
            let hover = analysis.hover(start)?;
            (answer.range, answer.subject) =
                (Some(places.of(hover.range)), Some(places.entry(hover.subject)));
            (entries, answer.values, answer.more) = (hover.origins, places.entries(hover.values), hover.more);
        }
        Topic::Completion => {
            let completions = completions??;
            (entries, answer.range) = (completions.entries, Some(places.of(completions.range)));
            answer.include = analysis.is_in_include(start);
        }
        Topic::Signature => {
            let signature = analysis.signature(start)?;
            (entries, answer.active) = (signature.parameters, signature.active);
            answer.subject = Some(places.entry(signature.callee));
        }
        Topic::Folds => {
            for Place { start, end, .. } in analysis.folds().into_iter().map(|fold| places.of(fold)) {
                answer.numbers.extend([start.line, end.line, end.column]);
            }
        }
        Topic::Counts => {
            let line = |offset| places.known[0].1.position(analysis.text(), offset).line;
            for made in analysis.record_counts()? {
                let mut lines: Vec<_> = made.origins.into_iter().map(line).collect();
                lines.dedup();
                answer.numbers.extend([line(made.offset), made.count, lines.len() as u32]);
                answer.numbers.extend(lines);
            }
        }
        Topic::Text => answer.text = Some(String::from_utf8_lossy(analysis.text()).into()),
    }
    answer.more += entries.len().saturating_sub(MOST_ENTRIES);
    answer.entries = places.entries(entries);
    Some(answer)
}

#[wasm_bindgen]
impl Engine {
    /// Answers a question about a place, if there is an answer. `drafts` are the path and then the text
    /// of each file whose newest text this engine lacks. `words` are a search's query or a completion's paths.
    pub fn assist(
        &mut self,
        topic: Ts<Topic>,
        place: Ts<Place>,
        drafts: Vec<String>,
        words: Vec<String>,
    ) -> Result<Option<Ts<Answer>>, JsError> {
        let (topic, place) = (topic.to_rust()?, place.to_rust()?);
        let drafts: Vec<_> =
            drafts.as_chunks().0.iter().map(|[path, text]| (&**path, text.as_bytes())).collect();
        let analysis = self.project.analysis(&self.files, &drafts, &place.path);
        let answer = analysis.and_then(|analysis| answer(analysis, topic, &place, &words));
        Ok(answer.map(|answer| answer.into_ts()).transpose()?)
    }

    /// A text without a code browser's line numbers; nothing if it has none.
    #[wasm_bindgen(js_name = withoutLineNumbers)]
    pub fn without_line_numbers(&self, text: &str) -> Option<String> {
        assist::without_line_numbers(text)
    }
}
