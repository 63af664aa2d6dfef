def op;
class Kit { list<int> Sizes = [2]; string Label = "kit"; dag Parts = (op 1); list<int> Unset; list<int> append = []; }
class Large<int size> : Kit { let append Sizes = [size]; }
let append Sizes = [8], prepend Label = "big " in
let append Sizes = [16] in
def Trunk : Large<4> {
  let prepend Sizes = [1];
  let append Parts = (op 2);
  let append Unset = [0];
  let append = [3];
  let append append = [4];
}
