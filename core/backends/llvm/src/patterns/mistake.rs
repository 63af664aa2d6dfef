//! A mistake in a pattern, and its way from places in values to a diagnostic with places in text.

use tdlab_backend::Input;
use tdlab_backend::diagnostic::{Diagnostic, Namespace, Note, Severity};
use tdlab_backend::point::{self, Step};
use tdlab_backend::records::{Def, DefId, ValueRef};
use tdlab_backend::source::Span;

/// A piece of a def's field, by its number in a walk that takes each list or dag before its contents.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub def: DefId,
    pub field: &'static str,
    pub number: usize,
}

/// Something to underline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    /// A leaf with its name, or the operator of a dag.
    Piece(Place),
    Name(Place),
    /// An operand of the dag in a field.
    Operand(DefId, (&'static str, usize)),
    /// An element of the list in a field.
    Element(DefId, (&'static str, usize)),
    Field(DefId, &'static str),
    Def(DefId),
}

#[derive(Clone)]
pub enum Mend {
    Cast(Place, String),
    Rename(Place, String),
}

#[derive(Clone)]
pub struct Mistake {
    pub severity: Severity,
    pub code: &'static str,
    pub spot: Spot,
    pub message: String,
    pub notes: Vec<(Spot, String)>,
    pub help: Option<String>,
    pub mend: Option<Mend>,
    /// The nodes whose descriptions have a part in it.
    pub about: Vec<DefId>,
    /// The pieces to mark in a drawing, besides that of `spot`.
    pub culprits: Vec<Place>,
    /// The name that an instruction's own pattern uses, and that none of its operands has.
    pub missing_operand: Option<Box<str>>,
}

/// Why the work on a def ends early.
#[derive(Clone)]
pub enum Stop {
    Mistake(Box<Mistake>),
    /// It uses this def, which has a finding of its own.
    Uses(DefId),
}

pub type Outcome<T = ()> = Result<T, Stop>;

impl Place {
    fn path<'a>(self, def: Def<'a>) -> Option<(Vec<Step<'static>>, ValueRef<'a>)> {
        let mut pending = vec![(Vec::new(), def.get(self.field)?)];
        for _ in 0..self.number {
            let (path, value) = pending.pop()?;
            let longer = |step| [&path[..], &[step]].concat();
            if let Some(dag) = value.as_dag() {
                let operands = dag.arguments().enumerate().rev();
                pending.extend(operands.map(|(at, operand)| (longer(Step::Operand(at)), operand.value)));
            } else if let Some(list) = value.as_list() {
                pending
                    .extend(list.enumerate().rev().map(|(at, element)| (longer(Step::Element(at)), element)));
            }
        }
        pending.pop()
    }

    fn find(
        self,
        input: Input<'_>,
        last: impl Fn(ValueRef<'_>) -> Option<Step<'static>>,
    ) -> Option<point::Place> {
        let def = input.records.def_at(self.def);
        let (mut path, value) = self.path(def)?;
        path.extend(last(value));
        point::field(input.sources, def, self.field, &path)
    }

    /// A piece, with its name if that follows it at once.
    fn with_name(self, input: Input<'_>, piece: Span) -> Span {
        let name = self.find(input, |_| Some(Step::Name)).filter(|name| name.is_exact).map(|name| name.span);
        let is_next =
            |name: &Span| name.source == piece.source && (piece.end..=piece.end + 2).contains(&name.start);
        name.filter(is_next).map_or(piece, |name| piece.to(name))
    }

    /// The whole piece and its name, if they are spelt out.
    pub fn whole(self, input: Input<'_>) -> Option<Span> {
        let place = self.find(input, |_| None).filter(|place| place.is_exact)?;
        Some(self.with_name(input, place.entry()))
    }
}

impl Spot {
    /// What to underline, in or near the def's own statements; and where the piece is really written.
    pub fn spans(self, input: Input<'_>) -> (Span, Span) {
        let (Self::Piece(Place { def, .. })
        | Self::Name(Place { def, .. })
        | Self::Operand(def, _)
        | Self::Element(def, _)
        | Self::Field(def, _)
        | Self::Def(def)) = self;
        let (def, sources) = (input.records.def_at(def), input.sources);
        let found = match self {
            Self::Piece(place) => place.find(input, |value| value.as_dag().map(|_| Step::Operator)),
            Self::Name(place) => place.find(input, |_| Some(Step::Name)),
            Self::Operand(_, (field, at)) => point::field(sources, def, field, &[Step::Operand(at)]),
            Self::Element(_, (field, at)) => point::field(sources, def, field, &[Step::Element(at)]),
            Self::Field(_, field) => point::field(sources, def, field, &[]),
            Self::Def(_) => None,
        };
        let Some(found) = found else { return (def.span(), def.span()) };
        let near = found.near(sources, def).unwrap_or(def.span());
        match self {
            Self::Piece(place) => (place.with_name(input, near), place.with_name(input, found.span)),
            _ => (near, found.span),
        }
    }
}

impl Mistake {
    pub fn new(code: &'static str, spot: Spot, message: impl Into<String>) -> Self {
        let (message, severity) = (message.into(), Severity::Error);
        Self {
            severity,
            code,
            spot,
            message,
            notes: Vec::new(),
            help: None,
            mend: None,
            about: Vec::new(),
            culprits: Vec::new(),
            missing_operand: None,
        }
    }

    pub fn warning(code: &'static str, spot: Spot, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::new(code, spot, message) }
    }

    pub fn note(mut self, spot: Spot, message: impl Into<String>) -> Self {
        self.notes.push((spot, message.into()));
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn stop<T>(self) -> Outcome<T> {
        Err(Stop::Mistake(Box::new(self)))
    }

    /// As a finding about the pattern of `def`.
    pub fn report(&self, def: Def<'_>, input: Input<'_>) -> Diagnostic {
        let (span, written) = self.spot.spans(input);
        let name = def.name();
        let message = match def.is_anonymous() || self.message.contains(&format!("`{name}`")) {
            true => self.message.clone(),
            false => format!("in `{name}`, {}", self.message),
        };
        let mut finding = Diagnostic::new(self.severity, self.code, span, message).with_record(name);
        finding.help = self.help.clone();
        if let Some(operand) = &self.missing_operand {
            finding = finding.for_want_of(Namespace::Operand, &**operand);
        }
        if written != span {
            finding = finding.with_note(written, "it is written here");
        }
        // What cannot stand where it does may be a sound argument, put in the wrong place by a class.
        if let (Spot::Piece(place), "pattern-shape") = (self.spot, self.code)
            && let Some(found) = place.find(input, |value| value.as_dag().map(|_| Step::Operator))
            && let Some(&entry) = found.through.first().filter(|it| it.start != span.start)
        {
            finding = finding.with_note(entry, "it is put into the pattern here");
        }
        for (spot, message) in &self.notes {
            let (_, place) = spot.spans(input);
            if place != span && finding.notes.iter().all(|note| note.span != place) {
                finding = finding.with_note(place, message);
            }
        }
        for span in def.defm_spans() {
            finding.trace.push(Note { span, message: "this `defm` makes the pattern".into() });
        }
        match &self.mend {
            Some(Mend::Cast(place, ty)) => match place.whole(input) {
                Some(whole) => {
                    let text = String::from_utf8_lossy(input.sources.slice(whole));
                    finding.with_fix(format!("Cast to `{ty}`"), whole, format!("({ty} {text})"))
                }
                None => finding,
            },
            Some(Mend::Rename(place, name)) => {
                let old = place.find(input, |_| Some(Step::Name)).map(|old| old.span);
                match old.filter(|&old| input.sources.slice(old).starts_with(b"$")) {
                    Some(old) => finding.with_fix(format!("Change to `${name}`"), old, format!("${name}")),
                    None => finding,
                }
            }
            None => finding,
        }
    }
}
