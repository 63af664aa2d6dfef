//! Lays out the cards of instructions, registers and register classes.

use tdlab_core::Sources;
use tdlab_core::cards::{Bar, Card, ClassPicture, InstructionCard, RegisterPicture};
use tdlab_core::encodings::{Diagram, FieldContent};
use tdlab_core::registers::RegisterLink;
use tdlab_core::scheduling::{Availability, Timing};

use super::page::Page;
use crate::inspect::aligned;

/// The columns that a run of names, or a drawing of registers, may fill.
const COLUMNS: usize = 96;
/// The bits in one row of a diagram.
const ROW: usize = 32;

pub fn describe(card: &Card, sources: &Sources) -> String {
    match card {
        Card::Instruction(card) => instruction(card, sources),
        Card::Register(picture) => register(picture, sources),
        Card::RegisterClass(picture) => class(picture, sources),
    }
    .0
}

/// Words with spaces between them, in as many lines as they need.
fn wrapped(words: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.as_ref().len() < COLUMNS) {
            Some(line) => *line += &format!(" {}", word.as_ref()),
            None => lines.push(word.as_ref().into()),
        }
    }
    lines
}

fn names(links: &[RegisterLink]) -> Vec<String> {
    wrapped(links.iter().map(|link| &link.name))
}

fn table(rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    aligned(&rows.collect::<Vec<_>>()).collect()
}

fn instruction(card: &InstructionCard, sources: &Sources) -> Page {
    let mut page = Page::new(&card.record, "an instruction", card.place, "", sources);
    page.section("Syntax", card.syntax.variants.iter().map(|it| &it.text));
    for diagram in &card.encodings {
        let mode = diagram.mode.as_ref().map(|mode| format!(" in {mode}")).unwrap_or_default();
        let title = if diagram.is_additional { "Additional encoding" } else { "Encoding" };
        page.section(&format!("{title}{mode}"), encoding(diagram));
    }
    let operands = card.operands.iter().map(|it| {
        let name = if it.name.is_empty() { String::new() } else { format!("${}", it.name) };
        vec![it.role.into(), name, it.class.clone(), it.facts.join("; ")]
    });
    let more = card.is_variadic.then(|| "and any number of others".into());
    page.section("Operands", table(operands).into_iter().chain(more));
    let sample = card
        .sample
        .iter()
        .map(|it| format!("{}  // {}", it.text, it.word.as_deref().unwrap_or("C++ decides")));
    page.section("Sample", sample);
    predicates(&card.availability, &mut page);
    let inferred = Some(card.inferred_flags.join(", ")).filter(|names| !names.is_empty());
    let flags = wrapped(card.flags.iter().map(|flag| &flag.name)).into_iter();
    page.section("Flags", flags.chain(inferred.map(|names| format!("left for LLVM to infer: {names}"))));
    let patterns = card.patterns.iter().map(|it| {
        let condition = if it.predicates.is_empty() {
            String::new()
        } else {
            format!("  if {}", it.predicates.join(", "))
        };
        format!("{}{condition}\n  -> {}", it.source, it.result)
    });
    let more = card.pattern_count - card.patterns.len();
    page.section("Selected by", patterns.chain((more > 0).then(|| format!("and {more} more"))));
    page.section(
        "Aliases",
        table(card.syntax.aliases.iter().map(|it| vec![it.text.clone(), it.meaning.clone()])),
    );
    page.section("Scheduling", table(card.timings.iter().flat_map(timing)));
    page
}

/// A column for each field, with its positions above what it holds.
fn encoding(diagram: &Diagram) -> Vec<String> {
    let span = |high, low| if high == low { format!("{high}") } else { format!("{high}-{low}") };
    let mut lines = Vec::new();
    for fields in diagram.fields.chunk_by(|left, right| left.high / ROW == right.high / ROW) {
        let contents = fields.iter().map(|field| match &field.content {
            FieldContent::Fixed { bits, is_soft: true } => format!("({bits})"),
            FieldContent::Fixed { bits, .. } => bits.clone(),
            FieldContent::Operand { name, high, low } => format!("{name}{{{}}}", span(*high, *low)),
            FieldContent::Unset => "?".into(),
        });
        lines.extend(aligned(&[fields.iter().map(|it| span(it.high, it.low)).collect(), contents.collect()]));
    }
    lines.extend(diagram.hooks.iter().map(ToString::to_string));
    lines
}

