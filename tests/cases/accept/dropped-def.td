// A `defm` without a name draws one only once, so on the second turn its def is dropped.
multiclass Pair { def _left; }
foreach i = 1...2 in
  defm : Pair;
