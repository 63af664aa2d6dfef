//! Walks a tree: from a node to its children and tokens, and from a place to what is there.

use std::fmt;

use super::{Extent, NodeData, NodeKind, TokenKind, Tree};

/// A word, a literal or a mark.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    tree: &'a Tree,
    index: u32,
}

/// A statement, or a part of one. It begins and ends with a token.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    data: &'a NodeData,
}

/// Nodes that follow one another.
#[derive(Clone)]
pub struct Nodes<'a> {
    tree: &'a Tree,
    rest: std::slice::Iter<'a, NodeData>,
}

impl Tree {
    /// The nodes of the top level.
    pub fn statements(&self) -> Nodes<'_> {
        Nodes { tree: self, rest: self.statements.iter() }
    }

    /// The nodes that cover an extent, outermost first.
    pub fn nodes_around(&self, extent: Extent) -> impl Iterator<Item = Node<'_>> {
        let outermost = self.statements().covering(extent);
        std::iter::successors(outermost, move |node| node.children().covering(extent))
    }

    /// The innermost statement that covers an extent.
    pub fn statement_around(&self, extent: Extent) -> Option<Node<'_>> {
        self.nodes_around(extent).filter(|node| node.kind().is_statement()).last()
    }

    /// The value that is written in just these bytes.
    pub fn value_at(&self, extent: Extent) -> Option<Node<'_>> {
        self.nodes_around(extent).find(|node| node.extent() == extent && node.kind().is_value())
    }

    /// The tokens that begin in an extent.
    pub fn tokens_in(&self, extent: Extent) -> impl DoubleEndedIterator<Item = Token<'_>> {
        (self.tokens_before(extent.start)..self.tokens_before(extent.end))
            .map(|index| Token { tree: self, index })
    }

    /// The last token that begins before an offset.
    pub fn token_before(&self, offset: u32) -> Option<Token<'_>> {
        Some(Token { tree: self, index: self.tokens_before(offset).checked_sub(1)? })
    }

    fn tokens_before(&self, offset: u32) -> u32 {
        self.tokens.partition_point(|token| token.extent.start < offset) as u32
    }
}

impl<'a> Token<'a> {
    /// What it is.
    #[inline]
    pub fn kind(self) -> TokenKind {
        self.tree.tokens[self.index as usize].kind
    }

    /// Where it is.
    #[inline]
    pub fn extent(self) -> Extent {
        self.tree.tokens[self.index as usize].extent
    }

    /// Its bytes, as written.
    #[inline]
    pub fn text(self) -> &'a [u8] {
        self.tree.slice(self.extent())
    }

    /// Whether it is this mark.
    #[inline]
    pub fn is(self, mark: u8) -> bool {
        self.kind() == TokenKind::Mark(mark)
    }

    /// The token after it in the file.
    #[inline]
    pub fn next(self) -> Option<Self> {
        let index = self.index + 1;
        ((index as usize) < self.tree.tokens.len()).then_some(Self { index, ..self })
    }

    /// The token before it in the file.
    #[inline]
    pub fn previous(self) -> Option<Self> {
        Some(Self { index: self.index.checked_sub(1)?, ..self })
    }
}

