// The same body meets the same element twice, and what it gives has changed in between.

// A class that was declared ahead gains a parent.
class Tool;
class Saw;
def Fret : Saw;
class Count<list<Saw> saws> { list<int> Tools = !foreach(saw, saws, !add(!isa<Tool>(saw), 10)); }
def Before : Count<[Fret]>;
class Saw : Tool;
def After : Count<[Fret, Fret]>;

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
