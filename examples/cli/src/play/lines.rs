//! The game as plain text: one move or command a line.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use konane::{Player, Position, Puzzle, Session};

use super::command::{Command, HELP, RULES};
use super::games;
use crate::{commentary, common};

pub fn run(mut session: Session) -> Result<()> {
    let mut out = io::stdout();
    writeln!(out, "{}", introduce(&mut session))?;
    let (mut refused, mut asked) = (0, Instant::now());
    for (number, line) in (1u64..).zip(common::lines(io::stdin().lock())) {
        let command = match line.context("cannot read standard input")? {
            Ok(line) if line.is_empty() => continue,
            line => line.and_then(|line| line.parse()),
        };
        let was_over = session.winner().is_some();
        session.tick(asked.elapsed());
        let command = match command {
            Ok(Command::Play(_)) if !was_over && session.winner().is_some() => Ok(Command::Board),
            command => command,
        };
        match command.and_then(|command| obey(&mut session, command)) {
            Ok(Some(answer)) => writeln!(out, "{answer}")?,
            Ok(None) => break,
            Err(error) => {
                common::warn(common::printable(&format!("line {number}: {error:#}")));
                refused += 1;
            }
        }
        asked = Instant::now();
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
            let person = session.position().turn().name();
            games::play(session, offered)?;
            format!("{person} plays {offered}\n{}", go_on(session))
        }
        Command::Moves => moves(session),
        Command::Board => go_on(session),
        Command::Hint => commentary::hint(&session.hint()?),
        Command::Undo => session.undo().map(|()| go_on(session))?,
        Command::Redo => session.redo().map(|()| go_on(session))?,
        Command::Resign => session.resign().map(|()| go_on(session))?,
        Command::Save(path) => {
            games::save(session, &path)?;
            format!("Saved {}", common::printable(&path.to_string_lossy()))
        }
        Command::Load(path) => replace(session, games::load(&path)?),
        Command::New(wishes) => replace(session, wishes.follow(session)?),
        Command::Daily(date) => replace(session, Session::daily(date)),
        Command::Puzzle(date) => replace(session, Session::puzzle(Puzzle::daily(date))),
        Command::Review => {
            let remarks = session.review()?;
            ensure!(!remarks.is_empty(), "there is no move to review");
            commentary::review(&remarks, session.winner())
        }
        Command::Retry(Some((number, is_whites))) => {
            replace(session, games::retry(session, number, is_whites)?)
        }
        Command::Retry(None) => {
            let (remarks, winner) = (session.review()?, session.winner());
            let lost = commentary::decisive(&remarks);
            let lost = lost.with_context(|| commentary::no_decisive(&remarks, winner))?;
            replace(session, session.retry(lost.ply())?)
        }
        Command::Help => format!("{RULES}\n\n{HELP}"),
        Command::Quit => return Ok(None),
    }))
}

fn replace(session: &mut Session, next: Session) -> String {
    *session = next;
    introduce(session)
}

fn introduce(session: &mut Session) -> String {
    let colours = match session.person() {
        Some(Player::Black) => "You are Black, x",
        Some(Player::White) => "You are White, o",
        None => "Black is x, and White is o",
    };
    let title = games::title(session);
    format!("Kōnane: {title}. {colours}. Type a move, or help.\n{}", go_on(session))
}

/// Lets the computer move if it is its turn, and shows the board.
fn go_on(session: &mut Session) -> String {
    let mut news = String::new();
    while let Some(reply) = session.reply() {
        news += &format!("{} plays {reply}\n", (!session.position().turn()).name());
    }
    news.extend(games::forfeit(session).map(|forfeit| forfeit + "\n"));
    let clocks = [Player::Black, Player::White].into_iter().filter_map(|player| {
        Some(format!("{} has {}\n", player.name(), games::time_left(session, player)?))
    });
    let next = match (session.tally().map(commentary::score), session.winner()) {
        (Some(score), Some(winner)) if session.person().is_none() => {
            format!("{} wins. {score}", winner.name())
        }
        (Some(score), _) => score,
        (None, _) => String::from_iter(clocks) + &moves(session),
    };
    format!("{news}\n{}\n{next}", commentary::diagram(session.position()))
}

fn moves(session: &Session) -> String {
    let moves = commentary::list(session.position().moves());
    format!("Moves: {}", if moves.is_empty() { "none" } else { &moves })
}
