class Pipe<int length, bits<2> bore = 1> { int Length = length; bits<2> Bore = bore; }
def A : Pipe;
def B : Pipe<1, 2, 3>;
def C : Pipe<1, length = 2>;
def D : Pipe<bore = 2, 1>;
def E : Pipe<lenght = 2>;
def F : Pipe<1, 0b101>;
def G : Pipe<length = ?>;
