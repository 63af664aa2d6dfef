//! A client that keeps what it has not been asked for yet.

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

pub struct Client {
    pub child: Child,
    folder: PathBuf,
    messages: Receiver<Message>,
    /// What has arrived and has not been taken.
    pub kept: Vec<Message>,
    count: i32,
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Client {
    pub fn start(folder: &Path, flag: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
        command.arg(flag).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                let _ = sender.send(message);
            }
        });
        let mut client = Self { child, folder: folder.into(), messages, kept: Vec::new(), count: 0 };
        client.ask("initialize", json!({ "capabilities": {}, "rootUri": client.uri("") })).unwrap();
        client.tell("initialized", json!({}));
        client
    }

    pub fn uri(&self, path: &str) -> String {
        format!("file://{}", self.folder.join(path).display()).replace(' ', "%20").replace('é', "%C3%A9")
    }

    pub fn at(&self, path: &str, line: u32, character: u32) -> Value {
        json!({ "textDocument": { "uri": self.uri(path) }, "position": { "line": line, "character": character } })
    }

    pub fn tell(&mut self, method: &str, parameters: Value) {
        Message::from(Notification::new(method.into(), parameters))
            .write(self.child.stdin.as_mut().unwrap())
            .unwrap();
    }

    pub fn open(&mut self, path: &str, text: &str) {
        let document = json!({ "uri": self.uri(path), "languageId": "tablegen", "version": 1, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, path: &str, version: i32, text: &str) {
        let document = json!({ "uri": self.uri(path), "version": version });
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    pub fn send(&mut self, method: &str, parameters: Value) -> i32 {
        self.count += 1;
        let request = Request::new(self.count.into(), method.into(), parameters);
        Message::from(request).write(self.child.stdin.as_mut().unwrap()).unwrap();
        self.count
    }

    fn take<T>(&mut self, choose: impl Fn(&Message) -> Option<T>) -> T {
        loop {
            if let Some((at, found)) =
                self.kept.iter().enumerate().find_map(|(at, it)| Some((at, choose(it)?)))
            {
                self.kept.remove(at);
                return found;
            }
            let next = self.messages.recv_timeout(Duration::from_secs(120));
            self.kept.push(next.unwrap_or_else(|error| panic!("{error}, after {:?}", self.kept)));
        }
    }

    pub fn answer(&mut self, id: i32) -> Result<Value, ResponseError> {
        self.take(|message| match message {
            Message::Response(response) if response.id == id.into() => Some(response.response_result.clone()),
            _ => None,
        })
    }

    pub fn ask(&mut self, method: &str, parameters: Value) -> Result<Value, ResponseError> {
        let id = self.send(method, parameters);
        self.answer(id)
    }

    /// Waits for diagnostics of a file whose messages, end to end, pass a test.
    pub fn diagnostics(&mut self, path: &str, passes: impl Fn(&str) -> bool) -> Value {
        let uri = self.uri(path);
        self.take(|message| {
            let Message::Notification(Notification { params, .. }) = message else { return None };
            let messages = params["diagnostics"].as_array()?.iter().filter_map(|it| it["message"].as_str());
            (params["uri"] == uri && passes(&messages.collect::<String>())).then(|| params.clone())
        })
    }
}
