// Only declared casts are required, and only in the declared direction.
include "tdlab/legality.td"

def : ChangesBits<v4i32, v2i64>;
def : ChangesBits<v4f32, v2f64>;
def : ChangesBits<v2i64, v4i32>;
def : Legal<[G_BITCAST], [[v2i64], [v4i32]]>;
def : Legal<[G_IMPLICIT_DEF, G_PHI], [[v2i64, v4i32]]>;
