//! The game as plain text: one move or command a line.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use konane::Position;

use crate::command::{Command, HELP, RULES};
use crate::session::Session;
use crate::{commentary, common};

pub fn run(mut session: Session) -> Result<()> {
    let mut out = io::stdout();
    writeln!(out, "{}", introduce(&mut session)?)?;
    let mut refused = 0;
    for (number, line) in (1u64..).zip(common::lines(io::stdin().lock())) {
        let command = match line.context("cannot read standard input")? {
            Ok(line) if line.is_empty() => continue,
            line => line.and_then(|line| line.parse()),
        };
        match command.and_then(|command| obey(&mut session, command)) {
            Ok(Some(answer)) => writeln!(out, "{answer}")?,
            Ok(None) => break,
            Err(error) => {
                common::warn(common::printable(&format!("line {number}: {error:#}")));
                refused += 1;
            }
        }
    }
    // A person has seen each message and gone on. A script must be told.
    let is_fine = refused == 0 || io::stdin().is_terminal();
    ensure!(is_fine, "refused {}", commentary::count(refused, "line"));
    Ok(())
}

/// The answer to a command. `None` ends the program.
fn obey(session: &mut Session, command: Command) -> Result<Option<String>> {
    Ok(Some(match command {
        Command::Play(offered) => {
            session.play(offered)?;
            format!("Black plays {offered}\n{}", go_on(session)?)
        }
        Command::Moves => moves(session),
        Command::Board => go_on(session)?,
        Command::Hint => format!("Hint: {}", commentary::verdict(&session.hint(&|| false)?)),
        Command::Undo => session.undo().and_then(|()| go_on(session))?,
        Command::Redo => session.redo().and_then(|()| go_on(session))?,
        Command::Save(path) => {
            session.save(&path)?;
            format!("Saved {}", common::printable(&path.to_string_lossy()))
        }
        Command::Load(path) => {
            *session = Session::load(&path, None, None)?;
            introduce(session)?
        }
        Command::New(level) => {
            *session = session.next(level);
            introduce(session)?
        }
        Command::Daily(date) => {
            *session = Session::daily(date);
            introduce(session)?
        }
        Command::Review => commentary::review(&session.review(&|| false)?),
        Command::Help => format!("{RULES}\n\n{HELP}"),
        Command::Quit => return Ok(None),
    }))
}

fn introduce(session: &mut Session) -> Result<String> {
    let title = session.title();
    Ok(format!("Kōnane: {title}. You are Black, x. Type a move, or help.\n{}", go_on(session)?))
}

/// Lets the computer move if it is its turn, and shows the board.
fn go_on(session: &mut Session) -> Result<String> {
    let mut news = String::new();
    if session.is_computers_turn() {
        let reply = session.reply(&|| false)?;
        session.play(reply)?;
        news = format!("White plays {reply}\n");
    }
    let next = session.tally().map_or_else(|| moves(session), commentary::score);
    Ok(format!("{news}\n{}\n{next}", commentary::diagram(session.position())))
}

fn moves(session: &Session) -> String {
    let moves = commentary::list(session.position().moves());
    format!("Moves: {}", if moves.is_empty() { "none" } else { &moves })
}
