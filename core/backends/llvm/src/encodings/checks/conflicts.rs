//! Words a decoding conflict, and points at the text that gave the two encodings their bits.

use tdlab_backend::Input;
use tdlab_backend::diagnostic::{Diagnostic, Note, count};
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::order::sort_by_key;
use tdlab_backend::point::{self, Assigned};
use tdlab_backend::records::Def;
use tdlab_backend::source::Span;

use crate::encodings::Encodings;
use crate::encodings::encoding::{Encoding, Role};
use crate::encodings::layout::Layout;
use crate::encodings::limits::DECODER_STEPS;
use crate::encodings::word::{Word, bits_of};

const MOST_REPORTED: usize = 50;
/// The members of one conflict among which the pair to blame is sought, and of those, the ones that are named.
const MOST_COMPARED: usize = 100;
const MOST_NAMED: usize = 6;
/// The lines that are noted as the sources of one encoding's bits.
const MOST_LINES: usize = 6;

/// One of the two encodings that are blamed.
struct Side<'a> {
    encoding: &'a Encoding,
    def: Def<'a>,
    title: String,
    /// Its fixed bits, as `Inst` numbers them.
    fixed: Word,
    assignments: Vec<Assigned>,
}

pub fn report(backend: &Encodings, input: Input<'_>) -> Vec<Diagnostic> {
    let mut all = Vec::new();
    for table in &backend.tables.all {
        for set in table.conflicts() {
            let set: Vec<_> = set.into_iter().map(|index| &backend.encodings[index]).collect();
            all.push((table, blamed(&set), set));
        }
    }
    sort_by_key(&mut all, |(_, pair, _)| pair[1].def.index());
    let (mut found, mut met) = (Vec::new(), Set::<[Option<Span>; 2]>::default());
    for (table, pair, set) in all {
        let statements = pair.map(|encoding| point::statements(input.records.def_at(encoding.def)));
        // One slip in a multiclass, or in a `defm`, gives the same conflict in many records.
        let defs = statements.each_ref().map(|spans| spans.first().copied());
        let defms = statements.each_ref().map(|spans| spans.last().copied());
        let mut causes: Vec<_> = [defs, defms].into_iter().filter(|spans| spans[0] != spans[1]).collect();
        // A loop makes both from the same text.
        causes.extend(causes.is_empty().then_some(defs));
        let is_new = !causes.iter().any(|cause| met.contains(cause));
        met.extend(causes);
        if is_new && found.len() < MOST_REPORTED {
            found.push(conflict(&table.namespace, &set, pair, backend, input));
        }
    }
    if let Some(table) = backend.tables.all.iter().find(|table| table.is_past_limit()) {
        let def = input.records.def_at(backend.encodings[table.members[0]].def);
        let message = format!(
            "the decoder table of `{}` is not checked for conflicts: the tables take over {DECODER_STEPS} steps to build",
            def.name()
        );
        found.push(Diagnostic::warning("limit", def.span(), message).with_record(def.name()));
    }
    found
}

/// The first of some new encodings whose bits are just those of an earlier one, which no table can tell apart.
pub fn repeats(backend: &Encodings, new: &[Encoding], input: Input<'_>) -> Option<Diagnostic> {
    let is_plain = |it: &&Encoding| it.is_decoded && it.role == Role::Own && it.is_fixed_width();
    let key = |it: &Encoding| (it.namespace, it.width, it.pattern);
    let unread = backend.encodings.unread_from(input.records);
    let kept = backend.encodings.with_defs().take_while(|(def, _)| def.index() < unread).map(|it| it.1);
    let mut known: Map<_, _> = kept.filter(is_plain).map(|it| (key(it), it)).collect();
    let pair = new.iter().filter(is_plain).find_map(|later| {
        let earlier = known.insert(key(later), later).filter(|it| it.def != later.def)?;
        Some([earlier, later])
    })?;
    Some(conflict(&pair[1].namespace(input.records), &pair, pair, backend, input))
}

/// Of the members in the order of their defs, the two that are most alike; at a tie, the newest.
fn blamed<'a>(set: &[&'a Encoding]) -> [&'a Encoding; 2] {
    let set = &set[set.len().saturating_sub(MOST_COMPARED)..];
    let pairs =
        (1..set.len()).flat_map(|later| (0..later).rev().map(move |earlier| [set[earlier], set[later]]));
    let likeness = |[earlier, later]: &[&Encoding; 2]| {
        let (earlier, later) = (earlier.pattern, later.pattern);
        (earlier.meets(later), (!(earlier.mask ^ later.mask)).count())
    };
    pairs.max_by_key(likeness).unwrap_or([set[0]; 2])
}

impl<'a> Side<'a> {
    fn new(encoding: &'a Encoding, backend: &Encodings, input: Input<'a>) -> Self {
        let def = input.records.def_at(encoding.def);
        let layout = Layout::of(def, "Inst").map(|it| it.reversed_if(backend.rules.is_reversed));
        let fixed = encoding.pattern.mask.runs().flatten();
        let fixed = Word::of(fixed.map(|bit| layout.map_or(bit, |layout| layout.renumbered(bit))));
        let assignments = point::assignments(input.sources, def, "Inst");
        Self { encoding, def, title: encoding.title(input.records), fixed, assignments }
    }

