//! Where a member of an op, a type or an attribute is named, and whether renaming it there would be whole.

use tdlab_backend::point::{self, Step};
use tdlab_base::source::Span;
use tdlab_mlir::ods::{names_member, words};
use tdlab_records::{Def, ValueRef};
use tdlab_syntax::tree::typed::Text;
use tdlab_syntax::tree::{Extent, Node, NodeKind, Token, TokenKind};

use super::members::declarations;
use super::{FIELD, inside};
use crate::assist::program::Id;
use crate::assist::{Analysis, Entry, Kind};

/// A place where a member is named: in its dag, as `$name` in a string, or as a whole string given to a trait.
#[derive(Clone, Copy)]
pub(in crate::assist) struct Named<'a> {
    pub(super) record: Id,
    /// With its `$` or its quotes.
    pub(super) extent: Extent,
    pub(super) name: &'a [u8],
    is_declaration: bool,
}

/// Whether a whole string may be a member's name: one given to a trait, or that of a variadic's segments.
fn may_name(string: Node<'_>) -> bool {
    let around: Vec<_> = string.ancestors().collect();
    let Some(call) = around.iter().rfind(|node| node.kind() == NodeKind::Call) else { return false };
    let class = call.first_token().text();
    if around.iter().any(|node| node.kind() == NodeKind::Dag) {
        return class == b"VariadicOfVariadic";
    }
    let lists_traits = |node: &Node<'_>| {
        node.kind() == NodeKind::Parent
            || node.kind() == NodeKind::Binding && node.first_token().text() == b"traits"
    };
    // The strings of `DeclareOpInterfaceMethods` and its kin are the names of methods.
    around.iter().any(lists_traits) && !class.ends_with(b"InterfaceMethods")
}

