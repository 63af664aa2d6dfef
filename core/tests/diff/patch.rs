//! Applying unified diffs.

use std::collections::BTreeMap;

use tdlab_core::diff::{Tree, apply_patch, apply_patch_in};

type Outcome = (Vec<(String, Option<String>)>, Vec<String>);

fn apply(patch: &str, files: &[(&str, &str)]) -> Outcome {
    let files: BTreeMap<_, _> = files.iter().map(|&(path, text)| (path.to_string(), text)).collect();
    let patched = apply_patch(patch.as_bytes(), &files.keys().cloned().collect::<Vec<_>>(), &files);
    let texts =
        patched.files.into_iter().map(|(path, text)| (path, text.map(|it| String::from_utf8(it).unwrap())));
    let remarks = patched
        .remarks
        .iter()
        .map(|it| format!("{}{} {}", it.line, if it.is_error { "!" } else { "" }, it.message));
    (texts.collect(), remarks.collect())
}

fn words(text: &str) -> String {
    text.split(' ').map(|word| format!("{word}\n")).collect()
}

fn changed(path: &str, text: &str) -> (String, Option<String>) {
    (path.into(), Some(text.into()))
}

const HEAD: &str = "--- a/lib/x.td\n+++ b/lib/x.td\n";
const HUNK: &str = "@@ -1,7 +1,7 @@ class Near\n aa\n bb\n cc\n-dd\n+DD\n ee\n ff\n gg\n";
const TEXT: &str = "aa\nbb\ncc\ndd\nee\nff\ngg\n";

fn on(text: &str) -> Outcome {
    apply(&format!("{HEAD}{HUNK}"), &[("lib/x.td", text)])
}

#[test]
fn a_hunk_is_found_by_offset_and_fuzz() {
    assert_eq!(on(TEXT), (vec![changed("lib/x.td", &TEXT.replace("dd", "DD"))], vec![]));
    let (files, remarks) = on(&words("1 2 aa XX cc dd ee ff YY"));
    assert_eq!(files, [changed("lib/x.td", &words("1 2 aa XX cc DD ee ff YY"))]);
    assert_eq!(remarks, ["3 hunk 1 of `x.td` fits at line 3, 2 lines later, with fuzz 2"]);
}

#[test]
fn a_misfit_is_explained_and_changes_nothing() {
    let patch = format!("--- a/y.td\n+++ b/y.td\n{HUNK}{HEAD}{HUNK}");
    let (files, remarks) =
        apply(&patch, &[("y.td", TEXT), ("lib/x.td", &words("0 aa bb cc other ee ff gg"))]);
    assert_eq!(files, []);
    assert_eq!(
        remarks,
        ["14! hunk 1 of `x.td` does not fit: line 5 is `other`, where the patch expects `dd`"]
    );
    assert_eq!(
        on(&TEXT.replace("dd", "DD")).1,
        ["3! hunk 1 of `x.td` seems to be applied already, at line 1"]
    );
    let append = format!("{HEAD}@@ -6,2 +6,3 @@\n ff\n gg\n+hh\n");
    assert!(apply(&append, &[("lib/x.td", &format!("{TEXT}hh\n"))]).1[0].contains("applied already"));
}

#[test]
fn line_ends_are_the_files_own() {
    let crlf = |text: &str| text.replace('\n', "\r\n");
    assert_eq!(on(&crlf(TEXT)).0, [changed("lib/x.td", &crlf(&TEXT.replace("dd", "DD")))]);
    assert_eq!(apply(&crlf(&format!("\u{FEFF}{HEAD}{HUNK}")), &[("lib/x.td", TEXT)]), on(TEXT));
    let marker = "\\ No newline at end of file\n";
    let patch = format!("{HEAD}@@ -1,2 +1,3 @@\n aa\n-bb\n{marker}+bb\n+cc\n{marker}");
    assert_eq!(apply(&patch, &[("lib/x.td", "aa\nbb")]).0, [changed("lib/x.td", "aa\nbb\ncc")]);
}

