//! Types, values and records as text, byte for byte as LLVM prints them.

use super::{
    Arguments, Atom, ClassId, ClassList, DefId, Field, Kind, Layout, Node, Op, Parameter, Records, Type,
    TypeKind, Value,
};
use tdlab_base::diagnostic::abridge;

/// The bytes of a value that a message quotes.
const BRIEF: usize = 160;
/// The deepest value that a message quotes: an error may arise with little stack left.
const BRIEF_DEPTH: u32 = 50;
/// The size from which a value is not printed just to be cut.
const VAST: usize = 1 << 18;

/// Where a value is printed, and how a def in it is.
pub(crate) trait Output {
    fn bytes(&mut self) -> &mut Vec<u8>;
    fn def(&mut self, records: &Records, def: DefId);
}

impl Output for Vec<u8> {
    #[inline]
    fn bytes(&mut self) -> &mut Vec<u8> {
        self
    }

    fn def(&mut self, records: &Records, def: DefId) {
        // A name that is still being resolved could refer to the def itself.
        self.extend_from_slice(records.as_bytes(records.def_data(def).name).unwrap_or(b"?"));
    }
}

fn write_number(out: &mut Vec<u8>, number: i64) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

fn lossy(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut out = Vec::new();
    write(&mut out);
    String::from_utf8(out).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

impl Records {
    pub fn type_text(&self, ty: Type) -> String {
        lossy(|out| self.write_type(out, ty))
    }

    pub fn value_text(&self, value: Value) -> String {
        lossy(|out| self.write_value(out, value))
    }

    /// A value cut to a length that suits a message, with its class calls spelt out.
    pub fn brief(&self, value: Value) -> String {
        self.written(value, BRIEF, Arguments::Given)
    }

    /// At most about `limit` bytes of a value's text. A vast one is described instead, since cutting
    /// would first have to print it.
    pub fn abridged(&self, value: Value, limit: usize) -> String {
        self.abridged_by(value, limit, &|| self.value_text(value))
    }

    pub(crate) fn abridged_by(&self, value: Value, limit: usize, print: &dyn Fn() -> String) -> String {
        let size = self.size_of(value);
        let mut text = match self.as_bytes(value) {
            Some(text) if size > limit => {
                format!("\"{}", String::from_utf8_lossy(&text[..limit.min(text.len())]))
            }
            None if size > limit.max(VAST) || limit == BRIEF && self.depth_of(value) > BRIEF_DEPTH => {
                return format!("(a value of {size} elements and bytes)");
            }
            _ => print(),
        };
        if text.len() > limit {
            text.truncate((0..=limit).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0));
            text.push('…');
        }
        text
    }

    /// A record's name for a message: a string without its quotes, or the expression that will give it.
    pub fn name_text(&self, name: Value) -> String {
        abridge(&lossy(|out| self.write_unquoted(out, name)))
    }

    /// A record's name for a message; one that is unresolved reads as it is written, `NAME#_rr`.
    pub fn name_pattern(&self, name: Value) -> String {
        let pieces = self.name_pieces(name).into_iter().take(40).map(|piece| match self.as_variable(piece) {
            Some(variable) => self.names.text(variable.name()).rsplit(':').next().unwrap_or_default().into(),
            None => self.name_text(piece),
        });
        abridge(&pieces.collect::<Vec<String>>().join("#"))
    }

    pub(crate) fn write_type(&self, out: &mut Vec<u8>, ty: Type) {
        match ty.kind() {
            TypeKind::Bit => out.extend_from_slice(b"bit"),
            TypeKind::Int => out.extend_from_slice(b"int"),
            TypeKind::String => out.extend_from_slice(b"string"),
            TypeKind::Dag => out.extend_from_slice(b"dag"),
            TypeKind::Bits(width) => {
                out.extend_from_slice(b"bits<");
                write_number(out, width.into());
                out.push(b'>');
            }
            TypeKind::List(element) => {
                out.extend_from_slice(b"list<");
                self.write_type(out, element);
                out.push(b'>');
            }
            TypeKind::Record(classes) => match self.classes_in(classes) {
                &[class] => self.write_class_name(out, class),
                classes => {
                    out.push(b'{');
                    separated(out, classes, |out, &class| self.write_class_name(out, class));
                    out.push(b'}');
                }
            },
        }
    }

    fn write_class_name(&self, out: &mut Vec<u8>, class: ClassId) {
        out.extend_from_slice(self.names.bytes(self.class_data(class).name));
    }

    pub(crate) fn write_unquoted(&self, out: &mut impl Output, value: Value) {
        match self.as_bytes(value) {
            Some(text) => out.bytes().extend_from_slice(text),
            None => self.write(out, value),
        }
    }

    pub fn write_value(&self, out: &mut Vec<u8>, value: Value) {
        self.write(out, value);
    }

    pub(crate) fn write(&self, out: &mut impl Output, value: Value) {
        match value.atom() {
            Atom::Unset => out.bytes().push(b'?'),
            Atom::Bit(set) => out.bytes().push(b'0' + u8::from(set)),
            Atom::SmallInt(number) => write_number(out.bytes(), number.into()),
            Atom::String(text) => enclosed(out.bytes(), b"\"", self.names.bytes(text), b"\""),
            Atom::Code(text) => enclosed(out.bytes(), b"[{", self.names.bytes(text), b"}]"),
            Atom::Def(def) => out.def(self, def),
            Atom::Node => self.write_node(out, value),
        }
    }

    fn write_node(&self, out: &mut impl Output, value: Value) {
        let node = self.node(value);
        let parts = self.parts(node);
        match node.kind {
            Kind::WideInt => write_number(out.bytes(), self.as_int(value).unwrap_or_default()),
            Kind::Bits => {
                out.bytes().extend_from_slice(b"{ ");
                separated(out, parts.iter().rev(), |out, &bit| self.write(out, bit));
                out.bytes().extend_from_slice(b" }");
            }
            Kind::List => {
                out.bytes().push(b'[');
                separated(out, parts, |out, &element| self.write(out, element));
                out.bytes().push(b']');
            }
            Kind::Dag => self.write_dag(out, parts.as_chunks().0),
            Kind::Variable => out.bytes().extend_from_slice(self.names.bytes(node.detail.variable().name())),
            Kind::AnonymousName => {
                out.bytes().extend_from_slice(b"anonymous_");
                write_number(out.bytes(), node.detail.number().into());
            }
            Kind::BitOf => {
                self.write(out, parts[0]);
                out.bytes().push(b'{');
                write_number(out.bytes(), node.detail.number().into());
                out.bytes().push(b'}');
            }
            Kind::FieldOf => {
                self.write(out, parts[0]);
                enclosed(out.bytes(), b".", self.names.bytes(node.detail.name()), b"");
            }
            Kind::Call => {
                self.write_type(out.bytes(), node.ty);
                out.bytes().push(b'<');
                self.write_pairs(out, parts);
                out.bytes().push(b'>');
            }
            Kind::Operator(op) => self.write_operation(out, op, node),
        }
    }

    fn write_pairs(&self, out: &mut impl Output, parts: &[Value]) {
        separated(out, parts.as_chunks().0, |out, &[key, value]| {
            self.write(out, key);
            out.bytes().extend_from_slice(b": ");
            self.write(out, value);
        });
    }

    fn write_dag(&self, out: &mut impl Output, entries: &[[Value; 2]]) {
        out.bytes().push(b'(');
        for (position, &[value, name]) in entries.iter().enumerate() {
            out.bytes().extend_from_slice([&b""[..], b" ", b", "][position.min(2)]);
            self.write(out, value);
            if let Some(name) = self.as_bytes(name) {
                enclosed(out.bytes(), b":$", name, b"");
            }
        }
        out.bytes().push(b')');
    }

    fn write_operation<'a>(&'a self, out: &mut impl Output, op: Op, mut node: &'a Node) {
        if let (Op::Element | Op::Slice | Op::Through, &[left, right]) = (op, self.parts(node)) {
            self.write(out, left);
            out.bytes().extend_from_slice(if op == Op::Through { b"..." } else { b"[" });
            self.write(out, right);
            return out.bytes().extend_from_slice(if op == Op::Through { b"" } else { b"]" });
        }
        let mut open = 1;
        self.write_opening(out, op, node);
        // Operands fold from the right, so a long chain is deep on that side.
        while let &[left, right] = self.parts(node)
            && op != Op::Cond
            && let Some(next) = self.node_of_kind(right, node.kind)
        {
            self.write(out, left);
            out.bytes().extend_from_slice(b", ");
            self.write_opening(out, op, next);
            (node, open) = (next, open + 1);
        }
        if op == Op::Cond {
            self.write_pairs(out, self.parts(node));
        } else {
            separated(out, self.parts(node).iter().enumerate(), |out, (position, &operand)| {
                if op.binders().contains(&position) {
                    self.write_unquoted(out, operand);
                } else {
                    self.write(out, operand);
                }
            });
        }
        out.bytes().extend(std::iter::repeat_n(b')', open));
    }

    fn write_opening(&self, out: &mut impl Output, op: Op, node: &Node) {
        enclosed(out.bytes(), b"!", op.name().as_bytes(), b"");
        let shown = match op {
            Op::Cast | Op::GetDagArg => Some(node.ty),
            Op::IsA | Op::Exists => Some(node.detail.ty()),
            Op::Instances => node.ty.element(),
            _ => None,
        };
        if let Some(ty) = shown {
            out.bytes().push(b'<');
            self.write_type(out.bytes(), ty);
            out.bytes().push(b'>');
        }
        out.bytes().push(b'(');
    }

    /// A field's type, which is `code` if its value was written as a code block.
    pub fn write_field_type(&self, out: &mut Vec<u8>, ty: Type, value: Value) {
        if value.is_code() { out.extend_from_slice(b"code") } else { self.write_type(out, ty) }
    }

    /// `int Size = 4`
    pub fn write_field(&self, out: &mut Vec<u8>, field: Field, value: Value) {
        if field.is_marked {
            out.extend_from_slice(b"field ");
        }
        self.write_field_type(out, field.ty, value);
        enclosed(out, b" ", self.names.bytes(field.name), b"");
        if value != Value::VANISHED {
            out.extend_from_slice(b" = ");
            self.write_value(out, value);
        }
    }

    pub fn write_parameter(&self, out: &mut Vec<u8>, parameter: &Parameter) {
        let field = Field { name: parameter.variable.name(), ty: parameter.ty, is_marked: false };
        self.write_field(out, field, parameter.default);
    }

    /// A class, without the keyword.
    pub fn write_class(&self, out: &mut Vec<u8>, class: ClassId) {
        let data = self.class_data(class);
        self.write_class_name(out, class);
        if !data.parameters.is_empty() {
            out.push(b'<');
            separated(out, data.parameters.iter(), |out, parameter| self.write_parameter(out, parameter));
            out.push(b'>');
        }
        self.write_body(out, data.body.parents, data.body.layout, &data.body.values);
    }

    /// A def, without the keyword.
    pub fn write_def(&self, out: &mut Vec<u8>, def: DefId) {
        let data = self.def_data(def);
        out.def(self, def);
        self.write_body(out, data.parents, data.layout, self.values_of_def(def));
    }

    fn write_body(&self, out: &mut Vec<u8>, parents: ClassList, layout: Layout, values: &[Value]) {
        out.extend_from_slice(if parents == ClassList::default() { b" {" } else { b" {\t//" });
        self.each_superclass(parents, &mut |class| {
            out.push(b' ');
            self.write_class_name(out, class);
        });
        out.push(b'\n');
        for marked in [true, false] {
            for (&field, &value) in self.layouts.fields(layout).iter().zip(values) {
                if field.is_marked == marked {
                    out.extend_from_slice(b"  ");
                    self.write_field(out, field, value);
                    out.extend_from_slice(b";\n");
                }
            }
        }
        out.extend_from_slice(b"}\n");
    }
}

#[inline]
fn enclosed(out: &mut Vec<u8>, before: &[u8], text: &[u8], after: &[u8]) {
    out.extend_from_slice(before);
    out.extend_from_slice(text);
    out.extend_from_slice(after);
}

fn separated<O: Output, T>(
    out: &mut O,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut O, T),
) {
    for (position, item) in items.into_iter().enumerate() {
        if position > 0 {
            out.bytes().extend_from_slice(b", ");
        }
        write(out, item);
    }
}
