//! The questions about one file that core answers, in the protocol's terms.

use std::path::Path;

use lsp_types::{
    CodeActionOrCommand, CompletionItem, CompletionItemKind, CompletionList, CompletionParams,
    CompletionResponse, DocumentSymbol, DocumentSymbolResponse, Documentation, FoldingRange,
    GotoDefinitionResponse, Hover, HoverContents, Location, MarkupContent, MarkupKind, ParameterInformation,
    ParameterLabel, Range, SignatureHelp, SignatureInformation, SymbolInformation, SymbolKind,
    TextDocumentPositionParams, TextEdit, Uri, WorkspaceSymbolResponse,
};
use tdlab_core::assist::{Analysis, Entry, Kind};
use tdlab_core::formatter::respacings;
use tdlab_core::sdnode::SdNodes;

use super::documents::{Places, Text, file_of};
use super::unit::{Stage, Unit, analyse};
use super::workspace::Workspace;
use crate::headers;

/// The file that is asked about.
pub struct Question<'a> {
    pub unit: &'a Unit,
    pub analysis: Analysis<'a>,
    /// Its path in the unit.
    pub path: String,
}

impl<'a> Question<'a> {
    pub fn about(workspace: &'a Workspace<'_>, uri: &Uri) -> Option<Self> {
        let file = file_of(uri);
        let unit = workspace.unit_of(&file)?;
        let (analysis, path) = analyse(&unit.project, &workspace.documents, &file)?;
        Some(Self { unit, analysis, path })
    }

    /// The same, with the offset of a position.
    pub fn at(workspace: &'a Workspace<'_>, at: &TextDocumentPositionParams) -> Option<(Self, u32)> {
        let question = Self::about(workspace, &at.text_document.uri)?;
        let offset = question.text().offset(at.position);
        Some((question, offset))
    }

    pub fn text(&self) -> Text<'_> {
        Text::new(self.analysis.text())
    }
}

/// A block of code whose fence is longer than any in it.
fn fenced(code: &str) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}tablegen\n{code}\n{fence}")
}

