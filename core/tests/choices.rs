//! A `!cond` gives what the same choice gives when it is written with `!if`.

use tdlab_core::{Options, Project};

/// Values of one bit and of two, in each type that can hold them: known, set later, and never set.
const NARROW: [&str; 10] =
    ["0", "1", "true", "{0}", "unset", "one", "{unset}", "open{0}", "pair{1}", "small"];
const WIDE: [&str; 11] = [
    "1",
    "3",
    "0b10",
    "{unset, one}",
    "{unset, unset}",
    "{?, 1}",
    "open",
    "open{1-0}",
    "pair",
    "pair{0-1}",
    "small",
];
const TESTS: [&str; 5] = ["yes", "no", "on", "off", "!eq(small, 1)"];
/// `@` stands for the choice, and `#` for the number of its bits.
const USES: [&str; 7] = [
    "bits<#> x = @;",
    "bits<4> x; let x{#-1} = @;",
    "int x = @;",
    "int x = !add(@, 4);",
    "bit x = !eq(@, 1);",
    "bits<#> x = !head([@]);",
    "bits<#> x = !if(yes, @, 0);",
];

/// The def as printed, or the codes of what was reported.
fn outcome(statement: &str) -> Result<String, Vec<&'static str>> {
    let text = format!(
        "class C<bit yes, bit no> {{
          bit on = 1;  bit off = 0;  bit unset;  bit one = 1;  bits<2> open;  bits<2> pair = 2;  int small = 1;
          {statement}
        }}
        def D : C<1, 0>;"
    );
    let project = Project::evaluate(Options::new("a.td"), &[("a.td", &*text)]);
    let codes = project.diagnostics().iter().map(|it| it.code).filter(|&code| code != "unused-argument");
    match Vec::from_iter(codes) {
        codes if codes.is_empty() => Ok(project.records().def("D").unwrap().get("x").unwrap().to_string()),
        codes => Err(codes),
    }
}

#[test]
fn an_arm_of_unset_bits_stays_beside_an_int() {
    assert_eq!(outcome("bits<2> x = !cond(yes : open{1-0}, true : 1);").unwrap(), "{ open{1}, open{0} }");
    assert_eq!(outcome("bits<2> x = !cond(on : {unset, one}, true : 1);").unwrap(), "{ unset, 1 }");
}

#[test]
fn cond_agrees_with_nested_ifs() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut compared, mut differences) = (0, Vec::new());
    for _ in 0..3_000 {
        let (width, arms) = if random.bool() { ("1", &NARROW[..]) } else { ("2", &WIDE[..]) };
        let last = random.choice(arms).unwrap();
        let (mut cond, mut ifs) = (format!("true : {last})"), last.to_string());
        for _ in 0..random.usize(1..=3) {
            let (test, arm) = (random.choice(TESTS).unwrap(), random.choice(arms).unwrap());
            cond = format!("{test} : {arm}, {cond}");
            ifs = format!("!if({test}, {arm}, {ifs})");
        }
        let statement = random.choice(USES).unwrap().replace('#', width);
        let [cond, ifs] = [format!("!cond({cond}"), ifs].map(|choice| statement.replace('@', &choice));
        match (outcome(&cond), outcome(&ifs)) {
            // LLVM leaves a field without a value if that is all of it, and so must we.
            (Err(codes), _) if codes.contains(&"no-value") && statement.ends_with("x = @;") => {}
            (ours, Ok(expected)) => {
                compared += 1;
                if ours.as_ref() != Ok(&expected) {
                    differences.push(format!("{cond} gives {ours:?}, not {expected}"));
                }
            }
            (_, Err(_)) => {}
        }
    }
    assert!(differences.is_empty(), "{}:\n{}", differences.len(), differences.join("\n"));
    assert!(compared > 1_500, "only {compared} were compared");
}
