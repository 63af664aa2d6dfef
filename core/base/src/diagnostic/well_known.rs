//! Where the classes that everyone uses come from, for when an `include` has been forgotten.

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
    ("mlir/IR/AttrTypeBase.td", "AttrDef TypeDef"),
    ("mlir/IR/EnumAttr.td", "EnumAttr I32EnumAttr I32EnumAttrCase"),
    ("mlir/Pass/PassBase.td", "Pass InterfacePass"),
];

/// The file of LLVM's or MLIR's that defines a well-known class.
pub fn well_known_include(class: &str) -> Option<&'static str> {
    INCLUDES
        .iter()
        .find(|(_, classes)| classes.split_whitespace().any(|known| known == class))
        .map(|(path, _)| *path)
}
