include "machine.inc"

// asm-matcher refuses a name that is not in the result.
def : InstAlias<"mov $rd, $src", (ADDI GPR:$rd, GPR:$rs, 0)>;

// asm-matcher refuses a name that is not in the string.
def : InstAlias<"clear $rd", (ADDI GPR:$rd, GPR:$rs, 0)>;

// asm-matcher refuses a name that is written twice.
def : InstAlias<"step $rd, $rd", (ADDI GPR:$rd, GPR:$rd, 1)>;

// asm-matcher refuses what is no instruction.
def : InstAlias<"sum $a", (add GPR:$a, GPR:$a)>;

// asm-matcher refuses too few operands.
def : InstAlias<"few $rd", (ADDI GPR:$rd, GPR:$rd)>;

// asm-matcher refuses a tied operand that is given.
def : InstAlias<"many $rd", (INC GPR:$rd, GPR:$rd)>;

// asm-matcher refuses two classes for one name.
def : InstAlias<"both $rd", (ADDI GPR:$rd, LOW:$rd, 1)>;

// asm-matcher refuses a wider class.
def : InstAlias<"wide $rd, $m", (LOAD GPR:$rd, mem:$m)>;

// asm-matcher refuses a register outside the class.
def : InstAlias<"far $m", (LOAD R7, mem:$m)>;

// asm-matcher refuses a name without a class.
def : InstAlias<"bare $rd", (INC $rd)>;

// asm-matcher refuses a name on a number.
def : InstAlias<"named $rd", (ADDI GPR:$rd, R0, 1:$k)>;

// asm-matcher refuses parts that are not in a dag of their own.
def : InstAlias<"flat $rd, $base", (LOAD LOW:$rd, GPR:$base, 0)>;

// asm-matcher refuses a part of the wrong kind.
def : InstAlias<"swapped $rd, $base", (LOAD LOW:$rd, (mem 0, GPR:$base))>;

// asm-writer refuses a wide number.
def : InstAlias<"huge $rd", (ADDI GPR:$rd, R0, 0x100000000)>;

// asm-matcher refuses two meanings of a mnemonic.
def : MnemonicAlias<"ld", "load">;
def : MnemonicAlias<"LD", "addi">;

// asm-matcher refuses a predicate that is only C++.
def IsFast : Predicate<"isFast()">;
def : MnemonicAlias<"fetch", "load"> { let Predicates = [IsFast]; }

// asm-matcher accepts a sub-class, parts, a tied operand twice, and a register's name.
def : InstAlias<"get $rd, $base", (LOAD LOW:$rd, (mem LOW:$base, 0))>;
def : InstAlias<"bump $rd, $rd", (INC GPR:$rd)>;
def : InstAlias<"set $r0, $k", (ADDI R0, R0, i64imm:$k)>;
def : InstAlias<"giant $rd", (ADDI GPR:$rd, R0, 0x100000000), 0>;
