def op; def other;
defvar a = !sub(3, 2, 1);
defvar b = !cast("x");
defvar c = !add(1, "two");
defvar d = !if(1, 2, "three");
defvar e = !head([]<int>);
defvar f = !con((op), (other));
defvar g = !foldl(0, ["x"], sum, x, x);
defvar h = !match("a", "a**");
def I { string S = !substr("abc", 4); int N = !strconcat("a", "b"); dag D = !setdagarg((op), 0, 1); }
