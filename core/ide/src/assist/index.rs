//! What the editor knows of one file: its declarations, each name in it, and its calls.

use super::Kind;
use tdlab_base::names::Symbol;
use tdlab_syntax::tree::{Directive, Extent, Tree};

/// Stands for no item or no mention.
pub(super) const NONE: u32 = u32::MAX;

/// A type, as that of what a mention names, in so many lists. A negative count takes elements out.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub mention: u32,
    pub lists: i16,
}

impl Shape {
    pub const UNKNOWN: Self = Self::of(NONE);

    pub const fn of(mention: u32) -> Self {
        Self { mention, lists: 0 }
    }

    pub fn in_lists(self, count: i16) -> Self {
        Self { lists: self.lists.saturating_add(count), ..self }
    }
}

/// A statement, or a declaration inside one.
pub(super) struct Item {
    pub kind: Kind,
    /// The empty name, if it has none or one that is computed.
    pub name: Symbol,
    /// Its name as written, or else its keyword.
    pub label: Extent,
    pub extent: Extent,
    /// The end of what comes before its body or its `;`.
    pub head_end: u32,
    /// The item around it.
    pub owner: u32,
    /// The items inside it follow it, up to this one.
    pub end: u32,
    /// Whether other statements can name it.
    pub is_global: bool,
    pub shape: Shape,
    /// Each parent's mention, and where its arguments end.
    pub parents: Vec<(u32, u32)>,
}

/// What the grammar makes of a name.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// The name of the item that holds it.
    Declaration,
    Value,
    /// After `#`, where a name that is not local stands for its own text.
    Pasted,
    /// In the computed name of a record.
    RecordName,
    /// The string in `!cast<T>("name")`.
    Quoted,
    Type,
    /// The first word of an item in a body: a type, unless it is being typed.
    BodyStart,
    /// A word where a statement should begin.
    StatementStart,
    Class,
    Multiclass,
    /// A later parent of a `defm`: a class if there is one of that name, else a multiclass.
    Either,
    /// The field that a `let` sets.
    Let,
    /// After a `.`.
    Field(Shape),
    /// The name of a template argument, in the call that this mention begins.
    Argument(u32),
    DagName,
    Operator,
    Keyword,
}

#[derive(Clone, Copy)]
pub(super) struct Mention {
    pub name: Symbol,
    pub extent: Extent,
    pub role: Role,
    /// The innermost item around it.
    pub item: u32,
    /// The variable or template argument of this name that is in scope.
    pub local: u32,
    /// The last [`Local`] that is in scope.
    pub scope: u32,
}

/// A variable or a template argument, as it comes into scope.
#[derive(Clone, Copy)]
pub(super) struct Local {
    pub item: u32,
    /// The last local that was in scope before it.
    pub outer: u32,
    /// The item that had its name until then.
    pub hidden: Option<u32>,
}

/// The place of one argument or operand, or of the value of a `let`.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The mention of the class, multiclass, operator or field.
    pub callee: u32,
    pub position: u32,
    /// The name before `=`, if there is one.
    pub name: Option<Symbol>,
    /// All between the separators.
    pub room: Extent,
    pub value: Extent,
}

/// Items are in order of their starts, mentions too, and slots in order of their ends.
pub(super) struct Index {
    pub tree: Tree,
    pub items: Vec<Item>,
    pub mentions: Vec<Mention>,
    pub slots: Vec<Slot>,
    pub locals: Vec<Local>,
    /// Each with its macro or its path.
    pub directives: Vec<(Directive, Option<Symbol>)>,
    /// Code blocks, lists and dags that are long enough to be worth folding.
    pub long_values: Vec<Extent>,
}

impl Index {
    pub fn slice(&self, start: u32, end: u32) -> &[u8] {
        self.tree.slice(Extent { start, end })
    }

    pub fn line_start(&self, offset: u32) -> u32 {
        memchr::memrchr2(b'\n', b'\r', self.slice(0, offset)).map_or(0, |at| at as u32 + 1)
    }

    pub fn line_end(&self, offset: u32) -> u32 {
        let length = self.tree.text().len() as u32;
        memchr::memchr2(b'\n', b'\r', self.slice(offset, length)).map_or(length, |at| offset + at as u32)
    }

    /// An item and those around it, innermost first.
    pub fn outwards(&self, mut at: u32) -> impl Iterator<Item = (u32, &Item)> {
        std::iter::from_fn(move || {
            let item = self.items.get(at as usize)?;
            Some((std::mem::replace(&mut at, item.owner), item))
        })
    }

    /// The innermost statement that holds a byte.
    pub fn statement_at(&self, offset: u32) -> Option<u32> {
        let last = self.items.partition_point(|item| item.extent.start <= offset).checked_sub(1)?;
        let holds = |item: &Item| offset < item.extent.end && !item.kind.is_part();
        self.outwards(last as u32).find(|(_, item)| holds(item)).map(|(at, _)| at)
    }

    pub fn mention_at(&self, offset: u32) -> Option<u32> {
        let at = self.mentions.partition_point(|mention| mention.extent.start <= offset).checked_sub(1)?;
        self.mentions[at].extent.touches(offset).then_some(at as u32)
    }

    /// The items of the variables that are in scope at a mention, the latest first.
    pub fn locals_at(&self, mention: &Mention) -> impl Iterator<Item = u32> {
        let local = |at: u32| self.locals.get(at as usize);
        std::iter::successors(local(mention.scope), move |inner| local(inner.outer)).map(|local| local.item)
    }

    /// The slots around an offset, innermost first.
    pub fn slots_at(&self, offset: u32) -> impl Iterator<Item = &Slot> {
        let first = self.slots.partition_point(|slot| slot.room.end < offset);
        self.slots[first..].iter().filter(move |slot| slot.room.touches(offset))
    }
}
