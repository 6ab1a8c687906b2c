//! Lays out the screen, and remembers what lies where for the mouse.

use std::time::Duration;

use konane::{Cell, Move, Phase, Position as _};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Flex, Layout, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Paragraph, Wrap};

use super::app::{App, Mode};
use super::board::{Cues, Grid};
use super::theme::{Theme, Tone};
use super::thought::Question;
use super::{input, panel};
use crate::play::command::RULES;
use crate::play::games;
use crate::{commentary, common};

const NEW: &str = "A level, 1 to 20 or friend; black or white; a size; 5+3 or untimed.";

/// Half a pulse of the opening stones.
const BEAT: Duration = Duration::from_millis(600);
/// Between the board and the panel.
const GAP: u16 = 3;

pub struct View {
    theme: Theme,
    grid: Option<Grid>,
    buttons: Vec<(Rect, KeyCode)>,
    /// The cell to keep in sight on a board that scrolls.
    focus: Cell,
    attended: Option<(Cell, Option<Move>)>,
}

impl View {
    pub fn new(theme: Theme) -> Self {
        Self { theme, grid: None, buttons: Vec::new(), focus: Cell::new(0, 0), attended: None }
    }

    pub fn cell_at(&self, place: Position) -> Option<Cell> {
        self.grid?.cell_at(place)
    }

    pub fn button_at(&self, place: Position) -> Option<KeyCode> {
        self.buttons.iter().find(|(area, _)| area.contains(place)).map(|&(_, key)| key)
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, app: &App, time: Duration) {
        let screen = frame.area();
        let room = Rect { height: screen.height.saturating_sub(3), ..screen };
        let grid = Grid::fit(app.session.position().size(), self.theme, room);
        // A small board has a tall panel, and a tall screen has everything in its middle.
        let body = room.height.min(grid.area.height.max(14));
        let gap = u16::from(room.height >= body + 2);
        let [title, _, body, _, status, buttons] =
            Layout::vertical([1, gap, body, gap, 1, 1].map(Constraint::Length))
                .flex(Flex::Center)
                .areas(screen);

        let name = Span::styled("Kōnane", self.theme.style(Tone::Accent));
        let title_line = Line::from(vec![name, format!("  {}", games::title(&app.session)).into()]);
        frame.render_widget(title_line.centered(), title);
        if matches!(app.mode, Mode::Help) {
            draw_help(frame, body);
        } else {
            self.draw_game(frame, app, grid, body, time);
        }
        self.draw_status(frame, app, status);
        self.draw_buttons(frame, app, buttons);
    }

    fn draw_game(
        &mut self,
        frame: &mut Frame<'_>,
        app: &App,
        mut grid: Grid,
        body: Rect,
        time: Duration,
    ) {
        let beside =
            Some(GAP + panel::WIDTH).filter(|beside| grid.area.width + beside <= body.width);
        let x = body.x + body.width.saturating_sub(grid.area.width + beside.unwrap_or(0)) / 2;
        grid.area = Rect { x, y: body.y, ..grid.area };
        let cues = cues(app, time);
        // The board stays still under a held button, or letting go would land on another cell.
        if !app.is_held {
            self.attend(app.cursor, cues.last_move);
        }
        grid.follow(self.grid, self.focus);
        grid.draw(frame.buffer_mut(), &app.shown(), &cues);
        self.grid = Some(grid);
        if beside.is_some() {
            let area = Rect { x: grid.area.right() + GAP, width: panel::WIDTH, ..body };
            frame
                .render_widget(Text::from(panel::lines(app, self.theme, area.height.into())), area);
        }
    }

    /// Puts the focus on whichever has just changed: the cursor, or the last move.
    fn attend(&mut self, cursor: Cell, last_move: Option<Move>) {
        let earlier = self.attended.replace((cursor, last_move));
        if earlier.is_none_or(|(earlier, _)| earlier != cursor) {
            self.focus = cursor;
        } else if earlier.is_some_and(|(_, earlier)| earlier != last_move) {
            self.focus = last_move.map_or(cursor, |last| last.landing().unwrap_or(last.origin()));
        }
    }

