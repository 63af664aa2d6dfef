//! Random ops, types and formats, most of them nearly right, get an error just if `mlir-tblgen` gives one.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::findings::ROOT;
use crate::reference::{HEADERS, Reference};

const BATCH: usize = 250;

/// Each member: its dag, its name, its possible constraints, and ways to write it, with `@` for its name.
const MEMBERS: &[(&str, &str, &[&str], &[&str])] = &[
    (
        "ins",
        "a",
        &["I32", "AnyType"],
        &["@", "@ `:` type(@)", "custom<C>(@, type(@))", "qualified(type(@)) @"],
    ),
    ("ins", "b", &["I32", "AnyType"], &["`,` @", "@ type(@)", "@ custom<C>(ref(@), \\\"1\\\")"]),
    (
        "ins",
        "o",
        &["Optional<I32>", "Optional<AnyType>", "Variadic<I32>", "Variadic<AnyType>"],
        OPTIONAL_OPERAND,
    ),
    (
        "ins",
        "n",
        &["I32Attr", "AnyAttr", "StrAttr", "TypedAttrInterface"],
        &["@", "", "qualified(@)", "@ `:`"],
    ),
    ("ins", "m", &["UnitAttr", "OptionalAttr<AnyAttr>", "DefaultValuedAttr<I32Attr, \"1\">"], OPTIONAL),
    (
        "ins",
        "p",
        &["I32Prop", "UnitProp", "OptionalProp<I32Prop>", "DefaultValuedProp<I32Prop, \"1\">"],
        OPTIONAL,
    ),
    ("outs", "r", &["I32", "AnyType"], &["", "`->` type(@)", "type(results)", "custom<C>(type(@))"]),
    (
        "outs",
        "s",
        &["I32", "AnyType", "Optional<I32>", "Variadic<AnyType>"],
        &["", "type(@)", "(`to` type(@)^)?"],
    ),
    (
        "region",
        "g",
        &["AnyRegion", "VariadicRegion<AnyRegion>"],
        &["@", "regions", "(`do` @^)?", "custom<C>(@)"],
    ),
    (
        "successor",
        "t",
        &["AnySuccessor", "VariadicSuccessor<AnySuccessor>"],
        &["@", "successors", "custom<C>(@)"],
    ),
];
const OPTIONAL_OPERAND: &[&str] = &[
    "@",
    "(`x` @^ `:` type(@))?",
    "(@^)? type(@)",
    "oilist(`k` @ `:` type(@) | `y`)",
    "(custom<C>(@, type(@))^)?",
];
const OPTIONAL: &[&str] =
    &["@", "", "(`y` @^)?", "(@^) : (`no`)?", "(`no`) : (@^)?", "oilist(`y` @)", "(`y` custom<C>(@)^)?"];
const PARAMETER: &[&str] = &[
    "@",
    "`,` @",
    "qualified(@)",
    "(`,` @^)?",
    "struct(@)",
    "custom<C>(@)",
    "struct(custom<C>(@))",
    "(custom<C>(@)^)?",
    "(`<` struct(@)^ `>`)?",
    "",
];

const TRAITS: &[&str] = &[
    "SameTypeOperands",
    "SameOperandsAndResultType",
    "AllTypesMatch<[\"a\", \"r\"]>",
    "AllTypesMatch<[\"n\", \"r\", \"b\"]>",
    "TypesMatchWith<\"\", \"r\", \"a\", \"$_self\">",
    "TypesMatchWith<\"\", \"a\", \"s\", \"$_self\">",
    "InferTypeOpInterface",
    "DeclareOpInterfaceMethods<InferTypeOpInterface>",
];

const STRAYS: &[&str] = &[
    "`:`",
    "`,`",
    "`y`",
    "``",
    "`\\\\n`",
    "`...`",
    "`-`",
    "`|`",
    "`a b`",
    "(",
    ")",
    ")?",
    "^",
    ",",
    "$a",
    "$n",
    "$m",
    "$o",
    "$p",
    "$r",
    "$g",
    "$t",
    "attr-dict",
    "attr-dict-with-keyword",
    "prop-dict",
    "operands",
    "results",
    "regions",
    "params",
    "type(operands)",
    "type($a)",
    "type($n)",
    "type($g)",
    "functional-type(operands, results)",
    "functional-type($o, $s)",
    "custom<C>(ref(attr-dict))",
    "custom<C>(ref(type($a)))",
    "custom<C>(prop-dict)",
    "custom<C>(ref($a))",
    "custom<C>(ref($g))",
    "custom<C>(ref(operands))",
    "custom<C>()",
    "custom<C>(qualified($n))",
    "struct(params)",
    "struct($a, $b)",
    "qualified($a)",
    "ref($a)",
];

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// Shuffles the parts, and sometimes adds, drops or replaces a word.
fn format_of(random: &mut Rng, mut parts: Vec<String>) -> String {
    random.shuffle(&mut parts);
    let joined = parts.join(" ");
    let mut words: Vec<_> = joined.split_whitespace().collect();
    let at = random.usize(..=words.len());
    match random.u8(..6) {
        0 | 1 => words.insert(at, pick(random, STRAYS)),
        2 if at < words.len() => drop(words.remove(at)),
        3 if at < words.len() => words[at] = pick(random, STRAYS),
        _ => {}
    }
    format!("let assemblyFormat = \"{}\";", words.join(" "))
}

