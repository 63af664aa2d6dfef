//! Each form of the query language, and its mistakes.

use tdlab_core::inspect::Query;
use tdlab_core::{Options, Project};

use crate::project;

const LIBRARY: &str = r#"class Feature<string name> { string Name = name; }
def Mul : Feature<"m">;  def Vec : Feature<"v ext">;  def ins;
class Inst<int size, list<Feature> needs = []> {
  int Size = size;  list<Feature> Needs = needs;  dag In = (ins);  bits<8> Code;  Inst Twin = ?;
}
multiclass Both<int size> { def _r : Inst<size>;  def _v : Inst<size, [Mul, Vec]>; }
"#;
const MAIN: &str = r#"include "lib/my base.td"
def ADD : Inst<2> { let Code{3-0} = 5; let In = (ins (ins Mul:$a), "x*y"); }
defm SUB
  : Both<4>;  foreach i = [1, 2] in
  def MUL#i : Inst<!mul(i, -8), [Mul]> { let Twin = ADD; let Code = 0xF0; }
def : Inst<0> { bits<70> Wide = 0; let Wide{64} = 1; }
"#;

fn sample() -> Project {
    Project::evaluate(Options::new("a.td"), &[("a.td", MAIN), ("lib/my base.td", LIBRARY)])
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let project = sample();
    for (text, expected) in cases {
        let names: Vec<_> = Query::parse(text).unwrap().defs(&project).iter().map(|def| def.name()).collect();
        assert_eq!(names.join(" "), *expected, "{text}");
    }
}

#[test]
fn names_and_classes() {
    check(&[
        ("mul", "Mul MUL1 MUL2"),
        ("feature", "Mul Vec"),
        ("s*_r", "SUB_r"),
        ("*u*b*_*", "SUB_r SUB_v"),
        ("ADD*D", ""),
        ("name:Mul", "Mul"),
        ("name:M*", "Mul MUL1 MUL2"),
        ("class:Feat*", "Mul Vec"),
        ("class:feature", ""),
        ("is:anonymous", "anonymous_0"),
        ("defm:Both", "SUB_r SUB_v"),
        ("uses:Mul", "ADD SUB_v MUL1 MUL2"),
    ]);
    let project = sample();
    assert_eq!(Query::parse("has:Size").unwrap().classes(&project)[0].name(), "Inst");
}

