// Whatever derives from a class with an error is not reported again.
class Shape : Drawable { int Sides = !add(Corners, 0); }
def Square : Shape { let Corners = 4; }
def Circle : Drawable;
multiclass Pair { def _a : Shape; }
defm Two : Pair;
def Scene { Shape First = Two_a; int Count = Square.Sides; }
def Fine;
