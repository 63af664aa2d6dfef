// An inner loop's body that reads the outer loop's variable, its own alone, or something else.

class Shelf<int width, list<int> items> { int Width = width; list<int> Items = items; }
def Low : Shelf<2, [1, 2, 3]>;
def High : Shelf<3, [3, 4]>;

class Stock<list<Shelf> shelves, int extra> {
  int Offset = 100;
  list<list<int>> Own = !foreach(shelf, shelves, !foreach(item, shelf.Items, !mul(item, !add(item, 1))));
  list<list<int>> Outer = !foreach(shelf, shelves, !filter(item, shelf.Items, !gt(item, shelf.Width)));
  list<list<int>> Argument = !foreach(shelf, shelves, !foreach(item, shelf.Items, !add(item, extra)));
  list<list<int>> Field = !foreach(shelf, shelves, !foreach(item, shelf.Items, !add(item, Offset)));
  list<int> Total = !foreach(shelf, shelves, !foldl(0, shelf.Items, sum, item, !add(sum, item, shelf.Width)));
}
def Front : Stock<[Low, High, Low], 10>;
def Back : Stock<[High, Low], 20> { let Offset = 200; }

// The inner body reads a field, and the outer variable as a whole.
class Rows<list<list<int>> rows> {
  int cell = 50;
  list<list<int>> After = !foreach(row, rows, !foreach(n, row, !add(n, cell, !size(row))));
}
def Grid : Rows<[[1, 2], [1, 2], [3]]>;
def Other : Rows<[[1, 2]]> { let cell = 60; }

// A call in the inner body makes its def when both variables are known.
class Area<int width, int height> { int Value = !mul(width, height); }
class Table<list<int> sides> { list<list<int>> Areas = !foreach(w, sides, !foreach(h, sides, Area<w, h>.Value)); }
def Small : Table<[1, 2]>;
def Large : Table<[2, 3]>;
