include "machine.inc"

// asm-writer refuses a name that is no operand.
def Misspelt : Op<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2), "add $rd, $rs1, $rs3">;

// asm-writer refuses it in a multiclass too, which is one mistake.
multiclass Binary<string name> {
  def rr : Op<(outs GPR:$rd), (ins GPR:$a, GPR:$b), name # " $rd, $a, ${rhs}">;
}
defm AND : Binary<"and">;
defm OR : Binary<"or">;

// asm-matcher refuses it in the second variant alone.
def Variant : Op<(outs GPR:$rd), (ins GPR:$rs), "mov {$rs, $rd|$dr, $rs}">;

// asm-writer refuses the name of a part.
def Part : Op<(outs), (ins (mem $base, $offset):$address), "touch $base">;

// asm-writer refuses a stray dollar sign.
def Stray : Op<(outs), (ins), "pay $, now">;

// asm-writer refuses an open reference.
def Open : Op<(outs), (ins GPR:$a), "push ${a, now">;

// asm-writer refuses an unknown escape.
def Escape : Op<(outs), (ins), "say \\q">;

// asm-matcher refuses a name that runs on.
def RunOn : Op<(outs GPR:$rd), (ins GPR:$base, i32imm:$k), "lw $rd, ${k}($base)">;

// asm-matcher refuses a pseudo without text.
def Pseudo : Op<(outs), (ins), ""> { let isPseudo = true; }

// asm-matcher refuses an operand in the place of the mnemonic.
def Infix : Op<(outs GPR:$rd), (ins GPR:$rs), "$rd = $rs">;

// asm-matcher refuses two lines.
def Lines : Op<(outs), (ins), "nop\nnop">;

// asm-matcher refuses a comment.
def Comment : Op<(outs), (ins), "nop ; idle">;

// asm-matcher refuses a modifier.
def Modifier : Op<(outs), (ins GPR:$a), "push ${a:low}">;

// asm-matcher refuses an operand that it cannot know.
def Unknown : Op<(outs), (ins unknown:$a), "push $a">;

// asm-matcher refuses two registers of one name.
def SP : Reg<"r7">;

// asm-matcher accepts what only the compiler emits, an operand that is named twice, and escapes.
def Hidden : Op<(outs), (ins GPR:$a), "${a:low} ; $$"> { let isCodeGenOnly = true; }
def Twice : Op<(outs), (ins GPR:$a), "twice $a, $a, ($a)">;
def Braces : Op<(outs), (ins GPR:$a), "pop \\{ $a \\}">;

// asm-writer accepts a brace that is never closed.
def Unclosed : Op<(outs), (ins), "list {a|b">;
