//! Traits that an op needs for its variadic members, and traits that name members which it lacks.

use tdlab_backend::diagnostic::{Diagnostic, closest};
use tdlab_backend::intern::Set;
use tdlab_backend::records::{Def, ValueRef};

use crate::ods::format::words::variables;
use crate::ods::model::{Arity, Op, Role, Trait, elements, has_known_results, spelt};
use crate::ods::report::{Checked, Report};

/// The traits that name members, with the fields that hold the names.
const NAMING: &[(&str, &[&str])] = &[
    ("AllTypesMatch", &["values"]),
    ("AllMatchSameOperatorTrait", &["values"]),
    ("AnyMatchOperatorTrait", &["values"]),
    ("TypesMatchWith", &["lhs", "rhs"]),
    ("ShapedTypeMatchesElementCountAndTypes", &["shaped", "elements"]),
];

/// Whether a trait, or one in a list of traits, names a member: in one of those fields, or in its predicate.
pub fn names_member(listed: Def<'_>, name: &str) -> bool {
    let (mut pending, mut seen) = (vec![listed], Set::default());
    while let Some(def) = pending.pop() {
        let values = |field| elements(def, field).chain(def.get(field));
        let fields = NAMING.iter().filter(|(class, _)| def.is_a(class)).flat_map(|(_, fields)| *fields);
        let is_listed =
            fields.flat_map(|&field| values(field)).any(|it| it.as_string().is_some_and(|it| it == name));
        let mut code =
            ["predExpr", "replacement", "prefix", "suffix"].into_iter().filter_map(|it| def.text(it));
        if is_listed || code.any(|code| variables(code.as_bytes()).any(|range| code[range][1..] == *name)) {
            return true;
        }
        let inner = ["traits", "predicate", "children"].into_iter().flat_map(values);
        pending.extend(inner.filter_map(ValueRef::as_def).filter(|inner| seen.insert(inner.id())));
    }
    false
}

pub fn check(op: &Op<'_>, report: &mut Report<'_>) {
    report.add_outcome(sizes(
        op,
        Role::Operand,
        ["AttrSizedOperandSegments", "SameVariadicOperandSize"],
        report,
    ));
    report.add_outcome(sizes(
        op,
        Role::Result,
        ["AttrSizedResultSegments", "SameVariadicResultSize"],
        report,
    ));
    if !report.has_errors() {
        for each in &op.traits {
            report.add_outcome(property_source(op, each, report).and_then(|()| names(op, each, report)));
        }
    }
}

/// Where several members vary in length, a trait must say how the values are shared out.
fn sizes(op: &Op<'_>, role: Role, [stored, same]: [&str; 2], report: &Report<'_>) -> Checked {
    let (noun, name) = (role.noun(), op.def.name());
    let varying: Vec<_> = op.with_role(role).map(|(_, it)| it).filter(|it| it.arity != Arity::One).collect();
    let error = |piece, message| report.error("op-variadics", piece, message);
    match (&varying[..], op.native_trait(stored), op.native_trait(same)) {
        (_, Some(first), Some(second)) => {
            let error = error(
                &second.piece,
                format!("`{name}` has both `{stored}` and `{same}`, and can have only one"),
            );
            Err(error.with_note(report.span(&first.piece), "the other is here"))
        }
        ([first, second, ..], None, None) => {
            let message = format!(
                "{} and {} both vary in length, so `{name}` cannot tell where one ends",
                first.describe(),
                second.describe()
            );
            Err(error(&second.piece, message)
                .with_note(report.span(&first.piece), "the first is here")
                .with_help(format!("add the trait `{stored}`, which stores their lengths, or `{same}` if they are always equally long")))
        }
        ([] | [_], Some(needless), _) => {
            let message = format!(
                "`{stored}` needs two optional or variadic {noun}s, and `{name}` has {}",
                varying.len()
            );
            let listed = op.with_role(role).map(|(_, it)| it).next();
            let error = error(&needless.piece, message).with_help("remove the trait");
            Err(listed.iter().fold(error, |error, it| {
                error.with_note(report.span(&it.piece), format!("its {noun}s start here"))
            }))
        }
        _ => Ok(()),
    }
}

fn property_source(op: &Op<'_>, each: &Trait<'_>, report: &Report<'_>) -> Checked {
    let has_role = |field, role| {
        each.names(field).iter().filter_map(|name| op.find(name)).any(|at| op.members[at].role == role)
    };
    if each.def.is_a("TypesMatchWith")
        && has_role("lhs", Role::Property)
        && has_role("rhs", Role::Result)
        && has_known_results(op)
    {
        return Err(report.error(
            "op-trait",
            &each.piece,
            "a property has no type from which that of a result could follow".into(),
        ));
    }
    Ok(())
}

/// `mlir-tblgen` writes `<no-subst-found>` for such a name, and leaves the error to the C++ compiler.
fn names(op: &Op<'_>, each: &Trait<'_>, report: &Report<'_>) -> Checked {
    let fields = NAMING.iter().filter(|(class, _)| each.def.is_a(class)).flat_map(|(_, fields)| *fields);
    let is_name = |name: &String| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let mut named = fields.flat_map(|field| each.names(field)).filter(is_name);
    let Some(unknown) = named.find(|name| op.find(name).is_none()) else { return Ok(()) };
    let meant = closest(unknown.as_bytes(), op.members.iter().map(|member| member.name.as_bytes()));
    let hint = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
    let message =
        format!("`{}` names `{unknown}`, which `{}` does not have{hint}", spelt(each.def), op.def.name());
    Err(Diagnostic::warning("trait-unknown-name", report.span(&each.piece), message)
        .with_help("`mlir-tblgen` accepts this, and writes C++ that does not compile"))
}
