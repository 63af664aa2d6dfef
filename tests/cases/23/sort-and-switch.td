class Town<int people> { int People = people; }
def Ash : Town<30>; def Elm : Town<10>; def Oak : Town<30>;
class Size<int n> { string Word = !switch(n, 1 : "one", 2 : "two", "many"); }
def Two : Size<2> {
  list<Town> ByPeople = !sort(town, [Oak, Ash, Elm], town.People);
  list<string> ByText = !sort(text, ["b", "B", "a"], text);
  int Default = !switch(Ash, Elm : 1, 0);
}
