// A rule of the wrong shape gets an error, and the others still count.
include "tdlab/legality.td"

def p0 : PtrValueType<i64, 0>;
def TooFew : Legal<[G_PTR_ADD, G_FRAME_INDEX, G_BLOCK_ADDR, G_PHI], [[p0]]>;
def NoTypes : Legal<[G_ADD], [[]]>;
def NotPointer : Legal<[G_LOAD], [[i32], [i64]]>;
def Unsized : Legal<[G_ADD], [[iPTR]]>;
def Unset : Legal<?, [[i32]]>;
def Resized : ChangesBits<v4i32, i64>;
