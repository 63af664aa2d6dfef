//! The identity of each operator, which is all that an unfolded value needs in order to print.
//! Typing, folding and help are in `eval/operators`.

macro_rules! operators {
    ($($variant:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op { $($variant),* }

        impl Op {
            pub const COUNT: usize = [$($name),*].len();

            /// The name after the `!`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

// The last three are written as punctuation: `list[i]`, `list[i, j]` and the `i...j` in a slice.
operators! {
    Add "add" And "and" Cast "cast" Con "con" Cond "cond" Dag "dag" Div "div" Empty "empty" Eq "eq"
    Exists "exists" Filter "filter" Find "find" Foldl "foldl" Foreach "foreach" Ge "ge"
    GetDagArg "getdagarg" GetDagName "getdagname" GetDagOp "getdagop" GetDagOpName "getdagopname"
    Gt "gt" Head "head" If "if" Initialized "initialized" Instances "instances" Interleave "interleave"
    IsA "isa" Le "le" ListConcat "listconcat" ListFlatten "listflatten" ListRemove "listremove"
    ListSplat "listsplat" LogTwo "logtwo" Lt "lt" Match "match" Mul "mul" Ne "ne" Not "not" Or "or"
    Range "range" Repr "repr" SetDagArg "setdagarg" SetDagName "setdagname" SetDagOp "setdagop"
    SetDagOpName "setdagopname" Shl "shl" Size "size" Sort "sort" Sra "sra" Srl "srl"
    StrConcat "strconcat" Sub "sub" Subst "subst" Substr "substr" Switch "switch" Tail "tail"
    ToLower "tolower" ToUpper "toupper" Xor "xor"
    Element "[]" Slice "[,]" Through "..."
}

impl Op {
    /// The operands that are the names of variables, which the last operand may read.
    pub fn binders(self) -> std::ops::Range<usize> {
        match self {
            Self::Foreach | Self::Filter | Self::Sort => 0..1,
            Self::Foldl => 2..4,
            _ => 0..0,
        }
    }

    /// Whether it folds in a few steps, to a number or to a part of an operand.
    pub(crate) fn is_quick(self) -> bool {
        use Op::*;
        matches!(self, Add | Sub | Mul | And | Or | Xor | Not | Eq | Ne | Element | If)
    }

    /// Whether it is one of the others that build nothing.
    pub(crate) fn is_cheap(self) -> bool {
        use Op::*;
        matches!(self, Shl | Sra | Srl | Lt | Le | Gt | Ge | IsA | Size | Empty)
    }

    /// Whether it looks defs up by name, and so is tried again when a record is finished.
    pub fn reads_defs(self) -> bool {
        matches!(self, Self::Cast | Self::Exists | Self::Instances)
    }
}
