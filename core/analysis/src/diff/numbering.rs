//! Tells the `anonymous_N` that TableGen gave out from those that someone wrote.

use tdlab_base::intern::Map;
use tdlab_records::{Def, Kind, Records};

const ANONYMOUS: &[u8] = b"anonymous_";

/// Each `anonymous_N` in a text: where it starts, where its number starts, and where it ends.
pub(super) fn numbered_names(text: &[u8]) -> impl Iterator<Item = [usize; 3]> {
    (0..text.len()).filter_map(|start| {
        let digits =
            text[start..].strip_prefix(ANONYMOUS)?.iter().take_while(|it| it.is_ascii_digit()).count();
        (digits > 0).then_some([start, start + ANONYMOUS.len(), start + ANONYMOUS.len() + digits])
    })
}

/// What a project's source spells that looks like a generated name.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Numbering {
    /// For each number, the texts that it follows. Under no digits are those that one may be pasted to.
    written: Map<Vec<u8>, Vec<Vec<u8>>>,
}

impl Numbering {
    pub fn of(records: &Records) -> Self {
        let mut written = Map::<_, Vec<_>>::default();
        let mut add =
            |number: &[u8], before: &[u8]| written.entry(number.to_vec()).or_default().push(before.to_vec());
        for &text in &records.origins.lookalikes {
            let text = records.names.bytes(text);
            for [_, number, end] in numbered_names(text) {
                add(&text[number..end], &text[..number]);
            }
            if text.ends_with(ANONYMOUS) {
                add(b"", text);
            } else if text.ends_with(b"anonymous") {
                add(b"", &[text, b"_"].concat());
            }
        }
        Self { written }
    }

    /// Those of [`numbered_names`] that the source does not spell.
    pub fn generated(&self, text: &[u8]) -> impl Iterator<Item = [usize; 3]> {
        numbered_names(text).filter(move |&[_, number, end]| {
            let spellings = [&text[number..end], b""].into_iter().filter_map(|it| self.written.get(it));
            !spellings.flatten().any(|before| text[..number].ends_with(before))
        })
    }

    /// Whether a def's name holds a number that TableGen gave out, as do those of an unnamed `defm`.
    pub fn is_numbered(&self, def: Def<'_>) -> bool {
        let name = def.name_bytes();
        def.is_anonymous()
            || numbered_names(name).next().is_some()
                && (self.generated(name).next().is_some() || is_of_unnamed_defm(def))
    }
}

fn is_of_unnamed_defm(def: Def<'_>) -> bool {
    let (records, mut found) = (def.records(), false);
    for frame in records.origins.expansions(records.def_data(def.id()).origin) {
        for &(_, value) in records.origins.arguments(&frame.arguments) {
            records.each_part(value, &mut |part| {
                found |= records.node_of_kind(part, Kind::AnonymousName).is_some()
            });
        }
    }
    found
}
