//! Words a profile's faults, places each on its constraint, and offers the edit that mends it.

use super::faults::{Fault, MOST_OPERANDS, MOST_RESULTS, retarget};
use crate::sdnode::model::{Constraint, Node, Profile};
use tdlab_backend::Input;
use tdlab_backend::diagnostic::{Diagnostic, count};
use tdlab_backend::point::{self, Place, Step};
use tdlab_backend::records::Def;
use tdlab_backend::source::{Sources, Span};

/// How many constraints a message lists.
const MOST_LISTED: usize = 6;
/// The characters by which two constraints are told to be written alike.
const LONGEST_COMPARED: usize = 200;

struct Report<'a> {
    profile: &'a Profile,
    /// What the message calls the profile.
    subject: String,
    /// The def in whose text it is written: itself, or the node that has it as `SDTypeProfile<...>`.
    holder: Def<'a>,
    sources: &'a Sources,
}

/// `user` is the first node with this profile; an anonymous profile goes by its name.
pub fn report(
    profile: &Profile,
    faults: &[Fault],
    user: Option<&Node>,
    Input { records, sources, .. }: Input<'_>,
) -> Vec<Diagnostic> {
    let (record, subject) = match user.filter(|_| profile.is_anonymous) {
        Some(node) => (&node.name, format!("the profile of `{}`", node.name)),
        None if profile.is_anonymous => (&profile.name, "this profile".into()),
        None => (&profile.name, format!("`{}`", profile.name)),
    };
    let holder =
        user.filter(|_| records.def_at(profile.id).is_class_call()).map_or(profile.id, |node| node.id);
    let report = Report { profile, subject, holder: records.def_at(holder), sources };
    faults.iter().map(|fault| report.word(fault).with_record(record)).collect()
}

