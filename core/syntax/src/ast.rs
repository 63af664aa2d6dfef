//! The tree of one top-level statement.

use tdlab_base::names::Symbol;
use tdlab_base::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Ident {
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Debug)]
pub struct TypeExpr {
    pub kind: TypeExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum TypeExprKind {
    Bit,
    Int,
    String,
    Code,
    Dag,
    Bits(i64),
    List(Box<TypeExpr>),
    Named(Symbol),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Unset,
    Int(i64),
    Binary {
        value: i64,
        width: u32,
    },
    String(Symbol),
    Code(Symbol),
    Name(Symbol),
    Call(Box<Reference>),
    Bits(Vec<Expr>),
    List(Vec<Expr>, Option<Box<TypeExpr>>),
    /// The operator, then the arguments.
    Dag(Vec<DagEntry>),
    Operation(Box<Operation>),
    Suffixed(Box<Expr>, Vec<Suffix>),
    /// `a # b # c`. It stays flat because what each `#` means depends on the type to its left.
    Paste {
        pieces: Vec<Expr>,
        is_trailing: bool,
    },
}

#[derive(Debug)]
pub struct DagEntry {
    pub value: Expr,
    pub name: Option<Symbol>,
}

#[derive(Debug)]
pub struct Operation {
    pub name: Ident,
    pub ty: Option<TypeExpr>,
    /// An arm, `test : value`, is two operands.
    pub operands: Vec<Expr>,
}

#[derive(Debug)]
pub enum Suffix {
    Field(Ident),
    Bits(Ranges),
    /// `[i]`, or with `is_list` `[i,]`.
    Slice {
        ranges: Ranges,
        is_list: bool,
    },
}

#[derive(Debug)]
pub struct Ranges {
    pub pieces: Vec<RangePiece>,
    /// With the brackets.
    pub span: Span,
}

/// `a`, `a...b` or `a-b`.
#[derive(Debug)]
pub struct RangePiece {
    pub first: Expr,
    pub last: Option<Expr>,
}

/// A class or multiclass with its arguments.
#[derive(Debug)]
pub struct Reference {
    pub name: Ident,
    pub arguments: Vec<Argument>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Argument {
    pub name: Option<Box<Expr>>,
    pub value: Expr,
}

/// A field or a template argument.
#[derive(Debug)]
pub struct Declaration {
    pub is_marked: bool,
    pub ty: TypeExpr,
    pub name: Ident,
    pub value: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetMode {
    Replace,
    Append,
    Prepend,
}

#[derive(Debug)]
pub struct Let {
    pub mode: LetMode,
    pub name: Ident,
    pub bits: Option<Ranges>,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Defvar {
    pub name: Ident,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Assert {
    pub condition: Expr,
    pub message: Expr,
}

#[derive(Debug)]
pub struct Dump {
    pub keyword: Span,
    pub message: Expr,
}

/// A line of a class's or def's body.
#[derive(Debug)]
pub enum Item {
    Declaration(Declaration),
    Let(Let),
    Defvar(Defvar),
    Assert(Assert),
    Dump(Dump),
    /// One with a syntax error, which may have declared a name.
    Damaged {
        may_declare: bool,
    },
}

#[derive(Debug)]
pub struct Class {
    pub name: Ident,
    pub parameters: Vec<Declaration>,
    pub parents: Vec<Reference>,
    pub body: Vec<Item>,
}

#[derive(Debug)]
pub struct Def {
    pub keyword: Span,
    pub name: Option<Expr>,
    pub parents: Vec<Reference>,
    pub body: Vec<Item>,
}

#[derive(Debug)]
pub struct Defm {
    pub keyword: Span,
    pub name: Option<Expr>,
    /// Multiclasses and then classes; only evaluation can tell where one ends.
    pub parents: Vec<Reference>,
}

#[derive(Debug)]
pub struct Multiclass {
    pub name: Ident,
    pub parameters: Vec<Declaration>,
    pub parents: Vec<Reference>,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct Foreach {
    pub keyword: Span,
    pub variable: Ident,
    /// One list or range, or with `is_braced` several ranges.
    pub over: Ranges,
    pub is_braced: bool,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct If {
    pub keyword: Span,
    pub condition: Expr,
    pub then: Vec<Statement>,
    pub otherwise: Option<Vec<Statement>>,
}

/// What stands before a block of statements that are evaluated as they are read.
#[derive(Debug)]
pub enum Heading {
    /// `let ... in`, or several in a row.
    Let(Vec<Let>),
    Defset {
        keyword: Span,
        ty: TypeExpr,
        name: Ident,
    },
}

/// A name that a statement would have defined, had it been sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lost {
    Exactly(Symbol),
    /// Part of a name that pasting or a multiclass completes.
    Containing(Symbol),
    /// Whatever a file that was not included defines.
    Anything,
}

#[derive(Debug)]
pub enum Statement {
    Assert(Assert),
    Class(Class),
    Def(Def),
    Defm(Defm),
    Deftype {
        name: Ident,
        ty: TypeExpr,
    },
    Defvar(Defvar),
    Dump(Dump),
    Foreach(Foreach),
    If(If),
    Multiclass(Multiclass),
    Block {
        heading: Heading,
        body: Vec<Statement>,
        is_braced: bool,
    },
    /// One with a syntax error.
    Damaged(Vec<Lost>),
}

/// What the parser gives at the top level. A block there may hold a whole target, so it comes in pieces.
#[derive(Debug)]
pub enum TopLevel {
    Statement(Statement),
    Open { heading: Heading, brace: Span },
    Close,
    End(Span),
}

impl Expr {
    pub fn starts_with_identifier(&self) -> bool {
        match &self.kind {
            ExprKind::Name(_) | ExprKind::Call(_) => true,
            ExprKind::Suffixed(base, _) => base.starts_with_identifier(),
            ExprKind::Paste { pieces, .. } => pieces.first().is_some_and(Self::starts_with_identifier),
            _ => false,
        }
    }

    /// The first literal piece of a record's name.
    pub fn name_fragment(&self) -> Option<Symbol> {
        match &self.kind {
            ExprKind::Name(text) | ExprKind::String(text) => {
                Some(*text).filter(|&text| text != super::Word::Name.symbol())
            }
            ExprKind::Paste { pieces, .. } => pieces.iter().find_map(Self::name_fragment),
            _ => None,
        }
    }
}

impl Statement {
    /// Adds the names that this statement defines, for when it cannot be evaluated.
    pub fn collect_names(&self, names: &mut Vec<Lost>) {
        let inner: [&[Statement]; 2] = match self {
            Self::Def(Def { name, .. }) | Self::Defm(Defm { name, .. }) => {
                return names.extend(name.as_ref().and_then(Expr::name_fragment).map(Lost::Containing));
            }
            Self::Class(Class { name, .. })
            | Self::Multiclass(Multiclass { name, .. })
            | Self::Deftype { name, .. }
            | Self::Defvar(Defvar { name, .. }) => return names.push(Lost::Exactly(name.symbol)),
            Self::Damaged(lost) => return names.extend(lost),
            Self::Assert(_) | Self::Dump(_) => return,
            Self::Foreach(Foreach { body, .. }) | Self::Block { body, .. } => [body, &[]],
            Self::If(If { then, otherwise, .. }) => [then, otherwise.as_deref().unwrap_or_default()],
        };
        inner.into_iter().flatten().for_each(|statement| statement.collect_names(names));
    }
}
