//! The repair of text that was copied with its line numbers.

use tdlab_core::assist::without_line_numbers;

const CLEAN: &str = "// 2 lamps, of 3 kinds\nclass Lamp<int w> {\n  int Watts = w;\n}\n\n\ndef A : Lamp< 8 >;
def B { string s = \"a 9 b\"; }\ndefvar l = [\n  11,\n  12,\n];\n";

/// The ways in which code browsers' numbers come along, for lines that are counted from `first`.
pub fn copies(text: &str, first: usize) -> Vec<String> {
    let each = |form: &dyn Fn(usize, &str) -> String| {
        text.lines().zip(first..).map(|(line, number)| form(number, line)).collect::<String>()
    };
    let column = each(&|number, _| format!("{number}\n"));
    vec![
        format!("{column}{text}"),
        format!("{column}|\n{text}|\n"),
        each(&|number, line| format!("{number}\n{line}\n")),
        each(&|number, line| format!("{number:>6}\t{line}\n")),
        each(&|number, line| format!("{number:<7}{line}\r\n")),
        each(&|number, line| format!("{number}: {line}\n")),
        each(&|number, line| format!("{number:>6} | {line}\n")),
        each(&|number, line| format!("{number:06}\u{A0}{line}\n")),
        each(&|number, line| format!("{number}{line}\n")),
        each(&|number, line| format!("{number}{line} ")),
    ]
}

#[test]
fn every_form_is_repaired() {
    for first in [1, 95] {
        for copy in copies(CLEAN, first) {
            assert_eq!(without_line_numbers(&copy).as_deref(), Some(CLEAN), "from {copy:?}");
        }
    }
}

#[test]
fn the_first_line_may_lack_its_number() {
    for copy in ["def A {\n8     int x;\n9\n10  }", "def A {\n8\n  int x;\n9\n10\n}"] {
        assert_eq!(without_line_numbers(copy).as_deref(), Some("def A {\n  int x;\n\n}\n"));
    }
}

#[test]
fn a_line_of_the_text_may_be_the_next_number() {
    assert_eq!(without_line_numbers("1\nx = [\n2\n3\n3\n];").as_deref(), Some("x = [\n3\n];\n"));
}

#[test]
fn other_text_is_left_alone() {
    for text in [
        "",
        CLEAN,
        "/*\n1 one\n2 two\n3 three */",
        "defvar c = [{\n1 one\n2 two\n3 three }];",
        "1,\n2,\n3,\n4",
        "1\n2\n3\n",
        "1 def A;\n2 def B;\n",
        "1 def A;\n5 def B;\n9 def C;\n",
        "def A {\ndef B;\n",
    ] {
        assert_eq!(without_line_numbers(text), None, "from {text:?}");
    }
}

#[test]
fn a_list_that_counts_up_is_left_alone_even_in_broken_text() {
    for text in ["def A { list<int> L = [\n1,\n2,\n3,\n4] }\n", "1, // one\n2, // two\n3 // three\n"] {
        assert_eq!(without_line_numbers(text), None, "{text}");
    }
}

#[test]
fn the_context_lines_of_grep_lose_their_marks() {
    assert_eq!(
        without_line_numbers("12:class C {\n13-  int x;\n14-}\n").unwrap(),
        "class C {\n  int x;\n}\n"
    );
}
