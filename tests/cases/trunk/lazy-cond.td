class Share<int people> { int Each = !cond(!eq(people, 0) : 0, true : !div(12, people)); bits<4> Flags = 0; }
let Flags{1...0} = 0b10 in
def Nobody : Share<0>;
