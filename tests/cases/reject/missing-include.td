// Any name might have come from the file, so only the include is reported.
include "parts/absent.inc"
def Gadget : FromThere<AlsoFromThere>;
