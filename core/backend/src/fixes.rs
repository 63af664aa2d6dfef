//! Makes fixes safe: each carries the revision of its file, and the number of other records that it changes.

use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::intern::{Map, Set};
use tdlab_base::order::sort_by_key;
use tdlab_base::source::{SourceId, Span};
use tdlab_records::{Def, Origin, Records, Step};

use crate::{Input, PerDef, Work};

/// Remembers which defs are made from the text of some fixes, so that an edit after them costs little.
#[derive(Default)]
pub struct Fixes {
    /// For each def, the positions in the context of the spans that it is made from.
    sharers: PerDef<usize, Vec<Span>>,
}

impl Fixes {
    /// Fills in the `revision` and `shared` of each diagnostic's fix.
    pub fn secure(&mut self, input: Input<'_>, diagnostics: &mut [Diagnostic]) {
        for fix in diagnostics.iter_mut().filter_map(|diagnostic| diagnostic.fix.as_mut()) {
            fix.revision = input.sources.revision(fix.span.source);
        }
        // A fix that is for no record in particular, such as one of syntax, is for all that share its text.
        let mut for_records: Vec<_> = diagnostics.iter_mut().filter(|it| it.record.is_some()).collect();
        for_records.retain(|diagnostic| diagnostic.fix.is_some());
        if for_records.is_empty() || !input.is_complete() {
            return;
        }
        // One piece of text may have the same fix for each of many records.
        let (mut spans, mut positions) = (Vec::new(), Map::default());
        for fix in for_records.iter().filter_map(|it| it.fix.as_ref()) {
            if *positions.entry(fix.span).or_insert(spans.len()) == spans.len() {
                spans.push(fix.span);
            }
        }
        self.find_sharers(input, &spans);
        let mut sharers = vec![0; spans.len()];
        self.sharers.with_defs().for_each(|(_, &position)| sharers[position] += 1);
        for Diagnostic { fix, record, records, .. } in for_records {
            let Some(fix) = fix else { continue };
            let position = positions[&fix.span];
            let meant = record.iter().chain(&*records).filter_map(|name| Some(input.records.def(name)?.id()));
            let meant: Set<_> = meant.filter(|&def| self.sharers.of(def).contains(&position)).collect();
            fix.shared = sharers[position] - meant.len();
        }
    }

    fn find_sharers(&mut self, input: Input<'_>, spans: &Vec<Span>) {
        self.sharers.depend_on(spans);
        let first = spans.iter().map(|&span| input.evaluator.defs_before(span)).min().unwrap_or(0);
        let mut search = Search::new(input, spans);
        let mut read = |def: Def<'_>| if def.id().index() < first { Vec::new() } else { search.of_def(def) };
        while self.sharers.read_all(&mut Work::new(input, u64::MAX), |def, _| read(def)).is_err() {}
    }
}

/// Finds which of some spans lie in the text that a record is made from.
pub(crate) struct Search<'a> {
    records: &'a Records,
    /// By each reading of their files, the spans in order, with their positions.
    wanted: Map<SourceId, Vec<(Span, usize)>>,
    in_classes: Map<Origin, Vec<usize>>,
}

impl<'a> Search<'a> {
    pub fn new(Input { records, sources, .. }: Input<'a>, spans: &[Span]) -> Self {
        let mut wanted = Map::<_, Vec<_>>::default();
        for (position, &span) in spans.iter().enumerate() {
            for source in sources.ids().filter(|&it| sources.path(it) == sources.path(span.source)) {
                wanted.entry(source).or_default().push((span, position));
            }
        }
        wanted.values_mut().for_each(|spans| sort_by_key(spans, |(span, _)| span.start));
        Self { records, wanted, in_classes: Map::default() }
    }

    fn add_inside(&self, text: Span, found: &mut Vec<usize>) {
        let Some(spans) = self.wanted.get(&text.source) else { return };
        let later = &spans[spans.partition_point(|(span, _)| span.start < text.start)..];
        let starting = later.iter().take_while(|(span, _)| span.start <= text.end);
        found.extend(starting.filter(|(span, _)| span.end <= text.end).map(|&(_, position)| position));
    }

    pub fn of_def(&mut self, def: Def<'_>) -> Vec<usize> {
        // A class call is a piece of the text of the def that holds it, which is counted itself.
        if def.is_class_call() {
            return Vec::new();
        }
        self.of_history(self.records.def_data(def.id()).origin)
    }

    fn of_history(&mut self, origin: Origin) -> Vec<usize> {
        let (records, mut found) = (self.records, Vec::new());
        for step in records.origins.steps(origin) {
            match step {
                Step::Name(_) | Step::Resolve(_) => {}
                Step::Assign(id) => {
                    let assignment = records.origins.assignment(id);
                    self.add_inside(assignment.span.to(assignment.value_span), &mut found);
                }
                Step::Expand { frame, .. } => {
                    records.origins.frames(Some(frame)).for_each(|it| self.add_inside(it.span, &mut found));
                }
                Step::Inherit(id) => {
                    let parent = records.origins.inheritance(id);
                    self.add_inside(parent.span, &mut found);
                    for parameter in records.class_data(parent.class).parameters.iter() {
                        self.add_inside(parameter.span.to(parameter.default_span), &mut found);
                    }
                    if !self.in_classes.contains_key(&parent.origin) {
                        let inherited = self.of_history(parent.origin);
                        self.in_classes.insert(parent.origin, inherited);
                    }
                    found.extend(&self.in_classes[&parent.origin]);
                }
            }
        }
        sort_by_key(&mut found, |&position| position);
        found.dedup();
        found
    }
}
