// Enough of MLIR's vocabulary to describe a small dialect with nothing installed.
//
// The classes and fields have the names that mlir-tblgen reads. To build a dialect with MLIR,
// include its OpBase.td, PatternBase.td and the interfaces that you use in place of this file.

#ifndef TDLAB_MLIR_TD
#define TDLAB_MLIR_TD

// The operators of the dags that list an op's parts, and those of a rewrite.
foreach word = ["ins", "outs", "region", "successor", "replaceWithValue", "location", "returnType",
                "either", "variadic", "addBenefit"] in
  def !strconcat(word, "");

//--- Dialects

// A family of ops, types and attributes, whose names all start with `name` and a dot.
class Dialect {
  string name;
  string cppNamespace = name;
  string summary;
  string description;
  list<string> dependentDialects = [];
  bit useDefaultTypePrinterParser = false;
  bit useDefaultAttributePrinterParser = false;
}

//--- Constraints

// A test in C++, in which `$_self` is what is tested.
class Pred;
class CPred<code test> : Pred { code predExpr = "(" # test # ")"; }
class IsA<string cppClass> : CPred<"::llvm::isa<" # cppClass # ">($_self)">;

// A test with the words that an error message uses for it.
class Constraint<Pred test, string words = ""> {
  Pred predicate = test;
  string summary = words;
}

//--- Types, which operands and results have

class TypeConstraint<Pred test, string words = "", string cppClass = "::mlir::Type">
    : Constraint<test, words> {
  string cppType = cppClass;
}

class Type<Pred test, string words = "", string cppClass = "::mlir::Type">
    : TypeConstraint<test, words, cppClass> {
  string description = "";
  // Set where only one type passes the test. A format can then leave that type out.
  string builderCall = "";
}

def AnyType : Type<CPred<"true">, "any type">;
def AnyInteger : Type<IsA<"::mlir::IntegerType">, "integer", "::mlir::IntegerType">;
def AnyFloat : Type<IsA<"::mlir::FloatType">, "floating-point", "::mlir::FloatType">;
def AnyTensor : Type<IsA<"::mlir::TensorType">, "tensor of any type values", "::mlir::TensorType">;

let builderCall = "$_builder.getIndexType()" in
def Index : Type<IsA<"::mlir::IndexType">, "index", "::mlir::IndexType">;

class I<int width> : Type<CPred<"$_self.isSignlessInteger(" # width # ")">,
                         width # "-bit signless integer", "::mlir::IntegerType"> {
  int bitwidth = width;
  let builderCall = "$_builder.getIntegerType(" # width # ")";
}
foreach width = [1, 8, 16, 32, 64] in def "I" # width : I<width>;

class F<int width> : Type<CPred<"$_self.isF" # width # "()">, width # "-bit float", "::mlir::FloatType"> {
  int bitwidth = width;
  let builderCall = "$_builder.getF" # width # "Type()";
}
foreach width = [16, 32, 64] in def "F" # width : F<width>;

// Any number of values of a type, and at most one.
class Variadic<Type each> : TypeConstraint<each.predicate, "variadic of " # each.summary, each.cppType> {
  Type baseType = each;
}
class Optional<Type each> : TypeConstraint<each.predicate, each.summary, each.cppType> {
  Type baseType = each;
}

//--- Attributes, which are constants that an op holds

class AttrConstraint<Pred test, string words = ""> : Constraint<test, words>;

class Attr<Pred test, string words = ""> : AttrConstraint<test, words> {
  // The C++ class that holds it, and what its accessor gives.
  code storageType;
  code returnType;
  // The C++ that makes one from a plain value, `$0`. Unset where there is none.
  code constBuilderCall;
  // Set where its value has one type only, which a format then leaves out.
  Type valueType;
  bit isOptional = false;
  string defaultValue;
  // The attribute that this one wraps.
  Attr baseAttr;
}

