//! Inputs so large that the command would take many minutes, if its cost grew with their square.

use crate::Folder;

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn a_block_that_continues_costs_only_itself() {
    let folder = Folder::new();
    let first = "```tablegen\nforeach i = 0...50000 in def D#i { int N = i; }\nclass Last;\n```\n";
    let later = numbered(600, |at| format!("```tablegen continue\ndef E{at} : Last;\n```\n"));
    folder.write("a.md", &(first.to_owned() + &later));
    assert_eq!(folder.run("test a.md").out, "601 passed, 0 failed, 0 skipped\n");
}

#[test]
fn a_block_is_placed_without_counting_all_the_lines_before_it() {
    const BLOCKS: usize = 20_000;
    let (folder, prose) = (Folder::new(), "Some words. ".repeat(10));
    for (name, block) in [
        ("a.html", "<tdlab-playground OPTION>def</tdlab-playground>\n"),
        ("a.md", "```tablegen OPTION\ndef\n```\n"),
        ("colons.md", ":::{code} tablegen OPTION\ndef\n:::\n"),
    ] {
        let skipped = format!("{}\n{prose}\n\n", block.replace("OPTION", "skip")).repeat(BLOCKS);
        folder.write(name, &(skipped.clone() + &block.replace("OPTION", "")));
        let run = folder.run(&format!("test {name}"));
        assert_eq!(run.out, format!("0 passed, 1 failed, {BLOCKS} skipped\n"));
        assert!(run.err.starts_with(&format!("{name}:{}:1:", skipped.lines().count() + 1)), "{}", run.err);
    }
}

/// The whole would be 20 GB.
#[cfg(target_os = "linux")]
#[test]
fn json_of_a_diff_is_written_as_it_is_made() {
    use std::process::Command;

    let folder = Folder::new();
    for name in ["a", "b"] {
        let text = name.repeat(500_000);
        folder.write(
            name,
            &format!("class C {{ string S = \"{text}\"; }} foreach i = 1...20000 in def D#i : C;"),
        );
    }
    let script = "ulimit -d 2000000; \"$0\" diff a b --format json | head -n 6";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_tdlab")]).current_dir(folder.0.path());
    let output = shell.output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("\"changed\": 20000"));
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "");
}
