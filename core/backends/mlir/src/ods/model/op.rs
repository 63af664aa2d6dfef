//! An operation: its operands, attributes, properties, results, regions, successors and traits.

use std::borrow::Cow;

use tdlab_backend::diagnostic::Diagnostic;
use tdlab_backend::records::{DagArgument, Def, ValueRef};

use super::traits::{self, Trait};
use super::{ByName, is_set, spelt, spelt_value};
use crate::ods::report::{Checked, Piece, Report, Step};

/// What a member is to its op. Where two share a name, a format takes the first in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Attribute,
    Property,
    Operand,
    Region,
    Result,
    Successor,
}

/// How many values a member stands for. An attribute or a property with a default is optional.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Variadic,
}

/// One entry of an op's `arguments`, `results`, `regions` or `successors`, or a derived attribute.
pub struct Member<'a> {
    pub role: Role,
    /// Empty if it has none.
    pub name: Cow<'a, str>,
    pub constraint: Def<'a>,
    pub arity: Arity,
    /// Its constraint and its name, where they are declared.
    pub piece: Piece,
    pub name_piece: Piece,
}

pub struct Op<'a> {
    pub def: Def<'a>,
    /// The arguments come first, in their order.
    pub members: Vec<Member<'a>>,
    pub argument_count: usize,
    /// Each once, with those of lists and the bases of interfaces.
    pub traits: Vec<Trait<'a>>,
    by_name: ByName,
    /// The position of each `VariadicOfVariadic` operand, and the name of the attribute that holds its sizes.
    segmented: Vec<(usize, Cow<'a, str>)>,
}

impl Role {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Attribute => "attribute",
            Self::Property => "property",
            Self::Operand => "operand",
            Self::Region => "region",
            Self::Result => "result",
            Self::Successor => "successor",
        }
    }

    pub fn has_type(self) -> bool {
        matches!(self, Self::Operand | Self::Result)
    }
}

impl Member<'_> {
    /// "operand `$lhs`", or "the `I32` operand" if it has no name.
    pub fn describe(&self) -> String {
        match &*self.name {
            "" => format!("the `{}` {}", spelt(self.constraint), self.role.noun()),
            name => format!("{} `${name}`", self.role.noun()),
        }
    }

    /// Whether its constraint allows one type only, which a parser can make without reading it.
    pub fn has_fixed_type(&self) -> bool {
        let holder = match (self.role, self.arity) {
            (Role::Attribute, _) => self.constraint.get("valueType").and_then(ValueRef::as_def),
            (_, Arity::One) => Some(self.constraint),
            _ => self.constraint.get("baseType").and_then(ValueRef::as_def),
        };
        holder.is_some_and(|holder| holder.text("builderCall").is_some())
    }
}

fn arity_of(role: Role, constraint: Def<'_>) -> Arity {
    let is_optional = match role {
        Role::Attribute => is_set(constraint, "isOptional") || constraint.text("defaultValue").is_some(),
        Role::Property => constraint.text("defaultValue").is_some(),
        _ => constraint.is_a("Optional"),
    };
    let is_variadic =
        ["Variadic", "VariadicRegion", "VariadicSuccessor"].iter().any(|it| constraint.is_a(it));
    match (is_optional, is_variadic) {
        (true, _) => Arity::Optional,
        (_, true) => Arity::Variadic,
        _ => Arity::One,
    }
}

/// One of the four dags that list members.
struct List {
    field: &'static str,
    operator: Option<&'static str>,
    /// The classes that it takes, with the role that each gives.
    takes: &'static [(&'static str, Role)],
    wanted: &'static str,
}

const ARGUMENTS: List = List {
    field: "arguments",
    operator: None,
    takes: &[("TypeConstraint", Role::Operand), ("Attr", Role::Attribute), ("Property", Role::Property)],
    wanted: "a type such as `I32`, an attribute such as `I32Attr`, or a property",
};

const OTHER_LISTS: [List; 3] = [
    List {
        field: "results",
        operator: Some("outs"),
        takes: &[("TypeConstraint", Role::Result)],
        wanted: "a type such as `I32`",
    },
    List {
        field: "regions",
        operator: Some("region"),
        takes: &[("Constraint", Role::Region)],
        wanted: "a region such as `AnyRegion`",
    },
    List {
        field: "successors",
        operator: Some("successor"),
        takes: &[("Constraint", Role::Successor)],
        wanted: "a successor such as `AnySuccessor`",
    },
];

