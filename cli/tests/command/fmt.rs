//! `tdlab fmt`.

use super::Folder;

#[test]
fn standard_input_goes_to_standard_output() {
    let run = Folder::new().pipe("fmt", "def  A:B<1,2>;");
    assert_eq!((run.status, &*run.out, &*run.err), (0, "def A : B<1, 2>;\n", ""));
}

#[test]
fn check_only_tells_and_a_refused_file_stays_as_it_is() {
    let folder = Folder::new();
    folder.write("lib/a.td", "def A;\ndef  B;\n");
    folder.write("broken.td", "def  A : ;\n");
    let run = folder.run("fmt --check lib good.td");
    assert_eq!((run.status, &*run.err), (1, "lib/a.td:2: not formatted, in 1 place\n"));
    assert_eq!(folder.read("lib/a.td"), "def A;\ndef  B;\n");

    let run = folder.run("fmt broken.td absent.td lib");
    assert!(run.status == 1 && run.err.starts_with("broken.td:1:10: error: "), "{run:?}");
    assert!(run.err.contains("cannot read `absent.td`"), "{run:?}");
    assert_eq!([folder.read("broken.td"), folder.read("lib/a.td")], ["def  A : ;\n", "def A;\ndef B;\n"]);
    assert_eq!(folder.run("fmt --check lib").status, 0);
}
