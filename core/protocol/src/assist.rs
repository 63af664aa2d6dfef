//! An editor's questions about the text. They may be asked at any point of an evaluation.

use std::cell::OnceCell;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use tdlab_core::assist::{
    Analysis, Completions, Entry, Hover, Location, Replacement, Signature, without_line_numbers,
};
use tdlab_core::backend::Requests;
use tdlab_core::backend::places::{self, Places};
use tdlab_core::backend::source::{Lines, Place};
use tdlab_core::formatter::{Respacing, respacings};
use tdlab_core::sdnode::SdNodes;
use tdlab_core::{Contents, Span};
use ts_rs::TS;

use crate::{Answer, Session};

/// A list longer than this is cut, so that it never stalls an editor.
const MOST_ENTRIES: usize = 5000;

/// What an editor asks about.
#[derive(Deserialize, TS)]
struct Selection {
    place: Place,
    /// The path and the text of each file whose newest text the session lacks.
    drafts: Vec<(String, String)>,
}

#[derive(Serialize, TS)]
struct Entries {
    entries: Vec<Entry>,
    /// How many are left out.
    more: usize,
}

#[derive(Serialize, TS)]
struct Completion {
    #[serde(flatten)]
    completions: Completions,
    /// Whether it is of an include, and so is better asked with the paths that there are.
    include: bool,
}

/// An answer, or the reason why there is none.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
enum Attempt<T> {
    Done(T),
    Refused(String),
}

impl<T> From<Result<T, String>> for Attempt<T> {
    fn from(result: Result<T, String>) -> Self {
        result.map_or_else(Self::Refused, Self::Done)
    }
}

/// The defs that the statement on a line made.
#[derive(Serialize, TS)]
struct LineCount {
    line: u32,
    count: u32,
    /// The lines at which their origins lie.
    origins: Vec<u32>,
}

/// An answer whose places lie in the newest texts, which evaluation may not have seen.
struct InDrafts<T> {
    answer: T,
    texts: Texts,
}

struct Texts(Vec<Text>);

/// A file's path and bytes, and its lines once a place in it is wanted.
type Text = (Arc<str>, Contents, OnceCell<Lines>);

/// The file that is asked about, and the range in it.
struct Question<'a> {
    analysis: Analysis<'a>,
    lines: Lines,
    start: u32,
    end: u32,
}

type Assisted<T> = Answer<Option<InDrafts<T>>>;

pub(crate) fn requests(list: &mut impl Requests<Session>) {
    list.add("hover", ["at"], hover);
    list.add("signature", ["at"], signature);
    list.add("completion", ["at", "paths"], completion);
    list.add("definition", ["at"], |session: &Session, at| {
        entries(session, at, &|it| it.analysis.definition(it.start))
    });
    list.add("references", ["at"], |session: &Session, at| {
        entries(session, at, &|it| it.analysis.references(it.start))
    });
    list.add("renamable", ["at"], |session: &Session, at| {
        assist(session, at, |it| Some(Attempt::from(it.analysis.renamable(it.start))))
    });
    list.add("rename", ["at", "name"], rename);
    list.add("formatting", ["at"], formatting);
    list.add("around", ["at"], |session: &Session, at| {
        entries(session, at, &|it| it.analysis.around(it.start))
    });
    list.add("outline", ["at"], |session: &Session, at| entries(session, at, &|it| it.analysis.outline()));
    list.add("hints", ["at"], hints);
    list.add("search", ["at", "words"], search);
    list.add("folds", ["at"], folds);
    list.add("counts", ["at"], counts);
    list.add("text", ["at"], text);
    list.add("withoutLineNumbers", ["text"], |_: &Session, text: String| Ok(without_line_numbers(&text)));
}

/// Gives nothing if there is no such file, or no answer.
fn assist<T>(
    session: &Session,
    at: Selection,
    answer: impl FnOnce(&mut Question) -> Option<T>,
) -> Assisted<T> {
    let Some(mut question) = Question::new(session, &at) else { return Ok(None) };
    Ok(answer(&mut question).map(|answer| InDrafts { answer, texts: Texts::of(&question.analysis) }))
}

fn entries(session: &Session, at: Selection, list: &dyn Fn(&Question) -> Vec<Entry>) -> Assisted<Entries> {
    assist(session, at, |question| {
        let mut entries = list(question);
        let more = entries.len().saturating_sub(MOST_ENTRIES);
        entries.truncate(MOST_ENTRIES);
        Some(Entries { entries, more })
    })
}

