//! The tree of one top-level statement. Its parts lie in an arena, which is emptied for the next.

use tdlab_base::names::Symbol;
use tdlab_base::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Ident {
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct TypeExpr<'a> {
    pub kind: TypeExprKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum TypeExprKind<'a> {
    Bit,
    Int,
    String,
    Code,
    Dag,
    Bits(i64),
    List(&'a TypeExpr<'a>),
    Named(Symbol),
}

/// An expression is passed as a pointer, so that each is written once and never moved.
pub type Expr<'a> = &'a ExprData<'a>;

#[derive(Clone, Copy, Debug)]
pub struct ExprData<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Unset,
    Int(i64),
    Binary {
        value: i64,
        width: u32,
    },
    String(Symbol),
    Code(Symbol),
    Name(Symbol),
    Call(&'a Reference<'a>),
    Bits(&'a [Expr<'a>]),
    List(&'a [Expr<'a>], Option<&'a TypeExpr<'a>>),
    /// The operator, then the arguments.
    Dag(&'a [DagEntry<'a>]),
    Operation(&'a Operation<'a>),
    Suffixed(Expr<'a>, &'a [Suffix<'a>]),
    /// `a # b # c`. It stays flat because what each `#` means depends on the type to its left.
    Paste {
        pieces: &'a [Expr<'a>],
        is_trailing: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct DagEntry<'a> {
    pub value: Expr<'a>,
    pub name: Option<Symbol>,
}

#[derive(Clone, Copy, Debug)]
pub struct Operation<'a> {
    pub name: Ident,
    pub ty: Option<&'a TypeExpr<'a>>,
    /// An arm, `test : value`, is two operands.
    pub operands: &'a [Expr<'a>],
}

#[derive(Clone, Copy, Debug)]
pub enum Suffix<'a> {
    Field(Ident),
    Bits(Ranges<'a>),
    /// `[i]`, or with `is_list` `[i,]`.
    Slice {
        ranges: Ranges<'a>,
        is_list: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Ranges<'a> {
    pub pieces: &'a [RangePiece<'a>],
    /// With the brackets.
    pub span: Span,
}

/// `a`, `a...b` or `a-b`.
#[derive(Clone, Copy, Debug)]
pub struct RangePiece<'a> {
    pub first: Expr<'a>,
    pub last: Option<Expr<'a>>,
}

/// A class or multiclass with its arguments.
#[derive(Clone, Copy, Debug)]
pub struct Reference<'a> {
    pub name: Ident,
    pub arguments: &'a [Argument<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    pub name: Option<Expr<'a>>,
    pub value: Expr<'a>,
}

/// A field or a template argument.
#[derive(Clone, Copy, Debug)]
pub struct Declaration<'a> {
    pub is_marked: bool,
    pub ty: TypeExpr<'a>,
    pub name: Ident,
    pub value: Option<Expr<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetMode {
    Replace,
    Append,
    Prepend,
}

#[derive(Clone, Copy, Debug)]
pub struct Let<'a> {
    pub mode: LetMode,
    pub name: Ident,
    pub bits: Option<Ranges<'a>>,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Defvar<'a> {
    pub name: Ident,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Assert<'a> {
    pub condition: Expr<'a>,
    pub message: Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Dump<'a> {
    pub keyword: Span,
    pub message: Expr<'a>,
}

