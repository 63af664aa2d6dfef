// Scalable vectors without G_IMPLICIT_DEF
// A target gains scalable vectors. It can add them, load them and merge
// them at a join, but the first undefined vector will stop instruction
// selection.

include "tdlab/legality.td"

def p0 : PtrValueType<i64, 0>;

// The target as it was. A rule has one list of types for each of the
// opcode's type indices.
def : Legal<[G_ADD, G_SUB, G_AND, G_CONSTANT], [[i32, i64]]>;
def : Legal<[G_PTR_ADD], [[p0], [i64]]>;
def : Legal<[G_LOAD, G_STORE], [[i32, i64, p0], [p0]]>;

// What GlobalISel asks of every target.
def : Legal<[G_IMPLICIT_DEF, G_PHI], [[i32, i64, p0]]>;
def : Legal<[G_ANYEXT], [[i64], [i32]]>;
def : Legal<[G_TRUNC], [[i32], [i64]]>;
def : Legal<[G_FRAME_INDEX, G_BLOCK_ADDR], [[p0]]>;

// The new extension.
defvar vectors = [nxv4i32, nxv2i64];
def : Legal<[G_ADD, G_SUB, G_PHI], [vectors]>;
def : Legal<[G_LOAD, G_STORE], [vectors, [p0]]>;
