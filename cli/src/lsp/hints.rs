//! What an editor draws in the text: the colours of names, and the names of arguments and types of patterns.

use std::collections::BTreeMap;

use lsp_types::{
    InlayHint, InlayHintKind, Position, Range, SemanticToken, SemanticTokenModifier, SemanticTokenType,
    SemanticTokens, SemanticTokensLegend, SemanticTokensResult, Uri,
};
use tdlab_core::assist::Kind;
use tdlab_core::patterns::DrawnNode;
use tdlab_core::sdnode::SdNodes;
use tdlab_core::{Def, Sources, Span};

use super::questions::Question;
use super::unit::Stage;
use super::workspace::Workspace;

/// A `def` in a multiclass or a loop that makes more patterns than this gets no types.
const MOST_PATTERNS_OF_A_DEF: usize = 16;
const MOST_PATTERNS: usize = 2000;
const MOST_TYPES: usize = 3;

const TOKEN_TYPES: [(SemanticTokenType, &[Kind]); 9] = [
    (SemanticTokenType::VARIABLE, &[Kind::Defvar, Kind::Defset, Kind::Variable]),
    (SemanticTokenType::CLASS, &[Kind::Class]),
    (SemanticTokenType::MACRO, &[Kind::Multiclass]),
    (SemanticTokenType::TYPE, &[Kind::Deftype]),
    (SemanticTokenType::ENUM_MEMBER, &[Kind::Def, Kind::Defm]),
    (SemanticTokenType::PROPERTY, &[Kind::Field]),
    (SemanticTokenType::PARAMETER, &[Kind::Argument]),
    (SemanticTokenType::KEYWORD, &[Kind::Keyword]),
    (SemanticTokenType::FUNCTION, &[Kind::Operator]),
];

pub fn legend() -> SemanticTokensLegend {
    let token_types = TOKEN_TYPES.map(|(name, _)| name).into();
    SemanticTokensLegend { token_types, token_modifiers: vec![SemanticTokenModifier::DECLARATION] }
}

pub fn tokens(workspace: &Workspace<'_>, uri: &Uri) -> Option<SemanticTokensResult> {
    let question = Question::about(workspace, uri)?;
    let (text, mut last, mut data) = (question.text(), Position::default(), Vec::new());
    for meaning in question.analysis.meanings() {
        let Range { start, end } = text.range(meaning.start, meaning.end);
        let kind = TOKEN_TYPES.iter().position(|(_, kinds)| kinds.contains(&meaning.kind));
        let Some(kind) = kind.filter(|_| start.line == end.line && start >= last) else { continue };
        data.push(SemanticToken {
            delta_line: start.line - last.line,
            delta_start: start.character - if start.line == last.line { last.character } else { 0 },
            length: end.character - start.character,
            token_type: kind as u32,
            token_modifiers_bitset: meaning.is_declaration.into(),
        });
        last = start;
    }
    Some(SemanticTokens { result_id: None, data }.into())
}

pub fn inlay(workspace: &Workspace<'_>, uri: &Uri, range: Range) -> Option<Vec<InlayHint>> {
    let question = Question::about(workspace, uri)?;
    let text = question.text();
    let (start, end) = (text.offset(range.start), text.offset(range.end));
    let hint = |offset, label: String, kind| InlayHint {
        position: text.position(offset),
        label: label.into(),
        kind: Some(kind),
        padding_right: Some(kind == InlayHintKind::PARAMETER),
        padding_left: None,
        text_edits: None,
        tooltip: None,
        data: None,
    };
    let arguments = question.analysis.argument_hints(start, end).into_iter();
    let mut hints: Vec<_> = arguments
        .filter_map(|it| Some(hint(it.location?.start, format!("{} =", it.label), InlayHintKind::PARAMETER)))
        .collect();
    for (offset, mut types) in pattern_types(&question, start, end) {
        if types.len() > MOST_TYPES {
            types.splice(MOST_TYPES.., ["…".into()]);
        }
        hints.push(hint(offset, format!(":{}", types.join("|")), InlayHintKind::TYPE));
    }
    hints.sort_by_key(|hint| hint.position);
    Some(hints)
}

/// The types that the nodes of the patterns between two offsets have, in any mode, by where each node ends.
fn pattern_types(
    Question { unit, analysis, path }: &Question<'_>,
    start: u32,
    end: u32,
) -> BTreeMap<u32, Vec<String>> {
    let (sources, mut types) = (unit.project.sources(), BTreeMap::new());
    let Some(nodes) = (unit.stage == Stage::Done).then(|| unit.project.backend::<SdNodes>()).flatten() else {
        return types;
    };
    let selector = nodes.selector(unit.project.input());
    // A pattern may begin above the range.
    let first = analysis.around(start).pop().and_then(|it| analysis.declaration_at(it.location?.start));
    let offsets = first.map_or(start, |statement| statement.start)..=end;
    let mut by_statement = BTreeMap::<u32, Vec<Def<'_>>>::new();
    for def in selector.defs().filter(|def| offsets.contains(&def.span().start)) {
        if sources.path(def.span().source) == path {
            by_statement.entry(def.span().start).or_default().push(def);
        }
    }
    let few = by_statement.into_values().filter(|defs| defs.len() <= MOST_PATTERNS_OF_A_DEF);
    for def in few.flatten().take(MOST_PATTERNS) {
        for source in selector.drawing(def).into_iter().flat_map(|drawing| drawing.sources) {
            add_types(&source, def.span(), sources, &mut types);
        }
    }
    types.retain(|offset, types| (start..=end).contains(offset) && !types.is_empty());
    types
}

/// What a fragment expands to has the fragment's place, so only the outermost node at each place counts.
fn add_types(node: &DrawnNode, outer: Span, sources: &Sources, types: &mut BTreeMap<u32, Vec<String>>) {
    let DrawnNode { place, results, operands, .. } = node;
    if let Some(result) = results.first().filter(|_| *place != outer && place.source == outer.source) {
        let text = sources.text(place.source);
        let before = text.get(..place.start as usize).unwrap_or_default().trim_ascii_end();
        let before = before.strip_suffix(b"(").unwrap_or(before).trim_ascii_end();
        let is_written = |name: &&String| {
            sources.slice(*place).starts_with(format!("{name}:").as_bytes())
                || before.ends_with(format!("({name}").as_bytes())
        };
        let known = types.entry(place.end).or_default();
        for name in result.types.iter().flatten().filter(|name| !is_written(name)) {
            if !known.contains(name) {
                known.push(name.clone());
            }
        }
    }
    let outer = if place.source == outer.source { *place } else { outer };
    operands.iter().for_each(|operand| add_types(operand, outer, sources, types));
}