    /// Writes what is going on in one line, and a long message over the lines above it too.
    fn draw_status(&self, frame: &mut Frame<'_>, app: &App, area: Rect) {
        let line = match (&app.message, &app.mode) {
            (Some(Err(cause)), _) => Line::styled(cause, self.theme.style(Tone::Warning)),
            (Some(Ok(news)), _) => Line::styled(news, self.theme.style(Tone::Accent)),
            (None, _) => Line::raw(status(app)),
        };
        let mut bottom = area.bottom();
        if let Mode::Prompt(text) = &app.mode {
            // A line that is too long shows its end.
            let typed = Line::raw(format!(": {} ", common::printable(text)));
            let width = area.width.min(typed.width().try_into().unwrap_or(u16::MAX));
            let x = area.x + (area.width - width).min(area.width.saturating_sub(40) / 2);
            frame.render_widget(typed.right_aligned(), Rect { x, width, ..area });
            frame.set_cursor_position((x + width.saturating_sub(1), area.y));
            bottom = area.y;
        }
        // A line breaks between words, so it may take more room than its width says.
        let width = usize::from(area.width.max(1));
        let wanted = if line.width() > width { line.width() * 5 / 4 } else { line.width() };
        let height = (wanted.div_ceil(width).min(4) as u16).min(bottom);
        let area = Rect { y: bottom - height, height, ..area };
        frame.render_widget(Clear, area);
        frame.render_widget(Paragraph::new(line).centered().wrap(Wrap { trim: true }), area);
    }

    fn draw_buttons(&mut self, frame: &mut Frame<'_>, app: &App, area: Rect) {
        let button = |(key, word): (KeyCode, &'static str)| {
            let name = match key {
                KeyCode::Left => "←".into(),
                KeyCode::Right => "→".into(),
                _ => key.to_string(),
            };
            let name = Span::styled(name, self.theme.style(Tone::Accent));
            (key, Line::from(vec![name, " ".into(), word.into()]))
        };
        let mut buttons: Vec<_> = input::buttons(app).into_iter().map(button).collect();
        // In a narrow terminal, help and quit are the last to go.
        while buttons.iter().map(|(_, line)| line.width() + 2).sum::<usize>()
            > usize::from(area.width) + 2
        {
            buttons.remove(buttons.len().saturating_sub(3));
        }
        let widths = buttons.iter().map(|(_, line)| Constraint::Length(line.width() as u16));
        let areas = Layout::horizontal(widths).flex(Flex::Center).spacing(2).split(area);
        self.buttons.clear();
        for ((key, line), &area) in buttons.into_iter().zip(areas.iter()) {
            frame.render_widget(line, area);
            self.buttons.push((area, key));
        }
    }
}

fn draw_help(frame: &mut Frame<'_>, area: Rect) {
    let text = [RULES, input::KEYS].map(|paragraph| paragraph.replace('\n', " ")).join("\n\n");
    let area = area.centered_horizontally(Constraint::Max(72));
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
}

fn cues(app: &App, time: Duration) -> Cues {
    if let Mode::Review(review) = &app.mode {
        let remark = review.remark();
        let (played, better) = (remark.played(), remark.better().filter(|_| !remark.was_lost()));
        return Cues {
            rings: vec![played.best().origin()],
            last_move: Some(played.best()),
            hint: better.map(|better| better.best()),
            ..Cues::default()
        };
    }
    let position = app.session.position();
    let is_between_beats = time.as_millis() / BEAT.as_millis() % 2 == 1;
    Cues {
        rings: position.movable().filter(|_| app.is_persons_turn()).collect(),
        are_faint: position.phase() != Phase::Jumps && is_between_beats,
        chosen: app.chosen,
        last_move: app.session.game().moves().last().copied(),
        hint: app.hint,
        cursor: Some(app.cursor),
    }
}

/// What the person should know when there is no news.
fn status(app: &App) -> String {
    let (position, last) = (app.session.position(), app.session.game().moves().last());
    let (mover, person) = (position.turn().name(), app.session.person());
    let other = (!position.turn()).name();
    let news = last.map(|last| format!("{other} played {last}.")).unwrap_or_default();
    let turn =
        if person.is_some() { format!("You are {mover}.") } else { format!("{mover} to move.") };
    match (&app.mode, app.session.tally(), app.chosen) {
        (Mode::Prompt(text), ..) if text.starts_with("new") => NEW.into(),
        (Mode::Prompt(_) | Mode::Help, ..) => String::new(),
        (Mode::NewGame, ..) => "Leave this game for a new one?".into(),
        (Mode::Review(review), ..) => commentary::sentence(review.remark()),
        _ if app.is_thinking_of(Question::Hint) => "Looking for a hint…".into(),
        _ if app.is_thinking_of(Question::Review) => "Going over the game…".into(),
        _ if app.session.is_computers_turn() => "The computer is thinking…".into(),
        (_, Some(tally), _) => {
            let mark = if person.is_some() && app.session.winner() == person { '!' } else { '.' };
            let forfeit = games::forfeit(&app.session);
            let forfeit = forfeit.map(|forfeit| forfeit + ". ").unwrap_or_default();
            format!("{forfeit}{}{mark} {}", panel::outcome(app), commentary::score(tally))
        }
        (.., Some(stone)) => format!("Choose where {stone} lands."),
        _ if position.phase() != Phase::Jumps => {
            format!("{turn} Remove one of the pulsing stones.")
        }
        _ if last.is_none() || person.is_none() => format!("{turn} Choose a stone with a ring."),
        _ => format!("{news} Choose a stone with a ring."),
    }
}
