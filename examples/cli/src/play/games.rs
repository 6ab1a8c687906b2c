//! What both forms of `play` say of a game, and do to it.

use std::path::Path;

use anyhow::{Context, Result};
use konane::{Move, Opponent, Player, Position, Session, SessionError};

use super::wishes::{Wishes, clock_text};
use crate::{commentary, common};

pub fn title(session: &Session) -> String {
    let (record, size) = (session.record(), session.position().size());
    let opponents = [Player::Black, Player::White].map(|player| session.opponent(player));
    let skill = |opponent: &Opponent| match opponent.strength() {
        Some(strength) => format!("strength {strength}"),
        None => opponent.level().to_string(),
    };
    let kind = match (record.daily(), session.as_puzzle(), opponents) {
        (Some(date), ..) => format!("the daily game of {date}"),
        (_, Some(puzzle), _) => {
            let (difficulty, moves) = (puzzle.difficulty(), puzzle.solution().len().div_ceil(2));
            format!("a puzzle of difficulty {difficulty}, to win in {moves} moves")
        }
        (.., [None, None]) => format!("two people, {size}"),
        _ if is_perfect(session) => format!("perfect play, {size}"),
        _ if session.certificate().is_some_and(|certificate| !certificate.is_checked()) => {
            format!("an unchecked certificate, {size}")
        }
        (.., [Some(black), Some(white)]) => {
            format!("{} against {}, {size}", skill(black), skill(white))
        }
        (.., [Some(one), _] | [_, Some(one)]) => {
            format!("{}, {size}, seed {}", skill(one), one.seed())
        }
    };
    kind + &record.clock().map(|clock| format!(", clock {}", clock_text(clock))).unwrap_or_default()
}

/// How the game ended, if that was not on the board: `Black resigns`.
pub fn forfeit(session: &Session) -> Option<String> {
    let record = session.record();
    let resigned = record.resigned().map(|loser| format!("{} resigns", loser.name()));
    resigned.or(record.out_of_time().map(|late| format!("{} is out of time", late.name())))
}

/// The time on a person's clock. The computer's doesn't run.
pub fn time_left(session: &Session, player: Player) -> Option<String> {
    session.time_left(player).filter(|_| session.record().is_person(player)).map(commentary::time)
}

/// Whether the computer has the winner's side of a certificate that is proved true.
fn is_perfect(session: &Session) -> bool {
    session.certificate().is_some_and(|certificate| {
        certificate.is_checked()
            && certificate.position() == session.game().start()
            && certificate.winner() != session.record().person()
    })
}

/// Plays a person's move, and names it if it is refused.
pub fn play(session: &mut Session, offered: Move) -> Result<()> {
    session.play(offered).or_else(|error| {
        let verdict = if matches!(error, SessionError::Loses { .. }) { "wrong" } else { "illegal" };
        Err(error).with_context(|| format!("{offered} is {verdict}"))
    })
}

/// The game as it stood before the move of a number: the person's, unless it is said to be White's.
pub fn retry(session: &Session, number: u16, is_whites: bool) -> Result<Session> {
    let is_whites = is_whites || session.person() == Some(Player::White);
    let skipped = 1 + u32::from(session.game().start().turn() == Player::White);
    let ply = (2 * u32::from(number) + u32::from(is_whites)).saturating_sub(skipped);
    Ok(session.retry(ply)?)
}

pub fn load(path: &Path) -> Result<Session> {
    Wishes::default().load(common::load(path)?)
}

pub fn save(session: &Session, path: &Path) -> Result<()> {
    common::write_file(path, session.record().to_string().as_bytes())
}
