multiclass Rows {
    def ADD   : Op<  1, "add",   [A,B]>;  // Adds.
    def SUB   : Op< 22, "sub",   [A]>;    // Subtracts.
    def SHIFT : Op<333, "shift", []>;     // Shifts,
                                          // to the left.
}

class Fields {
  bit     A = 0;
  bits<4> B = 1;
  let Inst{31-28} = B;
  let Inst{0}     = A;
}

defvar     lonely   =     1;
