// The last parent wins, a diamond repeats its top, and completing a class changes earlier defs.
class Box { int Weight = 1; field bits<2> Marks; }
class Heavy : Box { let Weight = 9; }
class Frail : Box { code Care = [{ up }]; }
def Vase : Heavy, Frail;
def Anvil : Frail, Heavy { string Care = "none"; }
class Later;
def Ahead : Later;
class Root;
class Later : Root { int Added = 1; }
def Both { list<Box> Boxes = [Vase, Anvil]; bit IsRoot = !isa<Root>(Ahead); }
