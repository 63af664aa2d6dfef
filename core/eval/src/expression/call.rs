//! Class calls: `Class<...>` as a value, which makes an anonymous def once its arguments are known.

use crate::expression::argument::Conversion;
use crate::{Evaluator, Outcome, Stop};
use tdlab_records::{Detail, Health, Kind, Value, flag};
use tdlab_syntax::ast::Reference;

impl Evaluator {
    #[inline(never)]
    pub(crate) fn call(&mut self, reference: &Reference) -> Outcome<Value> {
        let class = self.class_named(reference.name)?;
        if self.records.class_data(class).body.health == Health::Incomplete {
            return Err(Stop);
        }
        let parameters = self.records.class_data(class).parameters.clone();
        let given = self.arguments(reference, &parameters, Conversion::Converted)?;
        self.complete_arguments(reference, &parameters, &given)?;
        let mut parts = Vec::with_capacity(2 * given.len());
        for argument in given {
            let name = Value::string(parameters[argument.position].variable.name());
            parts.extend([
                if argument.is_named { name } else { self.records.int(argument.position as i64) },
                argument.value,
            ]);
        }
        let call = self.make(Kind::Call, self.records.class_type(class), Detail::NONE, &parts)?;
        let site = self.call_site(call, reference.name.span);
        if site.made.is_none() && self.records.node(call).flags & flag::OPEN != 0 {
            Ok(call)
        } else {
            self.instantiate(call, site)
        }
    }
}
