//! The language of `assemblyFormat`. One parser reads it, and ops and types each have their own rules.

mod flaw;
mod op;
mod parametric;
pub mod parse;
mod scan;
mod starts;
pub mod tree;
pub mod words;

use tdlab_backend::records::{Def, ValueRef};

use super::model::{Op, Parametric};
use super::report::Report;
use flaw::Flaw;
use tree::Element;

const FIELD: &str = "assemblyFormat";

pub fn check_op(op: &Op<'_>, infers_results: bool, report: &mut Report<'_>) {
    check(op.def, report, &|elements| op::check(op, infers_results, elements));
}

pub fn check_parametric(parametric: &Parametric<'_>, report: &mut Report<'_>) {
    check(parametric.def, report, &|elements| parametric::check(parametric, elements));
}

fn check(def: Def<'_>, report: &mut Report<'_>, rules: &dyn Fn(&[Element<'_>]) -> Vec<Flaw>) {
    let Some(text) = def.get(FIELD).and_then(ValueRef::as_string) else { return };
    let flaws = match parse::parse(&text) {
        Err(flaw) => vec![*flaw],
        Ok(elements) => {
            let flaws = rules(&elements);
            if flaws.is_empty() { starts::check(&elements) } else { flaws }
        }
    };
    for flaw in flaws {
        report.add(flaw.place(def, report));
    }
}
