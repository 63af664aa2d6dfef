//! A help or an explanation names a setting in words, and then its flag in parentheses: "an include folder (`-I`)".
//! Where there is no command line, those parentheses are left out.

/// The text without the flags that it gives in parentheses.
pub fn without_flags(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some((before, rest)) = text.split_once(" (`-") {
        let Some((_, after)) = rest.split_once("`)") else { break };
        kept += before;
        text = after;
    }
    kept + text
}
