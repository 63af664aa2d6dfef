// A name is looked up when it is known, and for the last time when the record is finished.
class Stop;
class Route<string to> { Stop To = !cast<Stop>(to); bit HasDepot = !exists<Stop>("Depot"); }
def Stop10 : Stop; def Stop9 : Stop; def Ring : Stop { Stop Next = Ring; }
def Early : Route<"Stop9">;
multiclass Line { def _end : Stop; def _route : Route<NAME # "_end">; }
def Depot : Stop;
defm Red : Line;
def Survey {
  list<Stop> Numbered = !instances<Stop>("[0-9]$");
  list<int> Kinds = [!isa<Stop>(Depot), !isa<Stop>(Early), !isa<int>(0b1), !initialized(?), !initialized(Depot)];
  string Shown = !repr([Ring, Depot]) # !repr(Ring);
}