#[test]
fn a_mailed_series_applies_in_turn_and_other_files_are_passed_over() {
    let second = HUNK.replace("+DD", "+D2").replace("-dd", "-DD");
    let patch = format!(
        "From 1 Mon\nSubject: One\n\n- a list\n---\n lib/x.td | 2 +-\n\ndiff --git a/lib/x.td b/lib/x.td\n{HEAD}{HUNK}\
         --- a/lib/x.cpp\n+++ b/lib/x.cpp\n{HUNK}--- a/other/z.td\n+++ b/other/z.td\n{HUNK}-- \n2.40\n\n{HEAD}{second}"
    );
    let (files, remarks) = apply(&patch, &[("x.td", TEXT)]);
    assert_eq!(files, [changed("x.td", &TEXT.replace("dd", "D2"))]);
    assert!(remarks[0].ends_with("passed over `other/z.td`, which is not among this project's files"));
    assert!(remarks[1].ends_with("passed over 1 file of other kinds than TableGen"));
}

#[test]
fn files_are_made_removed_and_renamed_beside_the_others() {
    let patch = format!(
        "{HEAD}{HUNK}--- /dev/null\n+++ b/lib/new.td\n@@ -0,0 +1 @@\n+new\n\
         --- a/lib/old.td\n+++ /dev/null\n@@ -1 +0,0 @@\n-old\n\
         diff --git a/lib/from.td b/lib/to.td\nrename from lib/from.td\nrename to \"lib/t\\303\\251.td\"\n"
    );
    let (files, _) =
        apply(&patch, &[("/w/lib/x.td", TEXT), ("/w/lib/old.td", "old\n"), ("/w/lib/from.td", "f\n")]);
    let gone = |path: &str| (path.to_string(), None);
    assert_eq!(
        files[1..],
        [
            changed("/w/lib/new.td", "new\n"),
            gone("/w/lib/old.td"),
            gone("/w/lib/from.td"),
            changed("/w/lib/té.td", "f\n")
        ]
    );
}

#[test]
fn the_trees_of_a_patch_may_have_any_names() {
    let patch = format!(
        "--- /dev/null\n+++ b/v2/lib/new.td\n@@ -0,0 +1 @@\n+new\n--- a/v1/lib/x.td\n+++ b/v2/lib/x.td\n{HUNK}\
         diff --git\nrename from v1/lib/from.td\nrename to v2/to.td\n"
    );
    let (files, _) = apply(&patch, &[("w/lib/x.td", TEXT), ("w/lib/from.td", "f\n")]);
    let paths: Vec<_> = files.iter().map(|(path, _)| path).collect();
    assert_eq!(paths, ["w/lib/new.td", "w/lib/x.td", "w/lib/from.td", "w/to.td"]);
}

#[test]
fn paths_are_matched_by_their_ends() {
    let patch = format!("{HEAD}{HUNK}");
    assert_eq!(apply(&patch, &[("p/x.td", TEXT), ("p/lib/x.td", TEXT)]).0[0].0, "p/lib/x.td");
    assert_eq!(
        apply(&patch, &[("p/lib/x.td", TEXT), ("q/lib/x.td", TEXT)]).1,
        ["1! `lib/x.td` could be `p/lib/x.td` or `q/lib/x.td`"]
    );
    let dated = format!("--- x.td.orig\t2024-01-01\n+++ x.td\t2024-01-02\n{HUNK}");
    assert_eq!(apply(&dated, &[("x.td", TEXT)]).0[0].0, "x.td");
    assert_eq!(apply(&patch, &[("y.td", TEXT)]).1[1], "1! the patch changes none of this project's files");
}

