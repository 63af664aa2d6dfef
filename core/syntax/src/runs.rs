//! Measures the runs of like bytes that a text begins with.

const ONES: u64 = u64::from_le_bytes([1; 8]);
const TOPS: u64 = ONES << 7;

/// The top bit of each byte that is ASCII and lies from `first` to `last`. The lower bits mean nothing.
#[inline(always)]
fn within(bytes: u64, first: u8, last: u8) -> u64 {
    let low = bytes & !TOPS;
    (low + ONES * u64::from(0x80 - first)) & !(low + ONES * u64::from(0x7F - last)) & !bytes
}

/// The length of the run. Of eight bytes, `others` sets some bit in each that does not belong.
#[inline(always)]
fn length(text: &[u8], others: impl Fn(u64) -> u64) -> usize {
    let mut length = 0;
    while let Some(&chunk) = text[length..].first_chunk() {
        match others(u64::from_le_bytes(chunk)) {
            0 => length += 8,
            others => return length + others.trailing_zeros() as usize / 8,
        }
    }
    length + text[length..].iter().take_while(|&&byte| others(byte.into()) as u8 == 0).count()
}

#[inline(always)]
pub fn spaces(text: &[u8]) -> usize {
    length(text, |bytes| bytes ^ (ONES * u64::from(b' ')))
}

/// All before a line end.
#[inline(never)]
pub fn line(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// Letters, digits and `_`.
#[inline(always)]
pub fn word(text: &[u8]) -> &[u8] {
    static IS_OTHER: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] = !byte.is_ascii_alphanumeric() && byte != b'_';
            byte += 1;
        }
        table
    };
    let end = |bytes: &[u8]| bytes.iter().position(|&byte| IS_OTHER[usize::from(byte)]);
    // Most words end within a stretch whose length needs no test.
    let length = text.first_chunk::<32>().and_then(|head| end(head)).or_else(|| end(text));
    &text[..length.unwrap_or(text.len())]
}

/// What a string holds before its next quote, escape or line end.
#[inline(always)]
pub fn plain_text(text: &[u8]) -> &[u8] {
    let others = |bytes| b"\"\\\n\r".iter().fold(0, |found, &end| found | within(bytes, end, end)) & TOPS;
    &text[..length(text, others)]
}

#[test]
fn each_byte_ends_the_runs_that_it_should_at_any_place() {
    for (byte, at) in (0..=u8::MAX).flat_map(|byte| (0..20).map(move |at| (byte, at))) {
        let text = |filler| (0..20).map(|place| if place == at { byte } else { filler }).collect::<Vec<_>>();
        let expected = |belongs| if belongs { 20 } else { at };
        assert_eq!(spaces(&text(b' ')), expected(byte == b' '));
        assert_eq!(word(&text(b'z')).len(), expected(byte.is_ascii_alphanumeric() || byte == b'_'));
        assert_eq!(plain_text(&text(0xFF)).len(), expected(!b"\"\\\n\r".contains(&byte)));
    }
}
