//! Names whose C++ accessors would clash with one another, or with those that every op has.

use tdlab_backend::intern::Map;

use crate::ods::model::{Arity, Member, Op, Role};
use crate::ods::report::{Checked, Report};

/// What follows `get` in a name's accessor: `lhs_type` gives `LhsType`.
pub fn accessor(name: &str) -> String {
    let mut accessor = String::new();
    let mut characters = name.chars().peekable();
    accessor.extend(characters.next().map(|first| first.to_ascii_uppercase()));
    while let Some(character) = characters.next() {
        let joined = characters.next_if(|next| character == '_' && next.is_ascii_lowercase());
        accessor.push(joined.map_or(character, |next| next.to_ascii_uppercase()));
    }
    accessor
}

/// The accessors without arguments that a member gets.
fn accessors(member: &Member<'_>) -> Vec<String> {
    let suffixes: &[&str] = match member.role {
        Role::Attribute if member.constraint.is_a("DerivedAttr") => &["", "AttrName"],
        Role::Attribute => &["", "Attr", "AttrName"],
        Role::Operand => &["", "Mutable"],
        _ => &[""],
    };
    suffixes.iter().map(|suffix| format!("get{}{suffix}", accessor(&member.name))).collect()
}

/// Whether an accessor would hide one of every op's, and mean something else.
fn is_reserved(op: &Op<'_>, accessor: &str) -> bool {
    let is_one_list =
        |role| matches!(op.with_role(role).collect::<Vec<_>>()[..], [(_, only)] if only.arity != Arity::One);
    match accessor {
        "AttributeNames" | "Attributes" | "Operation" => true,
        "Operands" => !is_one_list(Role::Operand),
        "Regions" => !is_one_list(Role::Region),
        "Type" => op.with_role(Role::Result).count() != 1,
        _ => false,
    }
}

pub fn check_op(op: &Op<'_>, report: &Report<'_>) -> Checked {
    let mut taken = Map::<String, &Member<'_>>::default();
    for member in op.members.iter().filter(|member| !member.name.is_empty()) {
        let own = accessor(&member.name);
        let is_stored = matches!(member.role, Role::Attribute | Role::Property);
        if own == "OperationName" || !is_stored && is_reserved(op, &own) {
            let message = format!(
                "{} would get the accessor `get{own}`, which every op has already",
                member.describe()
            );
            return Err(report
                .error("name-clash", &member.name_piece, message)
                .with_help("give it another name"));
        }
        for accessor in accessors(member) {
            // MLIR lets `$size_attr` pass beside an attribute `$size`, unless it is an attribute too.
            let is_refused = |first: &&Member<'_>| {
                first.role == member.role || self::accessor(&first.name) == own || !accessor.ends_with("Attr")
            };
            let Some(first) = taken.insert(accessor.clone(), member).filter(is_refused) else { continue };
            let message = match first.name == member.name {
                true => format!("`{}` has two members named `${}`", op.def.name(), member.name),
                false => format!(
                    "{} and {} would both get the accessor `{accessor}`",
                    first.describe(),
                    member.describe()
                ),
            };
            let note = format!("the first is this {}", first.role.noun());
            return Err(report
                .error("name-clash", &member.name_piece, message)
                .with_note(report.span(&first.name_piece), note));
        }
    }
    Ok(())
}
