// How instructions are printed and parsed, other ways to write them, and tables of their forms.
//
// It is a part of tdlab/machine.td; include that.

#ifndef TDLAB_ASSEMBLY_TD
#define TDLAB_ASSEMBLY_TD

class Predicate;

// ---- Printers and parsers, which a `Target` lists ----

// `Variant` says which choice of each `{a|b}` in an `AsmString` is printed, counting from 0.
class AsmWriter { int Variant = 0; }

class AsmParser {
  bit HasMnemonicFirst = true;
  // Whether it knows registers by their `AsmName`s and their `AltNames`. If so, no two may share one.
  bit ShouldEmitMatchRegisterName = true;
  bit ShouldEmitMatchRegisterAltName = false;
  bit AllowDuplicateRegisterNames = false;
}

// One syntax that is parsed, and how an `AsmString` is cut into the words that are looked for.
class AsmParserVariant {
  int Variant = 0;
  string Name = "";
  string RegisterPrefix = "";            // such as "%"
  string CommentDelimiter = "";
  string SeparatorCharacters = " \t,";   // each ends a word
  string TokenizingCharacters = "[]*!";  // each is a word
  string BreakCharacters = "";           // each starts a word
}

def DefaultAsmWriter : AsmWriter;
def DefaultAsmParser : AsmParser;
def DefaultAsmParserVariant : AsmParserVariant;

// A kind of operand that C++ tells from others; an `Operand` names it as its `ParserMatchClass`.
class AsmOperandClass {
  string Name = ?;
  list<AsmOperandClass> SuperClasses = [];  // wider kinds, which are tried after this one
  string PredicateMethod = ?;               // if unset, "is" and the name
  string RenderMethod = ?;
  string ParserMethod = ?;
  string DiagnosticType = "";
  string DiagnosticString = "";
  bit IsOptional = false;
}
def ImmAsmOperand : AsmOperandClass { let Name = "Imm"; }

// ---- Aliases ----

// def : InstAlias<"mov $rd, $rs", (ADDI GPR:$rd, GPR:$rs, 0)>;
// It is printed in place of the instruction, unless its priority is 0.
class InstAlias<string text, dag meaning, int priority = 1, string variantName = ""> {
  string AsmString = text;
  dag ResultInst = meaning;
  int EmitPriority = priority;
  string AsmVariantName = variantName;
  list<Predicate> Predicates = [];
}
def zero_reg;  // in a result, no register at all

// Another first word, whatever the operands: def : MnemonicAlias<"sal", "shl">;
class MnemonicAlias<string written, string meant, string variantName = ""> {
  string FromMnemonic = written;
  string ToMnemonic = meant;
  string AsmVariantName = variantName;
  list<Predicate> Predicates = [];
}

// ---- Related instructions ----

// A table from one form of an instruction to its others. The defs of `FilterClass` that agree in `RowFields`
// are forms of one instruction, and their `ColFields` say which: the one to start from, or one to look up.
class InstrMapping {
  string FilterClass = ?;
  list<string> RowFields = [];
  list<string> ColFields = [];
  list<string> KeyCol = [];
  list<list<string>> ValueCols = [];
}

#endif // TDLAB_ASSEMBLY_TD
