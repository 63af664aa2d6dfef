//! The value that an expression is known to have come to, and whether some text can be what made it.

use std::ops::Range;

use tdlab_records::{ValueKind, ValueRef};
use tdlab_syntax::tree::NodeKind;
use tdlab_syntax::tree::typed::{Dag, Text};

use super::walk::Walker;
use super::written::Written;

/// A value, or a stretch of one that is joined from several expressions.
#[derive(Clone)]
pub(super) struct Target<'a> {
    pub value: ValueRef<'a>,
    /// The bytes of a string, the elements of a list, or the operands of a dag.
    pub stretch: Range<usize>,
}

/// How many bytes, elements or operands a value has.
pub(super) fn length(value: ValueRef<'_>) -> Option<usize> {
    match value.kind() {
        ValueKind::String(text) => Some(text.len()),
        ValueKind::List(elements) => Some(elements.len()),
        ValueKind::Dag(dag) => Some(dag.arguments().len()),
        _ => None,
    }
}

impl<'a> Target<'a> {
    pub fn whole(value: ValueRef<'a>) -> Self {
        Self { value, stretch: 0..length(value).unwrap_or(0) }
    }

    pub fn text(&self) -> Option<&'a [u8]> {
        let ValueKind::String(text) = self.value.kind() else { return None };
        text.get(self.stretch.clone())
    }
}

impl<'a> Walker<'a> {
    /// Whether an expression may have given the target. It may, unless something written in it differs.
    pub(super) fn fits(&self, written: Written<'a>, target: &Target<'a>) -> bool {
        self.deeper(|| self.fits_followed(&self.followed(written), target)).unwrap_or(true)
    }

    fn fits_followed(&self, written: &Written<'a>, target: &Target<'a>) -> bool {
        let Range { start, end } = target.stretch;
        let part_fits = |node, value| self.fits(written.with(node), &Target::whole(value));
        match target.value.kind() {
            ValueKind::String(_) => spelt_text(written).is_none_or(|text| Some(&*text) == target.text()),
            ValueKind::List(elements) if written.node.kind() == NodeKind::List => {
                let mut pairs = written.node.values().zip(elements.skip(start));
                written.node.values().count() == end - start && pairs.all(|(node, it)| part_fits(node, it))
            }
            ValueKind::Dag(value) if written.node.kind() == NodeKind::Dag => {
                let entries = || Dag::of(written.node).into_iter().flat_map(Dag::entries);
                // `!con` takes `?` for any operator.
                let operator = entries().next().and_then(|it| it.value()).filter(|it| it.text() != b"?");
                entries().count() == 1 + end - start
                    && operator.is_none_or(|node| part_fits(node, value.operator().value))
                    && entries().skip(1).zip(value.arguments().skip(start)).all(|(entry, operand)| {
                        entry.name().map(|name| &name.text()[1..])
                            == operand.name.as_deref().map(str::as_bytes)
                            && entry.value().is_none_or(|node| part_fits(node, operand.value))
                    })
            }
            ValueKind::List(_) | ValueKind::Dag(_) => {
                written.value.is_none_or(|value| length(value) == Some(end - start))
            }
            _ => match written.number().zip(target.value.as_int()) {
                // As `bits`, a negative number loses its sign.
                Some((number, wanted)) => number == wanted || number < 0 && wanted > 0,
                None if written.node.kind() == NodeKind::Dag => false,
                None => written.value.is_none_or(|value| value == target.value),
            },
        }
    }

    /// The one of some expressions that may have given the target, if no other may have.
    pub(super) fn only_fitting(
        &self,
        choices: impl Iterator<Item = Written<'a>>,
        target: &Target<'a>,
    ) -> Option<Written<'a>> {
        let mut fitting = choices.filter(|choice| self.fits(choice.clone(), target));
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

/// The text that an expression, which has been followed, puts into a string, if that is known.
pub(super) fn spelt_text(written: &Written<'_>) -> Option<Vec<u8>> {
    if let Some(text) = Text::of(written.node) {
        return Some(text.bytes().map(|(byte, _)| byte).collect());
    }
    match written.value.map(ValueRef::kind) {
        Some(ValueKind::String(text)) => Some(text.to_vec()),
        Some(ValueKind::Def(def)) => Some(def.name_bytes().to_vec()),
        _ => written.number().map(|number| number.to_string().into_bytes()),
    }
}
