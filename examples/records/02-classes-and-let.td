// Classes and let
// How a def gets its fields: from its parents, from `let`, and from other
// fields.

class Lamp<int watts> {
  int Watts = watts;
  int HoursADay = 4;
  // A field's name stands for its final value, so this follows any later
  // `let`.
  int WattHours = !mul(Watts, HoursADay);
  string Room = ?;
}

class Dimmable {
  list<int> Levels = [25, 50, 100];
}

def Reading : Lamp<9>;

def Desk : Lamp<12>, Dimmable {
  let HoursADay = 8;
  let Room = "study";
}

let Room = "garden", HoursADay = 10 in {
  def Porch : Lamp<6>;
  def Path : Lamp<3>;
}