/// A comment stays text, apart from the code between its backticks.
fn prose(text: &str) -> String {
    let line = |line: &str| {
        let pieces: Vec<_> = line.split('`').collect();
        let written = pieces.iter().enumerate().map(|(at, piece)| {
            let is_code = at % 2 == 1 && at + 1 < pieces.len() && !piece.is_empty();
            if is_code {
                return format!("`{piece}`");
            }
            piece
                .chars()
                .flat_map(|it| ["\\<[*_#&".contains(it).then_some('\\'), Some(it)])
                .flatten()
                .collect()
        });
        written.collect::<String>()
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

fn documentation(entry: &Entry) -> Option<Documentation> {
    (!entry.doc.is_empty()).then(|| Documentation::MarkupContent(markdown(prose(&entry.doc))))
}

pub fn hover(workspace: &Workspace<'_>, at: &TextDocumentPositionParams) -> Option<Hover> {
    let (question, offset) = Question::at(workspace, at)?;
    let Question { unit, analysis, path } = &question;
    let nodes = (unit.stage == Stage::Done).then(|| unit.project.backend::<SdNodes>()).flatten();
    let hover = match nodes.and_then(|nodes| nodes.selector(unit.project.input()).types_at(path, offset)) {
        Some((span, types)) => analysis.hover_with_remark(offset, span.into(), &types),
        None => analysis.hover(offset),
    }?;
    let subject = &hover.subject;
    let mut head =
        vec![if subject.detail.is_empty() { subject.label.clone() } else { subject.detail.clone() }];
    head.extend(hover.origins.iter().map(|origin| format!("// in {}", origin.detail)));
    let value = |it: &Entry| match it.kind {
        _ if it.detail.is_empty() => it.label.clone(),
        Kind::Def => format!("{} // in {}", it.detail, it.label),
        _ => format!("{} = {}", it.label, it.detail),
    };
    let mut values: Vec<_> = hover.values.iter().map(value).collect();
    values.extend((hover.more > 0).then(|| format!("// and {} more", hover.more)));
    let mut parts = vec![fenced(&head.join("\n"))];
    parts.extend((!subject.doc.is_empty()).then(|| prose(&subject.doc)));
    parts.extend((!values.is_empty()).then(|| fenced(&values.join("\n"))));
    let range = Some(question.text().range(hover.range.start, hover.range.end));
    Some(Hover { contents: HoverContents::Markup(markdown(parts.join("\n\n"))), range })
}

pub fn definition(
    workspace: &Workspace<'_>,
    at: &TextDocumentPositionParams,
) -> Option<GotoDefinitionResponse> {
    let (Question { analysis, .. }, offset) = Question::at(workspace, at)?;
    let mut places = Places::new(&analysis, &workspace.documents);
    let found = analysis.definition(offset).into_iter().filter_map(|entry| places.of(&entry.location?));
    Some(GotoDefinitionResponse::Array(found.collect()))
}

fn kinds(kind: Kind) -> (SymbolKind, CompletionItemKind) {
    match kind {
        Kind::Class | Kind::Deftype => (SymbolKind::CLASS, CompletionItemKind::CLASS),
        Kind::Multiclass => (SymbolKind::INTERFACE, CompletionItemKind::INTERFACE),
        Kind::Def | Kind::Defm => (SymbolKind::STRUCT, CompletionItemKind::STRUCT),
        Kind::Field => (SymbolKind::FIELD, CompletionItemKind::FIELD),
        Kind::Keyword => (SymbolKind::KEY, CompletionItemKind::KEYWORD),
        Kind::Operator => (SymbolKind::OPERATOR, CompletionItemKind::OPERATOR),
        Kind::File => (SymbolKind::FILE, CompletionItemKind::FILE),
        Kind::Folder => (SymbolKind::FILE, CompletionItemKind::FOLDER),
        _ => (SymbolKind::VARIABLE, CompletionItemKind::VARIABLE),
    }
}

pub fn completion(workspace: &Workspace<'_>, asked: &CompletionParams) -> Option<CompletionResponse> {
    let (mut question, offset) = Question::at(workspace, &asked.text_document_position)?;
    // A space calls for a list only in `(ins ` and its kin.
    let trigger = asked.context.as_ref().and_then(|context| context.trigger_character.as_deref());
    if trigger == Some(" ") && !question.analysis.is_at_operand(offset) {
        return None;
    }
    let folders = question.unit.project.options().include_dirs.iter();
    let folders = folders.filter(|_| question.analysis.is_in_include(offset));
    let paths: Vec<_> = folders.flat_map(|folder| headers::list(Path::new(""), folder, true)).collect();
    let completions = question.analysis.complete(offset, &paths)?;
    let range = question.text().range(completions.range.start, completions.range.end);
    let item = |(rank, entry): (usize, Entry)| CompletionItem {
        kind: Some(kinds(entry.kind).1),
        documentation: documentation(&entry),
        sort_text: Some(format!("{rank:03}")),
        text_edit: Some(TextEdit::new(range, entry.label.clone()).into()),
        detail: Some(entry.detail),
        label: entry.label,
        ..Default::default()
    };
    let items = completions.entries.into_iter().enumerate().map(item).collect();
    Some(CompletionList { is_incomplete: true, items }.into())
}

pub fn signature(workspace: &Workspace<'_>, at: &TextDocumentPositionParams) -> Option<SignatureHelp> {
    let (Question { analysis, .. }, offset) = Question::at(workspace, at)?;
    let signature = analysis.signature(offset)?;
    let (open, close) = if signature.callee.kind == Kind::Operator { ('(', ')') } else { ('<', '>') };
    let (mut label, mut parameters) = (format!("{}{open}", signature.callee.label), Vec::new());
    let length = |text: &str| text.encode_utf16().count() as u32;
    for parameter in &signature.parameters {
        label += if parameters.is_empty() { "" } else { ", " };
        let start = length(&label);
        label += &parameter.detail;
        let label = ParameterLabel::LabelOffsets([start, length(&label)]);
        parameters.push(ParameterInformation { label, documentation: documentation(parameter) });
    }
    label.push(close);
    let active_parameter = Some(signature.active.unwrap_or(parameters.len()) as u32);
    let documentation = documentation(&signature.callee);
    let only = SignatureInformation { label, documentation, parameters: Some(parameters), active_parameter };
    Some(SignatureHelp { signatures: vec![only], active_signature: Some(0), active_parameter })
}

#[expect(deprecated, reason = "the protocol's type has a field that must be filled")]
fn flat_symbol(entry: &Entry, location: Location) -> SymbolInformation {
    let (name, kind) = (entry.label.clone(), kinds(entry.kind).0);
    SymbolInformation { name, kind, location, tags: None, deprecated: None, container_name: None }
}

/// The entries from the first on that are at a depth, each with those below it.
#[expect(deprecated, reason = "the protocol's type has a field that must be filled")]
fn nested_symbols(entries: &[Entry], analysis: &Analysis<'_>, text: &Text<'_>) -> Vec<DocumentSymbol> {
    let depth = entries.first().map_or(0, |first| first.depth);
    let symbol = |family: &[Entry]| {
        let (entry, inner) = family.split_first()?;
        let name = entry.location.as_ref()?;
        let whole = analysis.declaration_at(name.start).unwrap_or(name.clone());
        Some(DocumentSymbol {
            name: entry.label.clone(),
            detail: Some(entry.detail.clone()),
            kind: kinds(entry.kind).0,
            range: text.range(whole.start, whole.end),
            selection_range: text.range(name.start, name.end),
            children: Some(nested_symbols(inner, analysis, text)),
            tags: None,
            deprecated: None,
        })
    };
    entries.chunk_by(|_, next| next.depth > depth).filter_map(symbol).collect()
}

pub fn symbols(workspace: &Workspace<'_>, uri: &Uri, may_nest: bool) -> Option<DocumentSymbolResponse> {
    let question = Question::about(workspace, uri)?;
    let (entries, text) = (question.analysis.outline(), question.text());
    if may_nest {
        return Some(nested_symbols(&entries, &question.analysis, &text).into());
    }
    let symbol = |entry: &Entry| {
        let name = entry.location.as_ref()?;
        Some(flat_symbol(entry, Location::new(uri.clone(), text.range(name.start, name.end))))
    };
    Some(entries.iter().filter_map(symbol).collect::<Vec<_>>().into())
}

pub fn search(workspace: &Workspace<'_>, query: &str) -> WorkspaceSymbolResponse {
    let mut symbols = Vec::new();
    for project in workspace.units.values().map(|unit| &unit.project) {
        let Some(analysis) = project.analysis(&workspace.documents, &[], &project.options().root) else {
            continue;
        };
        let mut places = Places::new(&analysis, &workspace.documents);
        for entry in analysis.search(query) {
            let symbol =
                entry.location.as_ref().and_then(|it| places.of(it)).map(|it| flat_symbol(&entry, it));
            symbols.extend(symbol.filter(|symbol| !symbols.contains(symbol)));
        }
    }
    WorkspaceSymbolResponse::Flat(symbols)
}

pub fn folds(workspace: &Workspace<'_>, uri: &Uri) -> Option<Vec<FoldingRange>> {
    let question = Question::about(workspace, uri)?;
    let text = question.text();
    let folds = question.analysis.folds().into_iter().map(|fold| text.range(fold.start, fold.end));
    let fold =
        |it: Range| FoldingRange { start_line: it.start.line, end_line: it.end.line, ..Default::default() };
    Some(folds.map(fold).collect())
}

/// The fixes of the findings on some lines.
pub fn fixes(workspace: &Workspace<'_>, uri: &Uri, Range { start, end }: Range) -> Vec<CodeActionOrCommand> {
    let findings = workspace.findings_in(&file_of(uri)).into_iter();
    let near = findings.filter(|it| {
        it.diagnostic.range.start.line <= end.line && start.line <= it.diagnostic.range.end.line
    });
    near.filter_map(|finding| Some(finding.fix.clone()?.into())).collect()
}

/// The edits that format a file, or those of them that lie on some lines.
pub fn formatting(
    workspace: &Workspace<'_>,
    uri: &Uri,
    lines: Option<Range>,
) -> Result<Option<Vec<TextEdit>>, String> {
    let Some(document) = workspace.documents.open.get(&file_of(uri)) else { return Ok(None) };
    let text = Text::new(document.text.as_bytes());
    let edits = respacings(text.bytes).map_err(|error| {
        format!("Not formatted. Line {}: {}.", text.position(error.extent.start).line + 1, error.message)
    })?;
    let edits = edits.into_iter().map(|edit| TextEdit::new(text.range(edit.start, edit.end), edit.text));
    let is_wanted = |edit: &TextEdit| {
        lines.is_none_or(|it| it.start.line <= edit.range.end.line && edit.range.start < it.end)
    };
    Ok(Some(edits.filter(is_wanted).collect()))
}
