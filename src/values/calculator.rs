//! The public door: a cache that remembers, and a calculator that works on it within limits.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::str::FromStr;

use super::algebra::Algebra;
use super::board::{self, Known};
use super::store::{Id, Store};
use super::{Error, Region, Value, parse};
use crate::rules::bitboard::Edit;
use crate::{AnyBoard, Limits, Move, Opening, Player, Position};

/// Remembers regions, sums and comparisons from one calculation to the next.
///
/// It takes memory as it needs it, up to a limit, and when it is full it forgets and goes on.
/// It changes how long an answer takes, and never the answer. Give each thread its own.
pub struct Cache {
    store: Store,
    regions: Known,
}

impl Cache {
    /// An empty cache that may grow to 1 GiB.
    pub fn new() -> Self {
        Self::with_memory(1 << 30)
    }

    /// An empty cache that may grow to this many bytes, the tables of a search included.
    pub fn with_memory(bytes: usize) -> Self {
        Self { store: Store::new(bytes), regions: Known::new() }
    }

    /// A calculator whose calls, all together, stay within `limits`.
    pub fn calculator<'a>(&'a mut self, limits: Limits<'a>) -> Calculator<'a> {
        Calculator { algebra: Algebra::new(&mut self.store, limits), regions: &mut self.regions }
    }
}

impl Default for Cache {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let memory = &self.store.memory;
        f.debug_struct("Cache")
            .field("used", &memory.used())
            .field("limit", &memory.limit())
            .finish()
    }
}

/// Finds the values of positions, and calculates with values. It comes from [`Cache::calculator`].
///
/// # Errors
/// Any call may fail with [`Error::Stopped`], [`Error::OutOfMemory`], [`Error::TooDeep`] or
/// [`Error::Overflow`]. A calculator that has stopped stays stopped: take another from the cache.
///
/// ```
/// use konane::values::{Cache, Error};
/// use konane::{Board, Limits};
///
/// let opening: Board<5> = "xoxox/oxoxo/x..ox/oxoxo/xoxox b".parse()?;
/// let mut cache = Cache::with_memory(64 << 20);
/// let hasty = cache.calculator(Limits::new().nodes(100)).value(&opening);
/// assert_eq!(hasty, Err(Error::Stopped));
/// assert_eq!(cache.calculator(Limits::new()).value(&opening)?.to_string(), "1");
/// # Ok::<(), Error>(())
/// ```
pub struct Calculator<'a> {
    pub(super) algebra: Algebra<'a>,
    pub(super) regions: &'a mut Known,
}

