include "machine.inc"

class Form<string base, string kind> : Op<(outs), (ins), base> { string Base = base; string Kind = kind; }
class Forms<string defs, string row = "Base"> : InstrMapping {
  let FilterClass = defs;
  let RowFields = [row];
  let ColFields = ["Kind"];
  let KeyCol = ["reg"];
  let ValueCols = [["imm"]];
}
def MULrr : Form<"mul", "reg">;
def MULri : Form<"mul", "imm">;

// instr-info refuses two instructions in one cell.
class Shift<string base, string kind> : Form<base, kind>;
def SHLrr : Shift<"shl", "reg">;
def SHLri : Shift<"shl", "imm">;
def SHRri : Shift<"shl", "imm">;
def getShift : Forms<"Shift">;

// instr-info refuses an unknown class.
def getNothing : Forms<"From">;

// instr-info refuses an unknown field.
def getRow : Forms<"Form", "Bass">;

// instr-info refuses a column of the wrong length.
def getColumn : Forms<"Form"> { let ValueCols = [["imm", "far"]]; }

// instr-info accepts two in a cell of a row that has no key.
class Rotate<string kind> : Form<"rot", kind>;
def ROLri : Rotate<"imm">;
def RORri : Rotate<"imm">;
def getRotate : Forms<"Rotate">;
