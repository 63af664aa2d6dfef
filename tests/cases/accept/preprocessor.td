#define FIRST
#ifndef FIRST
/* hidden
#endif */
def Skipped;
#else // taken
def Taken
#ifdef SECOND
  : Missing
#endif
  { int Split =
include "parts/number.inc"
  ; }
#endif
