//! `tdlab check --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use super::Folder;
use super::roots::{PART, checkout};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The command, and a function that waits for its next report.
fn watch(folder: &Folder, arguments: &str) -> (Running, impl FnMut() -> String + use<>) {
    let mut command = folder.command(&format!("check --watch {arguments}"));
    let mut child = Running(command.stderr(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(child.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let report = move || {
        lines.by_ref().take_while(|line| !line.starts_with("watching")).collect::<Vec<_>>().join("\n")
    };
    (child, report)
}

#[test]
fn a_change_is_checked_from_its_own_run_of_defs_on() {
    let folder = checkout();
    let (_child, mut report) = watch(&folder, PART);
    assert!(report().ends_with("2 defs checked: 0 errors, 0 warnings"));

    folder.write(PART, "def ADD : Op<4>;\ndef SUB : Op<2> { let Sise = 1; }\n");
    // The def before the edited one shares its checkpoint, but `Base.td` is not evaluated again.
    let second = report();
    assert!(
        second.contains("ToyInstrs.td changed; 3 statements evaluated") && second.contains("`Sise`"),
        "{second}"
    );

    folder.write(PART, "include \"more/Later.td\"\n");
    assert!(report().contains("cannot find `more/Later.td`"));
    folder.write("llvm/include/more/Later.td", "def MUL : Op<4>;\n");
    assert!(report().ends_with("1 def checked: 0 errors, 0 warnings"));
}

#[test]
fn templates_and_their_parts_may_change_come_and_go() {
    let folder = Folder::new();
    // A report on a file that is half written would be taken for the next one.
    let save = |name: &str, text: &str| {
        folder.write("draft", text);
        std::fs::rename(folder.0.path().join("draft"), folder.0.path().join(name)).unwrap();
    };
    let remove = |name: &str| std::fs::remove_file(folder.0.path().join(name)).unwrap();
    save("a.td", "def A;");
    save("t.jinja", "{% include 'part.jinja' %}");
    let (_child, mut report) = watch(&folder, "a.td --template t.jinja");
    let mut expect = |text: &str| {
        let report = report();
        assert!(report.contains(text), "{report}");
    };
    expect("1 error, 0 warnings");
    save("part.jinja", "{{ warning('from the part') }}");
    expect("from the part");
    remove("part.jinja");
    expect("1 error, 0 warnings");
    save("part.jinja", "{{ warning('again') }}");
    expect("0 errors, 1 warning");
    save("t.jinja", "alone");
    expect("0 errors, 0 warnings");
    remove("t.jinja");
    expect("cannot read `t.jinja`");
    save("t.jinja", "{{ def('B').NAME }}");
    expect("1 error, 0 warnings");
    save("a.td", "def A; def B;");
    expect("0 errors, 0 warnings");
}
