//! The loop that takes messages, works between them, and answers.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{InitializeParams, LogMessageParams, MessageType, NumberOrString, Uri};
use serde_json::Value;

use super::documents::file_of;
use super::unit::Stage;
use super::workspace::Workspace;
use super::{Command, hints, questions, uses};
use crate::live;

/// How long an answer that records would improve waits for them.
const PATIENCE: Duration = Duration::from_millis(50);

/// A request that has not been answered yet.
struct Waiting {
    request: Request,
    file: Option<PathBuf>,
    /// How far the file's unit must have got, unless the deadline has passed.
    stage: Stage,
    deadline: Option<Instant>,
}

pub struct Server<'a> {
    connection: &'a Connection,
    workspace: Workspace<'a>,
    waiting: Vec<Waiting>,
    /// The requests by which this client can be told to ask again for what records have changed.
    refreshes: Vec<&'static str>,
    requests_sent: i32,
    has_nested_symbols: bool,
    is_shut_down: bool,
}

type Answer = Result<Value, (ErrorCode, String)>;

fn answer<R: asked::Request>(
    parameters: Value,
    reply: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Answer {
    let parameters =
        serde_json::from_value(parameters).map_err(|it| (ErrorCode::InvalidParams, it.to_string()))?;
    let result = reply(parameters).map_err(|reason| (ErrorCode::RequestFailed, reason))?;
    serde_json::to_value(result).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}

fn file_in(parameters: &Value) -> Option<PathBuf> {
    Some(file_of(&parameters["textDocument"]["uri"].as_str()?.parse::<Uri>().ok()?))
}

impl<'a> Server<'a> {
    pub fn new(connection: &'a Connection, command: &'a Command, client: &InitializeParams) -> Self {
        #[expect(deprecated, reason = "clients without workspace folders give only this")]
        let root = client.root_uri.iter();
        let folders = client.workspace_folders.iter().flatten().map(|folder| &folder.uri).chain(root);
        let mut folders: Vec<_> = folders.map(file_of).collect();
        folders.sort();
        folders.dedup();
        let can = client.capabilities.workspace.as_ref();
        let refreshes = [
            (
                asked::SemanticTokensRefresh::METHOD,
                can.and_then(|it| it.semantic_tokens.as_ref()?.refresh_support),
            ),
            (
                asked::InlayHintRefreshRequest::METHOD,
                can.and_then(|it| it.inlay_hint.as_ref()?.refresh_support),
            ),
        ];
        let symbols = client.capabilities.text_document.as_ref().and_then(|it| it.document_symbol.as_ref());
        Self {
            connection,
            workspace: Workspace::new(command, folders),
            waiting: Vec::new(),
            refreshes: refreshes.into_iter().filter(|it| it.1 == Some(true)).map(|it| it.0).collect(),
            requests_sent: 0,
            has_nested_symbols: symbols.and_then(|it| it.hierarchical_document_symbol_support) == Some(true),
            is_shut_down: false,
        }
    }

    /// Serves until the client leaves, and says whether it asked for a shutdown first.
    pub fn run(mut self) -> bool {
        let mut last_look = Instant::now();
        loop {
            let mut patience = if self.workspace.has_work() { Duration::ZERO } else { live::INTERVAL };
            // All that has arrived is taken first, so that no work is done for a text that is already stale.
            loop {
                match self.connection.receiver.recv_timeout(std::mem::take(&mut patience)) {
                    Ok(Message::Notification(it)) if it.method == told::Exit::METHOD => {
                        return self.is_shut_down;
                    }
                    Ok(Message::Notification(notification)) => self.take_notice(notification),
                    Ok(Message::Request(request)) => self.take_request(request),
                    Ok(Message::Response(_)) => {}
                    Err(error) if error.is_timeout() => break,
                    Err(_) => return self.is_shut_down,
                }
            }
            if last_look.elapsed() >= live::INTERVAL {
                self.workspace.follow_disk();
                last_look = Instant::now();
            }
            let has_finished = self.workspace.work();
            self.send_news(has_finished);
            self.answer_those(Self::is_ready);
        }
    }

    /// If the client has gone, the receiver says so next.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }

    fn send_news(&mut self, has_finished: bool) {
        for message in std::mem::take(&mut self.workspace.log) {
            let parameters = LogMessageParams { typ: MessageType::INFO, message };
            self.send(Notification::new(told::LogMessage::METHOD.into(), parameters));
        }
        for news in self.workspace.take_news() {
            self.send(Notification::new(told::PublishDiagnostics::METHOD.into(), news));
        }
        for method in self.refreshes.iter().filter(|_| has_finished) {
            self.requests_sent += 1;
            self.send(Request::new(self.requests_sent.into(), (*method).into(), ()));
        }
    }

    fn take_notice(&mut self, Notification { method, params }: Notification) {
        use serde_json::from_value;
        let taken = match &*method {
            told::Cancel::METHOD => from_value(params).map(|it: lsp_types::CancelParams| self.cancel(it.id)),
            told::DidOpenTextDocument::METHOD => from_value(params)
                .map(|it: lsp_types::DidOpenTextDocumentParams| self.workspace.open(it.text_document)),
            told::DidChangeTextDocument::METHOD => {
                self.clear_before_edit(file_in(&params));
                from_value(params).map(|it| self.workspace.change(it))
            }
            told::DidCloseTextDocument::METHOD => {
                self.clear_before_edit(file_in(&params));
                from_value(params).map(|it: lsp_types::DidCloseTextDocumentParams| {
                    self.workspace.close(&it.text_document.uri)
                })
            }
            told::DidChangeWatchedFiles::METHOD | told::DidSaveTextDocument::METHOD => {
                self.workspace.follow_disk();
                Ok(())
            }
            _ => Ok(()),
        };
        self.workspace.log.extend(taken.err().map(|error| format!("cannot read `{method}`: {error}")));
    }

    fn take_request(&mut self, request: Request) {
        if self.is_shut_down {
            return self.refuse(
                request.id,
                ErrorCode::InvalidRequest,
                "the server has been shut down".into(),
            );
        }
        let (stage, deadline) = match &*request.method {
            asked::Shutdown::METHOD => {
                self.answer_those(|_, _| true);
                self.is_shut_down = true;
                return self.send(Response::new_ok(request.id, ()));
            }
            // Without the records, these would miss the names that a `defm` makes.
            asked::References::METHOD | asked::Rename::METHOD | asked::PrepareRenameRequest::METHOD => {
                (Stage::Checking, None)
            }
            asked::CodeActionRequest::METHOD => (Stage::Done, None),
            asked::HoverRequest::METHOD
            | asked::GotoDefinition::METHOD
            | asked::Completion::METHOD
            | asked::WorkspaceSymbolRequest::METHOD
            | asked::SemanticTokensFullRequest::METHOD
            | asked::InlayHintRequest::METHOD => (Stage::Done, Some(Instant::now() + PATIENCE)),
            _ => (Stage::Evaluating, None),
        };
        self.waiting.push(Waiting { file: file_in(&request.params), request, stage, deadline });
    }

    fn cancel(&mut self, id: NumberOrString) {
        let id: RequestId = match id {
            NumberOrString::Number(number) => number.into(),
            NumberOrString::String(text) => text.into(),
        };
        if let Some(at) = self.waiting.iter().position(|it| it.request.id == id) {
            self.waiting.remove(at);
            self.refuse(id, ErrorCode::RequestCanceled, "cancelled".into());
        }
    }

    /// A request is about the text as it was. It is answered now if it can be, and else not at all.
    fn clear_before_edit(&mut self, file: Option<PathBuf>) {
        self.answer_those(|server, it| it.file == file && (it.deadline.is_some() || server.is_ready(it)));
        let stale: Vec<_> = self.waiting.extract_if(.., |it| it.file == file).collect();
        for Waiting { request, .. } in stale {
            self.refuse(request.id, ErrorCode::ContentModified, "the text has changed".into());
        }
    }

    fn is_ready(&self, Waiting { file, stage, deadline, .. }: &Waiting) -> bool {
        let has_got_there = match file {
            Some(file) => self.workspace.unit_of(file).is_none_or(|unit| unit.stage >= *stage),
            None => *stage == Stage::Evaluating || !self.workspace.has_work(),
        };
        has_got_there || deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn answer_those(&mut self, is_chosen: impl Fn(&Self, &Waiting) -> bool) {
        for waiting in std::mem::take(&mut self.waiting) {
            if !is_chosen(self, &waiting) {
                self.waiting.push(waiting);
                continue;
            }
            let Request { id, method, params } = waiting.request;
            match self.dispatch(&method, params) {
                Ok(result) => self.send(Response::new_ok(id, result)),
                Err((code, reason)) => self.refuse(id, code, reason),
            }
        }
    }

    fn refuse(&self, id: RequestId, code: ErrorCode, reason: String) {
        self.send(Response::new_err(id, code as i32, reason));
    }

    fn dispatch(&self, method: &str, parameters: Value) -> Answer {
        let at = &self.workspace;
        macro_rules! routes {
            ($($request:ident => $reply:expr,)*) => {
                match method {
                    $(asked::$request::METHOD => answer::<asked::$request>(parameters, $reply),)*
                    _ => Err((ErrorCode::MethodNotFound, format!("tdlab does not answer `{method}`"))),
                }
            };
        }
        routes! {
            HoverRequest => |it| Ok(questions::hover(at, &it.text_document_position_params)),
            GotoDefinition => |it| Ok(questions::definition(at, &it.text_document_position_params)),
            Completion => |it| Ok(questions::completion(at, &it)),
            SignatureHelpRequest => |it| Ok(questions::signature(at, &it.text_document_position_params)),
            DocumentSymbolRequest => |it| Ok(questions::symbols(at, &it.text_document.uri, self.has_nested_symbols)),
            WorkspaceSymbolRequest => |it| Ok(Some(questions::search(at, &it.query))),
            FoldingRangeRequest => |it| Ok(questions::folds(at, &it.text_document.uri)),
            CodeActionRequest => |it| Ok(Some(questions::fixes(at, &it.text_document.uri, it.range))),
            Formatting => |it| questions::formatting(at, &it.text_document.uri, None),
            RangeFormatting => |it| questions::formatting(at, &it.text_document.uri, Some(it.range)),
            SemanticTokensFullRequest => |it| Ok(hints::tokens(at, &it.text_document.uri)),
            InlayHintRequest => |it| Ok(hints::inlay(at, &it.text_document.uri, it.range)),
            DocumentHighlightRequest => |it| Ok(uses::highlights(at, &it.text_document_position_params)),
            References => |it| Ok(uses::references(at, &it.text_document_position, it.context.include_declaration)),
            PrepareRenameRequest => |it| uses::renamable(at, &it).map(Some),
            Rename => |it| uses::rename(at, &it.text_document_position, &it.new_name).map(Some),
        }
    }
}
