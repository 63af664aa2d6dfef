//! Types a `codegen` dag by building the LLVM IR that Clang would, which is then also shown.

mod block;
mod builders;
mod call;
mod caller;
mod instructions;
mod operands;
mod signatures;
mod steps;
mod types;
mod value;

pub(super) use caller::test_opening;
pub(super) use signatures::{HEADER, companion};

use tdlab_backend::Consulted;
use tdlab_backend::options::is_macro_name;
use tdlab_backend::point::Step;
use tdlab_backend::records::{Def, Records};

use super::mistake::Mistake;
use super::model::{Body, Intrinsic, Type};
use block::Block;
use call::Written;
use caller::Caller;
use signatures::{Found, Signatures};
use steps::Walk;
use types::IrType;

/// What is read besides an intrinsic.
pub(super) struct Context<'a> {
    records: &'a Records,
    signatures: Option<Signatures<'a>>,
}

/// The IR of a function that calls an intrinsic.
pub(super) struct Function {
    /// The call in C.
    pub call: String,
    /// The line that starts with `define`.
    pub head: String,
    /// Each instruction, with the path of operands to the piece of the dag that made it; the `ret` has none.
    pub instructions: Vec<(String, Option<Vec<usize>>)>,
    /// The function in C, with the comments by which FileCheck expects this.
    pub test: String,
}

impl<'a> Context<'a> {
    pub fn new(records: &'a Records, header: Option<Consulted<'a>>) -> Self {
        Self { records, signatures: header.and_then(|header| Signatures::new(header, records)) }
    }

    /// What would stop the generated C++ from compiling, or make it build invalid IR.
    pub fn mistakes(&self, def: Def<'_>, intrinsic: &Intrinsic) -> Vec<Mistake> {
        let Body::Generated(script) = &*intrinsic.body else { return self.unknown_in_custom(def) };
        let (caller, code) = (Caller::of(intrinsic), script.code(intrinsic));
        let mut walk = Walk::new(self, (intrinsic, &caller), (script, &code), Block::new(false));
        walk.run();
        walk.mistakes
    }

    /// Hand-written C++ is told which intrinsic to call by a string such as `"Intrinsic::arm_mve_vld2q"`.
    fn unknown_in_custom(&self, def: Def<'_>) -> Vec<Mistake> {
        const NAMESPACE: &str = "Intrinsic::";
        let (Some(signatures), Ok(dag)) = (&self.signatures, def.dag("codegen")) else { return Vec::new() };
        let unknown = dag.arguments().enumerate().filter_map(|(position, operand)| {
            let text = operand.value.as_string()?;
            let name = text
                .strip_prefix(NAMESPACE)
                .filter(|&name| is_macro_name(name) && name != "not_intrinsic")?;
            let written = Written { text: &text, start: NAMESPACE.len(), path: &[Step::Operand(position)] };
            matches!(signatures.find(name), Found::Nothing).then(|| *written.unknown("", signatures))
        });
        unknown.collect()
    }

    /// The function as it is after `mem2reg` and `sroa`, or why that cannot be shown.
    pub fn function(&self, name: &str, intrinsic: &Intrinsic) -> Result<Function, String> {
        let script = match &*intrinsic.body {
            _ if intrinsic.is_header_only => return Err("another file defines its builtin".into()),
            Body::Generated(script) => script,
            Body::Custom(variables) => {
                let case = variables.iter().find(|(variable, _)| variable == "CustomCodeGenType");
                let case = case.map(|(_, case)| format!(" for `{case}`")).unwrap_or_default();
                return Err(format!("it is built by hand-written C++{case}, which tdlab does not model"));
            }
        };
        let (caller, code) = (Caller::of(intrinsic), script.code(intrinsic));
        let mut walk = Walk::new(self, (intrinsic, &caller), (script, &code), Block::new(true));
        let result = walk.run();
        if !walk.mistakes.is_empty() {
            return Err("its `codegen` dag has a mistake".into());
        }
        let (Some(result), None) = (result, &walk.block.gap) else {
            return Err(walk.block.gap.unwrap_or_default());
        };
        let mut parameters = Vec::new();
        for (ty, name) in caller.parameters(intrinsic) {
            parameters.push(format!("{} %{name}", passed(ty)?));
        }
        let returned = passed(&intrinsic.result.ty)?;
        let lines = walk.block.lines.into_iter().flatten();
        let mut instructions: Vec<_> = lines.map(|(text, piece)| (text, Some(script.path(piece)))).collect();
        instructions
            .push((if returned == IrType::Void { "ret void".into() } else { format!("ret {result}") }, None));
        let texts: Vec<_> = instructions.iter().map(|(text, _)| text.as_str()).collect();
        Ok(Function {
            call: caller
                .calls(name, intrinsic)
                .into_iter()
                .next()
                .ok_or("the header declares no name for it")?,
            head: format!("define {returned} @test_{name}({}) {{", parameters.join(", ")),
            test: caller.test(name, intrinsic, &texts),
            instructions,
        })
    }
}

/// The type of a parameter or a result that the Arm ABI passes as it is.
fn passed(ty: &Type) -> Result<IrType, String> {
    let is_plain = match ty {
        Type::Scalar(scalar) => matches!(scalar.bits, 8 | 16 | 32 | 64),
        Type::Vector(_) => ty.per_register() == Some(1),
        _ => true,
    };
    let plain = IrType::in_c(ty).filter(|_| is_plain);
    plain.ok_or_else(|| format!("tdlab does not model how Clang passes `{ty}`"))
}
