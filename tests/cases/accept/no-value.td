// LLVM folds these to nothing, and leaves the field unset or without a value.
def op;
class Label<dag d, bits<2> level> {
  string Name = !getdagopname(d);
  int Level = !cond(true : level, true : 0);
}
def Plain : Label<(op), 1> { string Direct = !getdagopname((op)); }
