include "machine.inc"

// instr-info refuses a type in the place of a class.
def Type : Op<(outs), (ins i32:$a), "type $a">;

// instr-info refuses one name for two operands.
def Same : Op<(outs GPR:$a), (ins GPR:$a), "same $a, $b">;

// instr-info refuses `ins` as outputs.
def Swapped : Op<(ins GPR:$a), (ins), "swapped">;

// instr-info refuses too few names for parts.
def Parts : Op<(outs), (ins (mem $base):$address), "parts">;

// instr-info refuses parts that are not `ops`.
def pair : Operand<i32> { let MIOperandInfo = (ins GPR, GPR); }
def Pair : Op<(outs), (ins pair:$p), "pair">;

class Tied<string ties> : Op<(outs GPR:$rd, GPR:$next), (ins GPR:$src, mem:$address), "tied"> { let Constraints = ties; }

// instr-info refuses a tie of what is no operand.
def T1 : Tied<"$rd = $scr">;

// instr-info refuses a tie without spaces.
def T2 : Tied<"$rd=$src">;

// instr-info refuses a space before a keyword.
def T3 : Tied<"$rd = $src, @earlyclobber $next">;

// instr-info refuses a tie of two outputs.
def T4 : Tied<"$rd = $next">;

// instr-info refuses two ties to one output.
def T5 : Tied<"$rd = $src,$rd = $address.base">;

// instr-info refuses two ties of one input.
def T6 : Tied<"$rd = $src,$next = $src">;

// instr-info refuses a tie of all the parts at once.
def T7 : Tied<"$next = $address">;

// instr-info refuses an unknown part.
def T8 : Tied<"$next = $address.bsae">;

// instr-info accepts a tie of a part, either way round.
def T9 : Tied<"@earlyclobber $rd, $address.base = $next">;

// instr-info refuses an unset flag.
def Flag : Op<(outs), (ins), "flag"> { let isBranch = ?; }

// instr-info refuses an unset bit of the target's flags.
def Slow : Op<(outs), (ins), "slow"> { bits<2> Speed; let TSFlags{3...2} = Speed; }

// instr-info refuses a second target.
def Other : Target { let InstructionSet = Info; }
