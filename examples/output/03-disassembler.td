// A disassembler in C
// A whole C program for the small machine, made from each instruction's mask,
// bits and assembly string. Add an instruction, and it decodes that too.

include "../instructions/01-a-small-machine.td"
