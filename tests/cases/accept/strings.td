def Text {
  string Escapes = "tab\t" "quote\" " "\\";
  string Kept = !substr([{code stays code}], 5);
  string Joined = !interleave(["a", [{b}]], "-") # !interleave([0b11, 0b01], "+");
  string Cased = !toupper("straße") # !tolower("ÀB");
  string Replaced = !subst("aa", "a", "aaaaa");
  list<int> Found = [!find("banana", "an"), !find("banana", "an", 2), !find("banana", "x"), !find("", "")];
  string Half = !substr("é", 1);
  code Braces = [{ {}}] }];
}
def 3D; def "odd \"name\"";
