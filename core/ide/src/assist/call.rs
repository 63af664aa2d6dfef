//! Help with arguments: the signature of the call at the cursor, and the names of those given by position.

use super::describe::help;
use super::index::{Role, Slot};
use super::program::Id;
use super::resolve::Target;
use super::{Analysis, Entry, Kind};
use crate::reference;
use serde::Serialize;
use tdlab_syntax::tree::{Extent, TokenKind, Tree, TriviaKind};
use ts_rs::TS;

/// The answer to [`Analysis::signature`].
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Signature {
    /// The class, multiclass or operator.
    pub callee: Entry,
    /// Its template arguments or operands, each with its declaration as the detail.
    pub parameters: Vec<Entry>,
    /// The one at the cursor; none if the cursor is past them all.
    pub active: Option<usize>,
}

impl Analysis<'_> {
    /// The template argument or the field that a slot of this file gives a value to.
    pub(super) fn receiver(&self, slot: &Slot) -> Option<Id> {
        let callee = self.named_item(self.file, slot.callee)?;
        if self.item(callee).kind.is_part() {
            return Some(callee);
        }
        let mut arguments = self.arguments(callee).into_iter();
        match slot.name {
            Some(name) => arguments.find(|&id| self.item(id).name == name),
            None => arguments.nth(slot.position as usize),
        }
    }

    /// The innermost call of a class, a multiclass or an operator around an offset.
    pub fn signature(&self, offset: u32) -> Option<Signature> {
        self.own().slots_at(offset).find_map(|slot| {
            let mention = self.mention(self.file, slot.callee)?;
            if let Role::Operator = mention.role {
                let word = self.own().slice(mention.extent.start, mention.extent.end);
                return operator(&reference::entries().find(|it| it.name.as_bytes() == word)?, slot.position);
            }
            let callee =
                self.named_item(self.file, slot.callee).filter(|&id| !self.item(id).kind.is_part())?;
            let (arguments, receiver) = (self.arguments(callee), self.receiver(slot));
            Some(Signature {
                callee: self.documented(Target::Item(callee)),
                active: arguments.iter().position(|&id| Some(id) == receiver),
                parameters: arguments.into_iter().map(|id| self.documented(Target::Item(id))).collect(),
            })
        })
    }

    /// The names of the template arguments given by position between two offsets, each located at its
    /// value. Left out are those of a callee that has only one, and values that begin or end with the name.
    pub fn argument_hints(&self, start: u32, end: u32) -> Vec<Entry> {
        let (index, range) = (self.own(), Extent { start, end });
        let slots =
            index.slots.iter().filter(|it| range.touches(it.value.start) && it.value.start < it.value.end);
        let is_call = |slot: &Slot| {
            let callee = index.mentions.get(slot.callee as usize);
            callee.is_some_and(|it| matches!(it.role, Role::Class | Role::Multiclass | Role::Either))
        };
        let hints = slots.filter(|slot| slot.name.is_none() && is_call(slot)).filter_map(|slot| {
            let arguments = self.arguments(self.named_item(self.file, slot.callee)?);
            let argument = arguments.get(slot.position as usize).filter(|_| arguments.len() > 1)?;
            let name = self.names.text(self.item(*argument).name);
            let is_named = names_itself(&index.tree, slot.value, &name);
            let location = Some(self.location(self.file, slot.value));
            (!is_named).then(|| Entry { location, ..Entry::new(Kind::Argument, &name, String::new()) })
        });
        hints.collect()
    }
}

/// Whether an argument begins or ends with a name, or follows a comment, as LLVM's style has it: `/*isSigned=*/1`.
fn names_itself(tree: &Tree, value: Extent, name: &str) -> bool {
    let mut words = tree.tokens_in(value).filter_map(|token| match (token.kind(), token.text()) {
        (TokenKind::Mark(_), _) => None,
        (_, [b'"', word @ .., b'"'] | [b'$' | b'!', word @ ..] | word) => Some(word),
    });
    let is_name = |word: &[u8]| word.eq_ignore_ascii_case(name.as_bytes());
    words.next().is_some_and(is_name)
        || words.next_back().is_some_and(is_name)
        || tree.trivia_before(value.start).last().is_some_and(|last| last.kind == TriviaKind::BlockComment)
}

/// Takes the operands from a usage such as `!find(string, part [, start])`.
fn operator(entry: &reference::Entry, position: u32) -> Option<Signature> {
    let operands = entry.usage.split_once('(')?.1.split(',');
    let operands = operands.map(|operand| operand.trim_matches([' ', '[', ']', ')']));
    let parameters: Vec<_> = operands.map(|it| Entry::new(Kind::Argument, it, it.into())).collect();
    let repeated = parameters.iter().position(|operand| operand.label == "...");
    let active =
        Some((position as usize).min(repeated.unwrap_or(usize::MAX))).filter(|&at| at < parameters.len());
    Some(Signature { callee: help(entry), parameters, active })
}
