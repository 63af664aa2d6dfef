//! `tdlab lsp`, a language server on standard input and output.
//!
//! One thread does it all. Evaluation and checks go on in slices between messages, so a question never waits
//! for them unless its answer needs them, and an edit takes back the work that it makes stale.

mod capabilities;
mod documents;
mod findings;
mod hints;
mod questions;
mod server;
mod unit;
mod uses;
mod workspace;

use std::path::PathBuf;

use clap::Args;
use lsp_server::Connection;
use lsp_types::InitializeParams;
use serde_json::json;

use crate::{Failure, Outcome, settings, source};

#[derive(Args)]
pub struct Command {
    #[command(flatten)]
    source: source::Flags,
    /// A `tablegen_compile_commands.yml` to ask before those that are found
    #[arg(long = DATABASE_FLAG, value_name = "FILE")]
    databases: Vec<PathBuf>,
    /// Some clients add this to say what is the default.
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    settings: settings::CheckFlags,
}

/// As `tblgen-lsp-server` spells it.
pub const DATABASE_FLAG: &str = "tablegen-compilation-database";

fn broken(error: impl std::fmt::Display) -> Failure {
    Failure::Message(format!("the client does not follow the protocol: {error}"))
}

impl Command {
    pub fn run(self) -> Outcome {
        let (connection, threads) = Connection::stdio();
        let outcome = self.serve(&connection);
        // The reader has ended if the client has left, and otherwise would keep the command waiting.
        let has_left = outcome?;
        drop(connection);
        threads.join().map_err(broken)?;
        if has_left { Ok(()) } else { Err(Failure::Message("the client left without `shutdown`".into())) }
    }

    /// Says whether the client asked for a shutdown before it left.
    fn serve(&self, connection: &Connection) -> Outcome<bool> {
        let (id, parameters) = connection.initialize_start().map_err(broken)?;
        let client: InitializeParams = serde_json::from_value(parameters).map_err(broken)?;
        let result = json!({
            "capabilities": capabilities::ours(),
            "serverInfo": { "name": "tdlab", "version": env!("CARGO_PKG_VERSION") },
        });
        connection.initialize_finish(id, result).map_err(broken)?;
        Ok(server::Server::new(connection, self, &client).run())
    }
}
