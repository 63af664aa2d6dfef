class Mask { bits<4> Flags = 0; int Count = 1; }
let Flags<1...0> = 3 in
def Old : Mask;
def Number : Mask { let append Count = 1; }
defvar noDefault = !switch(1, 1 : 2);
defvar mixed = !switch("a", 1 : 2, 3);
def Keys { list<Mask> Sorted = !sort(m, [Mask<>, Mask<>], m); }
