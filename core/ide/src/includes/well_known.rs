//! Where the classes that everyone uses come from, for when their headers are not at hand.

use tdlab_base::diagnostic::{Namespace, Unknown};

const INCLUDES: &[(&str, &str)] = &[
    (
        "llvm/Target/Target.td",
        "Target InstrInfo Instruction Register RegisterClass RegisterOperand SubRegIndex Operand AsmOperandClass \
         Predicate Requires SubtargetFeature Processor ProcessorModel SchedMachineModel HwMode CallingConv \
         CalleeSavedRegs ValueType SDNode SDTypeProfile SDNodeXForm SDPatternOperator Pat Pattern PatFrag PatFrags \
         PatLeaf ImmLeaf ComplexPattern InstAlias",
    ),
    ("llvm/IR/Intrinsics.td", "Intrinsic DefaultAttrsIntrinsic ClangBuiltin LLVMType"),
    ("llvm/TableGen/SearchableTable.td", "GenericTable GenericEnum SearchIndex SearchableTable"),
    ("llvm/Option/OptParser.td", "OptionGroup Joined Separate HelpText"),
    ("mlir/IR/OpBase.td", "Dialect Op Arguments Results Trait NativeOpTrait OpBuilder OpInterface"),
    ("mlir/IR/PatternBase.td", "Pat Pattern NativeCodeCall"),
    ("mlir/IR/AttrTypeBase.td", "AttrDef TypeDef"),
    ("mlir/IR/EnumAttr.td", "EnumAttr I32EnumAttr I32EnumAttrCase"),
    ("mlir/Pass/PassBase.td", "Pass InterfacePass"),
];

/// The files of LLVM's and MLIR's that define a well-known class.
pub(super) fn includes(unknown: &Unknown) -> impl Iterator<Item = &'static str> {
    let is_among = |classes: &str| classes.split_whitespace().any(|class| class == unknown.name);
    let having = INCLUDES.iter().filter(move |it| unknown.namespace == Namespace::Class && is_among(it.1));
    having.map(|(path, _)| *path)
}
