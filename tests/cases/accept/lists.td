defvar primes = [2, 3, 5, 7];
class Slices<list<int> all, int at> {
  int One = all[at];
  list<int> Some = all[at...0, 3];
  list<int> Indices = !range(all);
}
def Cut : Slices<primes, 2> {
  list<int> Ends = [!head(primes)] # !tail(primes)[2,];
  list<int> Rest = !listremove(!listconcat(primes, !listsplat(0, 2)), [3, 7]);
  list<int> Flat = !listflatten([[1], []<int>, !range(10, 0, -4)]);
  list<string> Mapped = !foreach(p, !filter(q, primes, !gt(q, 2)), "p" # p);
  int Product = !foldl(1, primes, total, p, !mul(total, p));
  list<bits<2>> Narrow = [1, 2];
}
