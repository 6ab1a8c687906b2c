//! One game between a person, who plays Black, and the computer.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::task::Poll;

use anyhow::{Context, Result, ensure};
use konane::{AnyBoard, Board, Daily, Date, Game, Level, Limits, Move, Opponent, Player, Position};
use konane::{Record, Remark, Report, Search, Size, Table, Tally};

use crate::{commentary, common};

#[derive(Clone)]
pub struct Session {
    record: Record,
    white: White,
}

/// What fixes the computer's moves.
#[derive(Clone, Copy)]
enum White {
    Level { level: Level, seed: u64 },
    Daily(Date),
}

/// Says when a long thought is no longer wanted.
pub type Signal<'a> = &'a dyn Fn() -> bool;

impl Session {
    pub fn new(level: Option<Level>, size: Option<Size>, seed: Option<u64>) -> Self {
        let size = size.unwrap_or(level.unwrap_or(Level::Medium).size());
        Self::against(Record::new(Game::new(AnyBoard::start(size))), level, seed)
    }

    pub fn daily(date: Date) -> Self {
        Self { record: Record::from(&Daily::new(date)), white: White::Daily(date) }
    }

    /// A game from a file. A level or a seed that is given replaces the file's.
    pub fn load(path: &Path, level: Option<Level>, seed: Option<u64>) -> Result<Self> {
        let record = common::load(path)?;
        let Some(date) = record.daily() else {
            return Ok(Self::against(record, level, seed));
        };
        ensure!(level.is_none() && seed.is_none(), "a daily game has its own level and seed");
        check_daily(date, record.game())
            .with_context(|| format!("the file is not a true daily game of {date}"))?;
        Ok(Self { record, white: White::Daily(date) })
    }

    fn against(record: Record, level: Option<Level>, seed: Option<u64>) -> Self {
        let level = level.or(record.level()).unwrap_or(Level::Medium);
        // Short enough to be told to a friend.
        let random = || RandomState::new().hash_one(()) % 1_000_000;
        let seed = seed.or(record.seed()).unwrap_or_else(random);
        Self {
            record: record.with_level(level).with_seed(seed),
            white: White::Level { level, seed },
        }
    }

    /// The game after this one, with the next seed. A board of a chosen size is kept.
    pub fn next(&self, wanted: Option<Level>) -> Self {
        let White::Level { level, seed } = self.white else { return Self::new(wanted, None, None) };
        let size = Some(self.position().size()).filter(|&size| size != level.size());
        Self::new(wanted.or(Some(level)), size, Some(seed.wrapping_add(1)))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        common::write_file(path, self.record.to_string().as_bytes())
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn game(&self) -> &Game<AnyBoard> {
        self.record.game()
    }

    pub fn position(&self) -> &AnyBoard {
        self.game().position()
    }

    pub fn title(&self) -> String {
        match self.white {
            White::Level { level, seed } => {
                format!("{level}, {}, seed {seed}", self.position().size())
            }
            White::Daily(date) => format!("the daily game of {date}"),
        }
    }

    pub fn is_daily(&self) -> bool {
        matches!(self.white, White::Daily(_))
    }

    pub fn is_computers_turn(&self) -> bool {
        self.position().turn() == Player::White && self.game().winner().is_none()
    }

    /// The person's score, once the game is over.
    pub fn tally(&self) -> Option<Tally> {
        self.game().tally(Player::Black)
    }

    /// Plays either player's move.
    pub fn play(&mut self, offered: Move) -> Result<()> {
        self.record.game_mut().play(offered).with_context(|| format!("{offered} is illegal"))
    }

    /// Takes back the person's last move, and the reply to it.
    pub fn undo(&mut self) -> Result<()> {
        ensure!(!self.is_daily(), "the daily game has no undo");
        let game = self.record.game_mut();
        let plies = if game.position().turn() == Player::Black { 2 } else { 1 };
        ensure!(game.moves().len() >= plies, "there is no move to undo");
        (0..plies).for_each(|_| _ = game.undo());
        Ok(())
    }

    /// Plays again what [`undo`](Self::undo) took back.
    pub fn redo(&mut self) -> Result<()> {
        ensure!(!self.is_daily(), "the daily game has no redo");
        let game = self.record.game_mut();
        game.redo().context("there is no move to redo")?;
        if game.position().turn() == Player::White {
            game.redo();
        }
        Ok(())
    }

    /// The computer's move, when it is its turn.
    pub fn reply(&self, is_unwanted: Signal<'_>) -> Result<Move> {
        let reply = match self.white {
            White::Daily(date) => {
                Daily::resume(date, self.game().moves().to_vec())?.moves().last().copied()
            }
            White::Level { level, seed } => {
                let mut opponent = Opponent::new(level, seed);
                loop {
                    match opponent.step(self.position()) {
                        Poll::Ready(reply) => break reply,
                        Poll::Pending => ensure!(!is_unwanted(), "the computer was stopped"),
                    }
                }
            }
        };
        reply.context("the game is over")
    }

    pub fn hint(&self, is_unwanted: Signal<'_>) -> Result<Report> {
        ensure!(!self.is_daily(), "the daily game has no hints");
        let nodes = 2_000_000 / self.position().size().area().div_ceil(64) as u64;
        let limits = Limits::new().nodes(nodes).stop_when(is_unwanted);
        search()?.run(self.position(), limits).context("the game is over")
    }

    pub fn review(&self, is_unwanted: Signal<'_>) -> Result<Vec<Remark>> {
        ensure!(self.game().winner().is_some(), "the review comes when the game is over");
        ensure!(!self.game().moves().is_empty(), "there is no move to review");
        let limits = commentary::review_limits(self.game()).stop_when(is_unwanted);
        Ok(search()?.review(self.game(), limits))
    }
}

fn search() -> Result<Search<'static>> {
    Ok(Search::new(Table::new(commentary::TABLE)?))
}

fn check_daily(date: Date, game: &Game<AnyBoard>) -> Result<()> {
    ensure!(*game.start() == Board::<8>::start().into(), "it starts from another position");
    ensure!(game.undone().is_empty(), "it has undone moves");
    Daily::resume(date, game.moves().to_vec())?;
    Ok(())
}
