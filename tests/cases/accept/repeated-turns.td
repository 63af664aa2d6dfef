// The same body meets the same element twice, and what it gives has changed in between.

class Tool;

// A def that is looked up by name comes to exist.
class Seek<list<string> names> { list<int> Found = !foreach(name, names, !add(!exists<Tool>(name), 20)); }
def Early : Seek<["Plane"]>;
def Plane : Tool;
def Late : Seek<["Plane", "Plane"]>;

// A call makes its def once.
class Twice<int n> { int Value = !add(n, n); }
class Doubled<list<int> numbers> { list<int> Values = !foreach(n, numbers, Twice<n>.Value); }
def First : Doubled<[1, 2, 1]>;
def Second : Doubled<[2, 3]>;
