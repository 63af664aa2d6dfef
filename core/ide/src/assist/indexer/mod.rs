//! Walks a file's tree to make its [`Index`]: what is declared, what each name is for, and what is in scope.

mod record;
mod statement;
mod value;

use tdlab_base::names::{BySymbol, Names};
use tdlab_syntax::Word;
use tdlab_syntax::tree::{Extent, Token, TokenKind, Tree};

use super::Kind;
use super::index::{Index, Item, Local, Mention, NONE, Role, Shape, Slot};

struct Indexer<'a> {
    names: &'a mut Names,
    items: Vec<Item>,
    mentions: Vec<Mention>,
    slots: Vec<Slot>,
    locals: Vec<Local>,
    long_values: Vec<Extent>,
    /// The innermost open item.
    item: u32,
    /// The last of the `locals` that is in scope.
    scope: u32,
    /// The item of each variable that is in scope.
    visible: BySymbol<u32>,
    /// Whether a `defvar` here is local.
    is_in_scope: bool,
    is_in_multiclass: bool,
}

pub(super) fn index(tree: Tree, names: &mut Names) -> Index {
    let mut indexer = Indexer {
        names,
        items: Vec::new(),
        mentions: Vec::new(),
        slots: Vec::new(),
        locals: Vec::new(),
        long_values: Vec::new(),
        item: NONE,
        scope: NONE,
        visible: BySymbol::default(),
        is_in_scope: false,
        is_in_multiclass: false,
    };
    tree.statements().for_each(|statement| indexer.statement(statement));
    let Indexer { names, items, mentions, slots, locals, long_values, .. } = indexer;
    let with_name = |directive| (directive, tree.argument_of(directive).map(|name| names.intern(&name)));
    let directives = tree.directives().map(with_name).collect();
    Index { tree, items, mentions, slots, locals, directives, long_values }
}

impl Indexer<'_> {
    /// Notes a word or a string, and gives the number of its mention.
    fn mention(&mut self, token: Token<'_>, role: Role) -> u32 {
        let name = match (token.kind(), token.text()) {
            (TokenKind::Keyword(word), _) => word.symbol(),
            (TokenKind::DagName | TokenKind::Operator, [_, name @ ..])
            | (TokenKind::String, [b'"', name @ .., b'"'])
            | (_, name) => self.names.intern(name),
        };
        let (item, scope, local) = (self.item, self.scope, self.visible.get(name).unwrap_or(NONE));
        self.mentions.push(Mention { name, extent: token.extent(), role, item, local, scope });
        self.mentions.len() as u32 - 1
    }

    /// Begins an item. Until it has a name, its `label` stands for it.
    fn open(&mut self, kind: Kind, label: Extent, extent: Extent) -> u32 {
        let owner = std::mem::replace(&mut self.item, self.items.len() as u32);
        self.items.push(Item {
            kind,
            name: Word::Empty.symbol(),
            label,
            extent,
            head_end: extent.end,
            owner,
            end: NONE,
            is_global: false,
            shape: Shape::UNKNOWN,
            parents: Vec::new(),
        });
        self.item
    }

    fn current(&mut self) -> &mut Item {
        &mut self.items[self.item as usize]
    }

    /// Gives the open item its name, and gives the mention of that.
    fn declare(&mut self, name: Option<Token<'_>>, is_global: bool) -> Option<u32> {
        let mention = self.mention(name?, Role::Declaration);
        let Mention { name, extent, .. } = self.mentions[mention as usize];
        let item = self.current();
        item.name = name;
        item.label = extent;
        item.is_global = is_global && name != Word::Empty.symbol();
        Some(mention)
    }

    fn close(&mut self) {
        self.current().end = self.items.len() as u32;
        self.item = self.current().owner;
    }

    /// Brings a variable into scope.
    fn bind(&mut self, item: u32) {
        let hidden = self.visible.replace(self.items[item as usize].name, Some(item));
        self.locals.push(Local { item, outer: self.scope, hidden });
        self.scope = self.locals.len() as u32 - 1;
    }

    /// Runs `walk` in a scope of its own.
    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let (scope, was_in_scope) = (self.scope, self.is_in_scope);
        self.is_in_scope = true;
        walk(self);
        while self.scope != scope {
            let Local { item, outer, hidden } = self.locals[self.scope as usize];
            self.visible.replace(self.items[item as usize].name, hidden);
            self.scope = outer;
        }
        self.is_in_scope = was_in_scope;
    }
}

/// From the end of a separator to whatever follows `last`, which may be that separator.
fn room(tree: &Tree, separator: Token<'_>, last: Token<'_>) -> Extent {
    let end = last.next().map_or(tree.text().len() as u32, |next| next.extent().start);
    Extent { start: separator.extent().end, end }
}
