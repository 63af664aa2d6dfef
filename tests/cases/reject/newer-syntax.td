class Meal { list<int> Items = [2]; bits<4> Flags = 0; }
let Flags{1...0} = 3 in
def Lunch : Meal { let append Items = [1]; }
defvar sorted = !sort(x, [2, 1], x);
defvar chosen = !switch(1, 1 : "one", "other");
