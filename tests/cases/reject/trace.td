// An error names its record, and the parents, multiclasses and loops that led there.
class Ratio<int parts> { int Each = !div(100, parts); }
class Split<int parts> : Ratio<parts>;
multiclass Halves<int parts> { def _left : Split<!sub(parts, 1)>; }
multiclass Plan<int parts> { defm _first : Halves<parts>; }
foreach n = [3, 1] in
  defm P#n : Plan<n>;
