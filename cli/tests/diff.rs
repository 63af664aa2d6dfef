//! `tdlab diff`, and `tdlab check` with a baseline or a patch.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const EXAMPLE: &str = include_str!("../../examples/diff/01-lost-predicate.td");
const FIX: &str = "--- a/inc/isa.td\n+++ b/inc/isa.td\n@@ -30,3 +30,3 @@\n class Wide<Pseudo ps> : Real<ps> {
-  let SubtargetPredicate = HasWide;\n+  let EncodingPredicate = HasWide;\n }\n";

/// The exit code, and what was written to standard output and standard error.
fn tdlab(folder: &Path, line: &str) -> (i32, String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_tdlab")).current_dir(folder).args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The trees `old` and `new`, which differ in an included file, and `fix.patch`.
fn trees(new: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (tree, text) in [("old", EXAMPLE), ("new", new)] {
        fs::create_dir_all(folder.path().join(tree).join("inc")).unwrap();
        fs::write(folder.path().join(tree).join("top.td"), "include \"isa.td\"\n").unwrap();
        fs::write(folder.path().join(tree).join("inc/isa.td"), text).unwrap();
    }
    fs::write(folder.path().join("fix.patch"), FIX).unwrap();
    folder
}

fn mended() -> String {
    EXAMPLE.replace("let SubtargetPredicate = HasWide", "let EncodingPredicate = HasWide")
}

#[test]
fn every_way_to_name_the_versions_gives_the_same() {
    let folder = trees(&mended());
    let expected = include_str!("../../tests/diff/mended.txt");
    for (within, line) in [
        ("", "diff old new top.td -I inc"),
        ("", "diff old/top.td new/top.td -I inc"),
        ("", "diff old/top.td new/top.td -I new/inc"),
        ("new", "diff ../old . top.td -I inc"),
        ("", "diff old top.td -I inc --patch fix.patch"),
        ("old", "diff top.td -I inc --patch ../fix.patch"),
    ] {
        let (code, out, errors) = tdlab(&folder.path().join(within), line);
        assert!(code == 0 && out == expected, "{line}:\n{out}{errors}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("old/inc/isa.td")).unwrap(), EXAMPLE);
}

#[test]
fn json_and_the_exit_code_serve_scripts() {
    let folder = trees(&mended());
    let (code, out, _) = tdlab(folder.path(), "diff old/inc/isa.td new/inc/isa.td --format json --exit-code");
    let diff: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((code, &diff["named"]), (1, &json!({ "added": 0, "removed": 0, "changed": 2, "fields": 5 })));
    let group = &diff["groups"][0];
    assert_eq!(
        (&group["place"]["version"], &group["changes"][2]["gained"]),
        (&json!("old"), &json!(["HasDot"]))
    );
    assert_eq!(
        tdlab(folder.path(), "diff old old top.td -I inc --exit-code"),
        (0, "no record differs\n".into(), "".into())
    );
}

#[test]
fn a_change_to_a_class_alone_is_a_difference() {
    let folder = trees(&format!("{EXAMPLE}class Spare<int n> : Pseudo {{ int N = n; }}"));
    let line = "diff old new top.td -I inc --exit-code";
    let expected = "added classes (1)\n  + class Spare<int n> : Instruction, Pseudo\n\
        classes: 0 changed in 0 fields, 1 added, 0 removed\n";
    assert_eq!(tdlab(folder.path(), line), (1, expected.into(), "".into()));
    let diff: Value =
        serde_json::from_str(&tdlab(folder.path(), &format!("{line} --format json")).1).unwrap();
    assert_eq!((&diff["groups"], &diff["classes"]["added"]), (&json!([]), &json!(1)));
    assert_eq!(diff["classes"]["changes"][0]["record"], "Spare");
}

#[test]
fn what_cannot_be_compared_is_refused() {
    let folder = trees("def A : Missing;\n");
    for (line, complaint) in [
        ("diff old new top.td -I inc", "the new version"),
        ("diff old new", "name the file"),
        ("diff old/top.td fix.patch", "`--patch fix.patch`"),
        ("diff - -", "only one input"),
        ("check - --baseline -", "only one input"),
        ("diff old gone top.td", "no file or folder `gone`"),
        ("diff old new gone.td", "cannot read"),
        ("diff old top.td -I inc --patch old/top.td", "old/top.td:1:1: error: this is not a unified diff"),
        (
            "check new/top.td -I new/inc --patch fix.patch",
            "fix.patch:3:1: error: hunk 1 of `isa.td` does not fit",
        ),
        ("check old/inc/isa.td --generation-class Nope", "no such class"),
    ] {
        let (code, out, errors) = tdlab(folder.path(), line);
        assert!(code == 1 && out.is_empty() && errors.contains(complaint), "{line}: {errors}");
    }
}

#[test]
fn a_baseline_leaves_only_new_findings() {
    let folder = trees(&format!("// Moved.\n{EXAMPLE}def Extra : Wide<DOT>;\n"));
    let records = |line: &str| {
        let findings: Vec<Value> = serde_json::from_str(&tdlab(folder.path(), line).1).unwrap();
        findings.iter().map(|finding| finding["records"].clone()).collect::<Value>()
    };
    let saved = tdlab(folder.path(), "check old/top.td -I old/inc --format json").1;
    fs::write(folder.path().join("saved.json"), saved).unwrap();
    let check = "check new/top.td -I new/inc --format json";
    assert_eq!(records(check), json!([["DOT_wide", "Extra"]]));
    for baseline in ["old", "old/top.td", "saved.json"] {
        assert_eq!(records(&format!("{check} --baseline {baseline}")), json!([["Extra"]]), "{baseline}");
    }
    assert_eq!(records(&format!("{check} --patch fix.patch")), json!([]));
    let (code, _, errors) =
        tdlab(folder.path(), "check old/top.td -I old/inc --baseline saved.json --deny-warnings");
    assert_eq!((code, &*errors), (0, "14 defs checked: 0 errors, 0 warnings; 1 in the baseline already\n"));
}

#[test]
fn hints_and_the_plain_rule_are_asked_for() {
    let folder = trees(
        &(EXAMPLE.replace("[FeatureWide]>", "[]>")
            + "def X : Pseudo { let isPseudo = 0; let isPseudo = 1; }"),
    );
    let check = |flags: &str| tdlab(folder.path(), &format!("check new/inc/isa.td --deny-warnings{flags}"));
    assert_eq!((check("").0, check(" --all-lost-predicates").0), (0, 1));
    let (code, _, errors) = check(" --hints");
    assert!(code == 0 && errors.contains("hint: this assignment to `isPseudo` is always overridden"));
}

#[test]
fn a_version_may_come_through_a_pipe() {
    let folder = trees(&mended());
    for pipe in ["-"].into_iter().chain(cfg!(unix).then_some("/dev/stdin")) {
        for (line, expected) in [
            ("diff PIPE new/inc/isa.td", "2 changed in 5 fields, 0 added"),
            ("check old/inc/isa.td --baseline PIPE", "1 in the baseline already"),
        ] {
            let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
            command.current_dir(&folder).args(line.replace("PIPE", pipe).split(' '));
            let mut child =
                command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
            child.stdin.take().unwrap().write_all(EXAMPLE.as_bytes()).unwrap();
            let output = child.wait_with_output().unwrap();
            let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(text.contains(expected), "{line} with {pipe}: {text}");
        }
    }
}

#[test]
fn a_patch_to_a_namesake_in_another_folder_is_not_taken_for_ours() {
    let folder = trees(EXAMPLE);
    fs::create_dir(folder.path().join("old/other")).unwrap();
    fs::write(folder.path().join("old/other/isa.td"), EXAMPLE).unwrap();
    fs::write(folder.path().join("other.patch"), FIX.replace("inc/", "other/")).unwrap();
    assert_eq!(tdlab(folder.path(), "diff old top.td -I inc --patch other.patch").1, "no record differs\n");
}

#[cfg(unix)]
#[test]
fn a_link_into_either_tree_means_each_trees_own_folder() {
    let folder = trees(&mended());
    let links = [("cur", "new"), ("was", "old"), ("headers", "new/inc"), ("new/earlier", "../old/inc")];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let expected = tdlab(folder.path(), "diff old new top.td -I inc");
    assert!(expected.1.contains("2 changed in 5 fields"));
    for line in [
        "diff old new top.td -I cur/inc",
        "diff old new top.td -I was/inc",
        "diff old new top.td -I headers",
        "diff old new top.td -I headers/../inc",
        "diff old new top.td -I new/earlier",
        "diff old new cur/top.td -I inc",
        "diff was cur top.td -I new/inc",
        "diff old/top.td cur/top.td -I new/inc",
    ] {
        assert_eq!(tdlab(folder.path(), line), expected, "{line}");
    }
    for line in ["check old/top.td -I was/inc --baseline new", "check was/top.td -I old/inc --baseline cur"] {
        let errors = tdlab(folder.path(), line).2;
        assert!(errors.ends_with("1 warning; 0 in the baseline already\n"), "{line}: {errors}");
    }
    fs::write(folder.path().join("old.patch"), FIX.replace("inc/", "old/inc/")).unwrap();
    let patched = tdlab(folder.path(), "diff old/top.td -I was/inc --patch old.patch").1;
    assert!(patched.contains("2 changed in 5 fields"), "{patched}");
}

#[test]
fn a_folder_that_one_tree_lacks_hides_none_of_its_files() {
    let folder = trees(EXAMPLE);
    fs::create_dir(folder.path().join("new/local")).unwrap();
    fs::write(folder.path().join("new/local/isa.td"), mended()).unwrap();
    let out = tdlab(folder.path(), "diff old new top.td -I new/local -I inc").1;
    assert!(out.contains("2 changed in 5 fields"), "{out}");
}