#[test]
fn places() {
    check(&[
        (r#"file:"my base.td""#, "Mul Vec ins SUB_r SUB_v"),
        ("file:base.td", ""),
        ("file:lib/* !file:a.td", "Mul Vec ins"),
        ("from:a.td:2", "ADD"),
        ("from:./a.td:2", "ADD"),
        ("from:a.td:3", "SUB_r SUB_v"),
        ("from:a.td:4", "SUB_r SUB_v MUL1 MUL2"),
        ("from:a.td:5", "MUL1 MUL2"),
        (r#"from:"lib/my base.td":6"#, "SUB_r SUB_v"),
        ("from:a.td:99", ""),
    ]);
}

#[test]
fn values() {
    check(&[
        ("Size=4", "SUB_r SUB_v"),
        ("Size == -8", "MUL1"),
        ("Size>=2 Size<4", "ADD"),
        ("Size<-8", "MUL2"),
        ("Size=false", "anonymous_0"),
        ("Code=0xf0", "MUL1 MUL2"),
        ("Code=?", "SUB_r SUB_v anonymous_0"),
        ("Code{3-0}=0b0101", "ADD"),
        ("Code{0...3}=0b1010", "ADD"),
        ("Code{7}=? Code{0}=1", "ADD"),
        ("has:Code{8}", ""),
        ("Size{2}=1", "SUB_r SUB_v"),
        ("Wide=0x10000000000000000", "anonymous_0"),
        ("Name=m", "Mul"),
        (r#"Name="v ext""#, "Vec"),
        ("Name~EXT", "Vec"),
        ("Needs=Vec", "SUB_v"),
        ("Needs=[]", "ADD SUB_r anonymous_0"),
        ("Needs=[Mul,  Vec]", "SUB_v"),
        ("In=Mul", "ADD"),
        ("In=a", ""),
        ("In~$a", "ADD"),
        ("In=(ins Mul:*)", "ADD"),
        (r#"In="x*y""#, "ADD"),
        (r#"In="x*""#, ""),
    ]);
}

#[test]
fn paths_negation_and_alternatives() {
    check(&[
        ("Twin.Size=2", "MUL1 MUL2"),
        ("Needs.Name=v*", "SUB_v"),
        ("Twin.In.Name=m", "MUL1 MUL2"),
        ("Needs!=Mul", "ADD SUB_r anonymous_0"),
        ("!Needs=Mul", "Mul Vec ins ADD SUB_r anonymous_0"),
        ("Twin.Size!=3", "MUL1 MUL2"),
        ("inst -sub !is:anonymous", "ADD MUL1 MUL2"),
        ("inst && Size=2 || Code=0XF0", "ADD MUL1 MUL2"),
        ("inst Size=2 | Needs=Vec|mul2", "ADD SUB_v MUL2"),
    ]);
}

#[test]
fn mistakes_are_named_and_placed() {
    for (text, start, message) in [
        ("a Size=", 2, "`Size=` needs a value"),
        ("Size=>4", 0, "`>=`"),
        ("Size>big", 0, "`>` needs a number"),
        ("é \"open", 3, "a quote is not closed"),
        ("Size:4", 0, "or `Size=` for a field"),
        ("from:a.td", 0, "a file and a line"),
        ("from:a.td:0", 0, "a file and a line"),
        ("a |", 2, "expected a name"),
        ("(a | b)", 0, "no parentheses"),
        ("A..B=1", 0, "not a field"),
        ("A{x}=1", 0, "no range of bits"),
        (&"a ".repeat(65), 128, "at most 64 terms"),
    ] {
        let error = Query::parse(text).unwrap_err();
        assert!(error.message.contains(message) && error.start == start, "{text}: {error:?}");
    }
    let doubt = |text| Query::parse(text).unwrap().doubt(&sample());
    assert_eq!(doubt("class:Inst Twin.Size=9 uses:Mul file:a.td nothing"), None);
    assert_eq!(doubt("!class:Ints").unwrap(), "there is no class `Ints`; did you mean `Inst`?");
    assert_eq!(doubt("Twin.size=1").unwrap(), "no record has a field `size`; did you mean `Size`?");
    assert_eq!(doubt("file:b.td").unwrap(), "no file `b.td` is included");
}

#[test]
fn any_text_is_a_query_or_an_error() {
    let pieces: Vec<_> =
        r#"Size Code In . { } 7 - ! = < ~ | " \ * : from has é [ ] ? 0x 99999999999999999999"#.split(' ').collect();
    let (project, mut random, mut accepted) = (sample(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(1..8)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        match Query::parse(&text) {
            Ok(query) => accepted += usize::from(query.defs(&project).len() <= 9),
            Err(error) => assert!(text.is_char_boundary(error.start)),
        }
    }
    assert!(accepted > 2_000);
}

#[test]
fn a_value_that_shares_its_parts_is_searched_once() {
    let doubling: String = (0..22).map(|n| format!("defvar d{} = (op d{n}, d{n});\n", n + 1)).collect();
    let project = project(&format!(
        "def op; def rare; defvar d0 = (op); {doubling} foreach i = 0...999 in def D#i {{ dag Tree = d22; }}"
    ));
    assert!(Query::parse("Tree=rare | uses:rare").unwrap().defs(&project).is_empty());
}

#[test]
fn a_long_value_is_read_to_its_end() {
    let project = project(r#"def A { list<string> L = !listsplat("hay", 100000) # ["needle"]; }"#);
    for (text, count) in [("L~needle", 1), (r#"L=["hay",*"needle"]"#, 1), ("L~thread", 0), ("L~elements", 0)]
    {
        assert_eq!(Query::parse(text).unwrap().defs(&project).len(), count, "{text}");
    }
}

#[test]
fn a_number_means_for_an_int_what_it_means_in_a_file() {
    let project = project(
        "def Int { int i = 0x8000000000000000; }  def Ones { int i = -1; }  def Bits { bits<64> i = -1; }",
    );
    for (text, expected) in [
        ("i=0x8000000000000000", "[Int]"),
        ("i=-9223372036854775808", "[Int]"),
        ("i!=0x8000000000000000", "[Ones, Bits]"),
        ("i<=0x8000000000000000", "[Int]"),
        ("i=0xFFFFFFFFFFFFFFFF", "[Ones, Bits]"),
        ("i=0x1FFFFFFFFFFFFFFFF", "[]"),
        ("i{63-0}=0x8000000000000000", "[Int]"),
    ] {
        assert_eq!(format!("{:?}", Query::parse(text).unwrap().defs(&project)), expected, "{text}");
    }
}

#[test]
fn a_listing_follows_edits() {
    let count = |project: &mut Project| {
        let (mut listing, input) = (project.listing(), project.input());
        listing.defs(input, "N>1", &|_| true).unwrap().count(false)
    };
    let mut project = project("def A { int N = 2; }\ndef B { int N = 1; }");
    assert_eq!(count(&mut project), 1);
    let files = [("a.td", "def A { int N = 2; }\ndef B { int N = 3; }")];
    project.refresh(&files, "a.td");
    project.run(&files, u64::MAX);
    assert_eq!(count(&mut project), 2);
}

#[test]
fn the_habits_of_other_query_languages_are_pointed_out() {
    let project = sample();
    let doubt = |text| Query::parse(text).unwrap().doubt(&project);
    for (text, advice) in [
        ("ADD or SUB", "`a | b`"),
        ("ADD,SUB", "`a | b`"),
        ("Size=2 AND inst", "`a b`"),
        ("not ADD", "`!a`"),
        ("^MUL[12]", "wildcard"),
        ("Name='m'", "quotes"),
        ("NAME=ADD", "`name:`"),
        ("name:ADDD", "did you mean `ADD`"),
        ("defm:both", "did you mean `Both`"),
    ] {
        assert!(doubt(text).is_some_and(|it| it.contains(advice)), "{text}: {:?}", doubt(text));
    }
    assert_eq!(doubt("or name:Inst defm:Both not"), None);
}

#[test]
fn a_line_lists_as_many_defs_as_the_editor_counts() {
    let files = [("a.td", "class C<int n> { int N = n; }\nforeach i = [1, 2] in def D#i { C c = C<i>; }")];
    let project = Project::evaluate(Options::new("a.td"), &files);
    let counted = project.analysis(&files, &[], "a.td").unwrap().record_counts().unwrap()[0].count;
    let listed = |text| Query::parse(text).unwrap().defs(&project).len();
    assert_eq!((counted, listed("from:a.td:2"), listed("file:a.td")), (2, 2, 4));
}
