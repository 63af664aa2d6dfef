//! Holds a call of an IR intrinsic against LLVM's record of it.

use tdlab_backend::diagnostic::count;
use tdlab_backend::point::Step;

use super::block::Block;
use super::operands::{Built, Operands, Stop};
use super::signatures::{Found, HEADER, Signature, Signatures, dotted};
use super::types::IrType;
use super::value::Value;
use crate::mve::mistake::{Culprit, Mistake};
use crate::mve::model::{LaneKind, Type};

/// What the classes `IRInt` and `CDEIRInt` put before a name.
const PREFIXES: [&str; 2] = ["arm_mve_", "arm_cde_"];

/// A string in a dag that has the name of an intrinsic from its byte `start` on.
pub(super) struct Written<'a> {
    pub text: &'a str,
    pub start: usize,
    pub path: &'a [Step<'static>],
}

impl Written<'_> {
    /// The warning that LLVM has no intrinsic of this name and suffix.
    pub fn unknown(&self, suffix: &str, signatures: &Signatures<'_>) -> Box<Mistake> {
        let name = &self.text[self.start..];
        let prefix = PREFIXES.into_iter().find(|prefix| name.starts_with(prefix)).unwrap_or_default();
        let problem = format!("LLVM has no intrinsic `{}`", dotted(&[name, suffix].concat()));
        let help = format!("a new one needs a `def int_{name}{suffix}` among those of `{}`", signatures.path);
        let mut mistake = Mistake::warning("mve-unknown-intrinsic", problem).with_help(help);
        let bytes = Step::Bytes(self.start + prefix.len()..self.text.len());
        mistake.culprits.push(Culprit::Piece([self.path, &[bytes]].concat()));
        mistake.suggestion = signatures.nearest([prefix, &name[prefix.len()..], suffix]);
        mistake
    }
}

/// An `IRIntBase` for one parameter type.
pub(super) struct Call<'a> {
    pub name: &'a str,
    pub kind: Option<LaneKind>,
    pub overloads: &'a [Type],
    /// The path from the call to that record.
    pub record: &'a [Step<'static>],
}

impl Call<'_> {
    fn suffix(&self) -> String {
        self.kind.map(|kind| format!("_{}", kind.letter())).unwrap_or_default()
    }

    /// Its name in C++.
    pub fn full_name(&self) -> String {
        [self.name, &self.suffix()].concat()
    }

    fn within(&self, steps: &[Step<'static>]) -> Vec<Step<'static>> {
        [self.record, steps].concat()
    }

    pub fn build(
        &self,
        block: &mut Block,
        signatures: Option<&Signatures<'_>>,
        operands: &Operands<'_>,
    ) -> Built<Value> {
        let name = self.full_name();
        let gap = |reason: &str| Stop::Gap(format!("it calls `@{}`, {reason}", dotted(&name)));
        let Some(signatures) = signatures else {
            return Err(gap(&format!("whose types are in `{HEADER}`, and that is not at hand")));
        };
        let opaque = || gap("which has a type that tdlab does not model");
        let signature = match signatures.find(&name) {
            Found::Nothing => {
                let written =
                    Written { text: self.name, start: 0, path: &self.within(&[Step::Field("intname")]) };
                let mut mistake = written.unknown(&self.suffix(), signatures);
                mistake.culprits.push(Culprit::Piece(self.record.into()));
                return Err(Stop::Mistake(mistake));
            }
            Found::Opaque => return Err(opaque()),
            Found::Signature(signature) => signature,
        };
        let overloads = self.overloads(&signature)?;
        let wanted = signature.operands.iter().map(|(slot, _)| slot.resolve(&overloads));
        let wanted: Vec<_> = wanted.collect::<Option<_>>().ok_or_else(opaque)?;
        let results = signature.results.iter().map(|slot| slot.resolve(&overloads));
        let results: Vec<_> = results.collect::<Option<_>>().ok_or_else(opaque)?;
        let result = match results.as_slice() {
            [] => IrType::Void,
            [one] => one.clone(),
            several => IrType::Struct(several.into()),
        };
        let values = values(&signature, &wanted, operands)?;
        Ok(block.call(result, &signature.name, &overloads, &values))
    }

    fn overloads(&self, signature: &Signature) -> Built<Vec<IrType>> {
        let Signature { name, overloads: classes, .. } = signature;
        if classes.len() != self.overloads.len() {
            let (wanted, given) = (count(classes.len(), "type"), self.overloads.len());
            let problem = format!("`{name}` is overloaded on {wanted}, but is given {given}");
            let names: Vec<_> = classes.iter().map(|class| class.name()).collect();
            let help = (!names.is_empty()).then(|| format!("list {}", names.join(", then ")));
            let mut stop =
                Stop::warning("mve-overloaded-types", problem, &self.within(&[Step::Field("params")]));
            if let Stop::Mistake(mistake) = &mut stop {
                mistake.culprits.push(Culprit::Piece(self.record.into()));
            }
            return Err(stop.with_help(help.as_deref()));
        }
        let mut types = Vec::new();
        for (position, (class, written)) in classes.iter().zip(self.overloads).enumerate() {
            let ty = IrType::in_dag(written).ok_or(Stop::Unknown)?;
            if !class.admits(&ty) {
                let problem =
                    format!("overloaded type {} of `{name}` must be {}", position + 1, class.name());
                let path = self.within(&[Step::Field("params"), Step::Element(position)]);
                return Err(Stop::warning("mve-overloaded-types", problem, &path)
                    .with_detail(format!("it is `{ty}`")));
            }
            types.push(ty);
        }
        Ok(types)
    }
}

/// The operands that are known, if none of them is wrong. Where one is not known, no IR is shown anyway.
fn values(signature: &Signature, wanted: &[IrType], operands: &Operands<'_>) -> Built<Vec<Value>> {
    let name = &signature.name;
    if wanted.len() != operands.given.len() {
        let problem = format!(
            "`{name}` takes {}, but is given {}",
            count(wanted.len(), "operand"),
            operands.given.len()
        );
        let types: Vec<_> = wanted.iter().map(IrType::to_string).collect();
        let stop = Stop::warning("mve-operand-count", problem, &[Step::Operator]);
        return Err(stop.with_detail(format!("it takes `({})`", types.join(", "))));
    }
    let mut values = Vec::with_capacity(wanted.len());
    for (position, (ty, &(_, is_immediate))) in wanted.iter().zip(&signature.operands).enumerate() {
        match operands.value_of(position, ty) {
            Ok(value) if is_immediate && value.unsigned().is_none() => {
                let problem = format!("`{name}` needs a constant as operand {}", position + 1);
                let stop = Stop::warning("mve-operand-not-constant", problem, &[Step::Operand(position)]);
                return Err(stop.with_help(Some("pass an integer, or an `Immediate` argument")));
            }
            Ok(value) => values.push(value.clone()),
            Err(Stop::Unknown) => {}
            Err(stop) => return Err(stop),
        }
    }
    Ok(values)
}
