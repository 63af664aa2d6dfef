class Node {
  int Count = 20;
  list<int> Counts = !foreach(node, !listsplat(!cast<Node>(NAME), Count), node.Count);
}
def Leaf : Node;