#[test]
fn in_a_tree_a_file_is_never_taken_for_its_namesake() {
    let run = |patch: &str, path: &str, unread: &str, is_repository| {
        let tree = Tree { paths: &[path.into(), unread.into()], is_repository };
        apply_patch_in(tree, patch.as_bytes(), &[path.into()], &[(path, TEXT)])
    };
    for (name, path, unread, is_repository, applies) in [
        ("lib/ARM/x.td", "lib/X86/x.td", "y.td", false, false),
        ("ARM/sub/x.td", "X86/sub/x.td", "y.td", false, false),
        ("lib/x.td", "x.td", "lib/x.td", false, false),
        ("x.td", "lib/x.td", "x.td", false, false),
        ("lib/x.td", "x.td", "y.td", true, false),
        ("llvm/lib/x.td", "lib/x.td", "x.td", false, true),
        ("llvm/lib/x.td", "x.td", "old/lib/x.td", false, true),
        ("lib/x.td", "llvm/lib/x.td", "y.td", true, true),
    ] {
        let patched = run(&format!("--- a/{name}\n+++ b/{name}\n{HUNK}"), path, unread, is_repository);
        assert_eq!(!patched.files.is_empty(), applies, "{name} for {path}");
        assert!(applies || patched.remarks[0].message.starts_with(&format!("passed over `{name}`")));
    }
    let made = run("--- /dev/null\n+++ b/y.td\n@@ -0,0 +1 @@\n+new\n", "x.td", "y.td", false);
    assert_eq!(made.remarks[0].message, "`y.td` is made by the patch, but exists already");
}

#[test]
fn a_patch_fits_a_file_with_a_mark_or_in_latin_1() {
    let file: &[u8] = b"\xEF\xBB\xBFaa\ncaf\xE9\n";
    let patch = format!("{HEAD}@@ -1,2 +1,2 @@\n-\u{FEFF}aa\n+\u{FEFF}bb\n caf\u{FFFD}\n");
    let patched = apply_patch(patch.as_bytes(), &["lib/x.td".into()], &[("lib/x.td", file)]);
    assert_eq!(patched.files, [("lib/x.td".into(), Some(b"bb\ncaf\xE9\n".into()))]);
}

#[test]
fn a_malformed_patch_gets_a_located_error() {
    let error = |patch: &str| apply(patch, &[("lib/x.td", TEXT)]).1.concat();
    assert!(error("def A;").starts_with("1! this is not a unified diff"));
    assert!(error(HUNK).starts_with("1! this hunk names no file"));
    assert!(error(&format!("{HEAD}@@ -x +1 @@\n")).starts_with("3! a hunk must start"));
    assert!(
        error(&format!("{HEAD}@@ -1,7 +1,7 @@\n aa\nbb\n"))
            .starts_with("5! the hunk that starts on line 3 is cut")
    );
    assert!(
        error(&format!("{HEAD}{HUNK}+more\n")).starts_with("12! the hunk that starts on line 3 has more")
    );
    assert!(error("--- /dev/null\n+++ b/../x.td\n@@ -0,0 +1 @@\n+a\n").contains("leaves the tree"));
}

#[test]
fn a_damaged_patch_applies_whole_or_says_why_not() {
    let mut random = fastrand::Rng::with_seed(3);
    let patch =
        format!("{HEAD}{HUNK}@@ -9,0 +10,2 @@\n+x\n+y\n--- /dev/null\n+++ b/n.td\n@@ -0,0 +1 @@\n+n\n");
    for _ in 0..3000 {
        let mut damaged = patch.clone().into_bytes();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..damaged.len());
            let end = damaged.len().min(at + random.usize(..4));
            damaged.splice(at..end, random.choice(b"\n -+@\\/.,09\"\t").copied());
        }
        let (files, remarks) =
            apply(&String::from_utf8(damaged).unwrap(), &[("lib/x.td", &TEXT[..random.usize(15..=21)])]);
        assert_eq!(files.is_empty(), remarks.iter().any(|remark| remark.contains("! ")));
    }
}

#[test]
fn empty_files_and_included_ones_of_any_name_are_made() {
    let patch = "diff --git a/my new.td b/my new.td\nnew file mode 100644\nindex 0000000..e69de29\n\
        diff --git a/void.td b/void.td\ndeleted file mode 100644\n\
        diff --git a/ops.inc b/ops.inc\nnew file mode 100644\nindex 0000000..1234567\n\
        --- /dev/null\n+++ b/ops.inc\n@@ -0,0 +1 @@\n+def A;\n\
        --- /dev/null\n+++ b/ops.cpp\n@@ -0,0 +1 @@\n+#include \"ops.cpp\"\n\
        --- a/x.td\n+++ b/x.td\n@@ -1 +1 @@\n-aa\n+include \"ops.inc\"\n";
    let (files, remarks) = apply(patch, &[("x.td", "aa\n"), ("void.td", "")]);
    let included = changed("x.td", "include \"ops.inc\"\n");
    assert_eq!(
        files,
        [changed("my new.td", ""), ("void.td".into(), None), changed("ops.inc", "def A;\n"), included]
    );
    assert_eq!(remarks, ["1 passed over 1 file of other kinds than TableGen"]);
}

