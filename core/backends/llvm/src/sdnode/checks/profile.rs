//! Words a profile's faults, places each on its constraint, and offers the edit that mends it.

use super::faults::{Fault, MOST_OPERANDS, MOST_RESULTS, retarget};
use crate::sdnode::model::{Constraint, Node, Profile};
use crate::sdnode::spelling::{List, Statement, Token};
use tdlab_backend::diagnostic::{Diagnostic, count};
use tdlab_backend::source::{Sources, Span};

/// How many constraints a message lists.
const MOST_LISTED: usize = 6;

struct Report<'a> {
    profile: &'a Profile,
    /// What the message calls the profile.
    subject: String,
    /// Its constraints, if the text spells them one by one.
    list: Option<List<'a>>,
    sources: &'a Sources,
}

/// `user` is the first node with this profile; an anonymous profile goes by its name.
pub fn report(
    profile: &Profile,
    faults: &[Fault],
    user: Option<&Node>,
    sources: &Sources,
) -> Vec<Diagnostic> {
    let (record, subject) = match user.filter(|_| profile.is_anonymous) {
        Some(node) => (&node.name, format!("the profile of `{}`", node.name)),
        None if profile.is_anonymous => (&profile.name, "this profile".into()),
        None => (&profile.name, format!("`{}`", profile.name)),
    };
    let statement = Statement::at(sources, profile.span);
    let list = statement.lists().find(|list| spells(list, &profile.constraints));
    let report = Report { profile, subject, list, sources };
    faults.iter().map(|fault| report.word(fault).with_record(record)).collect()
}

fn spells(list: &List<'_>, constraints: &[Constraint]) -> bool {
    let heads =
        list.items.iter().zip(constraints).map(|(item, constraint)| (item[0], constraint.rule.class()));
    let mut classes = heads.filter(|(head, _)| head.text.starts_with(b"SDTC")).peekable();
    list.items.len() == constraints.len()
        && classes.peek().is_some()
        && classes.all(|(head, class)| head.is(class))
}

impl Report<'_> {
    fn constraint(&self, at: usize) -> &Constraint {
        &self.profile.constraints[at]
    }

    fn spelt_at(&self, at: usize) -> Option<Span> {
        self.list.as_ref()?.item_span(at)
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
        Diagnostic::error("constraint-out-of-range", self.span(at), message)
            .with_help(format!("{numbering}; chain and glue have no number"))
    }

    fn duplicate(&self, at: usize, first: usize, meant: Option<i64>) -> Diagnostic {
        let constraint = self.constraint(at);
        let message = format!("{} repeats the constraint `{constraint}`", self.subject);
        let mut warning = Diagnostic::warning("duplicate-constraint", self.span(at), message);
        if let Some(earlier) = self.spelt_at(first) {
            let bare = |span| self.sources.slice(span).iter().filter(|byte| !byte.is_ascii_whitespace());
            let is_verbatim = bare(earlier).eq(bare(self.span(at)));
            let note = if is_verbatim { "it is first stated here" } else { "this comes to the same" };
            warning = warning.with_note(earlier, note);
        }
        let Some(meant) = meant else {
            return match self.list.as_ref().and_then(|list| list.removal(at, self.sources)) {
                Some(span) => warning.with_fix("Remove the duplicate", span, ""),
                None => warning,
            };
        };
        let name = self.profile.value_name(meant);
        let mended = retarget(constraint, meant);
        warning =
            warning.with_help(format!("value {meant} ({name}) has no constraint; was `{mended}` meant?"));
        let (argument, old) = match constraint.other() {
            Some(other) if mended.value == constraint.value => (1, other),
            _ => (0, constraint.value),
        };
        match self.literal_argument(at, argument).filter(|token| token.is(&old.to_string())) {
            Some(token) => {
                warning.with_fix(format!("Constrain value {meant} instead"), token.span, meant.to_string())
            }
            None => warning,
        }
    }

    fn literal_argument(&self, at: usize, argument: usize) -> Option<Token<'_>> {
        let (class, arguments) = self.list.as_ref()?.items.get(at)?.split_first()?;
        match List::starting(arguments)?.items.get(argument)? {
            [token] if class.is(self.constraint(at).rule.class()) => Some(*token),
            _ => None,
        }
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
