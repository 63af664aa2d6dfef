//! An op with something for each of its members.

use crate::ods::model::{Arity, Member, Op, Role, spelt};
use crate::ods::sample::line::Line;
use crate::ods::sample::values::{Constant, Ty, constant};

/// The values that stand for a variadic operand or result.
const SEVERAL: usize = 2;

#[derive(Clone)]
pub struct Slot {
    pub is_present: bool,
    /// Its values, blocks or regions, as they are written.
    pub names: Vec<String>,
    pub ty: Option<Ty>,
    pub constant: Option<Constant>,
}

#[derive(Clone)]
pub struct Instance<'a, 'b> {
    pub op: &'b Op<'a>,
    /// One for each member.
    pub slots: Vec<Slot>,
}

fn label(op: &Op<'_>, at: usize) -> String {
    let member = &op.members[at];
    if !member.name.is_empty() {
        return member.name.to_string();
    }
    let position = op.with_role(member.role).position(|(other, _)| other == at).filter(|&it| it > 0);
    unused(op, format!("{}{}", member.role.noun(), position.map(|it| format!("_{it}")).unwrap_or_default()))
}

fn unused(op: &Op<'_>, mut name: String) -> String {
    while op.find(&name).is_some() {
        name.push('_');
    }
    name
}

impl<'a, 'b> Instance<'a, 'b> {
    pub fn new(op: &'b Op<'a>, types: Vec<Option<Ty>>) -> Self {
        let slot = |(at, (member, ty)): (usize, (&Member<'_>, Option<Ty>))| {
            let name = label(op, at);
            let names = match (member.role, member.arity) {
                (Role::Attribute | Role::Property, _) => Vec::new(),
                (Role::Region, _) => vec!["{ }".into()],
                (Role::Successor, _) => vec![format!("^{name}")],
                (_, Arity::Variadic) => {
                    (0..SEVERAL).map(|it| format!("%{}", unused(op, format!("{name}{it}")))).collect()
                }
                _ => vec![format!("%{name}")],
            };
            let is_constant = names.is_empty() && at < op.argument_count && op.segmented_by(member).is_none();
            let constant = is_constant.then(|| constant(member.constraint, &name, ty.as_ref()));
            Slot { is_present: is_constant || !names.is_empty(), names, ty, constant }
        };
        Self { op, slots: op.members.iter().zip(types).enumerate().map(slot).collect() }
    }

    pub fn label(&self, at: usize) -> String {
        label(self.op, at)
    }

    pub fn names_of(&self, at: usize) -> &[String] {
        if self.slots[at].is_present { &self.slots[at].names } else { &[] }
    }

    pub fn types_of(&self, at: usize) -> Vec<&Ty> {
        self.names_of(at).iter().filter_map(|_| self.slots[at].ty.as_ref()).collect()
    }

    pub fn names(&self, role: Role) -> Vec<&str> {
        self.op.with_role(role).flat_map(|(at, _)| self.names_of(at)).map(|name| &**name).collect()
    }

    pub fn types(&self, role: Role) -> Vec<&Ty> {
        self.op.with_role(role).flat_map(|(at, _)| self.types_of(at)).collect()
    }

    /// A line that starts with the results and the op's name, and has the doubts of all types.
    pub fn start(&self, name: &str) -> Line {
        let results = self.names(Role::Result).join(", ");
        let mut line =
            Line::new(if results.is_empty() { name.into() } else { format!("{results} = {name}") });
        let types = self.types(Role::Operand).into_iter().chain(self.types(Role::Result));
        types.filter_map(Ty::doubt).for_each(|doubt| line.doubt(doubt));
        line
    }

    /// `(operands) -> results`
    pub fn function_type(inputs: &[&Ty], outputs: &[&Ty]) -> String {
        match outputs {
            [only] if **only != Ty::Function => format!("({}) -> {only}", Self::list(inputs)),
            _ => format!("({}) -> ({})", Self::list(inputs), Self::list(outputs)),
        }
    }

    pub fn list(types: &[&Ty]) -> String {
        types.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }

    /// An attribute or a property as an entry of a dictionary, if it is present.
    pub fn entry(&self, at: usize, line: &mut Line) -> Option<String> {
        let constant = self.slots[at].constant.as_ref().filter(|_| self.slots[at].is_present)?;
        let (name, constraint) = (self.label(at), spelt(self.op.members[at].constraint));
        if let Some(doubt) = &constant.doubt {
            line.doubt(doubt);
        } else if constant.generic.is_none() {
            line.doubt(format!("C++ decides how a `{constraint}` is written in a dictionary"));
        } else if !constant.is_admitted {
            line.doubt(format!("C++ decides which values a `{constraint}` admits"));
        }
        let value = constant.generic.as_ref().unwrap_or(&constant.whole);
        Some(if constant.is_unit() { name } else { format!("{name} = {value}") })
    }

    /// The entries that tell where each variadic member ends.
    pub fn segment_entries(&self) -> Vec<String> {
        let entry = |name: &str, sizes: Vec<usize>| {
            let sizes: Vec<_> = sizes.iter().map(usize::to_string).collect();
            format!("{name} = array<i32{}{}>", if sizes.is_empty() { "" } else { ": " }, sizes.join(", "))
        };
        let mut entries = Vec::new();
        for member in self.op.arguments() {
            let Some(at) = self.op.segmented_by(member) else { continue };
            entries.push(entry(
                &member.name,
                Vec::from_iter(Some(self.names_of(at).len()).filter(|&it| it > 0)),
            ));
        }
        for (needs, role) in
            [("AttrSizedOperandSegments", Role::Operand), ("AttrSizedResultSegments", Role::Result)]
        {
            let sizes = self.op.with_role(role).map(|(at, _)| self.names_of(at).len()).collect();
            entries.extend(
                self.op.native_trait(needs).map(|_| entry(&format!("{}SegmentSizes", role.noun()), sizes)),
            );
        }
        entries
    }
}
