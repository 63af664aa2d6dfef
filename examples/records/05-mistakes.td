// Three mistakes
// Each is reported at once, in its place. Hover over a squiggle, or click a
// code to have it explained.

class Planet<int moons> {
  int Moons = moons;
  bit HasRings = false;
  assert !ge(Moons, 0), "a planet cannot owe moons";
}

def Earth : Planet<1>;

def Saturn : Planet<274> {
  let HasRing = true;
}

def Mars : Planet<"two">;

def Venus : Planet<-1>;
