//! Registers that a field is too narrow to tell apart.

use tdlab_backend::diagnostic::count;
use tdlab_backend::intern::{Map, Set};
use tdlab_backend::records::Records;

use super::CROWD;
use crate::encodings::encoding::Encoding;
use crate::encodings::flaw::RegisterField;
use crate::target::{Mistake, Model, Register, Spot};

/// Two registers whose numbers differ, but not within a field. The second has the higher.
type Clash = [Register; 2];

/// A number may lose its upper bits on purpose, as where registers 8 to 15 go into three, so only two that come
/// out the same count. Even then C++ may number them anew. That is taken to be so where a crowd of instructions
/// narrows a class that fits elsewhere, or where several registers clash though the field has room for all.
pub fn check(fields: &[(&Encoding, &RegisterField)], model: &Model, records: &Records) -> Vec<Mistake> {
    let (mut uses, mut distinct) = (Map::default(), Vec::new());
    for &(encoding, field) in fields {
        let times = uses.entry((field.class, field.bits)).or_insert(0);
        distinct.extend((*times == 0).then(|| (encoding, field, clashes(field, model, records))));
        *times += 1;
    }
    let fitting: Set<_> = distinct.iter().filter(|it| it.2.is_empty()).map(|it| it.1.class).collect();
    let warnings = distinct.iter().filter_map(|(encoding, field, clashes)| {
        let is_too_many =
            model.classes.of(field.class).first()?.members.len() as u64 > field.bits.saturating_add(1);
        let is_slip = match fitting.contains(&field.class) {
            true => is_too_many && uses[&(field.class, field.bits)] < CROWD,
            false => is_too_many || clashes.len() == 1,
        };
        let is_low_bits = field.bits & field.bits.wrapping_add(1) == 0;
        clashes
            .first()
            .filter(|_| is_slip && is_low_bits)
            .map(|&clash| warning(encoding, field, clash, model, records))
    });
    warnings.collect()
}

fn clashes(field: &RegisterField, model: &Model, records: &Records) -> Vec<Clash> {
    let (mut first_with, mut clashes) = (Map::default(), Vec::new());
    for &register in model.classes.of(field.class).iter().flat_map(|class| &class.members) {
        let Some(number) = number_of(register, model, records) else { continue };
        let &mut (first, its_number) =
            first_with.entry(number as u64 & field.bits).or_insert((register, number));
        clashes.extend((number != its_number).then_some(if its_number < number {
            [first, register]
        } else {
            [register, first]
        }));
    }
    clashes
}

/// A tuple has the number of its first part.
fn number_of(register: Register, model: &Model, records: &Records) -> Option<i64> {
    let first = std::iter::successors(Some(register), |&it| model.tuple_parts(it).first().copied()).last()?;
    records.def_at(first.def()).get("HWEncoding")?.as_int()
}

fn warning(
    encoding: &Encoding,
    field: &RegisterField,
    clash: Clash,
    model: &Model,
    records: &Records,
) -> Mistake {
    let [other, wide] = clash.map(|register| model.register_names(register, records));
    let (title, width) = (encoding.title(records), count(field.bits.count_ones() as usize, "bit"));
    let message = format!(
        "`{}` has the number {}, but {title} has {width} for `${}`, so it is encoded as `{}` is",
        wide.name,
        wide.number.unwrap_or(0),
        field.name,
        other.name
    );
    let (def, class) = (records.def_at(encoding.instruction), records.def_at(field.class));
    Mistake::warning("register-too-wide", def, Spot::Text(field.declared), message)
        .with_note(Spot::field(records.def_at(clash[1].def()), "HWEncoding"), "its number is here")
        .with_note(Spot::field(class, "MemberList"), format!("it is a member of `{}`", class.name()))
        .with_help("widen the field, or give the operand a class of fewer registers")
}
