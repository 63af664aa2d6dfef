include "machine.inc"

// LLVM 21's Target.td has this class, and no `RegisterClassLike`.
class DAGOperand;
def : InstAlias<"flat $rd, $base", (LOAD LOW:$rd, GPR:$base, 0)>;
def : InstAlias<"whole $rd, ${m.base}, ${m.offset}", (LOAD LOW:$rd, mem:$m)>;
def : InstAlias<"nested $rd, $base", (LOAD LOW:$rd, (mem GPR:$base, 0))>;
def : InstAlias<"short $rd, $base", (LOAD LOW:$rd, GPR:$base)>;
def : InstAlias<"set $rd, $k", (ADDI GPR:$rd, R0, i64imm:$k)>;
