//! Operators that ask about types and look defs up.

use super::site::is_string;
use super::{Application, Folded, Operator, Site, operator};
use crate::holder::Within;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::diagnostic::{Namespace, abridge, closest};
use tdlab_base::names::Symbol;
use tdlab_base::order::sort_by;
use tdlab_records::{DefData, DefId, Detail, Op, Type, TypeKind, Value, natural_order};

pub(super) const OPERATORS: &[Operator] = &[
    operator(
        Op::Cast,
        (1, 1),
        "!cast<type>(value)",
        "the value as another type; a string becomes the def of that name, and a def or a number becomes a string",
        |evaluator, site| site.unchecked(evaluator, site.ty()),
        fold_cast,
    ),
    operator(
        Op::IsA,
        (1, 1),
        "!isa<type>(value)",
        "whether the value has this type or derives from this class",
        build_question,
        fold_isa,
    ),
    operator(
        Op::Exists,
        (1, 1),
        "!exists<class>(name)",
        "whether a def of this name and class exists by the time the record is finished",
        build_question,
        fold_exists,
    ),
    operator(
        Op::Instances,
        (0, 1),
        "!instances<class>([regex])",
        "the defs of this class so far, by name; with regex, those whose names match",
        build_instances,
        fold_instances,
    ),
    operator(
        Op::Initialized,
        (1, 1),
        "!initialized(value)",
        "0 if the value is `?`, and otherwise 1",
        |evaluator, site| site.unchecked(evaluator, Type::INT),
        |evaluator, &Application { operands, .. }| {
            Ok(evaluator
                .records
                .is_concrete(operands[0])
                .then(|| evaluator.records.int((!operands[0].is_unset()).into())))
        },
    ),
    operator(
        Op::Repr,
        (1, 1),
        "!repr(value)",
        "the value as it would be printed; for a def, with all its fields",
        |evaluator, site| site.unchecked(evaluator, Type::STRING),
        fold_repr,
    ),
];

/// The def of this name. One that is being finished finds itself, but only on the last try.
fn find_def(evaluator: &Evaluator, name: Symbol, application: &Application) -> Option<DefId> {
    let found = evaluator.records.def_named(name);
    found.filter(|&def| !evaluator.statement.hides(def)).or(match application.within {
        Within::Def(own)
            if application.is_final && evaluator.records.def_data(own).name.as_text() == Some(name) =>
        {
            Some(own)
        }
        _ => None,
    })
}

fn fold_cast(evaluator: &mut Evaluator, application: &Application) -> Folded {
    let (ty, value, records) = (application.ty, application.operands[0], &evaluator.records);
    if ty == Type::STRING {
        if let Some(def) = value.as_def() {
            return Ok(records.def_data(def).name.as_text().map(Value::string));
        }
        if let Some(number) = records.as_number(value) {
            return evaluator.text(itoa::Buffer::new().format(number).as_bytes(), false).map(Some);
        }
    }
    let Some(name) = value.as_text().filter(|_| ty.is_record()) else { return evaluator.convert(value, ty) };
    let (found, records) = (find_def(evaluator, name, application), &evaluator.records);
    match found {
        Some(def) if records.is_subtype(records.def_data(def).ty, ty) => Ok(Some(Value::def(def))),
        Some(_) => {
            let message = format!(
                "`!cast` finds `{}`, which is not of class `{}`",
                records.name_text(value),
                records.type_text(ty)
            );
            Err(evaluator.fail_here("type-mismatch", message))
        }
        None if application.is_final => Err(unknown_def(evaluator, name, ty)),
        None => Ok(None),
    }
}

#[cold]
fn unknown_def(evaluator: &mut Evaluator, name: Symbol, ty: Type) -> Stop {
    if evaluator.scratch.is_looking_ahead || evaluator.is_lost(name) {
        return Stop;
    }
    let records = &evaluator.records;
    let candidates = records.defs().filter(|def| records.is_subtype(records.def_data(def.id()).ty, ty));
    let help = match closest(records.names.bytes(name), candidates.map(|def| def.name_bytes())) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "the def must exist by the time this record is finished".into(),
    };
    evaluator.statement.work += records.def_count() as u64;
    let stop = evaluator.fail_here(
        "unknown-name",
        format!("`!cast` finds no def named `{}`", abridge(&records.names.text(name))),
    );
    let stop = evaluator.for_want_of(stop, Namespace::Value, name);
    evaluator.with_help(stop, help)
}

