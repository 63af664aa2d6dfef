class Meal { list<string> Items = ["bread"]; int Guests; }
def Lunch : Meal { let Items = Items # ["soup"]; }
def Dinner : Meal { int Plates = !mul(Guests, 2); }
def Snack : Meal { string Second = Items[1]; }
def Wide { int Big = 9; bits<2> Small = !add(Big, 0); }
def Ring { int A; int B = A; let A = B; }
