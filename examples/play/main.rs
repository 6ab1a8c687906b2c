//! A game against the computer, on the whole screen or a line at a time.

mod command;
#[path = "../common/commentary.rs"]
mod commentary;
#[path = "../common/mod.rs"]
mod common;
mod lines;
mod screen;
mod session;
#[path = "../common/today.rs"]
mod today;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use konane::{Date, Level, Size};

use session::Session;

/// Play Kōnane against the computer. You are Black.
///
/// In a terminal it takes the whole screen, for keyboard and mouse, and ? shows the rules and the
/// keys. Otherwise it reads one move or command a line, and writes plain text.
#[derive(Parser)]
#[command(name = "play", version, after_help = command::HELP)]
struct Arguments {
    /// easy, medium or hard [default: medium]
    #[arg(long, value_parser = command::level)]
    level: Option<Level>,
    /// Play the daily game of a date, or of today in UTC
    #[arg(long, value_name = "DATE", num_args = 0..=1, default_missing_value = "today")]
    #[arg(value_parser = today::or_date, conflicts_with_all = ["level", "size", "seed", "load"])]
    daily: Option<Date>,
    /// The board, such as 13x20 [default: 6x6 for easy, otherwise 8x8]
    #[arg(long, value_name = "WxH", value_parser = size, conflicts_with = "load")]
    size: Option<Size>,
    /// With the same seed, the computer answers the same moves in the same way [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with a saved game, or play from a position
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Use lines of plain text even in a terminal, as a screen reader needs
    #[arg(long)]
    plain: bool,
}

fn size(text: &str) -> Result<Size> {
    Ok(text.trim().replace(['X', '×'], "x").parse()?)
}

fn main() -> ExitCode {
    common::finish(run(common::arguments()))
}

fn run(Arguments { level, daily, size, seed, load, plain }: Arguments) -> Result<()> {
    let session = match (load, daily) {
        (Some(path), _) => Session::load(&path, level, seed)?,
        (None, Some(date)) => Session::daily(date),
        (None, None) => Session::new(level, size, seed),
    };
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        lines::run(session)
    } else {
        screen::run(session)
    }
}
