// `!isa` sees the parents that a class has when it is asked.
class Base;
class Ahead;
def Early : Ahead;
class Asks<Ahead a> { bit IsBase = !isa<Base>(a); }
def Before : Asks<Early>;
class Ahead : Base;
def After : Asks<Early>;