    /// Each piece of text that fixes some of its bits and none of the other's, with those bits.
    fn own_text(&self, other: &Self) -> Vec<(Span, Word)> {
        let mut own = Vec::new();
        for assignment in self.assignments.iter().rev() {
            let bits =
                if assignment.bits.is_empty() { self.fixed } else { Word::of(assignment.bits.clone()) };
            let twin = other.assignments.iter().find(|it| it.span == assignment.span);
            let is_own = |span: &Span| twin.is_none_or(|twin| !twin.constants.contains(span));
            let spans = assignment.constants.iter().copied().filter(is_own);
            let spans = spans.chain(twin.is_none().then_some(assignment.span));
            own.extend(spans.map(|span| (span, bits & self.fixed)).filter(|(_, bits)| !bits.is_zero()));
        }
        own
    }
}

fn conflict(
    namespace: &str,
    set: &[&Encoding],
    pair: [&Encoding; 2],
    backend: &Encodings,
    input: Input<'_>,
) -> Diagnostic {
    let Input { records, sources, .. } = input;
    let [earlier, later] = pair.map(|encoding| Side::new(encoding, backend, input));
    let texts = [later.own_text(&earlier), earlier.own_text(&later)];
    let is_near = |span: &Span| point::is_in_statements(sources, later.def, *span);
    let head = point::statements(later.def).last().copied().unwrap_or(later.def.span());
    let near: Vec<_> = texts[0].iter().map(|it| it.0).filter(is_near).collect();
    let span = if let [only] = near[..] { only } else { head };

    let mut message = format!("{} and {} cannot be told apart", later.title, earlier.title);
    if !namespace.is_empty() {
        message += &format!(" in the namespace `{namespace}`");
    }
    if let Some(mode) = pair.iter().find_map(|encoding| encoding.mode_name(records)) {
        message += &format!(" in the mode `{mode}`");
    }
    let [first, second] = pair.map(|encoding| encoding.pattern);
    if first.meets(second) {
        message +=
            &format!(": {} is both", (first.value | second.value).hex(pair[0].width.max(pair[1].width)));
    } else {
        message += " by switching on adjacent bits";
    }
    let mut error = Diagnostic::error("decoding-conflict", span, message).with_record(later.def.name());
    let note = |error: &mut Diagnostic, span: Span, message: String| {
        let mut known = error.notes.iter().map(|note| note.span).chain([error.span]);
        let is_new = !known.any(|known| known.source == span.source && sources.on_one_line(known, span));
        error.notes.extend(is_new.then_some(Note { span, message }));
        is_new
    };
    for (side, text) in [&later, &earlier].into_iter().zip(&texts) {
        // The def's own statements come first, as the likeliest place of a slip.
        let (own, inherited): (Vec<_>, Vec<_>) =
            text.iter().partition(|it| point::is_in_statements(sources, side.def, it.0));
        let mut lines = 0;
        for &(span, bits) in own.into_iter().chain(inherited) {
            let message = format!("{} gets `{}` from here", side.title, bits_of("Inst", bits));
            lines += usize::from(lines < MOST_LINES && note(&mut error, span, message));
        }
        for span in point::statements(side.def) {
            note(&mut error, span, format!("{} is defined here", side.title));
        }
    }
    for (side, other) in [(&later, &earlier), (&earlier, &later)] {
        let place = |side: &Side<'_>, field| point::field(sources, side.def, field, &[]).map(|it| it.span);
        let is_resized = Layout::of(side.def, "Inst").is_some_and(|it| it.width() != side.encoding.width);
        for field in ["DecoderNamespace"].into_iter().chain(is_resized.then_some("Size")) {
            let own =
                place(side, field).filter(|&span| input.is_own(span) && place(other, field) != Some(span));
            if let Some(span) = own {
                note(&mut error, span, format!("{} gets its `{field}` here", side.title));
            }
        }
    }
    let others: Vec<_> =
        set.iter().filter(|it| !pair.iter().any(|blamed| std::ptr::eq(*blamed, **it))).collect();
    for other in others.iter().take(MOST_NAMED) {
        let span = point::statements(records.def_at(other.def)).last().copied().unwrap_or(span);
        note(&mut error, span, format!("{} is in the same conflict", other.title(records)));
    }
    if others.len() > MOST_NAMED {
        error = error.with_note(span, format!("the conflict is among {}", count(set.len(), "encoding")));
    }
    let differently_written = texts.iter().flatten().fold(Word::default(), |all, it| all | it.1);
    error.with_help(advice(&later, &earlier, differently_written))
}

/// The bits that would tell the two apart.
fn advice(later: &Side<'_>, earlier: &Side<'_>, differently_written: Word) -> String {
    let both = later.fixed & earlier.fixed;
    let deciding = Some(both & differently_written).filter(|bits| !bits.is_zero()).unwrap_or(both);
    let mut ways = Vec::new();
    if !deciding.is_zero() && later.encoding.pattern.meets(earlier.encoding.pattern) {
        ways.push(format!("make them differ in `{}`", bits_of("Inst", deciding)));
    }
    for (side, other) in [(later, earlier), (earlier, later)] {
        let lacking = other.fixed & !side.fixed;
        if !lacking.is_zero() {
            ways.push(format!("fix `{}` in {} too", bits_of("Inst", lacking), side.title));
        }
    }
    ways.push("give one its own `DecoderNamespace`".into());
    format!("{}. One that is never decoded can be `isCodeGenOnly` or `isAsmParserOnly`", ways.join(", or "))
}
