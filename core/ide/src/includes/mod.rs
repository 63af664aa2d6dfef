//! Offers the `include` that defines an unknown name.
//!
//! It rewrites a copy of the evaluator's diagnostics once evaluation is done, so checkpoints know nothing of
//! it, and a project without unknown names pays nothing.

mod family;
mod header;
mod insert;
mod part;
mod seek;
mod well_known;

use std::cmp::{Ordering, Reverse};

use tdlab_backend::Input;
use tdlab_base::diagnostic::{Diagnostic, Unknown, has_too_many_errors};
use tdlab_base::intern::Set;
use tdlab_base::source::{Files, Span};
use tdlab_eval::Evaluator;
use tdlab_syntax::tree::{Node, Token, Tree};

use crate::advice;
use family::{Family, InUse, is_built_in};
use seek::{Candidate, Fit, Headers, Seeker};

/// How many unknown names are sought. The headers that those lead to mostly define the rest.
const MOST_NAMES: usize = 24;
/// How many further names an offer lists.
const MOST_LISTED: usize = 4;

/// The diagnostics with their offers, and the headers that were read for them.
#[derive(Default)]
pub struct Offers {
    headers: Headers,
    diagnostics: Option<Vec<Diagnostic>>,
    is_rootless: bool,
}

/// An `include` that has been offered, and the later errors that it mends.
struct Offer<'a> {
    candidate: &'a Candidate,
    /// The position of its diagnostic.
    position: usize,
    names: Vec<&'a str>,
}

impl Offers {
    /// The evaluator's diagnostics as they are to be shown; none if they are shown as they are.
    pub fn diagnostics(&self) -> Option<&[Diagnostic]> {
        self.diagnostics.as_deref()
    }

    /// Puts others in the place of the diagnostics that it has made.
    pub fn replace(&mut self, diagnostics: Vec<Diagnostic>) {
        self.diagnostics = Some(diagnostics);
    }

    /// Notes that the file at `path` was edited, made or removed.
    pub fn forget(&mut self, path: &str) {
        self.headers.remove(path);
        self.diagnostics = None;
    }

    /// Notes that a file which includes the root was sought in vain.
    pub fn mark_rootless(&mut self) {
        self.is_rootless = true;
        self.diagnostics = None;
    }

    /// Makes the offers for the `diagnostics` of a finished evaluation. The error is the path of a file that is pending.
    pub fn make(
        &mut self,
        evaluator: &Evaluator,
        diagnostics: &[Diagnostic],
        input: Input<'_>,
        files: &dyn Files,
    ) -> Result<(), String> {
        let mut all = diagnostics.to_vec();
        all.iter_mut().for_each(|error| advice::reword(input, error));
        let errors = unknown_names(evaluator, &all);
        let in_use = InUse::new(input.sources);
        let read = input.sources.ids().map(|source| input.sources.path(source)).collect();
        let headers = &mut self.headers;
        let mut seeker = Seeker { evaluator, files, headers, in_use: &in_use, read, candidates: Vec::new() };
        for (unknown, error) in errors.iter().take(MOST_NAMES) {
            seeker.seek(unknown, error.fix.is_some())?;
        }
        let unknowns: Vec<_> = errors.iter().map(|(unknown, _)| *unknown).collect();
        let mut shown = with_offers(evaluator, &all, input, &unknowns, &seeker.candidates, in_use.clone());
        if self.is_rootless {
            part::merge(input, &mut shown);
        }
        self.diagnostics = Some(shown);
        Ok(())
    }
}

/// The name that an error is about, unless the project goes on to define it.
fn sought<'a>(evaluator: &Evaluator, error: &'a Diagnostic) -> Option<&'a Unknown> {
    error.unknown.as_deref().filter(|it| !evaluator.defines(it.namespace, &it.name))
}

/// Each name to be sought, with its first error.
fn unknown_names<'a>(evaluator: &Evaluator, all: &'a [Diagnostic]) -> Vec<(&'a Unknown, &'a Diagnostic)> {
    let mut errors: Vec<(&Unknown, _)> = Vec::new();
    for error in all {
        let unknown =
            sought(evaluator, error).filter(|&unknown| errors.iter().all(|known| known.0 != unknown));
        errors.extend(unknown.map(|unknown| (unknown, error)));
    }
    errors
}

