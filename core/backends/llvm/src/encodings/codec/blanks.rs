//! Which fields each `$name` of an assembly string fills, for an instruction or for an alias of it.

use tdlab_backend::records::Def;

use super::Codec;
use super::matching::{Given, Taken};
use super::operands::Fields;
use crate::target::{Alias, Bound};

/// A `$name` of an assembly string.
pub struct Blank<'a> {
    pub name: String,
    /// The class by which it is parsed.
    pub class: Def<'a>,
    /// For each thing that is written there, its class and the fields that it goes to.
    pub parts: Vec<(Def<'a>, Vec<usize>)>,
    /// Whether C++ makes several operands of one piece of text.
    pub is_compound: bool,
}

pub fn own_blanks<'a>(fields: &Fields<'a>) -> Vec<Blank<'a>> {
    let blank = |name: &str, class, is_compound| {
        let parts = fields.named(name).into_iter().map(|place| (fields.all[place].part.class, vec![place]));
        Blank { name: name.into(), class, parts: parts.collect(), is_compound }
    };
    let whole = fields.instruction.operands.iter().map(|it| blank(&it.name, it.class, it.slots.len() > 1));
    whole.chain(fields.all.iter().map(|it| blank(&it.part.name, it.part.class, false))).collect()
}

impl<'a> Codec<'a> {
    /// The blanks of an alias's string, and what the alias itself gives the other fields.
    pub(super) fn alias_blanks(
        &self,
        alias: &Alias<'a>,
        fields: &Fields<'a>,
    ) -> (Vec<Blank<'a>>, Vec<Taken<'a>>) {
        let (mut blanks, mut fixed) = (Vec::<Blank<'a>>::new(), Vec::new());
        for binding in &alias.bindings {
            let operand = &fields.instruction.operands[binding.operand];
            let mut places = fields.named(&operand.name);
            match binding.part {
                Some(part) if !operand.part_names.is_empty() => places = vec![places[part]],
                // A hook packs such parts into one field.
                Some(_) => places.clear(),
                None => {}
            }
            let given = match &binding.value {
                Bound::Named { name, class } => {
                    let class_of =
                        |place: usize| if places.len() == 1 { *class } else { fields.all[place].part.class };
                    let mut parts: Vec<_> =
                        places.iter().map(|&place| (class_of(place), vec![place])).collect();
                    parts.extend(parts.is_empty().then(|| (*class, Vec::new())));
                    let is_compound = binding.part.is_none() && operand.slots.len() > 1;
                    match blanks.iter_mut().find(|blank| blank.name == *name) {
                        Some(blank) => {
                            blank.parts.iter_mut().zip(parts).for_each(|(known, more)| known.1.extend(more.1))
                        }
                        None => {
                            blanks.push(Blank { name: name.to_string(), class: *class, parts, is_compound })
                        }
                    }
                    continue;
                }
                Bound::Number(number) => Given::Number((*number).into()),
                Bound::Register(register) => {
                    let members =
                        places.first().and_then(|&place| self.members(fields.all[place].part.class));
                    let Some(member) =
                        members.as_ref().and_then(|it| it.all.iter().find(|it| it.def == register.id()))
                    else {
                        continue;
                    };
                    Given::Register { name: self.register_text(member), number: member.number }
                }
                Bound::NoRegister => continue,
            };
            // Nothing parses these, so the alias stands in for a class that has no parser.
            fixed.extend(places.first().map(|&place| (place, alias.def, given)));
        }
        (blanks, fixed)
    }
}
