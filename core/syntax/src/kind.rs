//! The sorts of nodes, tokens and trivia.

use crate::token::Word;

/// What a node is. After a syntax error, any part that is named here may be missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// `class`, a name, `Parameters`, each `Parent`, and a `Body` or `;`.
    Class,
    /// `multiclass`, a name, `Parameters`, each `Parent`, and a `Block` or `;`.
    Multiclass,
    /// `def`, a value that is its name, each `Parent`, and a `Body` or `;`.
    Def,
    /// `defm`, a value that is its name, each `Parent`, and `;`.
    Defm,
    /// `defset`, a `Type`, a name, `=` and a `Block`.
    Defset,
    /// `deftype`, a name, `=`, a `Type` and `;`.
    Deftype,
    /// `defvar`, a name, `=`, a value and `;`.
    Defvar,
    /// `foreach`, a name, `=`, a value, a `Range` or `Ranges`, `in`, and a statement or a `Block`.
    Foreach,
    /// `if`, a value, and after `then` and perhaps `else`, a statement or a `Block`.
    If,
    /// One or more of `let`, each `Binding` and `in`; then a statement or a `Block`.
    LetIn,
    /// `assert`, two values and `;`.
    Assert,
    /// `dump`, a value and `;`.
    Dump,
    /// Statements in braces.
    Block,
    /// In braces, each `Declaration`, `Let`, `Defvar`, `Assert` and `Dump` of a class or a def.
    Body,
    /// In angle brackets, the `Declaration` of each template argument.
    Parameters,
    /// A `Type`, a name, and perhaps `=` and a value. A field's also has its `field` and its `;`.
    Declaration,
    /// In a body: `let`, a `Binding` and `;`.
    Let,
    /// Perhaps `append` or `prepend`, a field's name, perhaps `Ranges`, `=` and a value.
    Binding,
    /// The name of a class or a multiclass, and perhaps `Arguments`.
    Parent,
    /// In angle brackets, each value or `NamedArgument`.
    Arguments,
    /// Two values with `=` between.
    NamedArgument,
    /// A type. That of a list holds another.
    Type,
    /// A name as a value.
    Name,
    /// A number, `true`, `false` or `?`.
    Literal,
    /// One or more strings in quotes.
    String,
    /// `[{ ... }]`
    Code,
    /// The name of a class and its `Arguments`, as a value.
    Call,
    /// Values in braces.
    Bits,
    /// Values in square brackets, and perhaps a `Type`.
    List,
    /// In parentheses, a `DagEntry` for the operator and one for each operand.
    Dag,
    /// An operator, perhaps a `Type`, and `Operands`.
    Operation,
    /// A value, and each `Field`, `Ranges` and `Slice` that is taken of it.
    Suffixed,
    /// Values with `#` between them, and perhaps after the last.
    Paste,
    /// A value, a `$name`, or both with `:` between.
    DagEntry,
    /// Values in parentheses. An arm, `test : value`, is two.
    Operands,
    /// `.` and a name.
    Field,
    /// In square brackets, each value or `Range`.
    Slice,
    /// In braces or angle brackets, each value or `Range`.
    Ranges,
    /// Two values with `...` or `-` between. In `3-7` the second is `-7`.
    Range,
    /// A token that fits nowhere.
    Error,
}

impl NodeKind {
    /// The statement that a keyword begins.
    pub(crate) fn of_statement(keyword: Word) -> Option<Self> {
        Some(match keyword {
            Word::Class => Self::Class,
            Word::Multiclass => Self::Multiclass,
            Word::Def => Self::Def,
            Word::Defm => Self::Defm,
            Word::Defset => Self::Defset,
            Word::Deftype => Self::Deftype,
            Word::Defvar => Self::Defvar,
            Word::Foreach => Self::Foreach,
            Word::If => Self::If,
            Word::Let => Self::LetIn,
            Word::Assert => Self::Assert,
            Word::Dump => Self::Dump,
            _ => return None,
        })
    }

    /// Whether it is a statement. A `defvar`, `assert` or `dump` in a body counts as one.
    pub fn is_statement(self) -> bool {
        use NodeKind::*;
        matches!(
            self,
            Class
                | Multiclass
                | Def
                | Defm
                | Defset
                | Deftype
                | Defvar
                | Foreach
                | If
                | LetIn
                | Assert
                | Dump
        )
    }

    /// Whether it is a value.
    pub fn is_value(self) -> bool {
        use NodeKind::*;
        matches!(
            self,
            Name | Literal | String | Code | Call | Bits | List | Dag | Operation | Suffixed | Paste
        )
    }
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// An identifier.
    Name,
    /// A reserved word.
    Keyword(Word),
    /// A number in any base, with its sign.
    Number,
    /// One string in quotes.
    String,
    /// `[{ ... }]`
    Code,
    /// `$name`
    DagName,
    /// `!name`
    Operator,
    /// One of `: ; , < > [ ] { } ( ) = ? # . - +`.
    Mark(u8),
    /// `...`
    Ellipsis,
    /// Text that is no token, such as a string that is not closed.
    Invalid,
}

/// What stands between tokens, other than space. An `include` is among these, as it may stand anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriviaKind {
    /// `// ...`, without the end of its line.
    LineComment,
    /// `/* ... */`
    BlockComment,
    /// The word that begins a directive.
    Directive(DirectiveKind),
    /// The macro's name or the quoted path after the word of a directive.
    Argument,
    /// A branch of a condition that was not read, or the rest of a faulty directive's line.
    Skipped,
}

/// What a directive is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    /// `include`
    Include,
    /// `#define`
    Define,
    /// `#ifdef`
    Ifdef,
    /// `#ifndef`
    Ifndef,
    /// `#else`
    Else,
    /// `#endif`
    Endif,
}
