//! Reads values, and works out enough of their types to tell whose field follows a `.`.

use super::{DEPTH, Reader};
use crate::assist::Kind;
use crate::assist::index::{NONE, Role, Shape, Slot};
use tdlab_syntax::Word;
use tdlab_syntax::scan::{Extent, Lexeme};

/// No shorter value is worth folding.
const LONG: u32 = 40;

impl Reader<'_> {
    pub(super) fn value(&mut self) -> Shape {
        self.chain(Role::Value, Role::Pasted)
    }

    pub(super) fn chain(&mut self, first: Role, later: Role) -> Shape {
        if self.depth >= DEPTH {
            return Shape::UNKNOWN;
        }
        self.depth += 1;
        let shape = self.suffixed(first);
        while self.eat(b'#') {
            self.suffixed(later);
        }
        self.depth -= 1;
        shape
    }

    /// Whether a `{` is next that opens bits, rather than a body after a value left unfinished.
    pub(super) fn is_at_bits(&self) -> bool {
        self.is_at(b'{')
            && !matches!(
                (self.ahead(1), self.ahead(2)),
                (Lexeme::Keyword(_), _) | (Lexeme::Name(_), Lexeme::Name(_))
            )
    }

    fn suffixed(&mut self, role: Role) -> Shape {
        let takes_bits = !matches!(role, Role::RecordName);
        if self.is_at(b'{') && !(takes_bits && self.is_at_bits()) {
            return Shape::UNKNOWN;
        }
        let (at, start) = (self.at, self.here().start);
        let is_long = !matches!(self.peek(), Lexeme::Name(_));
        let mut shape = self.primary(role);
        if is_long && self.at > at && self.end - start > LONG {
            self.index.long_values.push(Extent { start, end: self.end });
        }
        while self.at > at {
            shape = if self.eat(b'.') {
                Shape::of(self.name(Role::Field(shape)))
            } else if self.eat(b'[') {
                let is_element = self.ahead(1) == Lexeme::Mark(b']');
                self.entries(b']');
                shape.in_lists(-i16::from(is_element))
            } else if takes_bits && self.is_at_bits() {
                self.take();
                self.entries(b'}');
                Shape::UNKNOWN
            } else {
                break;
            };
        }
        shape
    }

    fn primary(&mut self, role: Role) -> Shape {
        match self.peek() {
            Lexeme::Name(_) => {
                return Shape::of(self.call(match (self.ahead(1), role) {
                    (Lexeme::Mark(b'<'), _) => Role::Class,
                    (Lexeme::Mark(b'.' | b'['), Role::Pasted) => Role::Value,
                    _ => role,
                }));
            }
            Lexeme::Operator(_) => return self.operation(),
            Lexeme::Mark(b'[') => {
                self.take();
                let first = self.entries(b']');
                return self.type_argument().unwrap_or(first).in_lists(1);
            }
            Lexeme::Mark(mark @ (b'(' | b'{')) => {
                self.take();
                self.entries(if mark == b'(' { b')' } else { b'}' });
            }
            Lexeme::String(_) => {
                while matches!(self.peek(), Lexeme::String(_)) {
                    self.take();
                }
            }
            Lexeme::DagName(_) => _ = self.mention(Role::DagName),
            Lexeme::Literal | Lexeme::Other | Lexeme::Mark(b'?') => self.take(),
            _ => {}
        }
        Shape::UNKNOWN
    }

    /// Whether what is next cannot go on a list of values.
    fn is_at_boundary(&self) -> bool {
        match self.peek() {
            Lexeme::End | Lexeme::Keyword(_) | Lexeme::Mark(b';' | b')' | b']' | b'}' | b'>') => true,
            Lexeme::Mark(b'{') => !self.is_at_bits(),
            _ => false,
        }
    }

    /// The values up to a comma or a boundary, and the shape of the last.
    fn entry(&mut self) -> Shape {
        let mut shape = Shape::UNKNOWN;
        while !self.is_at(b',') && !self.is_at_boundary() {
            let at = self.at;
            shape = self.value();
            if self.at == at {
                self.take();
            }
        }
        shape
    }

    /// The values after an opening bracket, and the shape of the first.
    pub(super) fn entries(&mut self, close: u8) -> Shape {
        let shape = self.entry();
        while self.eat(b',') {
            self.entry();
        }
        self.eat(close);
        shape
    }

    fn type_argument(&mut self) -> Option<Shape> {
        let shape = self.eat(b'<').then(|| self.type_name(Role::Type))?;
        self.eat(b'>');
        Some(shape)
    }

    /// One argument or operand; a `variable` is one that declares that, and gets its item.
    fn slot(&mut self, callee: u32, position: u32, variable: Option<&mut u32>) -> Shape {
        let (after, start, mut name) = (self.end, self.here().start, None);
        match (self.peek(), self.ahead(1), variable) {
            (Lexeme::Name(_), _, Some(variable)) => {
                *variable = self.open(Kind::Variable);
                self.declare(false);
                self.close();
            }
            (Lexeme::Name(symbol), Lexeme::Mark(b'='), _) => {
                name = Some(symbol);
                self.mention(Role::Argument(callee));
                self.take();
            }
            _ => {}
        }
        let shape = self.entry();
        let (room, value) =
            (Extent { start: after, end: self.here().start }, Extent { start, end: self.end });
        self.index.slots.push(Slot { callee, position, name, room, value });
        shape
    }

    /// A name, with its template arguments if it has any.
    pub(super) fn call(&mut self, role: Role) -> u32 {
        let callee = self.mention(role);
        if self.eat(b'<') {
            for position in 0.. {
                self.slot(callee, position, None);
                if !self.eat(b',') {
                    break;
                }
            }
            self.eat(b'>');
        }
        callee
    }

    #[inline(never)]
    fn operation(&mut self) -> Shape {
        let Lexeme::Operator(symbol) = self.peek() else { return Shape::UNKNOWN };
        let (callee, written) = (self.mention(Role::Operator), self.type_argument());
        if !self.eat(b'(') {
            return Shape::UNKNOWN;
        }
        let name = self.names.bytes(symbol);
        if symbol == Word::Cast.symbol()
            && matches!((self.peek(), self.ahead(1)), (Lexeme::String(_), Lexeme::Mark(b')')))
        {
            self.mention(Role::Quoted);
        }
        // The positions of the operands that declare variables, and of the one in which those count.
        let (declaring, body) = match name {
            b"foreach" | b"filter" | b"sort" => (0..1, 2),
            b"foldl" => (2..4, 4),
            _ => (0..0, NONE),
        };
        let (scope, mut shapes, mut variables) = (self.locals.len(), [Shape::UNKNOWN; 5], [NONE; 4]);
        for position in 0.. {
            if position == body {
                let element = shapes[1].in_lists(-1);
                for (variable, shape) in variables.into_iter().zip([element, element, shapes[0], element]) {
                    if let Some(item) = self.index.items.get_mut(variable as usize) {
                        item.shape = shape;
                        self.bind(variable);
                    }
                }
            }
            let variable = variables.get_mut(position as usize).filter(|_| declaring.contains(&position));
            let shape = self.slot(callee, position, variable);
            if let Some(kept) = shapes.get_mut(position as usize) {
                *kept = shape;
            }
            if !self.eat(b',') {
                break;
            }
        }
        self.eat(b')');
        self.unbind(scope);
        result(name, written, &shapes)
    }
}

fn result(operator: &[u8], written: Option<Shape>, operands: &[Shape; 5]) -> Shape {
    let known = |first: Shape, second| if first.mention == NONE { second } else { first };
    match operator {
        b"cast" | b"getdagarg" | b"getdagop" => written.unwrap_or(Shape::UNKNOWN),
        b"instances" => written.unwrap_or(Shape::UNKNOWN).in_lists(1),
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