fn predicates(availability: &Availability, page: &mut Page) {
    let Availability { predicates, extra_features, processors, processor_count } = availability;
    let rows = predicates
        .iter()
        .map(|it| vec![it.predicate.name.clone(), it.features.clone().unwrap_or_else(|| it.code.clone())]);
    page.section("Predicates", table(rows));
    if predicates.is_empty() || *processor_count == 0 {
        return;
    }
    let extra: String = extra_features.iter().map(|feature| format!(", with +{}", feature.name)).collect();
    let doubt = if processors.iter().all(|it| it.is_certain) { "" } else { "; C++ decides for those with ?" };
    let names =
        wrapped(processors.iter().map(|it| format!("{}{}", it.name, if it.is_certain { "" } else { "?" })));
    let none = names.is_empty().then(|| "none".into());
    let title = format!("Processors: {} of {processor_count}{extra}{doubt}", processors.len());
    page.section(&title, names.into_iter().chain(none));
}

fn timing(timing: &Timing) -> Vec<Vec<String>> {
    let model = || timing.model.name.clone();
    if timing.is_unsupported || timing.costs.is_empty() {
        let said = if timing.is_unsupported { "not supported" } else { "not described" };
        return vec![vec![model(), said.into(), String::new(), String::new()]];
    }
    let rows = timing.costs.iter().map(|cost| {
        let micro_ops = match cost.micro_ops {
            ..0 => "micro-ops by C++".into(),
            count => format!("micro-ops {count}"),
        };
        let resources = cost.resources.iter().map(|it| match it.cycles {
            1 => it.name.clone(),
            cycles => format!("{} x{cycles}", it.name),
        });
        let conditions = cost.when.iter().map(|it| format!("if {}", it.name));
        let rest: Vec<_> = resources.chain(conditions).collect();
        vec![model(), format!("latency {}", cost.latency), micro_ops, rest.join(", ")]
    });
    rows.collect()
}

fn register(RegisterPicture { card, rows }: &RegisterPicture, sources: &Sources) -> Page {
    let facts = [
        Some(card.assembly.iter().map(|it| &*it.name).collect::<Vec<_>>().join(" or "))
            .filter(|it| !it.is_empty()),
        card.size.map(|size| format!("{size} bits")),
        card.number.map(|number| format!("number {number}")),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let what = if card.is_tuple { "a tuple" } else { "a register" };
    let mut page = Page::new(&card.register.name, what, card.register.span, &facts, sources);
    page.section("Layout, with the highest bit first", if rows.len() > 1 { bars(rows) } else { Vec::new() });
    let parts = card.sub_registers.iter().map(|part| {
        let bits = part
            .offset
            .zip(part.size)
            .map(|(offset, size)| format!("bits {}-{offset}", offset.saturating_add(size) - 1));
        let index = part.index.as_ref().map(|index| index.name.clone());
        vec![part.register.name.clone(), index.unwrap_or_default(), bits.unwrap_or_default()]
    });
    page.section("Sub-registers", table(parts));
    page.section("Part of", names(&card.super_registers));
    page.section("Overlaps", names(&card.overlaps));
    page.section("Classes", names(&card.classes));
    page
}

/// Each register as `[ name ]`, to scale. A name is cut where there is no room for it.
fn bars(rows: &[Vec<Bar>]) -> Vec<String> {
    const WIDTH: i32 = 64;
    let least = rows.iter().flatten().map(|bar| bar.start).min().unwrap_or(0);
    let end = rows.iter().flatten().map(|bar| bar.start + bar.size).max().unwrap_or(0);
    let column = |bit: i32| ((end - bit) * WIDTH / (end - least).max(1)) as usize;
    let line = |row: &Vec<Bar>| {
        let mut line = vec![' '; WIDTH as usize];
        for bar in row {
            let (left, right) = (column(bar.start + bar.size), column(bar.start));
            let room = (right - left).saturating_sub(2);
            let drawn = format!("[{:^room$.room$}]", bar.name);
            line[left..right].iter_mut().zip(drawn.chars()).for_each(|(cell, drawn)| *cell = drawn);
        }
        String::from_iter(line).trim_end().into()
    };
    rows.iter().map(line).collect()
}

fn class(ClassPicture { card, strips }: &ClassPicture, sources: &Sources) -> Page {
    let never = if card.is_allocatable { "" } else { "; never allocated" };
    let facts =
        format!("{} bits; spilt in {}, aligned to {}{never}", card.size, card.spill_size, card.alignment);
    let mut page = Page::new(&card.class.name, "a register class", card.class.span, &facts, sources);
    page.section("Types", names(&card.types));
    page.section(
        "Members, in the order of allocation",
        wrapped(card.members.iter().map(|it| &it.register.name)),
    );
    let drawn = |has: &[bool]| has.iter().map(|&has| if has { '#' } else { '.' }).collect();
    page.section(
        "Members that other classes share",
        table(strips.iter().map(|it| vec![it.name.clone(), drawn(&it.has)])),
    );
    page.section("Subclasses", names(&card.subclasses));
    page.section("Superclasses", names(&card.superclasses));
    page.section("Overlaps", names(&card.overlapping));
    page
}
