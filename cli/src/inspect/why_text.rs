//! Explanations for a terminal. The colours are dropped where the output is none.

use tdlab_core::inspect::{Assigned, Binding, Explanation, Fate, Provenance, RecordId, Referrer, Stage};
use tdlab_core::{Project, Span};

use super::{aligned, printable};

const MOST_REFERRERS: usize = 20;
const LONGEST_REPEATED: usize = 40;
const BOLD: &str = "1";
const FAINT: &str = "2";

struct Page<'a> {
    project: &'a Project,
    text: String,
}

fn paint(style: &str, text: &str) -> String {
    format!("\x1b[{style}m{}\x1b[0m", printable(text))
}

impl Page<'_> {
    /// Adds a line whose text is printable already.
    fn line(&mut self, indent: usize, text: &str) {
        self.text += &format!("{:indent$}{text}\n", "");
    }

    fn heading(&mut self, text: &str) {
        self.line(0, &format!("\n{}", paint(BOLD, text)));
    }

    fn table(&mut self, rows: impl Iterator<Item = Vec<String>>) {
        let rows: Vec<_> = rows.map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
        aligned(&rows).for_each(|line| self.line(3, &line));
    }

    /// `path:line:column`, which terminals and editors can open.
    fn place(&self, span: Span) -> String {
        let (sources, position) = (self.project.sources(), self.project.sources().position(span));
        format!("{}:{}:{}", sources.path(span.source), position.line, position.column)
    }

    /// `name.td:line`, for a place that is only mentioned.
    fn short_place(&self, span: Span) -> String {
        let sources = self.project.sources();
        let name = sources.path(span.source).rsplit(['/', '\\']).next().unwrap_or_default();
        format!("{name}:{}", sources.position(span).line)
    }

    fn fact(&mut self, label: &str, text: &str, aside: &str) {
        let aside = if aside.is_empty() { String::new() } else { format!("  {}", paint(FAINT, aside)) };
        self.line(3, &format!("{} {}{aside}", paint(FAINT, &format!("{label:7}")), printable(text)));
    }

    /// A long value that is only handed on is not repeated.
    fn inputs(&mut self, step: &Assigned) {
        let mut previous = step.value.written();
        for (index, Binding { name, value, source, span, .. }) in step.inputs.iter().enumerate() {
            let is_repeat = std::mem::replace(&mut previous, value.written()) == previous
                && previous.len() > LONGEST_REPEATED;
            let value = if is_repeat { "the same" } else { &previous };
            let aside = format!("({source}, {})", self.short_place(*span));
            self.fact(if index == 0 { "with" } else { "" }, &format!("{name} = {value}"), &aside);
        }
    }

    fn step(&mut self, number: usize, record: RecordId, step: &Assigned) {
        let colour = match step.fate {
            Fate::Holds => "1;32",
            Fate::Partly => "1;33",
            Fate::Overridden => "1;31",
        };
        let title = paint(BOLD, &format!("{number}. {}:", step.title));
        self.line(0, &format!("\n{title} {}", paint(colour, &step.verdict)));
        self.line(3, &printable(&format!("{}: {}", self.place(step.span), step.text)));
        match &step.failure {
            Some(failure) => self.fact("gives", &format!("no value: {failure}"), ""),
            None => self.fact("gives", &step.value.written(), ""),
        }
        self.inputs(step);
        for (index, read) in step.reads.iter().enumerate() {
            let owner = if read.record == record { String::new() } else { format!("{}.", read.record_name) };
            self.fact(
                if index == 0 { "reads" } else { "" },
                &format!("{owner}{} = {}", read.field, read.value.written()),
                "",
            );
        }
        if step.classes.len() > 1 {
            let names: Vec<_> = step.classes.iter().map(|class| class.name.as_str()).collect();
            self.fact("through", &names.join(" > "), "");
        }
    }

    fn stage(&mut self, stage: &Stage) {
        self.heading(&stage.title);
        self.line(3, &printable(&format!("{}: {}", self.place(stage.span), stage.text)));
        for (index, Binding { name, value, source, .. }) in stage.bindings.iter().enumerate() {
            let aside = if source.is_empty() { String::new() } else { format!("({source})") };
            self.fact(if index == 0 { "with" } else { "" }, &format!("{name} = {}", value.written()), &aside);
        }
    }

    /// The ancestors as a tree. One that was met before is not opened again.
    fn ancestry(&mut self, ancestry: &[(String, Vec<usize>)]) {
        let (mut pending, mut is_seen) = (vec![(0, 0)], vec![false; ancestry.len()]);
        while let Some((index, depth)) = pending.pop() {
            let (name, parents) = &ancestry[index];
            let is_repeat = std::mem::replace(&mut is_seen[index], true);
            let name = printable(name);
            self.line(3 + 2 * depth, &(name + if is_repeat { " (again)" } else { "" }));
            pending.extend(parents.iter().rev().filter(|_| !is_repeat).map(|&parent| (parent, depth + 1)));
        }
    }
}

