//! How the vectors that serve as arenas are filled.

/// Room for what LLVM's headers need of an arena, or once that is nearly used, for what a large target does.
/// Growing copies an arena in Wasm, and a page of memory costs nothing until it is touched.
pub fn make_room<T>(arena: &mut Vec<T>) {
    const FOR_HEADERS: usize = 2 << 20;
    const FOR_A_TARGET: usize = 16 << 20;
    let bytes = if size_of_val(&arena[..]) < FOR_HEADERS / 8 * 7 { FOR_HEADERS } else { FOR_A_TARGET };
    arena.reserve((bytes / size_of::<T>()).saturating_sub(arena.len()));
}

/// Appends items that are mostly few. A call to copy memory costs more than that, above all in Wasm.
#[inline(always)]
pub fn append<T: Copy>(arena: &mut Vec<T>, items: &[T]) {
    match *items {
        [] => {}
        [a] => arena.push(a),
        [a, b] => arena.extend([a, b]),
        [a, b, c] => arena.extend([a, b, c]),
        [a, b, c, d] => arena.extend([a, b, c, d]),
        [a, b, c, d, e, f] => arena.extend([a, b, c, d, e, f]),
        [a, b, c, d, e, f, g, h] => arena.extend([a, b, c, d, e, f, g, h]),
        _ => arena.extend_from_slice(items),
    }
}