class StoredAttr<string cppClass, string value, string words>
    : Attr<IsA<"::mlir::" # cppClass>, words> {
  let storageType = "::mlir::" # cppClass;
  let returnType = value;
  let constBuilderCall = "::mlir::" # cppClass # "::get($_builder.getContext(), $0)";
}

def AnyAttr : StoredAttr<"Attribute", "::mlir::Attribute", "any attribute">;
def BoolAttr : StoredAttr<"BoolAttr", "bool", "bool attribute"> { let valueType = I1; }
def StrAttr : StoredAttr<"StringAttr", "::llvm::StringRef", "string attribute">;
def ArrayAttr : StoredAttr<"ArrayAttr", "::mlir::ArrayAttr", "array attribute">;
foreach type = [I32, I64] in
  let valueType = type in
  def type # "Attr" : StoredAttr<"IntegerAttr", "uint" # type.bitwidth # "_t", type.summary # " attribute">;
foreach type = [F32, F64] in
  let valueType = type in
  def type # "Attr" : StoredAttr<"FloatAttr", "::llvm::APFloat", type.summary # " attribute">;

// It has no value: it is there or it is not.
let isOptional = true, defaultValue = "false" in
def UnitAttr : StoredAttr<"UnitAttr", "bool", "unit attribute">;

class WrappedAttr<Attr inner> : Attr<inner.predicate, inner.summary> {
  let baseAttr = inner;
  let storageType = inner.storageType;
  let returnType = inner.returnType;
  let valueType = inner.valueType;
}
class OptionalAttr<Attr inner> : WrappedAttr<inner> {
  let isOptional = true;
  let returnType = "::std::optional<" # inner.returnType # ">";
}
class DefaultValuedAttr<Attr inner, string cppValue> : WrappedAttr<inner> {
  let defaultValue = cppValue;
  let constBuilderCall = inner.constBuilderCall;
}

// One value of an attribute, for a rewrite to match or to pass.
class ConstantAttr<Attr of, string cppValue> : AttrConstraint<of.predicate, "constant " # cppValue> {
  Attr attr = of;
  string value = cppValue;
}

//--- Regions, which an op holds, and successors, which it may branch to

class Region<Pred test, string words = ""> : Constraint<test, words>;
def AnyRegion : Region<CPred<"true">, "any region">;
class SizedRegion<int count> : Region<CPred<"$_self.getBlocks().size() == " # count>,
                                      "region with " # count # " blocks">;
class VariadicRegion<Region each> : Region<each.predicate, each.summary>;

class Successor<Pred test, string words = ""> : Constraint<test, words>;
def AnySuccessor : Successor<CPred<"true">, "any successor">;
class VariadicSuccessor<Successor each> : Successor<each.predicate, each.summary>;

//--- Traits

class Trait;

// One that is a C++ class. Those that it needs must come before it in an op's list.
class NativeOpTrait<string cppClass, list<Trait> needs = []> : Trait {
  string cppNamespace = "::mlir::OpTrait";
  string trait = cppClass;
  list<Trait> dependentTraits = needs;
}

def Commutative : NativeOpTrait<"IsCommutative">;
def Terminator : NativeOpTrait<"IsTerminator">;
// It has no side effects.
def Pure : NativeOpTrait<"AlwaysSpeculatableImplTrait">;

// With the first two, a format that gives one type has given the others. With more than one
// variadic operand or result, an op needs one of the rest to tell where each ends.
foreach cppClass = ["SameTypeOperands", "SameOperandsAndResultType",
                    "AttrSizedOperandSegments", "SameVariadicOperandSize",
                    "AttrSizedResultSegments", "SameVariadicResultSize"] in
  def !strconcat(cppClass, "") : NativeOpTrait<cppClass>;

// One that is a test.
class PredOpTrait<string words, Pred test> : Trait {
  string summary = words;
  Pred predicate = test;
  list<Trait> dependentTraits = [];
}

