/*===- TableGen'erated file -------------------------------------*- C++ -*-===*\
|*                                                                            *|
|* Target SDNode descriptions                                                 *|
|*                                                                            *|
|* Automatically generated file, do not edit!                                 *|
|* From: tables.td                                                            *|
|*                                                                            *|
\*===----------------------------------------------------------------------===*/

#ifdef GET_SDNODE_ENUM
#undef GET_SDNODE_ENUM

namespace llvm::ToyISD {

enum GenNodeType : unsigned {
  FLAGGED = ISD::BUILTIN_OP_END,
  IS_OtherVT,
  IS_Word,
  IS_iPTR,
  IS_nxv2f64,
  IS_p0,
  IS_untyped,
  IS_v16i8,
  IS_v4bf16,
  IS_v4f16,
  LONG,
  Longer,
  MODAL,
  SHORT,
  TWIN,
};

static constexpr unsigned GENERATED_OPCODE_END = TWIN + 1;

} // namespace llvm::ToyISD

#endif // GET_SDNODE_ENUM

#ifdef GET_SDNODE_DESC
#undef GET_SDNODE_DESC

namespace llvm {


#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
#endif
static constexpr char ToySDNodeNamesStorage[] =
  "\0"
  "ToyISD::FLAGGED\0"
  "ToyISD::IS_OtherVT\0"
  "ToyISD::IS_Word\0"
  "ToyISD::IS_iPTR\0"
  "ToyISD::IS_nxv2f64\0"
  "ToyISD::IS_p0\0"
  "ToyISD::IS_untyped\0"
  "ToyISD::IS_v16i8\0"
  "ToyISD::IS_v4bf16\0"
  "ToyISD::IS_v4f16\0"
  "ToyISD::LONG\0"
  "ToyISD::Longer\0"
  "ToyISD::MODAL\0"
  "ToyISD::SHORT\0"
  "ToyISD::TWIN\0"
  ;
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

static constexpr llvm::StringTable
ToySDNodeNames = ToySDNodeNamesStorage;

static const VTByHwModePair ToyVTByHwModeTable[] = {
  /* 0 */ {0, MVT::i32}, {2, MVT::i64}, 
  /* 2 */ {1, MVT::bf16}, {2, MVT::f64}, 
};

static const SDTypeConstraint ToySDTypeConstraints[] = {
  /* 0 */ {SDTCisVT, 0, 0, 0, MVT::Other}, 
  /* 1 */ {SDTCisVec, 1, 0, 0, MVT::INVALID_SIMPLE_VALUE_TYPE}, {SDTCisSameAs, 1, 2, 0, MVT::INVALID_SIMPLE_VALUE_TYPE}, {SDTCisVT, 0, 0, 0, MVT::i32}, 
  /* 4 */ {SDTCisOpSmallerThanOp, 1, 2, 0, MVT::INVALID_SIMPLE_VALUE_TYPE}, {SDTCisVT, 0, 0, 0, MVT::i32}, 
  /* 6 */ {SDTCisVT, 0, 0, 2, 0}, 
  /* 7 */ {SDTCisVT, 0, 0, 0, MVT::i64}, 
  /* 8 */ {SDTCisVT, 0, 0, 0, MVT::v16i8}, 
  /* 9 */ {SDTCisVT, 0, 0, 0, MVT::v4f16}, 
  /* 10 */ {SDTCisVT, 0, 0, 0, MVT::v4bf16}, 
  /* 11 */ {SDTCisVT, 0, 0, 0, MVT::nxv2f64}, 
  /* 12 */ {SDTCisVT, 0, 0, 0, MVT::Untyped}, 
  /* 13 */ {SDTCisVT, 0, 0, 0, MVT::iPTR}, 
  /* 14 */ {SDTCisVT, 0, 0, 2, 0}, {SDTCVecEltisVT, 1, 0, 2, 2}, 
};

static const SDNodeDesc ToySDNodeDescs[] = {
    {0, -1, 0|1<<SDNPHasChain|1<<SDNPOutGlue|1<<SDNPOptInGlue|1<<SDNPVariadic|1<<SDNPMemOperand, 0|1<<SDNFIsStrictFP, 2147483649, 1, 0, 0}, // FLAGGED
    {1, 2, 0, 0, 0, 17, 0, 1}, // IS_OtherVT
    {1, 2, 0, 0, 0, 36, 6, 1}, // IS_Word
    {1, 2, 0, 0, 0, 52, 13, 1}, // IS_iPTR
    {1, 2, 0, 0, 0, 68, 11, 1}, // IS_nxv2f64
    {1, 2, 0, 0, 0, 87, 7, 1}, // IS_p0
    {1, 2, 0, 0, 0, 101, 12, 1}, // IS_untyped
    {1, 2, 0, 0, 0, 120, 8, 1}, // IS_v16i8
    {1, 2, 0, 0, 0, 137, 10, 1}, // IS_v4bf16
    {1, 2, 0, 0, 0, 155, 9, 1}, // IS_v4f16
    {1, 2, 0, 0, 0, 172, 4, 2}, // LONG
    {1, 2, 0, 0, 0, 185, 1, 3}, // Longer
    {1, 2, 0, 0, 0, 200, 14, 2}, // MODAL
    {1, 2, 0, 0, 0, 214, 3, 1}, // SHORT
    {1, 2, 0, 0, 0, 228, 0, 0}, // TWIN
};

static const SDNodeInfo ToyGenSDNodeInfo(
    /*NumOpcodes=*/15, ToySDNodeDescs, ToySDNodeNames,
    ToyVTByHwModeTable, ToySDTypeConstraints);

} // namespace llvm

#endif // GET_SDNODE_DESC

