// Meets the minimum. Floats count as scalars of their size, and a pointer is not a scalar.
include "tdlab/legality.td"

def p0 : PtrValueType<i16, 0>;
def : Legal<[G_ADD], [[i32, i64, v4i32]]>;
def : Legal<[G_FADD], [[f32, v1f64, v4f32]]>;
def : Legal<[G_IMPLICIT_DEF, G_PHI], [[i32, i64, p0, v4i32]]>;
def : Legal<[G_ANYEXT], [[i64], [i32]]>;
def : Legal<[G_TRUNC], [[i32], [i64]]>;
def : Legal<[G_FRAME_INDEX, G_BLOCK_ADDR], [[p0]]>;
