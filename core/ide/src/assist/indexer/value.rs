//! Indexes values, and works out enough of their types to tell whose field follows a `.`.

use std::ops::Range;

use tdlab_syntax::tree::typed::{Operation, Reference};
use tdlab_syntax::tree::{Extent, Node, NodeKind, TokenKind};

use super::{Indexer, room};
use crate::assist::Kind;
use crate::assist::index::{NONE, Role, Shape, Slot};

/// No shorter value is worth folding.
const LONG: u32 = 40;

/// What is known of the operands of one operator.
struct Operands {
    /// The positions of those that declare variables.
    declaring: Range<usize>,
    /// The position of the one in which the variables count.
    body: Option<usize>,
    /// The item that each declares.
    variables: [Option<u32>; 4],
    shapes: [Shape; 5],
}

impl Indexer<'_> {
    /// A value, or any part of one. If it is a name, that has the `role`.
    #[inline]
    pub(super) fn value(&mut self, node: Node<'_>, role: Role) -> Shape {
        match node.kind() {
            NodeKind::Literal => Shape::UNKNOWN,
            NodeKind::Name => Shape::of(self.mention(node.first_token(), role)),
            _ => self.compound(node, role),
        }
    }

    fn compound(&mut self, node: Node<'_>, role: Role) -> Shape {
        use NodeKind::{Bits, Code, Dag, List};
        let extent = node.extent();
        if matches!(node.kind(), Bits | Code | Dag | List | NodeKind::Operation | NodeKind::String)
            && extent.end - extent.start > LONG
        {
            self.long_values.push(extent);
        }
        if let Some(call) = Reference::of(node) {
            return Shape::of(self.reference(call, Role::Class));
        }
        if let Some(operation) = Operation::of(node) {
            return self.operation(operation);
        }
        match node.kind() {
            NodeKind::Paste => return self.paste(node, role),
            NodeKind::Suffixed => return self.suffixed(node, role),
            NodeKind::List => return self.list(node),
            NodeKind::DagEntry | NodeKind::Error => {
                self.parts(node);
                if let Some(name) = node.token(TokenKind::DagName) {
                    self.mention(name, Role::DagName);
                }
            }
            _ => self.parts(node),
        }
        Shape::UNKNOWN
    }

    /// The values in a node.
    pub(super) fn parts(&mut self, node: Node<'_>) {
        for child in node.children() {
            self.value(child, Role::Value);
        }
    }

    fn paste(&mut self, paste: Node<'_>, role: Role) -> Shape {
        let later = if let Role::RecordName = role { role } else { Role::Pasted };
        let mut pieces = paste.children();
        let shape = pieces.next().map_or(Shape::UNKNOWN, |first| self.value(first, role));
        for piece in pieces {
            self.value(piece, later);
        }
        shape
    }

    fn suffixed(&mut self, node: Node<'_>, role: Role) -> Shape {
        let mut suffixes = node.children();
        let Some(base) = suffixes.next() else { return Shape::UNKNOWN };
        // After `#`, a global name is text, unless a field or an element is taken of it.
        let is_used = suffixes.clone().next().is_some_and(|first| first.kind() != NodeKind::Ranges);
        let role = if is_used && matches!(role, Role::Pasted) { Role::Value } else { role };
        let mut shape = self.value(base, role);
        for suffix in suffixes {
            self.parts(suffix);
            shape = match (suffix.kind(), suffix.token(TokenKind::Name)) {
                (NodeKind::Field, Some(name)) => Shape::of(self.mention(name, Role::Field(shape))),
                (NodeKind::Slice, _) if is_one_index(suffix) => shape.in_lists(-1),
                (NodeKind::Slice, _) => shape,
                _ => Shape::UNKNOWN,
            };
        }
        shape
    }

    fn list(&mut self, list: Node<'_>) -> Shape {
        let mut element = None;
        for child in list.children() {
            if child.kind() == NodeKind::Type {
                element = Some(self.type_of(list, Role::Type));
            } else {
                let shape = self.value(child, Role::Value);
                element.get_or_insert(shape);
            }
        }
        element.unwrap_or(Shape::UNKNOWN).in_lists(1)
    }

    /// Shows `visit` each node between the brackets of a call, with the count of the commas before it,
    /// and notes the slots between the commas.
    fn slots(&mut self, list: Node<'_>, callee: u32, mut visit: impl FnMut(&mut Self, usize, Node<'_>)) {
        let mut children = list.children().peekable();
        let mut separators = list.own_tokens().filter(|token| !token.is(b':'));
        let (mut opening, mut position) = (separators.next(), 0);
        while let Some(separator) = opening {
            let closing = separators.next();
            let last = closing.and_then(|closing| closing.previous()).unwrap_or(list.last_token());
            let room = room(list.tree(), separator, last);
            let (mut value, mut name) = (None::<Extent>, None);
            while let Some(child) = children.next_if(|child| child.extent().end <= room.end) {
                let first_mention = self.mentions.len();
                visit(self, position, child);
                if child.kind() == NodeKind::NamedArgument {
                    name = self.mentions.get(first_mention).map(|mention| mention.name);
                }
                value = Some(value.unwrap_or(child.extent()).to(child.extent()));
            }
            let value = value.unwrap_or(Extent::at(room.end));
            self.slots.push(Slot { callee, position: position as u32, name, room, value });
            opening = closing.filter(|closing| closing.is(b','));
            position += 1;
        }
    }

    /// A class or a multiclass with its template arguments. Gives the mention of its name.
    pub(super) fn reference(&mut self, reference: Reference<'_>, role: Role) -> u32 {
        let callee = reference.name().map_or(NONE, |name| self.mention(name, role));
        if let Some(arguments) = reference.child(NodeKind::Arguments) {
            self.slots(arguments, callee, |indexer, _, argument| indexer.argument(argument, callee));
        }
        callee
    }

    #[inline]
    fn argument(&mut self, argument: Node<'_>, callee: u32) {
        if argument.kind() != NodeKind::NamedArgument {
            self.value(argument, Role::Value);
            return;
        }
        for part in argument.children() {
            let is_name = part.extent().start == argument.extent().start;
            self.value(part, if is_name { Role::Argument(callee) } else { Role::Value });
        }
    }

    #[inline(never)]
    fn operation(&mut self, operation: Operation<'_>) -> Shape {
        let callee = self.mention(operation.first_token(), Role::Operator);
        let written = self.type_of(*operation, Role::Type);
        let Some(list) = operation.child(NodeKind::Operands) else { return Shape::UNKNOWN };
        if operation.name() == b"cast"
            && let Some(quoted) = list.child(NodeKind::String).filter(|quoted| quoted.tokens().len() == 1)
        {
            self.mention(quoted.first_token(), Role::Quoted);
        }
        let declaring = operation.variables();
        // `!foldl(start, list, sum, x, body)`, and otherwise `!foreach(x, list, body)`.
        let body = (!declaring.is_empty()).then(|| declaring.end.max(2));
        let mut operands = Operands { declaring, body, variables: [None; 4], shapes: [Shape::UNKNOWN; 5] };
        self.scoped(|indexer| {
            indexer.slots(list, callee, |indexer, position, node| {
                indexer.operand(node, position, &mut operands)
            });
        });
        result(operation.name(), written, &operands.shapes)
    }

    fn operand(&mut self, node: Node<'_>, position: usize, operands: &mut Operands) {
        if operands.declaring.contains(&position) && node.kind() == NodeKind::Name {
            operands.variables[position] = Some(self.open(Kind::Variable, node.extent(), node.extent()));
            self.declare(Some(node.first_token()), false);
            return self.close();
        }
        if operands.body.take_if(|body| *body == position).is_some() {
            // The third operand of `!foldl` is the accumulator, and every other variable is an element.
            let (start, element) = (operands.shapes[0], operands.shapes[1].in_lists(-1));
            for (variable, shape) in operands.variables.into_iter().zip([element, element, start, element]) {
                if let Some(variable) = variable {
                    self.items[variable as usize].shape = shape;
                    self.bind(variable);
                }
            }
        }
        let shape = self.value(node, Role::Value);
        if let Some(kept) = operands.shapes.get_mut(position) {
            *kept = shape;
        }
    }
}

/// Whether a slice is `[i]`, which gives an element and not a list.
fn is_one_index(slice: Node<'_>) -> bool {
    slice.child(NodeKind::Range).is_none() && slice.token(TokenKind::Mark(b',')).is_none()
}

/// The type of an operator's result, from the type in its angle brackets and those of its first operands.
fn result(operator: &[u8], written: Shape, operands: &[Shape; 5]) -> Shape {
    let known = |first: Shape, second| if first.mention == NONE { second } else { first };
    match operator {
        b"cast" | b"getdagarg" | b"getdagop" => written,
        b"instances" => written.in_lists(1),
        b"if" => known(operands[1], operands[2]),
        b"switch" | b"filter" | b"sort" => operands[1],
        b"cond" | b"listconcat" | b"listremove" | b"tail" => known(operands[0], operands[1]),
        b"foldl" => known(operands[0], operands[4]),
        b"subst" => operands[2],
        b"foreach" => operands[2].in_lists(1),
        b"listsplat" => operands[0].in_lists(1),
        b"head" | b"listflatten" => operands[0].in_lists(-1),
        _ => Shape::UNKNOWN,
    }
}
