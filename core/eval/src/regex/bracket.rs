//! Bracket expressions, such as `[^a-z[:digit:]]`, in the C locale.

use super::Class;

/// POSIX's names for the characters of ASCII, in order, with `/` between the names of one; `-` has none.
const CHARACTER_NAMES: &str = "NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline VT/vertical-tab \
    FF/form-feed CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4/FS IS3/GS IS2/RS IS1/US \
    space exclamation-mark quotation-mark number-sign dollar-sign percent-sign ampersand apostrophe left-parenthesis \
    right-parenthesis asterisk plus-sign comma hyphen/hyphen-minus period/full-stop slash/solidus zero one two three \
    four five six seven eight nine colon semicolon less-than-sign equals-sign greater-than-sign question-mark \
    commercial-at - - - - - - - - - - - - - - - - - - - - - - - - - - left-square-bracket backslash/reverse-solidus \
    right-square-bracket circumflex/circumflex-accent underscore/low-line grave-accent \
    - - - - - - - - - - - - - - - - - - - - - - - - - - left-brace/left-curly-bracket vertical-line \
    right-brace/right-curly-bracket tilde DEL";

const UNCLOSED: &str = "a `[` is never closed";

type Parsed<'a, T> = Result<(T, &'a [u8]), &'static str>;

/// Adds the class that starts after a `[`, and gives what follows its `]`.
#[inline(never)]
pub(super) fn parse<'a>(pattern: &'a [u8], classes: &mut Vec<Class>) -> Result<&'a [u8], &'static str> {
    let (is_negated, mut rest) = pattern.strip_prefix(b"^").map_or((false, pattern), |rest| (true, rest));
    let mut class = [is_negated; 256];
    let mut add = |byte: u8| class[usize::from(byte)] = !is_negated;
    if let [first @ (b']' | b'-'), after @ ..] = rest {
        add(*first);
        rest = after;
    }
    let rest = loop {
        rest = match rest {
            [b']', after @ ..] => break after,
            [b'-', b']', after @ ..] => {
                add(b'-');
                break after;
            }
            [b'-', ..] => return Err("a `-` stands first, last or in a range"),
            [b'[', b':', after @ ..] => {
                let (name, after) = delimited(after, b':')?;
                (0..=u8::MAX)
                    .filter(named_class(name).ok_or("there is no such class of characters")?)
                    .for_each(&mut add);
                after
            }
            [b'[', b'=', after @ ..] => {
                let (byte, after) = named_character(after, b'=')?;
                add(byte);
                after
            }
            _ => {
                let (first, after) = character(rest)?;
                let (last, after) = match after {
                    [b'-', next, ..] if *next != b']' => character(&after[1..])?,
                    _ => (first, after),
                };
                // LLVM compares them as signed.
                if first as i8 > last as i8 {
                    return Err("a range of characters runs backwards");
                }
                (first as i8..=last as i8).for_each(|byte| add(byte as u8));
                after
            }
        };
    };
    classes.push(class);
    Ok(rest)
}

fn character(pattern: &[u8]) -> Parsed<'_, u8> {
    match pattern {
        [b'[', b'.', rest @ ..] => named_character(rest, b'.'),
        [byte, rest @ ..] => Ok((*byte, rest)),
        [] => Err(UNCLOSED),
    }
}

/// The text up to `mark` and `]`.
fn delimited(pattern: &[u8], mark: u8) -> Parsed<'_, &[u8]> {
    let end = pattern.windows(2).position(|pair| pair == [mark, b']']).ok_or(UNCLOSED)?;
    Ok((&pattern[..end], &pattern[end + 2..]))
}

fn named_character(pattern: &[u8], mark: u8) -> Parsed<'_, u8> {
    let (name, rest) = delimited(pattern, mark)?;
    let by_name = || {
        CHARACTER_NAMES
            .split_whitespace()
            .position(|names| names.split('/').any(|known| known.as_bytes() == name))
    };
    let byte = if let &[byte] = name { Some(byte) } else { by_name().map(|code| code as u8) };
    Ok((byte.ok_or("there is no character of that name")?, rest))
}

fn named_class(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => |byte| byte.is_ascii_control() && *byte != 0,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| (b' '..=b'~').contains(byte),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}
