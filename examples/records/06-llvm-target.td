// Registers for an LLVM target
// Builds on LLVM's own `Target.td`, which is evaluated once however much
// you type below it.

include "llvm/Target/Target.td"

class ToyReg<int number> : Register<"r" # number> {
  let Namespace = "Toy";
  let HWEncoding{2...0} = number;
}

foreach n = 0...7 in
  def R#n : ToyReg<n>;

def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;

def ADD : Instruction {
  let Namespace = "Toy";
  let OutOperandList = (outs GPR:$rd);
  let InOperandList = (ins GPR:$ra, GPR:$rb);
  let AsmString = "add $rd, $ra, $rb";
  let Pattern = [(set i32:$rd, (add i32:$ra, i32:$rb))];
  let isCommutable = true;
}
