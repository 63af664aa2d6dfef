// Computing with operators
// Lists, folds, dags and a class used as a function, checked by `assert`
// and shown by `dump`.

// Calling a class makes an anonymous def, whose fields are the results.
class Sum<list<int> numbers> {
  int Result = !foldl(0, numbers, total, n, !add(total, n));
}

def call;

class Signature<list<int> widths> {
  int Bytes = !div(Sum<widths>.Result, 8);
  list<int> Wide = !filter(w, widths, !gt(w, 32));
  string Text = !interleave(!foreach(w, widths, "i" # w), ", ");
  dag Call = !dag(call, widths, !foreach(i, !range(widths), "arg" # i));

  assert !le(Bytes, 32), NAME # " needs more than 32 bytes of arguments";
}

def Copy : Signature<[64, 64, 32]>;
def Fill : Signature<[64, 8, 32]>;

dump !strconcat("Copy takes ", Copy.Text);
