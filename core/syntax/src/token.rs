//! Tokens, and the words that have a fixed symbol.

use tdlab_base::names::{Names, Symbol};

macro_rules! words {
    ($($variant:ident $text:literal)*) => {
        /// A word that the parser or the evaluator knows. Those before `Name` are keywords.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Word { $($variant),* }

        const WORDS: &[(Word, &str)] = &[$((Word::$variant, $text)),*];

        impl Word {
            #[inline]
            #[expect(non_upper_case_globals, reason = "each text is a pattern, named after its word")]
            fn of(text: &[u8]) -> Option<Self> {
                $(const $variant: &[u8] = $text.as_bytes();)*
                match text {
                    $($variant => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

words! {
    Assert "assert" Bit "bit" Bits "bits" Class "class" Code "code" Dag "dag" Def "def" Defm "defm"
    Defset "defset" Deftype "deftype" Defvar "defvar" Dump "dump" Else "else" False "false"
    Field "field" Foreach "foreach" If "if" In "in" Include "include" Int "int" Let "let" List "list"
    Multiclass "multiclass" String "string" Then "then" True "true"
    Name "NAME" Append "append" Prepend "prepend" Cast "cast" Cond "cond" GetDagOp "getdagop"
    Switch "switch" Empty ""
}

/// A table of names in which each [`Word`] has its own number as its symbol.
pub fn reserved_names() -> Names {
    let mut names = Names::default();
    for (_, text) in WORDS {
        names.intern(text.as_bytes());
    }
    names
}

/// Gives symbols to the names and strings that the lexer finds.
pub(crate) trait Symbols {
    fn symbol(&mut self, text: &[u8]) -> Symbol;
}

impl Symbols for Names {
    #[inline(always)]
    fn symbol(&mut self, text: &[u8]) -> Symbol {
        self.intern(text)
    }
}

/// Tells apart only the [`Word`]s, which is all that the grammar needs. Any other text is the empty word.
pub(crate) struct ReservedOnly;

impl Symbols for ReservedOnly {
    #[inline]
    fn symbol(&mut self, text: &[u8]) -> Symbol {
        Word::of(text).unwrap_or(Word::Empty).symbol()
    }
}

impl Word {
    pub fn symbol(self) -> Symbol {
        Symbol(self as u32)
    }

    pub fn text(self) -> &'static str {
        WORDS[self as usize].1
    }

    pub(super) fn keyword(symbol: Symbol) -> Option<Self> {
        WORDS[..Self::Name as usize].get(symbol.0 as usize).map(|&(word, _)| word)
    }

    pub(super) fn statements() -> impl Iterator<Item = Self> {
        WORDS.iter().map(|&(word, _)| word).filter(|word| word.starts_statement())
    }

    pub(super) fn starts_statement(self) -> bool {
        self.starts_body_item() || self.is_never_in_body()
    }

    /// Whether it starts a statement that may also stand in the body of a class or def.
    pub(super) fn starts_body_item(self) -> bool {
        matches!(self, Self::Assert | Self::Defvar | Self::Dump | Self::Let)
    }

    /// Whether it starts a statement that cannot stand in the body of a class or def.
    pub(super) fn is_never_in_body(self) -> bool {
        use Word::{Class, Def, Defm, Defset, Deftype, Foreach, If, Multiclass};
        matches!(self, Class | Def | Defm | Defset | Deftype | Foreach | If | Multiclass)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Name(Symbol),
    Keyword(Word),
    Int(i64),
    /// `0b...`, whose width is its count of digits.
    Binary(i64),
    String(Symbol),
    Code(Symbol),
    /// `$name`
    DagName(Symbol),
    /// `!name`
    Operator(Symbol),
    /// One of `: ; , < > [ ] { } ( ) = ? # . - +`.
    Mark(u8),
    Ellipsis,
    /// Text for which the lexer has reported an error.
    Invalid,
    End,
}

impl Token {
    pub(super) fn starts_type(self) -> bool {
        use Word::{Bit, Bits, Code, Dag, Int, List, String};
        matches!(self, Self::Name(_) | Self::Keyword(Bit | Bits | Code | Dag | Int | List | String))
    }
}