/// A line of a class's or def's body.
#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    Declaration(Declaration<'a>),
    Let(Let<'a>),
    Defvar(Defvar<'a>),
    Assert(Assert<'a>),
    Dump(Dump<'a>),
    /// One with a syntax error, which may have declared a name.
    Damaged {
        may_declare: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Class<'a> {
    pub name: Ident,
    pub parameters: &'a [Declaration<'a>],
    pub parents: &'a [Reference<'a>],
    pub body: &'a [Item<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Def<'a> {
    pub keyword: Span,
    pub name: Option<Expr<'a>>,
    pub parents: &'a [Reference<'a>],
    pub body: &'a [Item<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Defm<'a> {
    pub keyword: Span,
    pub name: Option<Expr<'a>>,
    /// Multiclasses and then classes; only evaluation can tell where one ends.
    pub parents: &'a [Reference<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Multiclass<'a> {
    pub name: Ident,
    pub parameters: &'a [Declaration<'a>],
    pub parents: &'a [Reference<'a>],
    pub body: &'a [Statement<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Foreach<'a> {
    pub keyword: Span,
    pub variable: Ident,
    /// One list or range, or with `is_braced` several ranges.
    pub over: Ranges<'a>,
    pub is_braced: bool,
    pub body: &'a [Statement<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct If<'a> {
    pub keyword: Span,
    pub condition: Expr<'a>,
    pub then: &'a [Statement<'a>],
    pub otherwise: Option<&'a [Statement<'a>]>,
}

/// What stands before a block of statements that are evaluated as they are read.
#[derive(Clone, Copy, Debug)]
pub enum Heading<'a> {
    /// `let ... in`, or several in a row.
    Let(&'a [Let<'a>]),
    Defset {
        keyword: Span,
        ty: TypeExpr<'a>,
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

#[derive(Clone, Copy, Debug)]
pub enum Statement<'a> {
    Assert(Assert<'a>),
    Class(Class<'a>),
    Def(Def<'a>),
    Defm(Defm<'a>),
    Deftype {
        name: Ident,
        ty: TypeExpr<'a>,
    },
    Defvar(Defvar<'a>),
    Dump(Dump<'a>),
    Foreach(Foreach<'a>),
    If(If<'a>),
    Multiclass(Multiclass<'a>),
    Block {
        heading: Heading<'a>,
        body: &'a [Statement<'a>],
        is_braced: bool,
    },
    /// One with a syntax error.
    Damaged(&'a [Lost]),
}

/// What the parser gives at the top level. A block there may hold a whole target, so it comes in pieces.
#[derive(Clone, Copy, Debug)]
pub enum TopLevel<'a> {
    Statement(Statement<'a>),
    Open { heading: Heading<'a>, brace: Span },
    Close,
    End(Span),
}

impl ExprData<'_> {
    pub fn starts_with_identifier(&self) -> bool {
        match &self.kind {
            ExprKind::Name(_) | ExprKind::Call(_) => true,
            ExprKind::Suffixed(base, _) => base.starts_with_identifier(),
            ExprKind::Paste { pieces, .. } => {
                pieces.first().is_some_and(|first| first.starts_with_identifier())
            }
            _ => false,
        }
    }

    /// The first literal piece of a record's name.
    pub fn name_fragment(&self) -> Option<Symbol> {
        match &self.kind {
            ExprKind::Name(text) | ExprKind::String(text) => {
                Some(*text).filter(|&text| text != super::Word::Name.symbol())
            }
            ExprKind::Paste { pieces, .. } => pieces.iter().find_map(|piece| piece.name_fragment()),
            _ => None,
        }
    }
}

impl Statement<'_> {
    /// Adds the names that this statement defines, for when it cannot be evaluated.
    pub fn collect_names(&self, names: &mut Vec<Lost>) {
        let inner: [&[Statement]; 2] = match self {
            Self::Def(Def { name, .. }) | Self::Defm(Defm { name, .. }) => {
                return names.extend(name.and_then(ExprData::name_fragment).map(Lost::Containing));
            }
            Self::Class(Class { name, .. })
            | Self::Multiclass(Multiclass { name, .. })
            | Self::Deftype { name, .. }
            | Self::Defvar(Defvar { name, .. }) => return names.push(Lost::Exactly(name.symbol)),
            Self::Damaged(lost) => return names.extend(*lost),
            Self::Assert(_) | Self::Dump(_) => return,
            Self::Foreach(Foreach { body, .. }) | Self::Block { body, .. } => [body, &[]],
            Self::If(If { then, otherwise, .. }) => [then, otherwise.unwrap_or_default()],
        };
        inner.into_iter().flatten().for_each(|statement| statement.collect_names(names));
    }
}
