// A type that is only consumed needs G_PHI and a way in, but no G_IMPLICIT_DEF.
include "tdlab/legality.td"

def p0 : PtrValueType<i64, 0>;
def p1 : PtrValueType<i64, 1>;
def : Legal<[G_PTR_ADD], [[p0], [i32]]>;
def : Legal<[G_LOAD], [[i8, i64], [p1]]>;
def : Legal<[G_IMPLICIT_DEF, G_PHI], [[i8]]>;
def : Legal<[G_FRAME_INDEX], [[p0]]>;
