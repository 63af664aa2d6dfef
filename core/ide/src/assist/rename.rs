//! The edits that rename something in all files. Whether they keep the records is for evaluation to tell.

use serde::Serialize;
use tdlab_base::order::sort_by_key;
use tdlab_syntax::tree::{Extent, TokenKind, Tree};
use ts_rs::TS;

use super::index::Role;
use super::program::Id;
use super::resolve::Target;
use super::{Analysis, Entry, Kind, Location};

/// Some text, and what is to stand in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Replacement {
    /// What is replaced.
    #[serde(rename = "place")]
    pub location: Location,
    /// The new text.
    pub text: String,
}

/// A name that can be renamed.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Renamable {
    /// The name, without its `$` or its quotes.
    pub name: String,
    /// Where that is written, at the cursor.
    #[serde(rename = "place")]
    pub location: Location,
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Whether a text is one token of a kind.
fn is_token(text: &str, kind: TokenKind) -> bool {
    let tree = Tree::parse(text.as_bytes().into());
    tree.token_before(u32::MAX).is_some_and(|token| token.kind() == kind && token.text() == text.as_bytes())
}

impl Analysis<'_> {
    /// What the word at an offset names, unless it is a member of MLIR's or a dag name.
    fn target_at(&self, offset: u32) -> Option<Target> {
        let mention = self.mention_at(offset).filter(|_| self.member_at(offset).is_none())?;
        self.resolve(self.file, mention)
    }

    /// A reference without the `$` or the quotes around its name.
    fn bare(&self, Location { path, start, end }: &Location) -> Option<Location> {
        let (before, after) = match self.text_of(path)?.get(*start as usize..*end as usize)? {
            [b'"', .., b'"'] => (1, 1),
            [b'$', ..] => (1, 0),
            _ => (0, 0),
        };
        Some(Location { path: path.clone(), start: start + before, end: end - after })
    }

    /// The name at an offset, or the reason why it cannot be renamed.
    pub fn renamable(&self, offset: u32) -> Result<Renamable, String> {
        if let Some(obstacle) = self.member_obstacle(offset) {
            return Err(obstacle);
        }
        let own = &self.files[self.file as usize].path;
        let is_here = |place: &Location| place.path == *own && (place.start..=place.end).contains(&offset);
        let mut references = self.references(offset).into_iter();
        let Entry { label: name, location, .. } = references
            .find(|entry| entry.location.as_ref().is_some_and(is_here))
            .ok_or("There is no name here whose declaration is known.")?;
        let written = |id: Id| format!("`{} {}`", self.item(id).kind.name(), self.entry(id).label);
        let makers = match self.target_at(offset) {
            Some(Target::Made(def)) => Some(self.makers(def)),
            Some(Target::Item(id)) if *self.names.text(self.item(id).name) != name => Some(vec![id]),
            Some(Target::Item(id)) if name == "NAME" && self.item(id).kind == Kind::Variable => {
                return Err("`NAME` is built in.".into());
            }
            _ => None,
        };
        if let Some(makers) = makers {
            let pieces: Vec<_> = makers.into_iter().map(written).collect();
            return Err(format!(
                "`{name}` is part of a name that is pasted together, by {}.",
                pieces.join(" and ")
            ));
        }
        let location = location.and_then(|it| self.bare(&it)).filter(|_| is_word(&name));
        Ok(Renamable { location: location.ok_or("This name is not a word.")?, name })
    }

    /// What to replace so that the name at an offset becomes `new`, by file and in order. The names of
    /// the defs that a `defm` or a multiclass's `def` made follow, where they are written out.
    pub fn renaming(&self, offset: u32, new: &str) -> Result<Vec<Replacement>, String> {
        let old = self.renamable(offset)?.name;
        let is_dag_name = self.member_at(offset).is_some()
            || self.mention_at(offset).is_some_and(|it| matches!(it.role, Role::DagName));
        let new = if is_dag_name { new.strip_prefix('$').unwrap_or(new) } else { new };
        let is_sound = if is_dag_name {
            is_token(&format!("${new}"), TokenKind::DagName)
        } else {
            is_token(new, TokenKind::Name)
        };
        if !is_sound || new == "NAME" {
            return Err(format!(
                "`{new}` cannot be a name: use letters, digits and `_`, and no reserved word."
            ));
        }
        let item = match self.target_at(offset) {
            Some(Target::Item(id)) => Some(id),
            _ => None,
        };
        let mut replacements = Vec::new();
        for Entry { label, location, .. } in self.references(offset) {
            let Some(mut location) = location.and_then(|it| self.bare(&it)) else { continue };
            // An outermost `defm` gives the start of a name, and what stands in a multiclass a later piece.
            let piece = if item.is_some_and(|id| self.item(id).is_global) {
                label.find(&old)
            } else {
                label.rfind(&old)
            };
            let Some(piece) = piece else { continue };
            location.start += piece as u32;
            location.end = location.start + old.len() as u32;
            replacements.push(Replacement { location, text: new.into() });
        }
        sort_by_key(&mut replacements, |it| (self.file_at(&it.location.path), it.location.start));
        replacements.dedup();
        Ok(replacements)
    }

    /// The place, as `path:line`, of some bytes.
    pub fn line_of(&self, location: &Location) -> String {
        let before = Extent { start: 0, end: location.start };
        let breaks = self.file_at(&location.path).map_or(0, |file| self.index(file).tree.line_breaks(before));
        format!("{}:{}", location.path, breaks + 1)
    }
}
