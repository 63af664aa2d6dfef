def plus; def minus;
defvar sum = (plus:$total 1:$x, $y, (minus "s"));
def Parts {
  dag Joined = !con(sum, (? 2), (plus [{c}]:$z));
  dag Built = !dag(minus, [4, 5], ["p", ?]);
  dag Swapped = !foreach(part, (plus minus:$m, (plus plus)), !subst(plus, minus, part));
  dag Edited = !setdagname(!setdagarg(!setdagop(sum, minus), "y", 7), 0, "first");
  dag Renamed = !setdagopname(sum, "all");
  list<string> Names = [!getdagopname(sum), !getdagname(sum, 1), !getdagname(sum, 2)];
  list<int> Arguments = [!getdagarg<int>(sum, "x"), !getdagarg<int>(sum, 2), !size(sum), !empty(sum)];
  string Head = !cast<string>(!getdagop(sum));
}
