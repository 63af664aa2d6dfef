// A body that is left open runs into the next included file, and the error lies there.
def Open {
include "parts/unit.inc"