impl List {
    fn read<'a>(&self, def: Def<'a>, report: &Report<'_>, members: &mut Vec<Member<'a>>) -> Checked {
        let (dag, whole) = (def.dag(self.field)?, Piece::field(self.field));
        let operator = dag.operator().value;
        if let Some(wanted) = self.operator.filter(|&it| operator.as_def().is_none_or(|def| def.name() != it))
        {
            let message =
                format!("`{}` must start with `{wanted}`, not `{}`", self.field, spelt_value(operator));
            // Any other value came through a variable, and is not wrong where it is written.
            if operator.as_def().is_none() {
                return Err(report.error("op-member", &whole, message));
            }
            let piece = whole.then(Step::Operator);
            let error = report.error("op-member", &piece, message);
            return Err(report.with_fix(error, format!("Change to `{wanted}`"), &piece, wanted.into()));
        }
        for (at, DagArgument { value, name }) in dag.arguments().enumerate() {
            let (piece, name_piece) =
                (whole.then(Step::Operand(at)), whole.then(Step::Operand(at)).then(Step::Name));
            let (role, constraint) =
                self.classify(value).ok_or_else(|| self.refusal(value, &piece, report))?;
            let (name, arity) = (name.unwrap_or_default(), arity_of(role, constraint));
            members.push(Member { role, name, constraint, arity, piece, name_piece });
        }
        Ok(())
    }

    fn classify<'a>(&self, value: ValueRef<'a>) -> Option<(Role, Def<'a>)> {
        let mut constraint = value.as_def()?;
        let takes_decorated = matches!(self.field, "arguments" | "results");
        if takes_decorated && constraint.is_a("OpVariable") {
            constraint = constraint.def("constraint").ok()?;
        }
        // MLIR asks no more of a result than that it names a C++ class, as some attributes do.
        if self.field == "results" && constraint.is_a("Attr") && constraint.get("cppType").is_some() {
            return Some((Role::Result, constraint));
        }
        self.takes.iter().find(|(class, _)| constraint.is_a(class)).map(|&(_, role)| (role, constraint))
    }

    fn refusal(&self, value: ValueRef<'_>, piece: &Piece, report: &Report<'_>) -> Diagnostic {
        let found = if value.is_unset() { "a bare name".into() } else { format!("`{}`", spelt_value(value)) };
        let message = format!("each of an op's `{}` must be {}, and {found} is not", self.field, self.wanted);
        report.error("op-member", piece, message)
    }
}

impl<'a> Op<'a> {
    pub fn read(def: Def<'a>, report: &Report<'_>) -> Checked<Self> {
        let mut members = Vec::new();
        ARGUMENTS.read(def, report, &mut members)?;
        let argument_count = members.len();
        for list in &OTHER_LISTS {
            list.read(def, report, &mut members)?;
        }
        members.extend(derived_attributes(def)?);
        let by_name = ByName::new(members.len(), &|at| &members[at].name);
        let sizes =
            |(at, member): (usize, &Member<'a>)| Some((at, member.constraint.text("segmentAttrName")?));
        let segmented = members.iter().enumerate().filter_map(sizes).collect();
        Ok(Self { def, members, argument_count, by_name, segmented, traits: traits::read(def, report)? })
    }

    pub fn arguments(&self) -> &[Member<'a>] {
        &self.members[..self.argument_count]
    }

    /// The members of one role, each with its position among all.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = (usize, &Member<'a>)> + Clone {
        self.members.iter().enumerate().filter(move |(_, member)| member.role == role)
    }

    /// The position of the member that a `$name` stands for.
    pub fn find(&self, name: &str) -> Option<usize> {
        let named = self.by_name.find(name, &|at| &self.members[at].name).iter().copied();
        named.min_by_key(|&at| self.members[at].role)
    }

    /// The `VariadicOfVariadic` operand whose sizes an attribute holds.
    pub fn segmented_by(&self, attribute: &Member<'_>) -> Option<usize> {
        self.segmented.iter().find(|(_, name)| *name == attribute.name).map(|&(at, _)| at)
    }

    /// The trait that stands for a C++ class of `mlir::OpTrait`.
    pub fn native_trait(&self, name: &str) -> Option<&Trait<'a>> {
        self.traits.iter().find(|it| it.is_native(name))
    }
}

/// A field of an op that holds a `DerivedAttr` declares an attribute too.
fn derived_attributes(def: Def<'_>) -> Checked<Vec<Member<'_>>> {
    let mut members = Vec::new();
    for field in def.fields() {
        let Some(constraint) = field.value().as_def().filter(|it| it.is_a("Attr")) else { continue };
        let Some(declared) = def.records().class(&field.type_name()) else { continue };
        let is = |class: &str| {
            declared.name() == class || declared.superclasses().iter().any(|it| it.name() == class)
        };
        if is("DerivedAttr") {
            let (role, piece) = (Role::Attribute, Piece::field("arguments"));
            let (name, arity) = (field.name(), arity_of(role, constraint));
            members.push(Member { role, name, constraint, arity, name_piece: piece.clone(), piece });
        } else if is("Attr") {
            let message =
                format!("the field `{}` holds an attribute, which only a `DerivedAttr` may", field.name());
            let span = def.field_span(&field.name()).unwrap_or(def.span());
            let help = "list it in `arguments`, or use `defvar` for a value that is only a shorthand";
            return Err(Diagnostic::error("op-member", span, message).with_help(help));
        }
    }
    Ok(members)
}

/// Its name in IR, such as `arith.addi`.
pub fn op_name(op: Def<'_>) -> String {
    let dialect = op.def("opDialect").ok().and_then(|dialect| dialect.text("name"));
    let word = op.text("opName").unwrap_or_default();
    dialect.map_or_else(|| word.to_string(), |dialect| format!("{dialect}.{word}"))
}

/// Its C++ class with the namespace. The def's name up to the first `_` is only a prefix.
pub fn cpp_class(op: Def<'_>) -> String {
    let name = op.name();
    let class = name.split_once('_').filter(|(prefix, rest)| !prefix.is_empty() && !rest.is_empty());
    let class = class.map_or(&*name, |(_, class)| class);
    op.text("cppNamespace").map_or_else(|| class.into(), |namespace| format!("{namespace}::{class}"))
}
