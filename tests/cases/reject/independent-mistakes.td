// Each mistake gives one error, and the records that none touches are still made.
class Lamp<int watts> { int Watts = watts; string Shade = "white"; }
def Desk : Lamp<"forty">;
def Hall : Lamp<60> { let Wats = 75; let Shade = 3; }
def Porch : Lamp<25> { int Height = ; int Width = Height; }
def Attic : Lamp<15>;
def Plan { list<Lamp> Lit = [Desk, Hall, Porch]; }
