//! Samples of an op, with any of its optional parts left out.

mod custom;
mod generic;
mod instance;
mod parts;
mod typing;

pub(super) use instance::Instance;
pub(super) use typing::{Typing, Wishes};

use serde::Serialize;
use ts_rs::TS;

use super::line::{Line, Piece};
use super::values::dialect_types;
use crate::ods::format::tree::Element;
use crate::ods::model::{Arity, Op, Role, is_set};

/// One way to write an op.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MlirSample")]
pub struct Sample {
    /// The optional parts that are left out.
    pub without: Vec<String>,
    /// In the op's own syntax, if it has a format.
    pub custom: Option<Vec<Piece>>,
    pub generic: String,
    /// A whole module with the op as MLIR prints it; none if there are doubts.
    pub module: Option<String>,
    /// The same with the generic form, which has fewer.
    pub generic_module: Option<String>,
    /// Why the sample is only a sketch.
    pub doubts: Vec<String>,
}

pub struct Sampler<'a, 'b> {
    whole: Instance<'a, 'b>,
    format: Option<&'b [Element<'b>]>,
    /// The members that can be left out.
    parts: Vec<usize>,
    /// A doubt that every sample has.
    fault: Option<String>,
}

impl<'a, 'b> Sampler<'a, 'b> {
    /// `error` is the first that the op has.
    pub fn new(op: &'b Op<'a>, format: Option<&'b [Element<'b>]>, error: Option<&str>) -> Self {
        let of_dialects = dialect_types(op.def.records());
        let typing = Typing::new(op, format, &of_dialects);
        let mut whole = Instance::new(op, typing.solve(&Wishes::default()));
        let mut parts = parts::find(&mut whole, format);
        // The trait's C++ also says how many values there are.
        parts.retain(|&at| !(op.members[at].arity == Arity::Variadic && typing.is_derived(at)));
        Self { whole, format, parts, fault: error.map(|error| format!("the op has an error: {error}")) }
    }

    pub fn parts(&self) -> Vec<String> {
        self.parts.iter().map(|&at| self.whole.label(at)).collect()
    }

    /// One with every optional part, and one with as few as can still be parsed, if that differs.
    pub fn extremes(&self) -> Vec<Sample> {
        let fullest = self.without(&[]);
        let mut barest = fullest.clone();
        for part in self.parts() {
            let barer = self.without(&[barest.without.clone(), vec![part]].concat());
            if barer.doubts.iter().all(|doubt| barest.doubts.contains(doubt)) {
                barest = barer;
            }
        }
        if barest.without.is_empty() { vec![fullest] } else { vec![fullest, barest] }
    }

    pub fn without(&self, labels: &[String]) -> Sample {
        let mut instance = self.whole.clone();
        let absent: Vec<_> = self.parts.iter().filter(|&&at| labels.contains(&instance.label(at))).collect();
        absent.iter().for_each(|&&at| instance.slots[at].is_present = false);
        parts::settle(&mut instance, self.format.unwrap_or_default());

        let (generic, custom) =
            (generic::write(&instance), self.format.map(|it| custom::write(&instance, it)));
        let mut doubts = Vec::from_iter(self.fault.clone());
        if is_set(instance.op.def, "hasCustomAssemblyFormat") && custom.is_none() {
            doubts.push("its C++ `parse` and `print` decide how it is written".into());
        }
        let printed = custom.as_ref().unwrap_or(&generic);
        doubts.extend_from_slice(&printed.doubts);
        Sample {
            without: absent.iter().map(|&&at| instance.label(at)).collect(),
            module: doubts.is_empty().then(|| module(&instance, printed)),
            generic_module: (self.fault.is_none() && generic.doubts.is_empty())
                .then(|| module(&instance, &generic)),
            generic: generic.text(),
            custom: custom.map(|line| line.pieces),
            doubts,
        }
    }
}

/// The op in its own syntax if a format gives that, and otherwise in generic form.
pub(super) fn write(instance: &Instance<'_, '_>, format: Option<&[Element<'_>]>) -> String {
    let is_plain =
        |format: &&[Element<'_>]| Element::leaves(format).iter().all(|it| it.custom_name().is_none());
    format.filter(is_plain).map_or_else(|| generic::write(instance), |it| custom::write(instance, it)).text()
}

/// Puts the op in a function that has its operands as arguments.
fn module(instance: &Instance<'_, '_>, line: &Line) -> String {
    let (names, types) = (instance.names(Role::Operand), instance.types(Role::Operand));
    let arguments: Vec<_> = names.iter().zip(types).map(|(name, ty)| format!("{name}: {ty}")).collect();
    let blocks = instance.names(Role::Successor);
    let is_last = !blocks.is_empty() || instance.op.native_trait("IsTerminator").is_some();
    let mut text = format!("module {{\n  func.func @sample({}) {{\n", arguments.join(", "));
    text += &format!("    {}\n", line.text().replace('\n', "\n    "));
    text += if is_last { "" } else { "    return\n" };
    text.extend(blocks.iter().map(|block| format!("  {block}:\n    return\n")));
    text + "  }\n}\n"
}
