//! Nodes of one sort each, with their parts by name. A part that is missing or faulty is `None`.

use std::ops::{Deref, Range};

use super::{Extent, Node, NodeKind, Token, TokenKind, Tree};
use crate::lexer::{number_value, unescape};

macro_rules! typed_nodes {
    ($($(#[$doc:meta])* $name:ident: $($kind:ident)|+;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name<'a>(Node<'a>);

        impl<'a> $name<'a> {
            /// The node as one of these, if it is.
            #[inline]
            pub fn of(node: Node<'a>) -> Option<Self> {
                matches!(node.kind(), $(NodeKind::$kind)|+).then_some(Self(node))
            }
        }

        impl<'a> Deref for $name<'a> {
            type Target = Node<'a>;

            #[inline]
            fn deref(&self) -> &Node<'a> {
                &self.0
            }
        }
    )*};
}

typed_nodes! {
    /// Any statement.
    Statement: Class | Multiclass | Def | Defm | Defset | Deftype | Defvar | Foreach | If | LetIn | Assert | Dump;
    /// A field or a template argument.
    Declaration: Declaration;
    /// What a `let` sets.
    Binding: Binding;
    /// A class or a multiclass with its arguments, as a parent or as a value.
    Reference: Parent | Call;
    /// `!name<type>(operands)`
    Operation: Operation;
    /// `(operator operands)`
    Dag: Dag;
    /// The operator or an operand of a dag.
    DagEntry: DagEntry;
    /// A string or a code block.
    Text: String | Code;
}

impl Tree {
    /// The parent or the call that begins with these bytes.
    pub fn reference_at(&self, extent: Extent) -> Option<Reference<'_>> {
        self.nodes_around(extent).filter_map(Reference::of).find(|it| it.extent().start == extent.start)
    }
}

impl Node<'_> {
    /// The value of a number, `true` or `false`.
    pub fn number(self) -> Option<i64> {
        (self.kind() == NodeKind::Literal).then(|| number_value(self.text()))?
    }
}

impl<'a> Statement<'a> {
    /// Its first word.
    #[inline]
    pub fn keyword(self) -> Token<'a> {
        self.first_token()
    }

    /// The name that it declares. That of a def or a `defm` is a [value](Self::value).
    #[inline]
    pub fn name(self) -> Option<Token<'a>> {
        let before = match self.kind() {
            NodeKind::Defset => self.child(NodeKind::Type)?.last_token(),
            NodeKind::Class
            | NodeKind::Multiclass
            | NodeKind::Deftype
            | NodeKind::Defvar
            | NodeKind::Foreach => self.keyword(),
            _ => return None,
        };
        before.next().filter(|name| name.kind() == TokenKind::Name && self.extent().covers(name.extent()))
    }

    /// The name of a def or a `defm`, a `defvar`'s value, the list of a `foreach`, or the test of an `if`.
    #[inline]
    pub fn value(self) -> Option<Node<'a>> {
        self.values().next()
    }

    /// The template arguments of a class or a multiclass.
    pub fn parameters(self) -> impl Iterator<Item = Declaration<'a>> {
        self.child(NodeKind::Parameters).into_iter().flat_map(Node::children).filter_map(Declaration::of)
    }

    /// The classes and multiclasses after its `:`.
    #[inline]
    pub fn parents(self) -> impl Iterator<Item = Reference<'a>> {
        self.children().filter(|child| child.kind() == NodeKind::Parent).map(Reference)
    }

    /// Its body, block or one statement. An `if` may have two.
    #[inline]
    pub fn bodies(self) -> impl Iterator<Item = Node<'a>> {
        self.children().filter(|child| {
            matches!(child.kind(), NodeKind::Body | NodeKind::Block | NodeKind::Error)
                || child.kind().is_statement()
        })
    }

    /// All that comes before its body or its `;`.
    #[inline]
    pub fn head(self) -> Extent {
        let end =
            self.bodies().next().map(Node::first_token).or(Some(self.last_token()).filter(|it| it.is(b';')));
        end.and_then(Token::previous).map_or(self.extent(), |last| self.extent().to(last.extent()))
    }
}

impl<'a> Declaration<'a> {
    /// Its type.
    #[inline]
    pub fn ty(self) -> Option<Node<'a>> {
        self.child(NodeKind::Type)
    }

    /// Its name.
    #[inline]
    pub fn name(self) -> Option<Token<'a>> {
        self.token(TokenKind::Name)
    }

    /// Its value or its default.
    #[inline]
    pub fn value(self) -> Option<Node<'a>> {
        self.values().next()
    }
}

