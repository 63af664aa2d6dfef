//! Input up to each limit is evaluated, and past it is refused with an error that names the limit.

use tdlab_core::{Options, Project, limits};

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

/// The errors for a text, which can include itself as `a.td`.
fn errors(text: String) -> Vec<String> {
    let evaluate = move || {
        let project = Project::evaluate(Options::new("a.td"), &[("a.td", text)]);
        assert_eq!(project.generate("dump-json", &mut std::io::sink()).is_err(), project.has_errors());
        let errors = project.diagnostics().iter().filter(|diagnostic| diagnostic.is_error());
        errors.map(|error| format!("{}: {}", error.code, error.message)).collect()
    };
    std::thread::Builder::new().stack_size(16 << 20).spawn(evaluate).unwrap().join().unwrap()
}

#[track_caller]
fn holds(limit: impl ToString, within: usize, beyond: usize, text: impl Fn(usize) -> String) {
    assert_eq!(errors(text(within)), [""; 0]);
    let refusal = errors(text(beyond));
    assert!(
        matches!(&refusal[..], [error] if error.starts_with("limit: ") && error.contains(&limit.to_string())),
        "{refusal:?}"
    );
}

#[test]
fn nesting() {
    let (limit, near) = (limits::NESTING, limits::NESTING as usize - 10);
    holds(limit, near, 50_000, |n| {
        format!("def o; def a {{ dag d = {}{}; }}", "(o ".repeat(n), ")".repeat(n))
    });
    holds(limit, near, 50_000, |n| "if 1 then ".repeat(n) + "def a;");
    holds(limit, near, 50_000, |n| {
        format!("class C {{ int v; }} {} def a : C; {}", "let v = 1 in {".repeat(n), "}".repeat(n))
    });
    holds(limit, near, 400, |n| {
        "defvar v0 = 1;".to_owned() + &numbered(n, |i| format!("defvar v{i} = [v{}];", i - 1))
    });
    holds(limit, near, 50_000, |n| {
        format!("defvar m = !match(\"a\", \"{}a{}\");", "(".repeat(n), ")".repeat(n))
    });
    holds(limit, 200, 400, |n| {
        let wrap = |i| format!("multiclass M{i}<int k> {{ if k then defm x : M{}<k>; }}", i - 1);
        format!("multiclass M0<int k> {{ def a {{ int v = k; }} }} {} defm t : M{n}<1>;", numbered(n, wrap))
    });
}

#[test]
fn depth() {
    holds(limits::VALUE_DEPTH, 550, 2000, |n| {
        format!("def o; def a {{ dag d = !foldl((o), !range({n}), acc, x, (o acc)); }}")
    });
    holds(limits::CALL_DEPTH, limits::CALL_DEPTH as usize - 1, 100_000, |n| {
        format!("class D<int n> {{ int v = !if(n, D<!sub(n, 1)>.v, 0); }} def a : D<{n}>;")
    });
    holds(limits::RESOLUTION_DEPTH, 600, 5000, |n| {
        format!("def a {{ int f0; {} }}", numbered(n, |i| format!("int f{i} = 1; let f{} = f{i};", i - 1)))
    });
}

#[test]
fn chains_have_no_limit_of_depth() {
    let chain = |separator| vec!["k"; 30_000].join(separator);
    assert_eq!(
        errors(format!(
            "class C<int k> {{ int v = !add({}); string s = {}; }} def a : C<1>;",
            chain(", "),
            chain(" # ")
        )),
        [""; 0]
    );
}

#[test]
fn sizes() {
    holds(limits::LIST_LENGTH, 100_000, 1 << 30, |n| format!("defvar l = !range({n});"));
    holds(limits::LIST_LENGTH, 10_000, 1 << 30, |n| format!("foreach i = 1...{n} in def a#i;"));
    holds(limits::BITS_WIDTH, 60_000, 1 << 30, |n| format!("def a {{ bits<{n}> b; }}"));
    holds(limits::VALUE_SIZE, 16, 60, |n| {
        format!("defvar s = !foldl(\"x\", !range({n}), acc, x, acc # acc);")
    });
    holds(limits::VALUE_SIZE, 10, 60, |n| {
        format!("def o; def a {{ dag d = !foldl((o), !range({n}), acc, x, (o acc, acc)); }}")
    });
    holds(limits::VALUE_SIZE, 10, 40, |n| {
        format!("class C<int k> {{ int v = !foldl(k, !range({n}), acc, x, !mul(acc, acc)); }}")
    });
    holds(limits::STATEMENT_TOKENS, 100_000, 1_100_000, |n| format!("defvar l = [{}];", "1,".repeat(n)));
    holds(limits::REGEX_SIZE, 2, 4, |n| {
        format!("defvar m = !match(\"a\", \"{}a{}\");", "(".repeat(n), "{255})".repeat(n))
    });
}

#[test]
fn inheritance() {
    holds(limits::ANCESTORS, 900, 5000, |n| {
        format!("class C0; {}", numbered(n, |i| format!("class C{i} : C{};", i - 1)))
    });
    holds(limits::SUPERCLASSES, 10, 40, |n| {
        format!(
            "class C0; {}",
            numbered(n, |i| format!("class L{i} : C{0}; class R{i} : C{0}; class C{i} : L{i}, R{i};", i - 1))
        )
    });
}

#[test]
fn work() {
    holds(limits::STATEMENT_WORK, 100, 100_000, |n| {
        format!("defvar l = !range({n}); defvar m = !listremove(l, l);")
    });
    holds(limits::STATEMENT_WORK, 30, 10_000, |n| {
        format!("defvar l = !range({n}); foreach i = l in foreach j = l in defvar v = 1;")
    });
}

#[test]
fn includes_and_errors() {
    holds(limits::INCLUDE_DEPTH, 0, 1, |n| "include \"a.td\"\n".repeat(n));
    let many = errors(numbered(500, |i| format!("defvar v{i} = !div(1, 0);")));
    assert_eq!(many.len(), limits::ERRORS + 1);
    assert!(many[limits::ERRORS].contains(&format!("after {} errors", limits::ERRORS)));
}
