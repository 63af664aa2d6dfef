// The arguments are substituted before the field that decides is known.
class Share<int n> {
  bit Any = !ne(n, 0);
  int Each = !if(Any, !div(12, n), 0);
}
def Nobody { int Each = Share<0>.Each; }
