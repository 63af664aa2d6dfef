// A whole small machine: all of tdlab/isel.td, with encodings, assembly, sub-registers, processors,
// scheduling and calling conventions.
//
// Include it before tdlab's other libraries, since it gives their classes more fields. A file that is
// written for it can include llvm/Target/Target.td in its place.

#ifndef TDLAB_MACHINE_TD
#define TDLAB_MACHINE_TD

#ifdef TDLAB_HAS_ComplexPattern
include "tdlab/isel.td"
#else

// What the fields of a target, an instruction and an operand refer to.
class SchedReadWrite;
include "tdlab/assembly.td"

include "tdlab/isel.td"
include "tdlab/processors.td"
include "tdlab/registers.td"

#endif // TDLAB_HAS_ComplexPattern
#endif // TDLAB_MACHINE_TD
