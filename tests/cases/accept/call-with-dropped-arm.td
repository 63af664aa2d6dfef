// A call makes its def at once if its unknown variables lie only in an arm that resolution drops.

class Label<string text> { string Text = text; }
class Never<int n, string name> { string Text = Label<!if(!and(0, n), name, "never")>.Text; }
class Always<int n, string name> { string Text = Label<!if(!or(-1, n), "always", name)>.Text; }

// Here the arm that is kept needs one, so the call waits.
class Kept<int n, string name> { string Text = Label<!if(!and(0, n), "kept", name)>.Text; }
def Last : Kept<1, "last">;

// Each loop's own variable is no unknown one.
class Count<list<int> numbers> { int Size = !size(numbers); }
class Looped<int n, list<int> more> {
  int Size = Count<!foreach(i, !if(!and(0, n), more, [1, 2]), !add(i, 1))>.Size;
}
