//! Keeps track of the unfinished class calls that plans have not built.
//!
//! Between two stages a call such as `C<1, x>` has a site, and lends its place to any equal call that comes later.
//! That shows only if calls of `C` are written in two places. So a plan skips such sites while there is one place,
//! and they are built when a second appears.

use crate::resolve::calls::SiteId;
use crate::{Evaluator, Outcome};
use tdlab_records::ClassId;

/// A field of a call's def that a plan has filled.
#[derive(Clone, Copy)]
pub(super) struct Skip {
    pub site: SiteId,
    pub slot: u32,
    pub arguments: (u32, u32),
}

/// What concerns the unfinished calls of one class.
#[derive(Clone, Default)]
struct Called {
    places: u32,
    skips: Vec<Skip>,
}

enum Event {
    Written(ClassId),
    Skipped(ClassId),
}

#[derive(Default)]
pub(crate) struct Skips {
    by_class: Vec<Called>,
    events: Vec<Event>,
}

impl Skips {
    pub fn len(&self) -> u32 {
        self.events.len() as u32
    }

    pub fn memory(&self) -> usize {
        self.events.len() * (size_of::<Event>() + size_of::<Skip>())
    }

    pub fn truncate(&mut self, length: u32) {
        for event in self.events.drain(length as usize..) {
            match event {
                Event::Written(class) => self.by_class[class.index()].places -= 1,
                Event::Skipped(class) => _ = self.by_class[class.index()].skips.pop(),
            }
        }
    }

    pub(super) fn allows(&self, class: ClassId) -> bool {
        self.by_class.get(class.index()).is_some_and(|called| called.places == 1)
    }

    pub(super) fn add(&mut self, class: ClassId, skip: Skip) {
        self.by_class[class.index()].skips.push(skip);
        self.events.push(Event::Skipped(class));
    }
}

impl Evaluator {
    /// Comes before an unfinished call of `class` gets a site at the place where it is written.
    #[inline(never)]
    pub(crate) fn note_written_call(&mut self, class: ClassId) -> Outcome<()> {
        let Skips { by_class, events } = &mut self.skips;
        by_class.resize(by_class.len().max(class.index() + 1), Called::default());
        let called = &mut by_class[class.index()];
        if called.places > 1 {
            return Ok(());
        }
        called.places += 1;
        events.push(Event::Written(class));
        called.skips.clone().into_iter().try_for_each(|skip| self.build_skipped(skip))
    }

    /// Takes a field through its stages after all. They find every def that they need, and change none.
    #[cold]
    #[inline(never)]
    fn build_skipped(&mut self, Skip { site, slot, arguments: (start, end) }: Skip) -> Outcome<()> {
        let Some(made) = self.calls.made(site) else { return Ok(()) };
        let class = self.records.called_class(self.records.node(self.calls.call(site)));
        let written = self.records.class_data(class).body.values[slot as usize];
        let mut pass = self.bind_recorded(&(start..end));
        let value = self.resolve(written, &mut pass)?;
        self.end(&pass);
        pass = self.bind_fields(made.def);
        self.resolve(value, &mut pass)?;
        self.end(&pass);
        Ok(())
    }
}