impl<'a> Binding<'a> {
    /// The field, which follows any `append` or `prepend`.
    #[inline]
    pub fn name(self) -> Token<'a> {
        self.tokens().nth(1).filter(|second| second.kind() == TokenKind::Name).unwrap_or(self.first_token())
    }

    /// The bits that are set, if not all are.
    #[inline]
    pub fn ranges(self) -> Option<Node<'a>> {
        self.child(NodeKind::Ranges)
    }

    /// Its value.
    #[inline]
    pub fn value(self) -> Option<Node<'a>> {
        self.values().next()
    }
}

impl<'a> Reference<'a> {
    /// The class or the multiclass.
    #[inline]
    pub fn name(self) -> Option<Token<'a>> {
        Some(self.first_token()).filter(|name| name.kind() == TokenKind::Name)
    }

    /// The value that is given for the template argument of this position and name.
    pub fn argument(self, position: usize, name: &[u8]) -> Option<Node<'a>> {
        let mut arguments = self.child(NodeKind::Arguments)?.children();
        let is_named = |argument: &Node<'_>| {
            let written = argument.first_token().text();
            let unquoted = written.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\""));
            argument.kind() == NodeKind::NamedArgument && unquoted.unwrap_or(written) == name
        };
        match arguments.clone().find(is_named) {
            Some(named) => named.values().nth(1),
            None => arguments.nth(position).filter(|argument| argument.kind().is_value()),
        }
    }
}

impl<'a> Operation<'a> {
    /// The operator, without its `!`.
    #[inline]
    pub fn name(self) -> &'a [u8] {
        self.first_token().text().get(1..).unwrap_or_default()
    }

    /// The type in angle brackets.
    pub fn ty(self) -> Option<Node<'a>> {
        self.child(NodeKind::Type)
    }

    /// The positions of the operands that declare variables, which count in its last operand.
    pub fn variables(self) -> Range<usize> {
        match self.name() {
            b"foreach" | b"filter" | b"sort" => 0..1,
            b"foldl" => 2..4,
            _ => 0..0,
        }
    }

    /// Its operands. An arm, `test : value`, is two.
    pub fn operands(self) -> impl Iterator<Item = Node<'a>> {
        self.child(NodeKind::Operands).into_iter().flat_map(Node::values)
    }
}

impl<'a> Dag<'a> {
    /// The operator, and then the operands.
    pub fn entries(self) -> impl Iterator<Item = DagEntry<'a>> {
        self.children().filter_map(DagEntry::of)
    }

    /// The entry at `index`, if it has `count` of them.
    pub fn entry_among(self, index: usize, count: usize) -> Option<DagEntry<'a>> {
        // Only an error puts anything else among a dag's children.
        if self.tree().errors().is_empty() {
            return self
                .children()
                .nth(index)
                .filter(|_| self.children().len() == count)
                .and_then(DagEntry::of);
        }
        self.entries().nth(index).filter(|_| self.entries().count() == count)
    }
}

impl<'a> DagEntry<'a> {
    /// Its value. A bare `$name` has none.
    #[inline]
    pub fn value(self) -> Option<Node<'a>> {
        self.values().next()
    }

    /// Its `$name`.
    #[inline]
    pub fn name(self) -> Option<Token<'a>> {
        self.token(TokenKind::DagName)
    }
}

impl Text<'_> {
    /// Each byte of its value, with the one or two bytes that spell it.
    pub fn bytes(self) -> impl Iterator<Item = (u8, Extent)> {
        self.tokens().flat_map(|token| {
            let (is_code, Extent { start, .. }) = (token.kind() == TokenKind::Code, token.extent());
            let (text, quote) = (token.text(), if is_code { 2 } else { 1 });
            let mut at = quote;
            std::iter::from_fn(move || {
                let (byte, length) = match *text.get(at..text.len().checked_sub(quote)?)? {
                    [b'\\', letter, ..] if !is_code => unescape(letter).map_or((b'\\', 1), |byte| (byte, 2)),
                    [byte, ..] => (byte, 1),
                    [] => return None,
                };
                at += length;
                Some((byte, Extent { start: start + (at - length) as u32, end: start + at as u32 }))
            })
        })
    }

    /// Where some bytes of its value are written. An empty range is the place before its first byte.
    pub fn place(self, range: Range<usize>) -> Option<Extent> {
        let mut places = self.bytes().map(|(_, extent)| extent);
        let quote = if self.kind() == NodeKind::Code { 2 } else { 1 };
        match (places.nth(range.start), range.len()) {
            (Some(first), 0) => Some(Extent::at(first.start)),
            (Some(first), 1) => Some(first),
            (Some(first), length) => Some(first.to(places.nth(length - 2)?)),
            (None, 0) if range.start == self.bytes().count() => Some(Extent::at(self.extent().end - quote)),
            (None, _) => None,
        }
    }
}