impl Report<'_> {
    fn constraint(&self, at: usize) -> &Constraint {
        &self.profile.constraints[at]
    }

    /// The place of a constraint, or of one of its fields.
    fn place(&self, at: usize, field: Option<&str>) -> Option<Place> {
        let mut path = vec![Step::Field("Constraints"), Step::Element(at)];
        path.extend(field.map(Step::Field));
        if self.holder.id() == self.profile.id {
            point::field(self.sources, self.holder, "Constraints", &path[1..])
        } else {
            point::field(self.sources, self.holder, "TypeProfile", &path)
        }
    }

    /// A constraint's entry in its list, unless that is in another file, such as a library.
    fn spelt_at(&self, at: usize) -> Option<Span> {
        let entry = self.place(at, None).filter(|place| place.is_exact)?.entry();
        point::statements(self.holder).iter().any(|it| it.source == entry.source).then_some(entry)
    }

    /// Whether a span is the profile's own text, and so may be edited.
    fn is_own(&self, span: Span) -> bool {
        point::is_in_statements(self.sources, self.holder, span)
    }

    fn span(&self, at: usize) -> Span {
        self.spelt_at(at).unwrap_or(self.profile.span)
    }

    fn word(&self, fault: &Fault) -> Diagnostic {
        let subject = &self.subject;
        match *fault {
            Fault::ImpossibleCounts => {
                let Profile { results, operands, span, .. } = *self.profile;
                let message = format!("{subject} asks for {results} results and {operands} operands");
                Diagnostic::error("invalid-count", span, message).with_help(format!(
                    "a node has 0 to {MOST_RESULTS} results and at most {MOST_OPERANDS} operands; -1 allows any \
                     number of operands"
                ))
            }
            Fault::OutOfRange { at, value } => self.out_of_range(at, value),
            Fault::Duplicate { at, first, meant } => self.duplicate(at, first, meant),
            Fault::Vacuous { at } => {
                let message = format!("`{}` in {subject} ties a value to itself", self.constraint(at));
                Diagnostic::warning("vacuous-constraint", self.span(at), message)
                    .with_help("it holds for every type; one of the two numbers was probably meant to differ")
            }
            Fault::Conflict(ref among) => self.conflict(among),
        }
    }

    fn out_of_range(&self, at: usize, value: i64) -> Diagnostic {
        let results = count(self.profile.result_count(), "result");
        let operands =
            self.profile.operand_count().map_or("any operands".into(), |all| count(all, "operand"));
        let message = format!(
            "`{}` names value {value}, but {} has {results} and {operands}",
            self.constraint(at),
            self.subject
        );
        let numbering = match self.profile.value_count() {
            Some(0) => "it has no values to constrain".into(),
            Some(all) => format!("values are numbered from 0 to {}, results first", all - 1),
            None => "values are numbered from 0, results first".into(),
        };
        let error = Diagnostic::error("constraint-out-of-range", self.span(at), message)
            .with_help(format!("{numbering}; chain and glue have no number"));
        if self.sources.on_one_line(error.span, self.profile.span) {
            error
        } else {
            error.with_note(self.profile.span, "its counts are given here")
        }
    }

    fn duplicate(&self, at: usize, first: usize, meant: Option<i64>) -> Diagnostic {
        let constraint = self.constraint(at);
        let message = format!("{} repeats the constraint `{constraint}`", self.subject);
        let mut warning = Diagnostic::warning("duplicate-constraint", self.span(at), message);
        if let Some(earlier) = self.spelt_at(first) {
            let bare = |span| point::excerpt(self.sources, span, LONGEST_COMPARED).replace(' ', "");
            let is_verbatim = bare(earlier) == bare(self.span(at));
            let note = if is_verbatim { "it is first stated here" } else { "this comes to the same" };
            warning = warning.with_note(earlier, note);
        }
        let Some(meant) = meant else {
            let removal = self.place(at, None).and_then(|place| place.removal(self.sources));
            return match removal.filter(|&span| self.is_own(span)) {
                Some(span) => warning.with_fix("Remove the duplicate", span, ""),
                None => warning,
            };
        };
        let name = self.profile.value_name(meant);
        let mended = retarget(constraint, meant);
        warning =
            warning.with_help(format!("value {meant} ({name}) has no constraint; was `{mended}` meant?"));
        let moves_other = constraint.other().is_some() && mended.value == constraint.value;
        let fields: &[_] =
            if moves_other { &["OtherOperandNum", "BigOperandNum", "OtherOpNum"] } else { &["OperandNum"] };
        match fields.iter().find_map(|field| self.own_number(at, field)) {
            Some(span) => {
                warning.with_fix(format!("Constrain value {meant} instead"), span, meant.to_string())
            }
            None => warning,
        }
    }

    /// The number for a field of a constraint, if it is written in that constraint's entry of the list.
    fn own_number(&self, at: usize, field: &str) -> Option<Span> {
        let (entry, Place { span, is_exact, .. }) = (self.spelt_at(at)?, self.place(at, Some(field))?);
        let is_inside = span.source == entry.source && entry.start < span.start && span.end < entry.end;
        (is_exact && is_inside && self.is_own(span)).then_some(span)
    }

    fn conflict(&self, among: &[usize]) -> Diagnostic {
        let mut listed: Vec<_> =
            among.iter().take(MOST_LISTED).map(|&at| format!("`{}`", self.constraint(at))).collect();
        if among.len() > MOST_LISTED {
            listed.push(format!("{} more", among.len() - MOST_LISTED));
        }
        let is_modal =
            |&at: &usize| self.constraint(at).rule.stated_type().is_some_and(|ty| ty.as_fixed().is_none());
        let modes = if among.iter().any(is_modal) { ", in any hardware mode" } else { "" };
        let message =
            format!("no types can satisfy {}{modes}: {}", self.subject, super::conjunction(&listed));
        let last = among.last().map_or(self.profile.span, |&at| self.span(at));
        let mut error = Diagnostic::error("contradictory-constraints", last, message);
        let in_words = |at| self.constraint(at).in_words(|value| self.profile.value_name(value), None);
        for &at in among.iter().rev().skip(1).rev().take(MOST_LISTED) {
            if let Some(span) = self.spelt_at(at) {
                error = error.with_note(span, in_words(at));
            }
        }
        error
    }
}
