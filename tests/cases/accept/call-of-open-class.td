// A class that calls itself is copied as it stands, with the variable of the operator around the call.
class Tree<int height> {
  int Height = height;
  list<int> Leaves = !foreach(side, [0, 1], Tree<0>.Height);
  int Later = 1;
}
