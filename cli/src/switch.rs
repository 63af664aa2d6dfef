//! A switch of the command line, as LLVM's tools read one.

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction};

/// It may be given a value after `=`.
pub trait Switch {
    fn switch(self) -> Self;
}

impl Switch for Arg {
    fn switch(self) -> Self {
        self.value_name("BOOL")
            .action(ArgAction::Set)
            .value_parser(BoolishValueParser::new())
            .hide_possible_values(true)
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
    }
}
