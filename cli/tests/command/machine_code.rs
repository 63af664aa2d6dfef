//! `tdlab decode` and `tdlab encode`.

use serde_json::{Value, json};

use crate::Folder;

fn with_machine() -> Folder {
    let folder = Folder::new();
    folder.write("finch.td", include_str!("../../../examples/instructions/01-a-small-machine.td"));
    folder
}

#[test]
fn words_are_read_from_standard_input_as_it_was_saved() {
    let run = with_machine().pipe("decode finch.td", "\u{feff}0x0298\r\n\r\n# a comment\r\n85 82\r\n");
    let expected =
        "0x0298  add r1, r2, r3  // ADD rd=r1 ra=r2 rb=r3\n0x8285  ld r1, [r2, 10]  // LD rd=r1 ra=r2 k=10\n";
    assert_eq!((run.status, &*run.out, &*run.err), (0, expected, ""));
}

#[test]
fn json_has_one_object_for_each_line_even_if_it_has_a_problem() {
    let run =
        with_machine().pipe("decode -mcpu=finch2 --features -mul --format json finch.td", "029c\n0298\n");
    let objects: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.status, &objects[0]["record"], &objects[1]["record"]), (0, &Value::Null, &json!("ADD")));
    assert_eq!(objects[0]["problem"], "it would be `MUL`, which needs `HasMul`");

    let run = with_machine().pipe("encode --endian big --format json finch.td", "mov r1, r2\n");
    let objects: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((&objects[0]["bytes"], &objects[0]["isAlias"]), (&json!([0x12, 0x80]), &json!(true)));
}

#[test]
fn a_line_with_a_problem_fails_the_command_but_not_the_others() {
    let run = with_machine().pipe("encode finch.td", "nop \u{1b}[2J\nnop\n");
    assert_eq!(run.status, 1);
    assert!(!run.out.contains('\u{1b}') && run.out.ends_with("nop  // ADDI 0x1000 [0x00,0x10]\n"), "{run:?}");
}

#[test]
fn what_cannot_be_done_at_all_is_said_once() {
    let folder = with_machine();
    for (arguments, said) in [
        ("decode -I lib good.td 00", "as X86's"),
        ("decode --cpu finch finch.td 00", "did you mean `finch1`?"),
        ("encode bad.td nop", "has no field `Wats`"),
        ("encode -", "give the rest as arguments"),
    ] {
        let run = folder.run(arguments);
        assert!(run.status == 1 && run.out.is_empty() && run.err.contains(said), "{run:?}");
    }
}
