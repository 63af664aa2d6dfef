// The `!if` becomes `From.Flags` before that is known, and `!cond` cannot convert an unknown arm.
class Source { list<bit> Flags = []<int>; }
def Empty : Source;
class Pick<int which, list<int> numbers> {
  Source From = Empty;
  list<int> Chosen = !cond(which: !if(which, From.Flags, numbers), true: numbers);
}
def Use { Pick Picked = Pick<1, [2]>; }
