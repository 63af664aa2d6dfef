// A call is one record for each spelling of its arguments, and prints with their positions or names.
class Gear<int teeth = 12> { int Teeth = teeth; }
class Train<int n> {
  Gear ByPosition = Gear<n>;
  Gear ByName = Gear<teeth = n>;
}
def Clock : Train<12> { Gear Usual = Gear<>; Gear Again = Gear<12>; }
class Depth<int n> { int Levels = !if(n, !add(1, Depth<!sub(n, 1)>.Levels), 0); }
def Well { int Levels = Depth<3>.Levels; }
