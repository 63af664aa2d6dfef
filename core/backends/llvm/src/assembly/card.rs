//! How an instruction is written, as data for a card.

use serde::Serialize;
use ts_rs::TS;

use super::aliases::is_printed;
use super::line::FIELD;
use super::target_of;
use crate::target::{Alias, Dialect, Dialects, Model, Piece, Spot, Syntax, aliased};
use tdlab_backend::Input;
use tdlab_backend::records::{Def, ValueRef};
use tdlab_backend::source::Span;

/// An instruction's string in one variant.
#[derive(Clone, Debug, Serialize, TS)]
pub struct VariantSyntax {
    pub variant: usize,
    /// What the target calls the variant, which may be nothing.
    pub name: String,
    /// With its escapes resolved, and each operand as `$name`, or as `${name}` where text follows at once.
    pub text: String,
    #[serde(rename = "place")]
    pub span: Span,
}

/// Another way to write an instruction.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AliasSyntax {
    pub record: String,
    /// In the first variant that it is for. Of a `MnemonicAlias`, just the mnemonic.
    pub text: String,
    /// The dag that it stands for; or the mnemonic.
    pub meaning: String,
    /// Whether the printer may prefer it.
    pub is_printed: bool,
    /// The names of its `Predicates`.
    pub predicates: Vec<String>,
    #[serde(rename = "place")]
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SyntaxCard {
    /// One for each variant that is printed or parsed, but none for one that is empty or the same as an earlier.
    pub variants: Vec<VariantSyntax>,
    pub aliases: Vec<AliasSyntax>,
}

/// A variant of a string as a person would read it.
fn readable(whole: &str, variant: usize) -> String {
    let syntax = Syntax::new(whole, variant);
    let Ok(pieces) = syntax.pieces() else { return syntax.text.replace('\t', " ") };
    let shown = pieces.iter().enumerate().map(|(place, piece)| {
        let runs_on = matches!(pieces.get(place + 1), Some(Piece::Text(next))
            if next.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_'));
        match piece {
            Piece::Text(text) => text.replace('\t', " "),
            Piece::Operand { name, modifier: "", .. } if runs_on => format!("${{{name}}}"),
            Piece::Operand { name, modifier: "", .. } => format!("${name}"),
            Piece::Operand { name, modifier, .. } => format!("${{{name}:{modifier}}}"),
            Piece::Special(name) => format!("${{:{name}}}"),
        }
    });
    shown.collect::<String>().trim().into()
}

fn alias_syntax(def: Def<'_>, text: String, meaning: String, is_printed: bool) -> AliasSyntax {
    let predicates = def.defs("Predicates").unwrap_or_default().iter().map(|it| it.name().into()).collect();
    AliasSyntax { record: def.name().into(), text, meaning, is_printed, predicates, span: def.span() }
}

/// The syntax of a def of class `Instruction`.
pub fn syntax_card(input: Input<'_>, def: Def<'_>) -> SyntaxCard {
    let (model, dialects) =
        (input.shared::<Model>(), target_of(input).map(Dialects::read).unwrap_or_default());
    let text_of =
        |def: Def<'_>, field| def.get(field).and_then(ValueRef::as_string).unwrap_or_default().into_owned();
    let (whole, span) = (text_of(def, FIELD), Spot::field(def, FIELD).span(input));
    let parsed = || dialects.parsed.iter().filter(|it| it.takes(def));
    let mut variants: Vec<VariantSyntax> = Vec::new();
    for variant in dialects.printed.iter().copied().chain(parsed().map(|it| it.variant)) {
        let (text, dialect) =
            (readable(&whole, variant), dialects.parsed.iter().find(|it| it.variant == variant));
        if !text.is_empty() && variants.iter().all(|it| it.text != text) {
            variants.push(VariantSyntax {
                variant,
                name: dialect.map(|it| it.name.clone()).unwrap_or_default(),
                text,
                span,
            });
        }
    }
    let mut aliases = Vec::new();
    let own = input.records.defs_of("InstAlias").filter(|&it| aliased(it) == Some(def));
    for alias in own.filter_map(|it| Alias::read(it, model).ok()) {
        let variant = dialects.parsed.iter().find(|it| it.takes(alias.def)).map_or(0, |it| it.variant);
        let meaning = alias.def.get("ResultInst").map(|it| it.to_string()).unwrap_or_default();
        aliases.push(alias_syntax(
            alias.def,
            readable(&alias.text, variant),
            meaning,
            is_printed(&alias, variant),
        ));
    }
    let mnemonic =
        |it: &Dialect| Some(Syntax::new(&whole, it.variant).tokens(it).first()?.text.to_ascii_lowercase());
    let mnemonics: Vec<_> = parsed().filter_map(|it| Some((it, mnemonic(it)?))).collect();
    for alias in input.records.defs_of("MnemonicAlias") {
        let meaning = text_of(alias, "ToMnemonic").to_ascii_lowercase();
        if mnemonics.iter().any(|(dialect, it)| *it == meaning && dialect.takes(alias)) {
            aliases.push(alias_syntax(alias, text_of(alias, "FromMnemonic"), meaning, false));
        }
    }
    SyntaxCard { variants, aliases }
}
