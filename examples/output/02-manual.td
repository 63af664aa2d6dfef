// An instruction-set manual
// A page of Markdown for the small machine, with a diagram of each encoding.
// It cannot go stale, since it is made from the records that the compiler uses.

include "../instructions/01-a-small-machine.td"

// What only the manual needs.
class Note<Instruction instruction, string text> {
  Instruction About = instruction;
  string Text = text;
}

def : Note<LI, "The value is zero-extended.">;
def : Note<LD, "The offset is in bytes, and must be even.">;
def : Note<ST, "The offset is in bytes, and must be even.">;
