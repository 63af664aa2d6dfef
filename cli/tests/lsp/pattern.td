include "tdlab/isel.td"
def WrenInstrInfo : InstrInfo;
def Wren : Target { let InstructionSet = WrenInstrInfo; }
def R0 : Register<"r0">;
def GPR : RegisterClass<"Wren", [i32], 32, (add R0)>;
def ADD : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins GPR:$a, GPR:$b);
}
def : Pat<(add GPR:$a, GPR:$b), (ADD GPR:$a, GPR:$b)>;