#[test]
fn a_patch_may_be_coloured_indented_or_quoted() {
    let patch = format!("{HEAD}{HUNK}");
    let wrapped = |before, after| patch.lines().map(|it| [before, it, after].concat()).collect::<String>();
    for text in [
        wrapped("\x1b[1;32m", "\x1b[m\n"),
        wrapped("    ", "\n"),
        wrapped("> ", "\r\n"),
        wrapped("  ", "\n").replace("DD", "quoted") + &patch,
    ] {
        assert_eq!(apply(&text, &[("lib/x.td", TEXT)]), on(TEXT), "{text}");
    }
}

#[test]
fn the_root_outlasts_a_patch() {
    let files = [("lib/x.td", TEXT)];
    let run =
        |patch: &str| apply_patch(patch.as_bytes(), &["lib/x.td".into()], &files).keeping_root("lib/x.td");
    let renamed = run(&format!("rename from lib/x.td\nrename to y.td\n--- a/lib/x.td\n+++ b/y.td\n{HUNK}"));
    assert_eq!(renamed.files, [("lib/x.td".into(), Some(TEXT.replace("dd", "DD").into()))]);
    let removal: String = TEXT.lines().map(|line| format!("-{line}\n")).collect();
    let removed = run(&format!("--- a/lib/x.td\n+++ /dev/null\n@@ -1,7 +0,0 @@\n{removal}"));
    assert!(removed.files.is_empty() && removed.remarks[0].message.contains("removes the root"));
}

#[test]
fn a_new_file_with_an_absolute_path_is_made_in_the_tree() {
    let (files, _) = apply("--- /dev/null\n+++ /w//n.td\n@@ -0,0 +1 @@\n+n\n", &[("x.td", TEXT)]);
    assert_eq!(files, [changed("w/n.td", "n\n")]);
}

fn mail(message: &str, diff: &str) -> String {
    let hash = "0123456789".repeat(4);
    format!(
        "From {hash} Mon Sep 17 00:00:00 2001\nSubject: [PATCH] A\n\n{message}\n---\n\n{diff}-- \n2.47.0\n\n"
    )
}

#[test]
fn a_commit_message_may_quote_any_part_of_a_patch() {
    let git = |hunk: &str| format!("diff --git a/lib/x.td b/lib/x.td\n{HEAD}{hunk}");
    for message in
        ["@@ is a mark", "@@ -1 +1 @@\n-aa\n+AA", &format!("{HEAD}{HUNK}"), "copy from a\ncopy to b"]
    {
        let series = mail(message, &git(HUNK)) + &mail(message, &git("@@ -4 +4 @@\n-DD\n+dD\n"));
        let expected = vec![changed("lib/x.td", &TEXT.replace("dd", "dD"))];
        assert_eq!(apply(&series, &[("lib/x.td", TEXT)]), (expected, vec![]), "{message}");
    }
}

#[test]
fn a_copy_is_of_the_file_as_its_commit_found_it() {
    let change = format!("diff --git a/lib/x.td b/lib/x.td\n{HEAD}{HUNK}");
    let copy =
        "diff --git a/lib/x.td b/lib/y.td\nsimilarity index 100%\ncopy from lib/x.td\ncopy to lib/y.td\n";
    let new = TEXT.replace("dd", "DD");
    let files = |patch: String| apply(&patch, &[("lib/x.td", TEXT)]).0;
    assert_eq!(files(format!("{change}{copy}")), [changed("lib/x.td", &new), changed("lib/y.td", TEXT)]);
    assert_eq!(
        files(mail("", &change) + &mail("", copy)),
        [changed("lib/x.td", &new), changed("lib/y.td", &new)]
    );
}
