//! What an editor cannot be made to do on cue: the order of messages, cancelling and leaving.

use std::fs;

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use crate::client::Client;
use crate::{PART, project};

#[test]
fn it_answers_and_reports_while_it_evaluates_and_drops_stale_work() {
    let folder = project();
    let mut client = Client::start(folder.path(), "lsp");
    // Each of these lines takes some milliseconds, and they are never all evaluated.
    let slow = "assert !foldl(1, !range(100000), sum, i, !add(sum, i)), \"\";\n".repeat(1500);
    client.open("slow.td", &format!("class Lamp;\ndef A : Lampe;\n{slow}dump \"the end\";\n"));
    let mut at = client.at("slow.td", 0, 7);
    at["context"] = json!({ "includeDeclaration": true });
    let [cancelled, stale] = [(); 2].map(|()| client.send("textDocument/references", at.clone()));
    client.diagnostics("slow.td", |said| said.contains("`Lampe`") && !said.contains("the end"));
    assert!(client.ask("textDocument/hover", at).unwrap().to_string().contains("class Lamp"));

    client.tell("$/cancelRequest", json!({ "id": cancelled }));
    assert_eq!(client.answer(cancelled).unwrap_err().code, ErrorCode::RequestCanceled as i32);
    client.change("slow.td", 2, "class Lamp;\ndef A : Lamp;\n");
    assert_eq!(client.answer(stale).unwrap_err().code, ErrorCode::ContentModified as i32);
    assert_eq!(client.diagnostics("slow.td", str::is_empty)["version"], 2);
    assert!(
        !client
            .kept
            .iter()
            .any(|it| matches!(it, Message::Notification(it) if it.params.to_string().contains("the end")))
    );
}

#[test]
fn a_part_moves_to_a_root_that_appears_and_closing_it_clears_its_findings() {
    let folder = project();
    let (root, mut client) = (folder.path().join("lib/Room.td"), Client::start(folder.path(), "lsp"));
    let text = fs::read(&root).unwrap();
    fs::remove_file(&root).unwrap();
    client.open("lib/RoomParts.td", &format!("{PART}dump \"open\";"));
    client.diagnostics("lib/RoomParts.td", |said| said.contains("no root that includes it"));
    fs::write(root, text).unwrap();
    client.diagnostics("lib/RoomParts.td", |said| said == "open");
    client.tell("textDocument/didClose", client.at("lib/RoomParts.td", 0, 0));
    client.diagnostics("lib/RoomParts.td", str::is_empty);
}

#[test]
fn an_edit_to_a_header_is_reported_in_the_files_that_it_breaks() {
    let folder = project();
    let mut client = Client::start(folder.path(), "lsp");
    client.open("lib/RoomParts.td", PART);
    client.open("include/lamps/Lamps.td", "class Lamp<int watts>;\nmulticlass Pair<int w> { def Right; }");
    let published = client.diagnostics("lib/RoomParts.td", |said| said.contains("`Lamp`"));
    assert_eq!(published["diagnostics"][0]["range"]["start"]["line"], 0);
}

#[test]
fn patterns_get_their_types_and_a_built_in_library_can_be_opened() {
    let folder = project();
    let mut client = Client::start(folder.path(), "lsp");
    let text = include_str!("pattern.td");
    client.open("pattern.td", text);
    let line = text.lines().count() as u32 - 1;
    let mut at = client.at("pattern.td", line, 7);
    at["range"] =
        json!({ "start": { "line": line, "character": 0 }, "end": { "line": line + 1, "character": 0 } });
    // This waits for the checks.
    at["context"] = json!({ "diagnostics": [] });
    client.ask("textDocument/codeAction", at.clone()).unwrap();
    let hints = client.ask("textDocument/inlayHint", at.clone()).unwrap();
    let types = hints.as_array().unwrap().iter().filter(|hint| hint["kind"] == 1);
    let types: Vec<_> = types
        .map(|hint| format!("{}{}", hint["position"]["character"], hint["label"].as_str().unwrap()))
        .collect();
    assert_eq!(types, ["14:i32", "21:i32", "29:i32"]);

    let definition = client.ask("textDocument/definition", at).unwrap();
    let copy = definition[0]["uri"].as_str().unwrap().strip_prefix("file://").unwrap();
    assert!(fs::read_to_string(copy).unwrap().contains("class Pat<"));
    client.ask("shutdown", Value::Null).unwrap();
    client.tell("exit", Value::Null);
    assert!(client.child.wait().unwrap().success() && !fs::exists(copy).unwrap());
}

#[test]
fn it_takes_the_flag_of_llvms_server_and_survives_bad_requests() {
    let folder = project();
    let mut client = Client::start(folder.path(), "--tablegen-compilation-database=build/absent.yml");
    let code = |client: &mut Client, method, parameters| client.ask(method, parameters).unwrap_err().code;
    assert_eq!(code(&mut client, "no/such", Value::Null), ErrorCode::MethodNotFound as i32);
    assert_eq!(code(&mut client, "textDocument/hover", json!({})), ErrorCode::InvalidParams as i32);
    client.tell("textDocument/didOpen", json!(7));
    client.open("lib/RoomParts.td", PART);
    assert_eq!(client.ask("textDocument/hover", client.at("lib/RoomParts.td", 99, 99)).unwrap(), Value::Null);
    client.tell("exit", Value::Null);
    assert!(!client.child.wait().unwrap().success());
}

#[test]
fn a_space_calls_for_completions_only_in_a_list_of_operands() {
    let folder = project();
    let mut client = Client::start(folder.path(), "lsp");
    let text = "class Operand; def imm : Operand; def ins;\ndefvar d = (ins );\ndump \"the end\";\n";
    client.open("operands.td", text);
    client.diagnostics("operands.td", |said| said.contains("the end"));
    let mut after_space = |column| {
        let mut at = client.at("operands.td", 1, column);
        at["context"] = json!({ "triggerKind": 2, "triggerCharacter": " " });
        client.ask("textDocument/completion", at).unwrap()
    };
    assert_eq!(after_space(16)["items"][0]["label"], "imm");
    assert_eq!(after_space(11), Value::Null);
}
