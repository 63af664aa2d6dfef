// Every arm is still resolved; only after release 23 are those past the first true one left alone.
class Share<int people> { int Each = !cond(!eq(people, 0) : 0, true : !div(12, people)); }
def Nobody : Share<0>;
