//! A person, as Black, against the computer.

use konane::{AnyBoard, Board, Daily, Game, Level, Move, Opponent, Player, Position, Record};

use crate::refusal::Refusal;

/// Black is always to move, unless Black has won.
pub enum Session {
    Level { game: Game<AnyBoard>, level: Level, seed: u64 },
    Daily(Daily),
}

impl Session {
    pub fn against(level: Level, seed: u64) -> Self {
        Self::Level { game: Game::new(AnyBoard::start(level.size())), level, seed }
    }

    /// Goes on from a record. A daily game is replayed, so a changed record gains nothing.
    pub fn open(text: &str) -> Result<Self, Refusal> {
        let record: Record = text.parse()?;
        let game = record.game();
        match (record.daily(), record.level(), record.seed()) {
            (Some(date), ..) => Ok(Self::Daily(Daily::resume(date, game.moves().iter().copied())?)),
            (_, Some(level), Some(seed)) if *game.start() == AnyBoard::start(level.size()) => {
                Self::Level { game: record.into_game(), level, seed }.reply()
            }
            _ => Err(Refusal::unreadable("the record is not of a game that the page offers")),
        }
    }

    /// Plays Black's move and White's reply.
    pub fn play(mut self, offered: Move) -> Result<Self, Refusal> {
        match &mut self {
            Self::Level { game, .. } => game.play(offered)?,
            Self::Daily(daily) => _ = daily.play(offered)?,
        }
        self.reply()
    }

    fn reply(mut self) -> Result<Self, Refusal> {
        if let Self::Level { game, level, seed } = &mut self
            && game.position().turn() == Player::White
            && let Some(reply) = choose(Opponent::new(*level, *seed), game.position())
        {
            game.play(reply)?;
        }
        Ok(self)
    }

    /// Takes back Black's last move, with the reply to it.
    pub fn undo(mut self) -> Result<Self, Refusal> {
        let Self::Level { game, .. } = &mut self else {
            return Err(Refusal::illegal("the daily game has no undo"));
        };
        while game.undo().is_some() && game.position().turn() == Player::White {}
        Ok(self)
    }

    /// The move that Hard would play.
    pub fn hint(&self) -> Result<Move, Refusal> {
        let Self::Level { game, seed, .. } = self else {
            return Err(Refusal::illegal("the daily game has no hints"));
        };
        let hint = choose(Opponent::hard(*seed), game.position());
        hint.ok_or_else(|| Refusal::illegal("the game is over"))
    }

    pub fn into_record(self) -> Record {
        match self {
            Self::Level { game, level, seed } => {
                Record::new(game).with_level(level).with_seed(seed)
            }
            Self::Daily(daily) => Record::from(&daily),
        }
    }
}

/// Thinks on a board of fixed size, which keeps the code for large boards out of the download.
fn choose(mut opponent: Opponent, position: &AnyBoard) -> Option<Move> {
    match Board::<6>::try_from(position) {
        Ok(small) => opponent.choose(&small),
        Err(_) => opponent.choose(&Board::<8>::try_from(position).ok()?),
    }
}
