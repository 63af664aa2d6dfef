class Lamp { int Watts = 0; }
multiclass Pair {
  def _a : Lamp;

class Room;
def Desk : Lamp;
def Hall { Lamp Main = Desk; }
