class Op<int size> { int Size = size; }

def Add  : Op<1>;
def Jump : Op<3>;
