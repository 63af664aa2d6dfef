// Calls that go so deep that they are interrupted, and filled again.
class Leaf<int n> { int v = n; }

// Each sees the leaves that were made before it, on the way down and on the way up.
class Down<int n> {
  int first = Leaf<n>.v;
  int before = !size(!instances<Leaf>());
  int total = !add(!if(first, Down<!sub(first, 1)>.total, 0), Leaf<!sub(-1, first)>.v);
  int after = !size(!instances<Leaf>());
}

// Loops around the call are left in the middle of a turn.
class Wrapped<int n> {
  int v = !if(n, !foldl(0, [n], a0, x0, !foldl(0, [x0], a1, x1, !foldl(0, [x1], a2, x2, !add(1, Wrapped<!sub(x2, 1)>.v)))), 0);
}

def A { int down = Down<36>.total; int wrapped = Wrapped<12>.v; }