fn hover(session: &Session, at: Selection) -> Assisted<Hover> {
    let (project, path) = (session.project(), at.place.path.clone());
    assist(session, at, |Question { analysis, start, .. }| {
        let input = project.input();
        let is_current = input.is_complete() && input.sources.text_of(&path) == Some(analysis.text());
        let nodes = is_current.then(|| project.backend::<SdNodes>()).flatten();
        match nodes.and_then(|nodes| nodes.selector(input).types_at(&path, *start)) {
            Some((span, types)) => analysis.hover_with_remark(*start, span.into(), &types),
            None => analysis.hover(*start),
        }
    })
}

/// The edits, in all files, that give the name at the selection another.
fn rename(session: &Session, at: Selection, name: String) -> Assisted<Attempt<Vec<Replacement>>> {
    let asked = Question::new(session, &at).map(|it| (it.start, Texts::of(&it.analysis)));
    let Some((offset, texts)) = asked else { return Ok(None) };
    let drafts: Vec<_> = at.drafts.iter().map(|(path, text)| (&**path, text.as_bytes())).collect();
    let answer = session.project().rename(&session.present.files, &drafts, &at.place.path, offset, &name);
    Ok(Some(InDrafts { answer: answer.into(), texts }))
}

/// The edits that format the file.
fn formatting(session: &Session, at: Selection) -> Assisted<Attempt<Vec<Replacement>>> {
    let path: Arc<str> = at.place.path.as_str().into();
    assist(session, at, |Question { analysis, lines, .. }| {
        let edit = |Respacing { start, end, text }| Replacement {
            location: Location { path: path.clone(), start, end },
            text,
        };
        Some(match respacings(analysis.text()) {
            Ok(edits) => Attempt::Done(edits.into_iter().map(edit).collect()),
            Err(error) => {
                let line = lines.point(analysis.text(), error.extent.start).line + 1;
                Attempt::Refused(format!("Line {line}: {}.", error.message))
            }
        })
    })
}

fn signature(session: &Session, at: Selection) -> Assisted<Signature> {
    assist(session, at, |question| question.analysis.signature(question.start))
}

/// `paths` are the files that an `include` could find.
fn completion(session: &Session, at: Selection, paths: Vec<String>) -> Assisted<Completion> {
    assist(session, at, |Question { analysis, start, .. }| {
        let completions = analysis.complete(*start, &paths)?;
        Some(Completion { completions, include: analysis.is_in_include(*start) })
    })
}

/// The names of the template arguments that are given in the range.
fn hints(session: &Session, at: Selection) -> Assisted<Entries> {
    entries(session, at, &|question| question.analysis.argument_hints(question.start, question.end))
}

/// The symbols of all files that match.
fn search(session: &Session, at: Selection, words: String) -> Assisted<Entries> {
    entries(session, at, &|question| question.analysis.search(&words))
}

fn folds(session: &Session, at: Selection) -> Assisted<Vec<Location>> {
    assist(session, at, |question| Some(question.analysis.folds()))
}

fn counts(session: &Session, at: Selection) -> Assisted<Vec<LineCount>> {
    assist(session, at, |Question { analysis, lines, .. }| {
        let line = |offset| lines.point(analysis.text(), offset).line;
        let counts = analysis.record_counts()?.into_iter().map(|made| {
            let mut origins: Vec<_> = made.origins.into_iter().map(line).collect();
            origins.dedup();
            LineCount { line: line(made.offset), count: made.count, origins }
        });
        Some(counts.collect())
    })
}

/// The newest text of the file.
fn text(session: &Session, at: Selection) -> Assisted<String> {
    assist(session, at, |question| Some(String::from_utf8_lossy(question.analysis.text()).into()))
}

impl<'a> Question<'a> {
    fn new(session: &'a Session, Selection { place, drafts }: &Selection) -> Option<Self> {
        let drafts: Vec<_> = drafts.iter().map(|(path, text)| (&**path, text.as_bytes())).collect();
        let analysis = session.project().analysis(&session.present.files, &drafts, &place.path)?;
        let lines = Lines::new(analysis.text());
        let [start, end] = [place.start, place.end].map(|point| lines.offset(analysis.text(), point));
        Some(Self { analysis, lines, start, end })
    }
}

impl Texts {
    fn of(analysis: &Analysis) -> Self {
        Self(analysis.texts().into_iter().map(|(path, text)| (path, text, OnceCell::new())).collect())
    }
}

impl Places for Texts {
    fn of_span(&self, _: Span) -> Option<Place> {
        None
    }

    fn of_range(&self, path: &str, start: u32, end: u32) -> Option<Place> {
        let (_, text, lines) = self.0.iter().find(|(known, ..)| **known == *path)?;
        Some(lines.get_or_init(|| Lines::new(text)).place(path, text, start, end))
    }
}

impl<T: Serialize> Serialize for InDrafts<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        places::with(&self.texts, || self.answer.serialize(serializer))
    }
}

crate::wrapper::described_as_its_parameter!(InDrafts);
