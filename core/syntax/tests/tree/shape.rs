//! The nodes and the trivia of small texts, sound and half typed.

use tdlab_syntax::tree::typed::{Reference, Statement, Text};
use tdlab_syntax::tree::{Extent, Node, NodeKind, Tree, TriviaKind};

use crate::parse;

fn shape(tree: &Tree) -> String {
    tree.statements().map(|statement| format!("{statement:?}")).collect::<Vec<_>>().join(" ")
}

fn first(tree: &Tree, kind: NodeKind) -> Node<'_> {
    tree.statements().flat_map(Node::descendants).find(|node| node.kind() == kind).unwrap()
}

fn text(tree: &Tree, extent: Extent) -> String {
    String::from_utf8_lossy(tree.slice(extent)).into()
}

#[test]
fn sound_text_has_the_nodes_of_the_grammar() {
    for (written, expected) in [
        (
            "class A<int n = 1> : B<n>, C { field bits<2> x; let x{1-0} = n; }",
            "Class(class A Parameters(< Declaration(Type(int) n = Literal(1)) >) : Parent(B Arguments(< Name(n) >)) , \
             Parent(C) Body({ Declaration(field Type(bits < 2 >) x ;) \
             Let(let Binding(x Ranges({ Range(Literal(1) Literal(-0)) }) = Name(n)) ;) }))",
        ),
        (
            "let append a = ?, b<0> = 1 in defm x#y : M<k = [{c}]>;",
            "LetIn(let Binding(append a = Literal(?)) , Binding(b Ranges(< Literal(0) >) = Literal(1)) in \
             Defm(defm Paste(Name(x) # Name(y)) : Parent(M Arguments(< NamedArgument(Name(k) = Code([{c}])) >)) ;))",
        ),
        (
            "defvar d = (op:$o a.b[0], $x, \"s\" \"t\");",
            "Defvar(defvar d = Dag(( DagEntry(Name(op) : $o) DagEntry(Suffixed(Name(a) Field(. b) Slice([ Literal(0) ]))) , \
             DagEntry($x) , DagEntry(String(\"s\" \"t\")) )) ;)",
        ),
        (
            "foreach i = 0...1 in if !isa<A>(A<>) then {} else dump [{1}];",
            "Foreach(foreach i = Range(Literal(0) ... Literal(1)) in If(if \
             Operation(!isa < Type(A) > Operands(( Call(A Arguments(< >)) ))) then Block({ }) else Dump(dump Code([{1}]) ;)))",
        ),
    ] {
        let tree = parse(written);
        assert_eq!((shape(&tree).as_str(), tree.errors()), (expected, &[][..]));
    }
}

#[test]
fn half_typed_text_keeps_its_shape() {
    for (written, expected) in [
        (
            "def A : B<1, { int x; }",
            "Def(def Name(A) : Parent(B Arguments(< Literal(1) ,)) Body({ Declaration(Type(int) x ;) }))",
        ),
        (
            "def A { let x\n T y; def B;",
            "Def(def Name(A) Body({ Let(let Binding(x)) Declaration(Type(T) y ;))) Def(def Name(B) ;)",
        ),
        ("defvar l = [a b * c;", "Defvar(defvar l = List([ Name(a) Name(b) Error(*) Name(c)) ;)"),
        (
            "multiclass M { def a; class B;",
            "Multiclass(multiclass M Block({ Def(def Name(a) ;))) Class(class B ;)",
        ),
        ("} let a = 1 on def b;", "Error(}) LetIn(let Binding(a = Literal(1)) on Def(def Name(b) ;))"),
    ] {
        let tree = parse(written);
        assert_eq!(shape(&tree), expected);
        assert!(!tree.errors().is_empty());
    }
}

fn trivia(tree: &Tree) -> Vec<String> {
    tree.trivia().iter().map(|trivia| text(tree, trivia.extent)).collect()
}

#[test]
fn comments_and_directives_may_stand_anywhere() {
    let tree =
        parse("def A /* a */ {\n#ifdef X // b\n int x;\n#else\n include /* c */ \"d\\t.td\"\n#endif\n}");
    assert_eq!(
        trivia(&tree),
        ["/* a */", "#ifdef", "X", "// b", "#else", "include", "/* c */", "\"d\\t.td\"", "#endif"]
    );
    assert_eq!(shape(&tree), "Def(def Name(A) Body({ Declaration(Type(int) x ;) }))");
    let arguments: Vec<_> = tree.directives().filter_map(|directive| tree.argument_of(directive)).collect();
    assert_eq!(arguments, [&b"X"[..], b"d\t.td"]);
    assert_eq!(tree.excerpt(first(&tree, NodeKind::Def).extent(), 12), "def A { int …");
}

#[test]
fn a_branch_is_skipped_only_if_the_file_is_sound_without_it() {
    let tree = parse("#ifdef X // a\ndef A : B { \"\n#else // b\ndef A : C {\n#endif\n}");
    assert_eq!(trivia(&tree), ["#ifdef", "X", "// a", "\ndef A : B { \"\n", "#else", "// b", "#endif"]);
    assert_eq!((tree.trivia()[3].kind, tree.errors()), (TriviaKind::Skipped, &[][..]));
    assert_eq!(shape(&tree), "Def(def Name(A) : Parent(C) Body({ }))");
    assert!(!Tree::parse_every_branch(tree.text().clone()).errors().is_empty());
    assert_eq!(parse("#ifdef X\ndef A\n#endif\ndef B").statements().count(), 2);
}

#[test]
fn offsets_are_those_of_bytes_that_are_not_utf8() {
    let tree = parse(b"// \xE9\xFF\ndefvar\xA0s = \"\xE9\";");
    assert_eq!(
        (first(&tree, NodeKind::String).extent(), tree.errors()),
        (Extent { start: 17, end: 20 }, &[][..])
    );
}

#[test]
fn typed_nodes_name_their_parts() {
    let tree = parse("class A<int n> : B<1, c = \"x\\ty\" /**/ \"z\"> { }");
    let class = Statement::of(first(&tree, NodeKind::Class)).unwrap();
    assert_eq!(class.name().unwrap().text(), b"A");
    assert_eq!(class.parameters().next().unwrap().name().unwrap().text(), b"n");
    assert!(text(&tree, class.head()).ends_with("\"z\">"));
    let parent: Reference = class.parents().next().unwrap();
    assert_eq!((parent.argument(0, b"a").unwrap().text(), parent.argument(1, b"b")), (&b"1"[..], None));
    let string = Text::of(parent.argument(2, b"c").unwrap()).unwrap();
    assert_eq!(string.bytes().map(|(byte, _)| byte).collect::<Vec<_>>(), b"x\tyz");
    let places = [1..2, 0..3, 2..4, 4..4].map(|range| text(&tree, string.place(range).unwrap()));
    assert_eq!(places, ["\\t", "x\\ty", "y\" /**/ \"z", ""]);
    assert_eq!(string.place(3..5), None);
}
