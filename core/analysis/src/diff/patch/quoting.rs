//! Takes off what a terminal, a mail or a comment put around a patch.

/// The patch without git's colours, and without the indentation or `>` marks that all its lines share.
pub(super) fn removed(patch: &[u8]) -> Vec<u8> {
    let lines = || patch.split_inclusive(|&byte| byte == b'\n');
    // The first header decides, since a line of a hunk may look like anything.
    let header = lines().find_map(|line| {
        let plain = uncoloured(line);
        let width = plain.iter().take_while(|byte| b" \t>".contains(byte)).count();
        plain[width..].starts_with(b"+++ ").then(|| (plain[..width].to_vec(), plain.len() < line.len()))
    });
    let (margin, is_coloured) = header.unwrap_or_default();
    // A commit message may quote a patch above the real one.
    if !is_coloured && (margin.is_empty() || lines().any(|line| line.starts_with(b"+++ "))) {
        return patch.to_vec();
    }
    let mut text = Vec::new();
    for line in lines() {
        let line = if is_coloured { uncoloured(line) } else { line.to_vec() };
        text.extend(&line[line.iter().zip(&margin).take_while(|(a, b)| a == b).count()..]);
    }
    text
}

fn uncoloured(line: &[u8]) -> Vec<u8> {
    let mut pieces = line.split(|&byte| byte == 0x1b);
    let mut plain = pieces.next().unwrap_or_default().to_vec();
    for piece in pieces {
        plain.extend(&piece[piece.iter().position(|&byte| byte == b'm').map_or(0, |end| end + 1)..]);
    }
    plain
}
