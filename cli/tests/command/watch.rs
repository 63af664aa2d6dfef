//! `tdlab check --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use super::roots::{PART, checkout};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_change_is_checked_from_its_own_statement_on() {
    let folder = checkout();
    let mut child =
        Running(folder.command(&format!("check --watch {PART}")).stderr(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(child.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut report =
        || lines.by_ref().take_while(|line| !line.starts_with("watching")).collect::<Vec<_>>().join("\n");
    assert!(report().ends_with("2 defs checked: 0 errors, 0 warnings"));

    folder.write(PART, "def ADD : Op<4>;\ndef SUB : Op<2> { let Sise = 1; }\n");
    // The statement before the edited one has looked at its first word, but `Base.td` is not evaluated again.
    let second = report();
    assert!(
        second.contains("ToyInstrs.td changed; 2 statements evaluated") && second.contains("`Sise`"),
        "{second}"
    );

    folder.write(PART, "include \"more/Later.td\"\n");
    assert!(report().contains("cannot find `more/Later.td`"));
    folder.write("llvm/include/more/Later.td", "def MUL : Op<4>;\n");
    assert!(report().ends_with("1 def checked: 0 errors, 0 warnings"));
}
