//! Lays out the cards of MLIR's records.

use tdlab_core::Sources;
use tdlab_core::ods::{Card, FormatPiece, Head, MemberRow, OpCard, ParametricCard, Piece, RewriteCard};

use super::page::Page;
use crate::inspect::aligned;

/// What every `build` starts with, which is said once.
const BUILDER_START: &str =
    "static void build(::mlir::OpBuilder &odsBuilder, ::mlir::OperationState &odsState";

fn start(head: &Head, kind: &str, sources: &Sources) -> Page {
    Page::new(&head.record, &format!("{kind} {}", head.name), head.place, &head.summary, sources)
}

impl Page {
    fn members(&mut self, title: &str, members: &[MemberRow]) {
        let row = |it: &MemberRow| {
            let name = if it.name.is_empty() { String::new() } else { format!("${}", it.name) };
            vec![it.role.into(), name, it.constraint.clone(), it.summary.clone()]
        };
        self.section(title, aligned(&members.iter().map(row).collect::<Vec<_>>()));
    }

    fn format(&mut self, pieces: &[FormatPiece]) {
        self.section("Format", [pieces.iter().map(|piece| &*piece.text).collect::<String>()]);
    }
}

fn joined(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| &*piece.text).collect()
}

fn remarks(doubts: &[String]) -> impl Iterator<Item = String> {
    doubts.iter().map(|doubt| format!("// A sketch: {doubt}"))
}

pub fn describe(card: &Card, sources: &Sources) -> String {
    let page = match card {
        Card::Op(card) => op(card, start(&card.head, "the op", sources)),
        Card::Type(card) => parametric(card, start(&card.head, "the type", sources)),
        Card::Attribute(card) => parametric(card, start(&card.head, "the attribute", sources)),
        Card::Rewrite(card) => rewrite(card, start(&card.head, "a rewrite of", sources)),
    };
    page.0
}

fn op(card: &OpCard, mut page: Page) -> Page {
    page.members("Members", &card.members);
    page.section("Traits", card.traits.iter().map(|it| &it.text));
    page.format(&card.format);
    for sample in &card.samples {
        let title = match &sample.without[..] {
            [] => "Sample".into(),
            parts => format!("Sample without ${}", parts.join(", $")),
        };
        let forms = sample.custom.as_deref().map(joined).into_iter().chain([sample.generic.clone()]);
        page.section(&title, remarks(&sample.doubts).chain(forms));
    }
    let cpp = &card.cpp;
    let short = |signature: &str| signature.replace(BUILDER_START, "build(builder, state");
    page.section("C++ class", [&cpp.class]);
    page.section("Accessors", &cpp.accessors);
    page.section("Builders", cpp.builders.iter().map(|it| short(it)));
    page.section(
        "For you to write",
        cpp.hooks.iter().map(|it| format!("{}  // {}", short(&it.signature), it.cause)),
    );
    page
}

fn parametric(card: &ParametricCard, mut page: Page) -> Page {
    page.members("Parameters", &card.members);
    page.format(&card.format);
    page.section("Sample", remarks(&card.doubts).chain([joined(&card.example)]));
    page.section("C++ class", [&card.class]);
    page.section("Accessors", &card.accessors);
    page
}

fn rewrite(card: &RewriteCard, mut page: Page) -> Page {
    let change = &card.change;
    page.section("Before", &change.before);
    page.section("If", card.conditions.iter().map(|it| &it.text));
    let replaced = change.replacements.iter().map(|(old, new)| format!("// {new} takes the place of {old}"));
    let after: Vec<_> = change.after.iter().cloned().chain(replaced).collect();
    page.section("After", if after.is_empty() { vec!["// The op is erased".into()] } else { after });
    page
}
