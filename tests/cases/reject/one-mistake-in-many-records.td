// Each mistake is one error, which says how many records it reaches.
class Lamp { int Watts = 0; }

let Wats = 60 in {
  def A : Lamp;
  def B : Lamp;
  def C : Lamp;
}

class Dimmer : Lamp { bits<2> Level = !add(Watts, 4); }
def D : Dimmer;
def E : Dimmer { let Watts = 1; }

multiclass Pair { def _left : Lamp { Lamp Other = !cast<Lamp>(NAME # "_rihgt"); } }
defm F : Pair;
defm G : Pair;

foreach n = 0...2 in
  def H#n : Lamp { let Watts = !div(n, !sub(n, n)); }

defset list<Dimmer> Dimmers = {
  def I : Lamp;
  def J : Lamp;
}

// One fix mends every use of a misspelt name.
def K : Lamb;
def L : Lamb;
