//! Gathers a template's output, and notes for each line the text and the def that made it.

use std::cell::Cell;
use std::io;

use tdlab_backend::records::DefId;
use tdlab_backend::source::Span;

use super::Run;
use crate::limits;
use crate::prepare::Prepared;

/// What made a line of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// A place in the template's line. For a macro's output, that of its call.
    pub template: Span,
    /// The def from which the line's first value was read; or that of the lines on both sides.
    pub def: Option<DefId>,
}

/// The defs that values have been read from and shown of, since output last came.
#[derive(Default)]
pub(crate) struct Subjects {
    read: Cell<Option<DefId>>,
    shown: Cell<Option<DefId>>,
    shows_several: Cell<bool>,
    /// The def that the template was at last, for an error to name.
    pub last: Cell<Option<DefId>>,
}

impl Subjects {
    pub fn read(&self, def: DefId) {
        self.read.set(Some(def));
        self.last.set(Some(def));
    }

    /// What was read was one of many, as in a sum.
    pub fn forget_read(&self) {
        self.read.set(None);
    }

    /// A value is shown, in the output or in that of a macro.
    pub fn show(&self) {
        let (read, shown) = (self.read.take(), self.shown.get());
        self.shows_several
            .set(self.shows_several.get() || shown.zip(read).is_some_and(|(old, new)| old != new));
        self.shown.set(shown.or(read));
    }

    /// The def of the output that has just come.
    fn take(&self, is_one_line: bool) -> Option<DefId> {
        self.forget_read();
        let is_clear = !self.shows_several.take() || is_one_line;
        self.shown.take().filter(|_| is_clear)
    }
}

pub(crate) struct Writer<'r, 'a> {
    run: &'r Run<'a>,
    templates: &'r [Prepared],
    text: Vec<u8>,
    origins: Vec<Origin>,
    /// How many origins have their place. The rest began with a value, and get that of the next text.
    placed: usize,
    position: Span,
}

impl<'r, 'a> Writer<'r, 'a> {
    pub fn new(run: &'r Run<'a>, templates: &'r [Prepared], start: Span) -> Self {
        Self { run, templates, text: Vec::new(), origins: Vec::new(), placed: 0, position: start }
    }

    /// The last place that is known to have given output.
    pub fn position(&self) -> Span {
        self.position
    }

    /// minijinja writes a template's text as slices of it, so their addresses tell where they stand.
    fn place_of(&self, text: &[u8]) -> Option<Span> {
        self.templates.iter().find_map(|template| {
            let offset = text.as_ptr().addr().checked_sub(template.text.as_ptr().addr())?;
            (offset < template.text.len()).then(|| template.span(offset..offset))
        })
    }

    pub fn finish(mut self) -> (String, Vec<Origin>) {
        let mut last: Option<(usize, DefId)> = None;
        for line in 0..self.origins.len() {
            let Some(def) = self.origins[line].def else { continue };
            if let Some((before, _)) = last.filter(|&(_, earlier)| earlier == def) {
                self.origins[before..line].iter_mut().for_each(|origin| origin.def = Some(def));
            }
            last = Some((line, def));
        }
        (String::from_utf8(self.text).unwrap_or_default(), self.origins)
    }
}

impl io::Write for Writer<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.text.len() + bytes.len() > limits::OUTPUT_SIZE {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
        let is_value = self.place_of(bytes).is_none();
        let call = self.run.at.take().filter(|_| is_value);
        let def = self.run.subjects.take(lines().nth(1).is_none()).filter(|_| is_value);
        for line in lines() {
            let starts_line = self.text.last().is_none_or(|&last| last == b'\n');
            self.text.extend_from_slice(line);
            let place = self.place_of(line).or(call);
            self.position = place.unwrap_or(self.position);
            // One more is kept than is promised, so that the last of those is not added to.
            if self.origins.len() > limits::TRACED_LINES {
                continue;
            }
            if starts_line {
                self.origins.push(Origin { template: self.position, def });
            }
            if let Some(origin) = self.origins.last_mut() {
                origin.def = origin.def.or(def);
            }
            if let Some(place) = place {
                self.origins[self.placed..].iter_mut().for_each(|origin| origin.template = place);
                self.placed = self.origins.len();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