// These operands, results and attributes have one type.
class AllTypesMatch<list<string> names>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same type",
                  CPred<"::llvm::all_equal({$" # !interleave(names, ".getType(), $") # ".getType()})">> {
  list<string> values = names;
}

// The type of `to` is what the C++ of `step` makes of the type of `from`, which is its `$_self`.
class TypesMatchWith<string words, string from, string to, string step>
    : PredOpTrait<words, CPred<!subst("$_self", "$" # from # ".getType()", step) #
                               " == $" # to # ".getType()">> {
  string lhs = from;
  string rhs = to;
  string transformer = step;
}

//--- Operations

// A C++ parameter with a default, and a C++ function that makes an op.
class CArg<string cppType, string cppValue = ""> {
  string type = cppType;
  string defaultValue = cppValue;
}
class OpBuilder<dag parameters, code statements = ""> {
  dag dagParams = parameters;
  code body = statements;
}

class Op<Dialect family, string word, list<Trait> promises = []> {
  Dialect opDialect = family;
  string opName = word;
  string cppNamespace = family.cppNamespace;
  string summary = "";
  string description = "";
  list<Trait> traits = promises;

  // Operands and attributes, in any order: (ins I32:$count, StrAttr:$label).
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);

  // How it is written after its name. Without this or a parser of your own, it has only the generic form.
  string assemblyFormat;
  bit hasCustomAssemblyFormat = false;

  list<OpBuilder> builders;
  bit skipDefaultBuilders = false;
  // Each of these declares a C++ function that you write.
  bit hasVerifier = false;
  bit hasFolder = false;
  bit hasCanonicalizer = false;
}

//--- A dialect's own types and attributes

// A parameter is the string of its C++ type, or one of these.
class AttrOrTypeParameter<string cppClass, string words> {
  string cppType = cppClass;
  string summary = words;
  // With a default, a format may leave it out.
  string defaultValue = "";
}
class DefaultValuedParameter<string cppClass, string cppValue, string words = "">
    : AttrOrTypeParameter<cppClass, words> {
  let defaultValue = cppValue;
}
class OptionalParameter<string cppClass, string words = "">
    : DefaultValuedParameter<cppClass, cppClass # "()", words>;

class AttrOrTypeDef<Dialect family, string cppClass> {
  Dialect dialect = family;
  string cppClassName = cppClass;
  dag parameters = (ins);
  // The word after the dialect's name, and how the parameters are written after that.
  string mnemonic;
  string assemblyFormat;
  bit hasCustomAssemblyFormat = false;
  bit genAccessors = true;
}

class TypeDef<Dialect family, string stem, string cppClass = family.cppNamespace # "::" # stem # "Type">
    : Type<IsA<cppClass>, "", cppClass>, AttrOrTypeDef<family, stem # "Type"> {
  let builderCall = !if(!empty(parameters), "$_builder.getType<" # cppClass # ">()", "");
}

class AttrDef<Dialect family, string stem, string cppClass = family.cppNamespace # "::" # stem # "Attr">
    : Attr<IsA<cppClass>>, AttrOrTypeDef<family, stem # "Attr"> {
  string cppType = cppClass;
  string description = "";
  let storageType = cppClass;
  let returnType = cppClass;
}

//--- Rewrites

// C++ that gives values in a result, with `$0`, `$1`, ... for its arguments.
class NativeCodeCall<string cpp, int values = 1> {
  string expression = cpp;
  int numReturns = values;
}

// Replaces the ops that `from` matches with the last values of `to`, if all `conditions` hold.
class Pattern<dag from, list<dag> to, list<dag> conditions = []> {
  dag sourcePattern = from;
  list<dag> resultPatterns = to;
  list<dag> constraints = conditions;
}
class Pat<dag from, dag to, list<dag> conditions = []> : Pattern<from, [to], conditions>;

#endif