/// Makes a game from some others.
type Derivation<'a> = &'a dyn Fn(&mut Algebra<'_>, &[Id]) -> Result<Id, Error>;

impl<'a> Calculator<'a> {
    /// Chooses how many threads search a position, as [`Search::set_threads`](crate::Search::set_threads)
    /// does. The values are the same. A limit on nodes applies to the caller's thread.
    #[cfg(feature = "std")]
    pub fn set_threads(&mut self, threads: usize) {
        self.algebra.threads = threads.clamp(1, 256);
    }

    /// Has a long search tell `progress` the nodes so far on all threads, many times a second.
    pub fn set_progress(&mut self, progress: &'a dyn Fn(u64)) {
        self.algebra.progress = progress;
    }

    /// The value of a position. It ignores whose turn it is and counts jumps only, so a full board
    /// is worth 0. So where the [`phase`](Position::phase) is a removal, the value's outcome is that of
    /// the stones as they stand, and only the solver says who wins the game.
    ///
    /// # Errors
    /// Those of [any call](Self#errors).
    pub fn value(&mut self, position: &impl Position) -> Result<Value, Error> {
        let position = AnyBoard::of(position);
        self.run(|algebra, known| board::value(algebra, known, &position))
            .map(|game| self.algebra.export(game))
    }

    /// The independent regions of a position, whose values add up to its value. Stones that can
    /// never jump, be jumped or be in the way belong to none.
    ///
    /// ```
    /// use konane::{AnyBoard, Limits, values::Cache};
    ///
    /// let position: AnyBoard = "xo.....xo....o b".parse()?;
    /// let regions = Cache::new().calculator(Limits::new()).regions(&position)?;
    /// assert!(regions.iter().map(|region| region.value().to_string()).eq(["1", "*"]));
    /// assert_eq!(regions[1].position().to_string(), ".......xo..... b");
    /// # Ok::<(), konane::values::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [any call](Self#errors).
    pub fn regions(&mut self, position: &impl Position) -> Result<Vec<Region>, Error> {
        let position = AnyBoard::of(position);
        self.run(|algebra, known| board::regions(algebra, known, &position))
    }

    /// The file of a certificate of a position's value, for the program `konane check`. It proves that
    /// whoever starts loses the position less its value. That is a proof about the whole board, so it takes
    /// the product of the regions' work, where the value takes their sum.
    ///
    /// ```
    /// use konane::{AnyBoard, Limits, values::Cache};
    ///
    /// let position: AnyBoard = ".xo. b".parse()?;
    /// let file = Cache::new().calculator(Limits::new()).certify(&position)?;
    /// assert!(file.starts_with(b"konane certificate 2\n.xo. b\n*\n"));
    /// # Ok::<(), konane::values::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooLarge`], and those of [any call](Self#errors).
    pub fn certify(&mut self, position: &impl Position) -> Result<Vec<u8>, Error> {
        let mut position = AnyBoard::of(position);
        position.set_opening(Opening::Traditional);
        self.run(|algebra, known| {
            let game = board::value(algebra, known, &position)?;
            board::certificate(algebra, &position, game)
        })
    }

    /// Each region on a small board of its own, without working out any value.
    pub(crate) fn region_boards(&mut self, position: &AnyBoard) -> Result<Vec<AnyBoard>, Error> {
        self.run(|algebra, _| board::region_boards(algebra, position))
    }

    /// A player's jumps that no other jump of theirs beats, sorted. Whatever game is added to the
    /// position, if a jump wins then one of these does.
    ///
    /// # Errors
    /// Those of [any call](Self#errors).
    pub fn best_moves(
        &mut self,
        position: &impl Position,
        player: Player,
    ) -> Result<Vec<Move>, Error> {
        let position = AnyBoard::of(position);
        self.run(|algebra, known| board::best_moves(algebra, known, &position, player))
    }

    /// Reads a value or a sum of values, as [`str::parse`] does, but within these limits.
    ///
    /// # Errors
    /// [`Error::Parse`] with the cause and the column, and those of [any call](Self#errors).
    pub fn parse(&mut self, text: &str) -> Result<Value, Error> {
        self.derive(&[], &|algebra, _| parse::read(algebra, text))
    }

    /// The canonical form of `{left|right}`.
    ///
    /// # Errors
    /// Those of [any call](Self#errors).
    pub fn game(&mut self, left: &[Value], right: &[Value]) -> Result<Value, Error> {
        self.derive(&[], &|algebra, _| {
            let mut import = |options: &[Value]| -> Result<Vec<Id>, Error> {
                options.iter().map(|option| algebra.import(option)).collect()
            };
            let options = [import(left)?, import(right)?];
            algebra.game(&options)
        })
    }

    /// `g + h`.
    ///
    /// # Errors
    /// Those of [any call](Self#errors).
    pub fn add(&mut self, g: &Value, h: &Value) -> Result<Value, Error> {
        self.derive(&[g, h], &|algebra, games| algebra.sum(games[0], games[1]))
    }

    /// `g - h`.
    ///
    /// # Errors
    /// Those of [any call](Self#errors).
    pub fn subtract(&mut self, g: &Value, h: &Value) -> Result<Value, Error> {
        self.derive(&[g, h], &|algebra, games| algebra.difference(games[0], games[1]))
    }

    /// `-g`: the game with the players' roles swapped.
    ///
    /// # Errors
    /// Those of [any call](Self#errors).
    pub fn negate(&mut self, g: &Value) -> Result<Value, Error> {
        self.derive(&[g], &|algebra, games| algebra.negative(games[0]))
    }

    /// How `g` compares with `h`, or `None` if they are confused.
    ///
    /// ```
    /// use konane::{Limits, values::Cache};
    /// use std::cmp::Ordering;
    ///
    /// let mut cache = Cache::new();
    /// let mut calculator = cache.calculator(Limits::new());
    /// assert_eq!(calculator.compare(&"^".parse()?, &"*".parse()?)?, None);
    /// assert_eq!(calculator.compare(&"^^".parse()?, &"*".parse()?)?, Some(Ordering::Greater));
    /// # Ok::<(), konane::values::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [any call](Self#errors).
    pub fn compare(&mut self, g: &Value, h: &Value) -> Result<Option<Ordering>, Error> {
        self.run(|algebra, _| {
            let (g, h) = (algebra.import(g)?, algebra.import(h)?);
            Ok(match (algebra.at_most(g, h)?, algebra.at_most(h, g)?) {
                (true, true) => Some(Ordering::Equal),
                (true, false) => Some(Ordering::Less),
                (false, true) => Some(Ordering::Greater),
                (false, false) => None,
            })
        })
    }

    /// The work so far, as [`Limits::nodes`] counts it: positions, and steps of the algebra.
    pub fn nodes(&self) -> u64 {
        self.algebra.meter.nodes()
    }

    /// Counts work that is done beside the calculator, against its limits.
    pub(super) fn count(&mut self, nodes: usize) -> Result<(), Error> {
        self.algebra.count(nodes)
    }

    /// Makes a value from some others.
    pub(super) fn derive(
        &mut self,
        values: &[&Value],
        work: Derivation<'_>,
    ) -> Result<Value, Error> {
        let game = self.run(|algebra, _| {
            let games: Result<Vec<Id>, _> =
                values.iter().map(|value| algebra.import(value)).collect();
            work(algebra, &games?)
        })?;
        Ok(self.algebra.export(game))
    }

    /// Empties the cache.
    pub(super) fn forget(&mut self) {
        let limit = self.algebra.store.memory.limit();
        (*self.algebra.store, *self.regions) = (Store::new(limit), Known::new());
    }

    /// Does some work. If it runs out of memory of which earlier calls held some, it tries again.
    pub(super) fn run<T>(
        &mut self,
        work: impl Fn(&mut Algebra<'_>, &mut Known) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            let held = self.algebra.store.memory.used();
            let result = work(&mut self.algebra, self.regions);
            if !matches!(result, Err(Error::OutOfMemory)) {
                return result;
            }
            self.forget();
            if held == 0 {
                return result;
            }
        }
    }
}

impl fmt::Debug for Calculator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Calculator").field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}

/// Reads a value or a sum of values: what a value prints as, and what CGSuite prints, such as
/// `^^`, `^[3]*`, `+-1`, `Tiny(2)`, `{2||1|0}`, `↑∗` and `1/2 + * + {1|0}`.
///
/// A short text can stand for a huge sum, so this gives up after 100 million nodes or 256 MiB.
/// [`Calculator::parse`] takes other limits.
impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Cache::with_memory(256 << 20).calculator(Limits::new().nodes(100_000_000)).parse(text)
    }
}