fn op(random: &mut Rng, name: &str) -> String {
    let members: Vec<_> = MEMBERS.iter().filter(|_| random.u8(..5) < 2).collect();
    let mut body = String::new();
    for (field, operator) in
        [("arguments", "ins"), ("results", "outs"), ("regions", "region"), ("successors", "successor")]
    {
        let listed = members.iter().filter(|member| member.0 == operator);
        let listed: Vec<_> = listed
            .map(|(_, name, constraints, _)| format!("{}:${name}", pick(random, constraints)))
            .collect();
        body += &format!("let {field} = ({operator} {}); ", listed.join(", "));
    }
    let parts = members.iter().map(|(_, name, _, ways)| pick(random, ways).replace('@', &format!("${name}")));
    let parts = parts.chain(["attr-dict".into()]).collect();
    let has_its_names = |it: &&str| {
        it.split('"')
            .filter(|word| word.len() == 1 && *word != ">")
            .all(|word| members.iter().any(|member| member.1 == word))
    };
    let traits: Vec<_> =
        TRAITS.iter().copied().filter(has_its_names).filter(|_| random.u8(..5) == 0).collect();
    format!(
        "def {name} : Op<D, \"{name}\", [{}]> {{ {body}{} }}",
        traits.join(", "),
        format_of(random, parts)
    )
}

fn parametric(random: &mut Rng, name: &str) -> String {
    let names = &["a", "b", "n"][..random.usize(1..=3)];
    let kinds = ["\"int\"", "OptionalParameter<\"int\">", "DefaultValuedParameter<\"int\", \"1\">"];
    let listed: Vec<_> = names.iter().map(|name| format!("{}:${name}", pick(random, &kinds))).collect();
    let parts = names.iter().map(|name| pick(random, PARAMETER).replace('@', &format!("${name}"))).collect();
    let body = format!("let mnemonic = \"{name}\"; let parameters = (ins {});", listed.join(", "));
    format!("def {name} : TypeDef<D, \"{name}\"> {{ {body} {} }}", format_of(random, parts))
}

fn file_of(defs: &[String]) -> String {
    format!(
        "{HEADERS} include \"mlir/IR/BuiltinAttributeInterfaces.td\" def D : Dialect {{ let name = \"d\"; }}\n{}\n",
        defs.join("\n")
    )
}

/// For each def, whether the reference refuses it. It goes on after a format's error, but not after a crash.
fn refusals(reference: &Reference, action: &str, defs: &[String]) -> Vec<bool> {
    let (is_ok, said) = reference.run(&file_of(defs), &[action, "-asmformat-error-is-fatal=false"]);
    if is_ok {
        let lines = said.lines().filter_map(|line| line.strip_prefix(ROOT)?.split(':').nth(1)?.parse().ok());
        let lines: BTreeSet<usize> = lines.collect();
        return (0..defs.len()).map(|at| lines.contains(&(at + 2))).collect();
    }
    match defs.split_at(defs.len() / 2) {
        ([], _) => vec![true],
        (first, second) => [refusals(reference, action, first), refusals(reference, action, second)].concat(),
    }
}

fn compare(action: &str, make: fn(&mut Rng, &str) -> String) {
    let Some(reference) = Reference::find(action) else { return };
    let seeds = std::env::var("TDLAB_SEEDS").map_or(2, |count| count.parse().unwrap());
    let (mut differences, mut refused) = (Vec::new(), 0);
    for seed in 0..seeds {
        let mut random = Rng::with_seed(seed);
        let defs: Vec<_> = (0..BATCH).map(|at| make(&mut random, &format!("R{at}"))).collect();
        let ours = reference.ours(&file_of(&defs));
        for (at, is_refused) in refusals(&reference, action, &defs).into_iter().enumerate() {
            let error = ours.iter().find(|it| it.is_error() && it.record == Some(format!("R{at}")));
            refused += usize::from(is_refused);
            if error.is_some() != is_refused {
                differences.push(format!("{}\n    ours: {:?}", defs[at], error.map(|error| &error.message)));
            }
        }
    }
    let all = seeds as usize * BATCH;
    println!("{action}: {refused} of {all} refused, {} differ", differences.len());
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!((all / 5..all * 4 / 5).contains(&refused), "{refused} of {all} are refused");
}

#[test]
fn random_ops_agree() {
    compare("-gen-op-defs", op);
}

#[test]
fn random_types_agree() {
    compare("-gen-typedef-defs", parametric);
}
