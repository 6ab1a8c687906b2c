//! Beside the board: the players, and the moves or their review.

use konane::{Content, Phase, Player, Position};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::app::{App, Mode, Review};
use super::theme::{Theme, Tone};
use crate::commentary;
use crate::play::games;

pub const WIDTH: u16 = 32;

const PRIMER: &str = "\
Each side removes one stone.
Then take turns to jump over
an enemy stone and capture it,
once or more in a straight line.

Whoever cannot jump loses.

Click, or use Tab and Enter.";

pub fn lines(app: &App, theme: Theme, height: usize) -> Vec<Line<'static>> {
    if let Mode::Review(review) = &app.mode {
        return remarks(review, theme, height);
    }
    let mut lines = vec![player(app, theme, Player::Black), player(app, theme, Player::White)];
    lines.push(Line::default());
    if let Some(tally) = app.session.tally() {
        let verdict = format!("{}. Score {}", outcome(app), tally.score());
        lines.extend([Line::styled(verdict, theme.style(Tone::Accent)), Line::default()]);
    }
    if app.session.position().phase() != Phase::Jumps {
        lines.extend(PRIMER.lines().map(Line::raw));
    }
    let moves = moves(app, theme);
    let hidden = moves.len().saturating_sub(height.saturating_sub(lines.len()));
    lines.extend(moves.into_iter().skip(hidden));
    lines
}

/// Who has won a finished game: `You win`.
pub fn outcome(app: &App) -> String {
    match (app.session.winner(), app.session.person()) {
        (Some(winner), None) => format!("{} wins", winner.name()),
        (winner, person) if winner == person => "You win".into(),
        _ => "You lose".into(),
    }
}

fn player(app: &App, theme: Theme, player: Player) -> Line<'static> {
    let game = app.session.game();
    let is_to_move = game.position().turn() == player && app.session.winner().is_none();
    let style = if is_to_move { theme.style(Tone::Accent) } else { Style::new() };
    let name = match app.session.person() {
        None => player.name(),
        Some(person) if person == player => "You",
        Some(_) => "Computer",
    };
    let time = games::time_left(&app.session, player).unwrap_or_default();
    Line::from(vec![
        theme.face(Content::Stone(player)).patch_style(theme.style(Tone::Board)),
        Span::styled(format!(" {name:<9}"), style),
        Span::styled(format!("{:>3} captured", game.captures(player)), theme.style(Tone::Quiet)),
        Span::styled(format!("{time:>7}"), style),
    ])
}

/// A line for each pair of moves, Black's first.
fn moves(app: &App, theme: Theme) -> Vec<Line<'static>> {
    let game = app.session.game();
    let gap = (game.start().turn() == Player::White).then(|| "...".to_owned());
    let moves: Vec<String> =
        gap.into_iter().chain(game.moves().iter().map(ToString::to_string)).collect();
    let line = |(number, pair): (u32, &[String])| {
        let number = Span::styled(format!("{number:>2}. "), theme.style(Tone::Quiet));
        Line::from(vec![
            number,
            pair.iter().map(|played| format!("{played:<9} ")).collect::<String>().into(),
        ])
    };
    (1..).zip(moves.chunks(2)).map(line).collect()
}

/// The moves around the one under review, each with its player's chance.
fn remarks(review: &Review, theme: Theme, height: usize) -> Vec<Line<'static>> {
    let first = review.index.saturating_sub(height / 2);
    let first = first.min(review.remarks.len().saturating_sub(height));
    let line = |index: usize| {
        let remark = &review.remarks[index];
        let (pointer, number) =
            (if index == review.index { '>' } else { ' ' }, commentary::number(remark));
        let played = commentary::annotated(remark);
        let chance = commentary::chance(remark.played()).replace("at most ", "<=");
        let line = Line::raw(format!("{pointer} {number:<6}{played:<10}{chance:>12}"));
        match remark.player() {
            _ if remark.is_blunder() || remark.is_decisive() => {
                line.style(theme.style(Tone::Warning))
            }
            _ if index == review.index => line.style(theme.style(Tone::Accent)),
            Player::White => line.style(theme.style(Tone::Quiet)),
            Player::Black => line,
        }
    };
    (first..review.remarks.len()).take(height).map(line).collect()
}