fn with_offers(
    evaluator: &Evaluator,
    all: &[Diagnostic],
    input: Input<'_>,
    unknowns: &[&Unknown],
    candidates: &[Candidate],
    mut in_use: InUse,
) -> Vec<Diagnostic> {
    let (mut shown, mut offers, mut lacks_headers) = (Vec::new(), Vec::<Offer<'_>>::new(), false);
    for error in all {
        let Some(unknown) = sought(evaluator, error) else {
            shown.push(error.clone());
            continue;
        };
        if let Some(offer) = offers.iter_mut().find(|offer| offer.candidate.declares(unknown).is_some()) {
            offer.names.extend((!offer.names.contains(&&*unknown.name)).then_some(&*unknown.name));
            continue;
        }
        if lacks_headers {
            continue;
        }
        let (mut error, has_near_name) = (error.clone(), error.fix.is_some());
        let is_allowed = |family| in_use.allows(family, has_near_name);
        let having: Vec<_> =
            candidates.iter().filter(|it| it.declares(unknown).is_some() && is_allowed(it.family)).collect();
        let is_at_hand = having.iter().any(|candidate| !is_built_in(&candidate.include));
        let famous = well_known::includes(unknown).find(|&it| !is_at_hand && is_allowed(Family::of(it)));
        // A built-in library stands in only for headers that are not at hand.
        let is_wanted = |include| !is_built_in(include) || !is_at_hand || in_use.has_built_in();
        let mut fitting: Vec<_> =
            having.iter().filter(|it| it.fit == Fit::Fits && is_wanted(&it.include)).collect();
        let likeliest = likeliest_family(input, error.span, &fitting);
        fitting.sort_by_cached_key(|it| Reverse(merit(it, unknown, unknowns, &in_use, likeliest)));
        match (fitting.first(), famous) {
            (Some(&&candidate), famous) => {
                offer(input, &mut error, &candidate.include);
                let is_rival =
                    |other: &Candidate| candidate.family.zip(other.family).is_some_and(|(a, b)| a != b);
                if let Some(rival) = fitting.iter().find(|other| is_rival(other)) {
                    add_help(&mut error, format!("`{}` has another of that name", rival.include));
                }
                if let Some(famous) = famous.filter(|_| !in_use.has_built_in()) {
                    add_help(
                        &mut error,
                        format!(
                            "that library is tdlab's own; the real `{famous}` is in no include folder (`-I`)"
                        ),
                    );
                }
                offers.push(Offer { candidate, position: shown.len(), names: vec![&unknown.name] });
                in_use.0.push(candidate.include.clone());
            }
            (None, Some(famous)) if !has_near_name => {
                say_origin(&mut error, famous);
                error.help = Some("that file is in no include folder (`-I`)".into());
                lacks_headers = true;
            }
            (None, _) => explain_misfit(&mut error, unknown, &having),
        }
        shown.push(error);
    }
    for Offer { position, names, .. } in offers.iter().filter(|offer| offer.names.len() > 1) {
        add_help(&mut shown[*position], format!("it also defines {}", listed(&names[1..])));
    }
    // The last error says that there were too many, which is no longer so.
    if shown.len() < all.len() && has_too_many_errors(all) && !has_too_many_errors(&shown) {
        shown.pop_if(|last| last.code == "limit");
    }
    shown
}

/// Where both families have a name, the one that also declares more of the other words in its file.
fn likeliest_family(input: Input<'_>, usage: Span, candidates: &[&&Candidate]) -> Option<Family> {
    let of = |family| candidates.iter().filter(move |candidate| candidate.family == Some(family));
    of(Family::Llvm).next().and(of(Family::Mlir).next())?;
    let statements = Tree::of(input.sources, usage.source)?.statements();
    let words: Set<&[u8]> = statements.flat_map(Node::tokens).map(Token::text).collect();
    let known = |family| {
        let declared = of(family).flat_map(|it| &it.headers).flat_map(|header| header.declared.keys());
        declared.filter_map(|(_, name)| words.get(name.as_bytes())).collect::<Set<_>>().len()
    };
    match known(Family::Llvm).cmp(&known(Family::Mlir)) {
        Ordering::Greater => Some(Family::Llvm),
        Ordering::Less => Some(Family::Mlir),
        Ordering::Equal => None,
    }
}

/// The greater, the better a candidate is for one name among all that are unknown.
fn merit<'a>(
    candidate: &'a Candidate,
    unknown: &Unknown,
    all: &[&Unknown],
    in_use: &InUse,
    likeliest: Option<Family>,
) -> impl Ord + use<'a> {
    (
        in_use.has_built_in() && is_built_in(&candidate.include),
        candidate.declares(unknown),
        !candidate.is_roundabout(unknown),
        all.iter().filter(|other| candidate.declares(other).is_some()).count(),
        likeliest.is_some() && candidate.family == likeliest,
        candidate.headers[0].declares(unknown),
        in_use.nearness(&candidate.include),
        Reverse((candidate.headers.len(), candidate.include.len(), &candidate.include)),
    )
}

/// How far the lack of an include reaches is of no interest.
fn say_origin(error: &mut Diagnostic, include: &str) {
    let fact = error.message.split(" (this reaches ").next().unwrap_or_default();
    error.message = format!("{fact}; it comes from `include \"{include}\"`");
    error.records.clear();
    error.notes.clear();
}

fn offer(input: Input<'_>, error: &mut Diagnostic, include: &str) {
    error.help = error.take_suggestion().map(|name| format!("or did you mean `{name}`?"));
    say_origin(error, include);
    // If a library uses the name, the include goes before the one that led to that library.
    let outer = |span: &Span| input.sources.included_at(span.source);
    let is_editable = |span: &Span| input.is_own(*span) && !is_built_in(input.sources.path(span.source));
    let usage = std::iter::successors(Some(error.span), outer).find(is_editable);
    error.fix = usage.and_then(|usage| insert::fix(input.sources, usage, include));
}

/// Says where a name is defined, although that header cannot be added.
fn explain_misfit(error: &mut Diagnostic, unknown: &Unknown, candidates: &[&Candidate]) {
    let real = candidates.iter().filter(|it| !is_built_in(&it.include) && !it.is_roundabout(unknown));
    let best = real.min_by_key(|it| (it.fit == Fit::Fragment, it.headers[0].declares(unknown).is_none()));
    let Some(Candidate { include, fit, .. }) = best else { return };
    let hindrance = match fit {
        Fit::Clashes(name) => format!("including that would define `{name}` again"),
        _ => "that file needs others which are not included".into(),
    };
    error.help = Some(format!("`{include}` defines `{}`, but {hindrance}", unknown.name));
}

fn add_help(error: &mut Diagnostic, help: String) {
    error.help = Some(error.help.take().map_or(help.clone(), |earlier| format!("{help}; {earlier}")));
}

fn listed(names: &[&str]) -> String {
    let first = names[..names.len().min(MOST_LISTED)].join("`, `");
    match names.len().saturating_sub(MOST_LISTED) {
        0 => format!("`{first}`"),
        more => format!("`{first}` and {more} more"),
    }
}
