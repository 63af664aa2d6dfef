// Classes whose fields are worked out by a plan, beside those where the stages leave a trace.
class Twice<int n> { int R = !mul(n, 2); }
defvar made = [Twice<1>, Twice<2>];

// Fields read arguments, earlier and later fields, and calls that have been made.
class Sums<list<int> xs> {
  int Total = 0;
  list<int> All = !listconcat(xs, xs);
  list<int> Before = !foreach(i, !range(xs), !foldl(0, !range(i), sum, j, !add(sum, All[j])));
  list<int> Doubled = !foreach(x, All, Twice<x>.R);
  string Text = "n" # !size(All) # !cond(!empty(xs): "!", true: "?");
  let Total = !foldl(0, Doubled, sum, x, !add(sum, x));
}
def Planned { list<Sums> S = [Sums<[1, 2]>, Sums<[2, 3]>, Sums<[3]>, Sums<[]>]; }

// An arm that is not chosen makes its def if a field decides, and so does the body of an empty loop.
class Thrice<int n> { int R = !mul(n, 3); }
class Eager<int n> {
  int Zero = !sub(n, n);
  list<int> None = !range(Zero);
  int Arm = !if(Zero, Thrice<n>.R, 0);
  list<int> Body = !foreach(x, None, Thrice<Zero>.R);
}
def Traces { Eager E = Eager<5>; }

// A field that is `?`, or that stays unresolved, leaves those that read it unresolved.
class Gaps<list<int> xs> {
  int Unset = xs[0];
  int Past = xs[9];
  int Sum = !add(Unset, 1);
  int Size = !size([Past, 1]);
}
def Left { Gaps G = Gaps<[?]>; }

// A call that waits for a field is dropped with the element that holds it.
class Picked<int index> {
  int Nine = !add(index, 8);
  defvar both = [Thrice<Nine>.R, 1];
  int One = both[index];
}
def Dropped { Picked P = Picked<1>; }

// A call never makes its def if its arguments lose an unknown variable on the way.
class Stuck<int n> {
  int Field = n;
  Thrice T = Thrice<!cond(n: 5, true: Field)>;
}
def Never { Stuck S = Stuck<1>; }
