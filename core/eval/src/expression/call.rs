//! Class calls: `Class<...>` as a value, which makes an anonymous def once its arguments are known.

use crate::expression::argument::Conversion;
use crate::holder::Within;
use crate::resolve::calls::SiteId;
use crate::resolve::pass::NO_MISS;
use crate::{Evaluator, Outcome, Stop};
use tdlab_base::source::Span;
use tdlab_records::{ClassId, Detail, Health, Kind, Value, Variable, flag};
use tdlab_syntax::ast::Reference;

impl Evaluator {
    #[inline(never)]
    pub(crate) fn call(&mut self, reference: &Reference) -> Outcome<Value> {
        let class = self.class_named(reference.name)?;
        if self.records.class_data(class).body.health == Health::Incomplete {
            return Err(Stop);
        }
        let parameters = self.records.class_data(class).parameters.clone();
        let start = self.scratch.stack.len();
        self.push_arguments(reference, &parameters, Conversion::Converted)?;
        let call = self.make_from_stack(Kind::Call, self.records.class_type(class), Detail::NONE, start)?;
        let site = match self.calls.site(call) {
            Some(site) => site,
            None => self.add_written_site(call, class, reference.name.span)?,
        };
        if self.calls.made(site).is_none() && self.must_wait(call)? {
            Ok(call)
        } else {
            self.instantiate(call, site)
        }
    }

    fn add_written_site(&mut self, call: Value, class: ClassId, span: Span) -> Outcome<SiteId> {
        if Value::any_pending(self.records.parts(self.records.node(call))) {
            self.note_written_call(class)?;
        }
        // The stages that a plan had skipped may just have given it one.
        Ok(self.calls.site(call).unwrap_or_else(|| self.calls.add(call, span)))
    }

    /// Whether a call's arguments need an unknown variable. One in an arm that resolution would drop is not needed.
    fn must_wait(&mut self, call: Value) -> Outcome<bool> {
        let node = self.records.node(call);
        let is_open = node.flags & flag::OPEN != 0;
        if !is_open || node.mask & Variable::UNSTABLE == 0 {
            return Ok(is_open);
        }
        let (places, mut pass) = (node.range(), self.bind(&[], Within::Nothing));
        for place in places {
            self.resolve(self.records.part(place), &mut pass)?;
        }
        self.end(&pass);
        Ok(pass.miss != NO_MISS)
    }
}