impl<'a> Node<'a> {
    /// The tree that it is in.
    pub fn tree(self) -> &'a Tree {
        self.tree
    }

    /// What it is.
    #[inline]
    pub fn kind(self) -> NodeKind {
        self.data.kind
    }

    /// From its first token to its last.
    #[inline]
    pub fn extent(self) -> Extent {
        self.first_token().extent().to(self.last_token().extent())
    }

    /// Its bytes, with the comments among them.
    #[inline]
    pub fn text(self) -> &'a [u8] {
        self.tree.slice(self.extent())
    }

    /// Its first token.
    #[inline]
    pub fn first_token(self) -> Token<'a> {
        Token { tree: self.tree, index: self.data.first_token }
    }

    /// Its last token.
    #[inline]
    pub fn last_token(self) -> Token<'a> {
        Token { tree: self.tree, index: self.data.end_token - 1 }
    }

    /// Its tokens, with those of the nodes inside it.
    #[inline]
    pub fn tokens(self) -> impl DoubleEndedIterator<Item = Token<'a>> + ExactSizeIterator {
        (self.data.first_token..self.data.end_token).map(move |index| Token { tree: self.tree, index })
    }

    /// Its tokens that are in none of its children.
    #[inline]
    pub fn own_tokens(self) -> impl Iterator<Item = Token<'a>> {
        let (mut index, mut children) = (self.data.first_token, self.children().rest.peekable());
        std::iter::from_fn(move || {
            while let Some(child) = children.next_if(|child| child.first_token == index) {
                index = child.end_token;
            }
            let token = (index < self.data.end_token).then_some(Token { tree: self.tree, index })?;
            index += 1;
            Some(token)
        })
    }

    /// The first of its own tokens that is of a kind.
    #[inline]
    pub fn token(self, kind: TokenKind) -> Option<Token<'a>> {
        self.own_tokens().find(|token| token.kind() == kind)
    }

    /// The nodes directly inside it.
    #[inline]
    pub fn children(self) -> Nodes<'a> {
        let children = &self.tree.inner[self.data.first_child as usize..self.data.end_child as usize];
        Nodes { tree: self.tree, rest: children.iter() }
    }

    /// Its first child of a kind.
    #[inline]
    pub fn child(self, kind: NodeKind) -> Option<Self> {
        self.children().find(|child| child.kind() == kind)
    }

    /// Its children that are values: a list's elements, a paste's pieces, or the one value of a `defvar`.
    #[inline]
    pub fn values(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.children().filter(|child| child.kind().is_value())
    }

    /// It and all the nodes inside it, in the order in which they begin.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children().rev());
            Some(node)
        })
    }

    /// The nodes around it, outermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.tree.nodes_around(self.extent()).take_while(move |&node| node != self)
    }
}

impl<'a> Nodes<'a> {
    /// Those of them that end by an offset.
    pub fn before(self, offset: u32) -> Self {
        let (tree, nodes) = (self.tree, self.rest.as_slice());
        let count = nodes.partition_point(|data| Node { tree, data }.extent().end <= offset);
        Self { tree, rest: nodes[..count].iter() }
    }

    fn covering(self, extent: Extent) -> Option<Node<'a>> {
        let (tree, nodes) = (self.tree, self.rest.as_slice());
        let after = nodes.partition_point(|data| Node { tree, data }.extent().start <= extent.start);
        Some(Node { tree, data: nodes[..after].last()? }).filter(|node| node.extent().covers(extent))
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        self.rest.next().map(|data| Node { tree: self.tree, data })
    }

    fn nth(&mut self, skipped: usize) -> Option<Node<'a>> {
        self.rest.nth(skipped).map(|data| Node { tree: self.tree, data })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.size_hint()
    }
}

impl DoubleEndedIterator for Nodes<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.rest.next_back().map(|data| Node { tree: self.tree, data })
    }
}

impl ExactSizeIterator for Nodes<'_> {}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.data, other.data)
    }
}

impl Eq for Node<'_> {}

/// Its kind, and in parentheses its tokens and children: `Defvar(defvar x = Literal(1) ;)`.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}(", self.kind())?;
        let (mut index, mut children) = (self.data.first_token, self.children().peekable());
        while index < self.data.end_token {
            if index > self.data.first_token {
                f.write_str(" ")?;
            }
            if let Some(child) = children.next_if(|child| child.data.first_token == index) {
                write!(f, "{child:?}")?;
                index = child.data.end_token;
            } else {
                f.write_str(&String::from_utf8_lossy(Token { tree: self.tree, index }.text()))?;
                index += 1;
            }
        }
        f.write_str(")")
    }
}
