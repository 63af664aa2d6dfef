//! The registers that an operand takes, by their names and their numbers.

use std::rc::Rc;

use tdlab_backend::records::{Def, DefId};

use super::Codec;
use super::operands::Field;
use crate::target::{Model, Register, in_default_mode, register_class};

pub struct Member {
    pub def: DefId,
    /// The first is the one that is printed.
    pub names: Vec<String>,
    /// Its `HWEncoding`, and that of its first sub-register or else its own again.
    pub number: i128,
    first_part: i128,
}

pub struct Members {
    pub class: String,
    pub all: Vec<Member>,
}

impl Members {
    /// Whether a field can be taken to hold their `HWEncoding`s. If all have the same, C++ keeps their numbers
    /// elsewhere. If each is a pair that is counted in pairs, and the field has room for the number of its first
    /// half, C++ may use either.
    pub fn are_numbered_in(&self, field: &Field<'_>) -> bool {
        let are_alike = self.all.len() > 1 && self.all.iter().all(|it| it.number == self.all[0].number);
        let has_two = |it: &Member| it.first_part == 2 * it.number && it.first_part & !field.known() == 0;
        !are_alike && (self.all.len() == 1 || !self.all.iter().all(has_two))
    }

    /// Those whose numbers agree with a field, and of them just those that lose no bits, if any do.
    pub fn with_number(&self, field: &Field<'_>, raw: i128) -> Vec<&Member> {
        let mut fitting: Vec<_> = self.all.iter().filter(|it| it.number & field.known() == raw).collect();
        if field.known() != 0 && fitting.iter().any(|it| it.number == raw) {
            fitting.retain(|it| it.number == raw);
        }
        fitting
    }
}

impl Codec<'_> {
    /// None for an operand that is no register.
    pub(super) fn members(&self, operand: Def<'_>) -> Option<Rc<Members>> {
        let read = || {
            let class = in_default_mode(register_class(operand)?)?;
            let members = &self.input.shared::<Model>().classes.of(class.id()).first()?.members;
            let all = members.iter().map(|&register| self.member(register)).collect();
            Some(Rc::new(Members { class: class.name().into(), all }))
        };
        self.members.borrow_mut().entry(operand.id()).or_insert_with(read).clone()
    }

    fn member(&self, register: Register) -> Member {
        let records = self.input.records;
        let known = self.input.shared::<Model>().register_names(register, records);
        let names = [known.assembly].into_iter().chain(known.others).filter(|name| !name.is_empty());
        let mut names: Vec<_> = names.map(String::from).collect();
        names.extend(names.is_empty().then(|| known.name.into()));
        let number = known.number.unwrap_or(0);
        let first_part = || {
            records
                .def_at(register.def())
                .get("SubRegs")?
                .as_list()?
                .next()?
                .as_def()?
                .get("HWEncoding")?
                .as_int()
        };
        Member {
            def: register.def(),
            names,
            number: number.into(),
            first_part: first_part().unwrap_or(number).into(),
        }
    }

    pub(super) fn register_text(&self, member: &Member) -> String {
        let (name, prefix) = (&member.names[0], &self.dialects.parsed[0].register_prefix);
        if name.starts_with(prefix) { name.clone() } else { format!("{prefix}{name}") }
    }
}