impl Analysis<'_> {
    /// All that may name a member in one record's statement, in order.
    fn named_in(&self, record: Id) -> Vec<Named<'_>> {
        let Some(statement) = self.node_of(record) else { return Vec::new() };
        let tree = statement.tree();
        let named = |extent: Extent, name, is_declaration| Named { record, extent, name, is_declaration };
        let declared = declarations(statement).into_iter().filter_map(|(entry, _)| entry.name());
        let mut found: Vec<_> =
            declared.map(|token| named(token.extent(), &token.text()[1..], true)).collect();
        for string in statement.tokens().filter_map(inside) {
            let text = tree.slice(string);
            for range in words::variables(text) {
                let [start, end] = [range.start, range.end].map(|at| string.start + at as u32);
                found.push(named(Extent { start, end }, &text[range][1..], false));
            }
        }
        for string in statement.descendants().filter_map(Text::of).filter(|it| it.tokens().len() == 1) {
            let token = string.first_token();
            let text = inside(token).filter(|_| token.kind() == TokenKind::String).map(|it| tree.slice(it));
            let is_name =
                |text: &&[u8]| text.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
            found.extend(
                text.filter(|it| is_name(it) && may_name(*string)).map(|it| named(token.extent(), it, false)),
            );
        }
        found.sort_by_key(|named| named.extent.start);
        found
    }

    /// The member that is named at an offset, in a record that can have a format.
    pub(in crate::assist) fn member_at(&self, offset: u32) -> Option<Named<'_>> {
        let token = self.own().tree.token_before(offset + 1)?;
        let is_possible = |token: Token<'_>| token.kind() == TokenKind::DagName || inside(token).is_some();
        if !is_possible(token) && !token.previous().is_some_and(is_possible) {
            return None;
        }
        let record = self.record_at(offset).filter(|&record| self.has_field(record, FIELD))?;
        if let Some(found) = self.in_format(offset).filter(|found| found.word.is_variable) {
            let name = &self.own().tree.slice(found.extent)[1..];
            return Some(Named { record, extent: found.extent, name, is_declaration: false });
        }
        let named = self.named_in(record).into_iter().find(|named| named.extent.touches(offset))?;
        self.members(record).iter().any(|member| member.name.as_bytes() == named.name).then_some(named)
    }

    pub(in crate::assist) fn member_definition(&self, named: Named<'_>) -> Vec<Entry> {
        let members = self.members(named.record).into_iter().filter(|it| it.name.as_bytes() == named.name);
        members.map(|member| member.entry).filter(|entry| entry.location.is_some()).collect()
    }

    /// The places that name a member: in its record, in that record's ancestors, and in what derives from it.
    fn namings(&self, origin: Named<'_>) -> Vec<Named<'_>> {
        let mut records = self.lineage(origin.record);
        if self.item(origin.record).kind == Kind::Class {
            let all = (0..self.files.len() as u32)
                .flat_map(|file| (0..self.index(file).items.len() as u32).map(move |at| Id(file, at)));
            let with_parents = all.filter(|&id| id != origin.record && !self.item(id).parents.is_empty());
            records.extend(with_parents.filter(|&id| self.lineage(id).contains(&origin.record)));
        }
        records
            .into_iter()
            .flat_map(|id| self.named_in(id))
            .filter(|named| named.name == origin.name)
            .collect()
    }

    pub(in crate::assist) fn member_references(&self, origin: Named<'_>) -> Vec<Entry> {
        let name = String::from_utf8_lossy(origin.name);
        let entry = |named: Named<'_>| {
            let kind = if named.is_declaration { Kind::Variable } else { Kind::Use };
            self.with_line(kind, &name, named.record.0, named.extent)
        };
        let mut namings = self.namings(origin);
        namings.sort_by_key(|named| (named.record.0 != self.file, named.record.0, named.extent.start));
        namings.into_iter().map(entry).collect()
    }

    /// Whether the `$name` at an offset declares a member, and so is not the same as a builder's of that name.
    pub(in crate::assist) fn declares_member(&self, offset: u32) -> bool {
        self.member_at(offset).is_some_and(|named| named.is_declaration)
    }

    /// Why the member at an offset cannot be renamed by changing its references; none if it can.
    pub(in crate::assist) fn member_obstacle(&self, offset: u32) -> Option<String> {
        let origin = self.member_at(offset)?;
        let (name, namings) = (String::from_utf8_lossy(origin.name), self.namings(origin));
        let label = |named: &Named<'_>| self.entry(named.record).label;
        let ancestors = &self.lineage(origin.record)[1..];
        if let Some(shared) = namings.iter().find(|named| ancestors.contains(&named.record)) {
            let class = label(shared);
            return Some(format!(
                "`${name}` is also named in the class `{class}`, which others may share. Rename it there."
            ));
        }
        if !namings.iter().any(|named| named.is_declaration) {
            return Some(format!("`${name}` is not declared in a dag that `{}` writes out.", label(&origin)));
        }
        let holds_naming = |span: Span| {
            let Some(file) = self.file_at(self.sources.path(span.source)) else { return false };
            let [start, end] = [span.start, span.end].map(|offset| self.carry(file, offset));
            let extent = start.zip(end).map(|(start, end)| Extent { start, end });
            let mut in_file = namings.iter().filter(|named| named.record.0 == file);
            extent.is_none_or(|extent| in_file.any(|named| extent.covers(named.extent)))
        };
        let (what, span) = self.defs_from(origin.record).into_iter().find_map(|def| {
            self.evaluated_uses(def, &name).into_iter().find(|&(_, span)| !holds_naming(span))
        })?;
        let (path, line) = (self.sources.path(span.source), self.sources.line_number(span));
        Some(format!("{what} gets `${name}` from {path}:{line}, which a rename here would not change."))
    }

    /// Where each use of a name in a def's format and traits was written, or is computed.
    fn evaluated_uses(&self, def: Def<'_>, name: &str) -> Vec<(&'static str, Span)> {
        let format = def.get(FIELD).and_then(ValueRef::as_string).unwrap_or_default();
        let ranges = words::variables(format.as_bytes()).filter(|range| format[range.clone()][1..] == *name);
        let in_format = ranges.map(|range| ("The format", FIELD, Step::Bytes(range)));
        let traits = def.get("traits").and_then(ValueRef::as_list).into_iter().flatten().enumerate();
        let naming = traits.filter(|(_, each)| each.as_def().is_some_and(|each| names_member(each, name)));
        let in_traits = naming.map(|(at, _)| ("A trait", "traits", Step::Element(at)));
        let place = |(what, field, step)| Some((what, point::field(self.sources, def, field, &[step])?.span));
        in_format.chain(in_traits).filter_map(place).collect()
    }
}
