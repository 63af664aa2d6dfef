// A new scalar needs ways in and out
// Comparisons now give an i1, so it must be possible to widen one and to
// narrow to one. On this big-endian target, a cast between vectors must be
// a real instruction too.

include "tdlab/legality.td"

def p0 : PtrValueType<i32, 0>;

def : Legal<[G_ADD], [[i32, i64, v4i32, v2i64]]>;
def : Legal<[G_ICMP], [[i1], [i32, i64]]>;
def : Legal<[G_BRCOND], [[i1]]>;

def : Legal<[G_IMPLICIT_DEF, G_PHI], [[i1, i32, i64, p0, v4i32, v2i64]]>;
def : Legal<[G_ANYEXT], [[i64], [i32]]>;
def : Legal<[G_ANYEXT], [[i32], [i1]]>;
def : Legal<[G_TRUNC], [[i32], [i64]]>;
def : Legal<[G_FRAME_INDEX, G_BLOCK_ADDR], [[p0]]>;

def : ChangesBits<v4i32, v2i64>;
def : ChangesBits<v2i64, v4i32>;
def : Legal<[G_BITCAST], [[v4i32], [v2i64]]>;