pub fn field(project: &Project, record: RecordId, field: &str, explanation: &Explanation) -> String {
    let Explanation { type_name, value, steps, ranges, tree, .. } = explanation;
    let mut page = Page { project, text: String::new() };
    let name = record.name(project.records());
    page.line(0, &paint(BOLD, &format!("{type_name} {name}.{field} = {}", value.written())));
    if ranges.len() > 1 {
        let rows = ranges.iter().map(|range| {
            let bits = if range.high == range.low {
                range.low.to_string()
            } else {
                format!("{}-{}", range.high, range.low)
            };
            let step = range.step.map(|index| (index + 1).to_string()).unwrap_or_default();
            vec![bits, range.digits.clone(), range.label.clone(), step]
        });
        page.line(0, "");
        page.table([["bits", "value", "source", "step"].map(String::from).to_vec()].into_iter().chain(rows));
    }
    if tree.iter().any(|branch| branch.depth > 1) {
        page.line(0, "");
        tree.iter().for_each(|branch| page.line(3 + 2 * branch.depth, &printable(&branch.value.written())));
    }
    if steps.is_empty() {
        page.line(0, "\nNo statement declares or sets it.");
    }
    if explanation.is_cut {
        page.line(0, &format!("\nOnly the last {} assignments are shown.", steps.len()));
    }
    steps.iter().zip(1..).for_each(|(step, number)| page.step(number, record, step));
    page.text
}

pub fn record(
    project: &Project,
    record: RecordId,
    provenance: &Provenance,
    referrers: &[Referrer],
) -> String {
    let mut page = Page { project, text: String::new() };
    let keyword = if matches!(record, RecordId::Def(_)) { "def" } else { "class" };
    page.line(0, &paint(BOLD, &format!("{keyword} {}", record.name(project.records()))));
    if !provenance.name.is_empty() {
        page.heading("its name is pasted from");
        let rows = provenance.name.iter().map(|Binding { name, value, source, span, .. }| {
            let name = if name.is_empty() { String::new() } else { format!("`{name}`, ") };
            vec![value.written(), format!("{name}{source}"), page.short_place(*span)]
        });
        page.table(rows.collect::<Vec<_>>().into_iter());
    }
    provenance.statements.iter().chain(&provenance.parents).for_each(|stage| page.stage(stage));
    if provenance.ancestry.len() > provenance.parents.len() + 1 {
        page.heading("its ancestors");
        page.ancestry(&provenance.ancestry);
    }
    if let RecordId::Class(class) = record {
        let (records, class) = (project.records(), project.records().class_at(class));
        let count = records.defs().filter(|def| def.derives_from(class)).count();
        page.heading(&format!("defs that derive from it: {count}"));
    } else {
        page.heading(&match referrers.len() {
            0 => "no def refers to it".into(),
            1 => "1 def refers to it".into(),
            count => format!("{count} defs refer to it"),
        });
        page.table(
            referrers
                .iter()
                .take(MOST_REFERRERS)
                .map(|it| vec![format!("{}.{}", it.written.as_ref().unwrap_or(&it.record), it.field)]),
        );
        if referrers.len() > MOST_REFERRERS {
            page.line(3, "… `tdlab query` with `uses:NAME` lists them all");
        }
    }
    page.text
}
