class Lamp { int Watts = 0; }
let Watts = 60 in {
  def Desk : Lamp;

class Room;
def Hall : Room;
