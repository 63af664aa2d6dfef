// No compiler at all
// A state machine, from which one template draws a Graphviz diagram and
// another writes a Python class. A state that nothing leads to is a warning.

class State<string meaning> {
  string Meaning = meaning;
  bit IsStart = false;
}

class Event;

// A transition is an event, with the states that it leads from and to.
class Machine<list<dag> transitions> { list<dag> Transitions = transitions; }

def Locked   : State<"The arm does not turn"> { let IsStart = true; }
def Unlocked : State<"One person may pass">;
def Alarmed  : State<"Someone pushed without paying">;

foreach name = ["coin", "push", "reset"] in
  def name : Event;

def Turnstile : Machine<[
  (coin  Locked:$from,   Unlocked:$to),
  (push  Unlocked:$from, Locked:$to),
  (push  Locked:$from,   Alarmed:$to),
  (reset Alarmed:$from,  Locked:$to),
]>;
