class Node {
  int Weight = 1;
  list<int> Weights = !foreach(node, !listsplat(!cast<Node>(NAME), 20), node.Weight);
}
def Leaf : Node;
