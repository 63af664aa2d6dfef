//! Where each token would stand if it began a line, by the statements around it.

use tdlab_syntax::Word as Keyword;
use tdlab_syntax::tree::{Node, NodeKind, Token, TokenKind, Tree};

use super::words::{Word, position};

const STEP: u32 = 2;
/// How far a statement's further lines are indented, where the author did not indent them.
const HANG: u32 = 4;

/// The column of a statement's line, as it was written and as it will be.
#[derive(Clone, Copy, Default)]
pub(super) struct Margin {
    pub old: u32,
    pub new: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Stance {
    /// It begins a statement or an item of a body, or stands like one.
    Starts(u32),
    /// It is the brace that closes a body or a block.
    Closes { outer: u32, inner: u32 },
    /// It goes on with a statement, and must be indented by `hang` if it is not indented at all.
    Continues { margin: Margin, hang: u32 },
}

struct Walk<'a> {
    words: &'a [Word],
    stances: Vec<Option<Stance>>,
}

/// The stance of each word that is a token.
pub(super) fn stances(tree: &Tree, words: &[Word]) -> Vec<Option<Stance>> {
    let mut walk = Walk { words, stances: vec![None; words.len()] };
    tree.statements().for_each(|statement| walk.statement(statement, Margin::default(), 0));
    walk.stances
}

impl Walk<'_> {
    fn word(&self, token: Token<'_>) -> &Word {
        &self.words[position(self.words, token.extent().start)]
    }

    fn set(&mut self, token: Token<'_>, stance: Stance) {
        self.stances[position(self.words, token.extent().start)] = Some(stance);
    }

    /// Places the token that begins a statement, and gives that statement's margin.
    fn begin(&mut self, token: Token<'_>, outer: Margin, step: u32) -> Margin {
        self.set(token, Stance::Starts(outer.new + step));
        match *self.word(token) {
            Word { starts_line: false, .. } => outer,
            Word { is_exempt: true, column, .. } => Margin { old: column, new: column },
            Word { column, .. } => Margin { old: column, new: outer.new + step },
        }
    }

    /// What a `let` or a `defset` holds may be indented or not. LLVM has much of both, so the author decides.
    fn chosen_step<'t>(&self, firsts: impl Iterator<Item = Token<'t>>, margin: Margin) -> u32 {
        let lines = firsts.map(|token| self.word(token)).filter(|word| word.starts_line && !word.is_exempt);
        let votes: i64 = lines.map(|word| if word.column > margin.old { 1 } else { -1 }).sum();
        if votes >= 0 { STEP } else { 0 }
    }

    /// A statement, or an item of a body.
    fn statement(&mut self, node: Node<'_>, outer: Margin, step: u32) {
        let is_free = matches!(node.kind(), NodeKind::LetIn | NodeKind::Defset);
        let mut margin = self.begin(node.first_token(), outer, step);
        let first = self.stances[position(self.words, node.extent().start)];
        let (mut tokens, mut children) = (node.own_tokens().peekable(), node.children());
        loop {
            let child = children.next();
            let end = child.map_or(u32::MAX, |child| child.extent().start);
            while let Some(token) = tokens.next_if(|token| token.extent().start < end) {
                match token.kind() {
                    _ if token.extent().start == node.extent().start => {}
                    // Several `let ... in` in a row are one node.
                    TokenKind::Keyword(Keyword::Let) => {
                        margin = self.begin(token, margin, self.chosen_step([token].into_iter(), margin));
                    }
                    TokenKind::Keyword(Keyword::Else) => self.set(token, Stance::Starts(margin.new)),
                    _ => self.continues(token, margin, HANG),
                }
            }
            let Some(child) = child else { break };
            match child.kind() {
                NodeKind::Body | NodeKind::Block => self.braces(child, margin, is_free),
                kind if kind.is_statement() => {
                    // A chain of loops or conditions before one statement is often not indented either.
                    let is_chain = matches!(kind, NodeKind::Foreach | NodeKind::If | NodeKind::LetIn);
                    let chosen = self.chosen_step([child.first_token()].into_iter(), margin);
                    self.statement(child, margin, if is_free || is_chain { chosen } else { STEP });
                }
                _ => self.part(child, margin),
            }
        }
        // A field begins with the token of its type.
        self.stances[position(self.words, node.extent().start)] = first;
    }

    fn braces(&mut self, node: Node<'_>, margin: Margin, is_free: bool) {
        let step =
            if is_free { self.chosen_step(node.children().map(Node::first_token), margin) } else { STEP };
        for token in node.own_tokens() {
            let closes = Stance::Closes { outer: margin.new, inner: margin.new + step };
            self.set(token, if token.is(b'}') { closes } else { Stance::Starts(margin.new) });
        }
        node.children().for_each(|child| self.statement(child, margin, step));
    }

    fn part(&mut self, node: Node<'_>, margin: Margin) {
        let mut open = Vec::new();
        for token in node.tokens() {
            self.continues(token, margin, open.last().copied().unwrap_or(HANG));
            match token.kind() {
                TokenKind::Mark(b'[' | b'{') => open.push(STEP),
                TokenKind::Mark(b'(' | b'<') => open.push(HANG),
                TokenKind::Mark(b']' | b'}' | b')' | b'>') => _ = open.pop(),
                _ => {}
            }
        }
    }

    fn continues(&mut self, token: Token<'_>, margin: Margin, hang: u32) {
        let may_be_flush = matches!(
            token.kind(),
            TokenKind::Mark(b']' | b'}' | b')' | b'>' | b';' | b'{' | b'[')
                | TokenKind::Code
                | TokenKind::Keyword(Keyword::In | Keyword::Then)
        );
        self.set(token, Stance::Continues { margin, hang: if may_be_flush { 0 } else { hang } });
    }
}
