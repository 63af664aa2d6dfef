include "parts/unit.inc"
include "parts/unit.inc"
def Metre : Unit;
foreach i = 1...3 in def Metre : Unit;
defvar Metre = 1;
def Twice : Unit, Unit;
def Clash : Unit { bits<2> Scale; list<int> Scale = [1]; }
