//! Narrows down which instructions a line or a word can be, so that a long listing does not try them all for each.

use std::cell::OnceCell;

use tdlab_backend::diagnostic::Dictionary;
use tdlab_backend::intern::Map;
use tdlab_backend::order::sorted;
use tdlab_backend::records::Def;

use crate::encodings::encoding::Encoding;
use crate::encodings::word::Word;

/// A def that has an assembly string, with the encodings of its instruction.
pub type Written<'a> = (Def<'a>, &'a [Encoding]);

pub struct Mnemonics<'a> {
    all: Vec<Written<'a>>,
    /// The positions in `all`, by their stems in lower case.
    by_stem: Map<String, Vec<usize>>,
    /// The `MnemonicAlias`es, by what they stand for in lower case.
    aliases: Map<String, Vec<Def<'a>>>,
    dictionary: OnceCell<Dictionary>,
}

/// The mnemonic of an assembly string, as far as it is the same whatever the operands and the variant.
fn stem(text: &str) -> &str {
    let text = text.trim_start();
    &text[..text.find(|c: char| c.is_whitespace() || "${\\".contains(c)).unwrap_or(text.len())]
}

impl<'a> Mnemonics<'a> {
    pub fn new(all: Vec<Written<'a>>, alias_defs: impl Iterator<Item = Def<'a>>) -> Self {
        let (mut by_stem, mut aliases) = (Map::<_, Vec<_>>::default(), Map::<_, Vec<_>>::default());
        for (at, whole) in all.iter().enumerate().filter_map(|(at, it)| Some((at, it.0.text("AsmString")?))) {
            by_stem.entry(stem(&whole).to_ascii_lowercase()).or_default().push(at);
        }
        for (def, from) in alias_defs.filter_map(|def| Some((def, def.text("FromMnemonic")?))) {
            aliases.entry(from.to_ascii_lowercase()).or_default().push(def);
        }
        Self { all, by_stem, aliases, dictionary: OnceCell::new() }
    }

    /// Those with whose stem a line starts, in their order.
    pub fn starting(&self, line: &str) -> impl Iterator<Item = Written<'a>> {
        let word = stem(line).to_ascii_lowercase();
        let found = (0..=word.len()).filter_map(|length| self.by_stem.get(word.get(..length)?)).flatten();
        sorted(found.copied(), Ord::cmp).into_iter().map(|at| self.all[at])
    }

    pub fn aliases_of(&self, mnemonic: &str) -> &[Def<'a>] {
        self.aliases.get(&mnemonic.to_ascii_lowercase()).map_or(&[], Vec::as_slice)
    }

    pub fn closest(&self, mnemonic: &str) -> Option<String> {
        let dictionary = self.dictionary.get_or_init(|| {
            let texts: Vec<_> = self.all.iter().filter_map(|it| it.0.text("AsmString")).collect();
            Dictionary::new(texts.iter().map(|it| stem(it).as_bytes()))
        });
        dictionary.closest(mnemonic.as_bytes())
    }
}

/// The members of a decoder's table, by the bits that they all fix.
pub struct Buckets<'a> {
    mask: Word,
    members: Map<Word, Vec<&'a Encoding>>,
}

impl<'a> Buckets<'a> {
    pub fn new(in_order: &[&'a Encoding]) -> Self {
        let masks = in_order.iter().map(|it| it.pattern.mask);
        let mask = masks.reduce(|left, right| left & right).unwrap_or_default();
        let mut members = Map::<_, Vec<_>>::default();
        in_order.iter().for_each(|&it| members.entry(it.pattern.value & mask).or_default().push(it));
        Self { mask, members }
    }

    /// Those that match a word, in their order.
    pub fn matching(&self, word: Word) -> impl Iterator<Item = &'a Encoding> {
        let bucket = self.members.get(&(word & self.mask)).into_iter().flatten();
        bucket.copied().filter(move |it| it.pattern.matches(word))
    }
}