fn build_question(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let operand = match site.op {
        Op::Exists => site.typed(evaluator, 0, "a def's name as a string", is_string)?.0,
        _ => site.operand(evaluator, 0, None)?,
    };
    let (detail, within) = (Detail::of_type(site.ty()), evaluator.within());
    evaluator.apply(&Application {
        op: site.op,
        ty: Type::INT,
        detail,
        operands: &[operand],
        within,
        is_final: false,
    })
}

fn fold_isa(evaluator: &mut Evaluator, &Application { detail, operands, .. }: &Application) -> Folded {
    let (records, value, asked) = (&evaluator.records, operands[0], detail.ty());
    let Some(ty) = records.type_of(value) else { return Ok(None) };
    let is_so = records.is_convertible(ty, asked);
    // A value of a wider class may yet turn out to be a def of the one asked about.
    let is_decided = is_so
        || !asked.is_record()
        || value.as_def().is_some()
        || !records.is_convertible(asked, ty) && records.is_concrete(value);
    evaluator.note_answer_of_isa(is_so);
    Ok(is_decided.then(|| evaluator.records.int(is_so.into())))
}

impl Evaluator {
    /// A class that was declared ahead may have gained the parent in question since.
    #[inline(always)]
    pub(crate) fn note_answer_of_isa(&mut self, is_so: bool) {
        self.statement.has_timely_answer |= is_so && self.counters.has_reopened_class;
    }
}

fn fold_exists(evaluator: &mut Evaluator, application: &Application) -> Folded {
    let Some(name) = application.operands[0].as_text() else { return Ok(None) };
    let (found, records) = (find_def(evaluator, name, application), &evaluator.records);
    let is_so = found.map(|def| records.is_subtype(records.def_data(def).ty, application.detail.ty()));
    Ok(is_so.or(application.is_final.then_some(false)).map(|is_so| evaluator.records.int(is_so.into())))
}

fn build_instances(evaluator: &mut Evaluator, site: &Site) -> Outcome<Value> {
    let regex = if site.operands.is_empty() {
        evaluator.text(b".*", false)?
    } else {
        site.typed(evaluator, 0, "a string", is_string)?.0
    };
    let ty = evaluator.list_type(site.ty())?;
    site.apply(evaluator, ty, &[regex])
}

/// Inside a record it waits until that is finished, and sees the defs that exist then.
fn fold_instances(
    evaluator: &mut Evaluator,
    &Application { ty, operands, within, is_final, .. }: &Application,
) -> Folded {
    let Some((element, pattern)) =
        ty.element().zip(operands[0].as_text()).filter(|_| is_final || within == Within::Nothing)
    else {
        return Ok(None);
    };
    let regex = evaluator.regex(pattern)?;
    evaluator.statement.has_timely_answer = true;
    evaluator.charge(evaluator.records.def_count() / 4)?;
    let (records, is_class) = (&evaluator.records, matches!(element.kind(), TypeKind::Record(_)));
    let is_wanted = |data: &DefData| is_class && records.is_subtype(data.ty, element);
    let of_class =
        records.defs_with(0, &is_wanted).into_iter().filter(|&def| !evaluator.statement.hides(def));
    let named = of_class.filter_map(|def| Some((def, records.def_data(def).name.as_text()?)));
    let named: Vec<_> = named.filter(|&(_, name)| regex.may_match(records.names.bytes(name))).collect();
    let mut matching = Vec::new();
    for (def, name) in named {
        if evaluator.is_match(&regex, name)? {
            matching.push((def, name));
        }
    }
    let names = &evaluator.records.names;
    sort_by(&mut matching, |left, right| natural_order(names.bytes(left.1), names.bytes(right.1)));
    let chosen: Vec<_> = matching.into_iter().map(|(def, _)| Value::def(def)).collect();
    evaluator.list(element, &chosen).map(Some)
}

fn fold_repr(evaluator: &mut Evaluator, &Application { operands, .. }: &Application) -> Folded {
    // Printing recurses too, on top of whatever is being resolved.
    let printed = operands[0].as_def().map_or(operands, |def| evaluator.records.values_of_def(def));
    let depth = printed.iter().map(|&value| evaluator.records.depth_of(value)).max().unwrap_or(0);
    evaluator.descend(depth)?;
    evaluator.scratch.depth -= depth;
    let (records, mut text) = (&evaluator.records, Vec::new());
    match operands[0].as_def() {
        Some(def) => {
            let sizes = records.values_of_def(def).iter().map(|&value| records.size_of(value));
            evaluator.text_length(sizes.fold(0, usize::saturating_add))?;
            evaluator.records.write_def(&mut text, def);
        }
        None if records.is_concrete(operands[0]) => records.write_value(&mut text, operands[0]),
        None => return Ok(None),
    }
    evaluator.text(&text, false).map(Some)
}
