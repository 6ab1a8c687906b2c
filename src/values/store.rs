//! Holds each canonical form once, so that a game is a 32-bit id and equality is free.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::num::NonZeroU32;
use core::ops::Range;

use hashbrown::HashMap;

use super::map::Map;
use super::memory::Memory;
use super::number::Cut;
use super::number_up_star::NumberUpStar;
use super::side::Side;
use super::{Error, Number, Value};

/// A game in a [`Store`]. Two canonical forms are equal exactly when their ids are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(NonZeroU32);

impl Id {
    /// No game has this id.
    pub const SEPARATOR: Self = Self(NonZeroU32::MAX);

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

pub(super) struct Node {
    /// `x ≤ G` exactly for the numbers up to this cut.
    pub lower: Cut,
    /// `G ≤ x` exactly for the numbers from this cut on.
    pub upper: Cut,
    pub name: Option<NumberUpStar>,
    pub negative: Option<Id>,
    /// The places of Left's and Right's options, each in written order. A named game gets them
    /// when first asked, or `1000` would bring a thousand games with it.
    options: Option<[Range<u32>; 2]>,
    nesting: u32,
}

/// An operation whose results are remembered.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Sum(Id, Id),
    Heat(Id, Id),
    DropStars(Id),
    AtomicWeight(Id),
    Companion(Id),
    OrdinalSum(Id, Id),
    Norton(Id, Id),
    Overheat(Id, Id, Id),
}

pub(super) struct Store {
    nodes: Vec<Node>,
    options: Vec<Id>,
    named: HashMap<NumberUpStar, Id>,
    /// The canonical form of each `{left|right}` seen so far, by its two lists.
    pub forms: Map<Box<[Id]>, Id>,
    /// Whether the first game is at most the second.
    pub comparisons: Map<(Id, Id), bool>,
    pub results: Map<Operation, Id>,
    pub memory: Memory,
}

impl Store {
    pub fn new(bytes: usize) -> Self {
        Self {
            nodes: Vec::new(),
            options: Vec::new(),
            named: HashMap::new(),
            forms: Map::new(),
            comparisons: Map::new(),
            results: Map::new(),
            memory: Memory::new(bytes),
        }
    }

    #[inline]
    pub fn node(&self, game: Id) -> &Node {
        &self.nodes[game.index()]
    }

    #[inline]
    pub fn as_number(&self, game: Id) -> Option<Number> {
        self.node(game).name?.as_number()
    }

    pub fn is_integer(&self, game: Id) -> bool {
        self.as_number(game).is_some_and(Number::is_integer)
    }

    /// Whether `g ≤ h`, if that needs no play. Their cuts nearly always tell.
    #[inline]
    pub fn known_at_most(&self, g: Id, h: Id) -> Option<bool> {
        let (first, second) = (self.node(g), self.node(h));
        if g == h || first.upper <= second.lower {
            Some(true)
        } else if first.upper > second.upper || first.lower > second.lower {
            Some(false)
        } else if let (Some(first), Some(second)) = (first.name, second.name) {
            Some(first.at_most(second))
        } else {
            self.comparisons.get(&(g, h))
        }
    }

    pub fn set_negatives(&mut self, game: Id, negative: Id) {
        self.nodes[game.index()].negative = Some(negative);
        self.nodes[negative.index()].negative = Some(game);
    }

    pub fn named(&mut self, name: impl Into<NumberUpStar>) -> Result<Id, Error> {
        let name = name.into();
        if let Some(&game) = self.named.get(&name) {
            return Ok(game);
        }
        let (lower, upper) = (name.lower_cut(), name.upper_cut());
        let game = self.push(Node {
            lower,
            upper,
            name: Some(name),
            negative: None,
            options: None,
            nesting: 0,
        })?;
        self.memory.insert(&mut self.named, name, game)?;
        Ok(game)
    }

    /// Adds `{left|right}` as it stands, between the given cuts.
    pub fn unnamed(
        &mut self,
        left: &[Id],
        right: &[Id],
        lower: Cut,
        upper: Cut,
    ) -> Result<Id, Error> {
        let deepest = left.iter().chain(right).map(|&option| self.node(option).nesting).max();
        let nesting = deepest.unwrap_or(0) + 1;
        if nesting > Value::MAX_NESTING {
            return Err(Error::TooDeep);
        }
        let options = Some([self.push_options(left)?, self.push_options(right)?]);
        self.push(Node { lower, upper, name: None, negative: None, options, nesting })
    }

    /// The places of a side's options, for [`option`](Self::option). They borrow nothing, so the
    /// store may grow meanwhile.
    #[inline]
    pub fn places(&mut self, game: Id, side: Side) -> Result<Range<u32>, Error> {
        if let Node { options: None, name: Some(name), .. } = *self.node(game) {
            self.expand(game, name)?;
        }
        Ok(self.known_places(game, side))
    }

    #[inline]
    pub fn option(&self, place: u32) -> Id {
        self.options[place as usize]
    }

    /// A side's options in a game that has no name.
    pub fn listed(&self, game: Id, side: Side) -> &[Id] {
        let places = self.known_places(game, side);
        &self.options[places.start as usize..places.end as usize]
    }

    /// Puts games in written order.
    pub fn sort(&self, games: &mut [Id]) {
        games.sort_unstable_by(|&g, &h| self.written_order(g, h));
    }

    /// The order in which options are written: named games first, then by Left's and by Right's
    /// options. It depends on the games alone, not on their ids.
    fn written_order(&self, g: Id, h: Id) -> Ordering {
        let by_options = |side| {
            let (ours, theirs) = (self.listed(g, side), self.listed(h, side));
            match ours.iter().zip(theirs).find(|(g, h)| g != h) {
                Some((&g, &h)) => self.written_order(g, h),
                None => ours.len().cmp(&theirs.len()),
            }
        };
        match (self.node(g).name, self.node(h).name) {
            (Some(g), Some(h)) => g.cmp(&h),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => by_options(Side::Left).then_with(|| by_options(Side::Right)),
        }
    }

    #[inline]
    fn known_places(&self, game: Id, side: Side) -> Range<u32> {
        self.node(game).options.as_ref().map_or(0..0, |options| options[side as usize].clone())
    }

    #[cold]
    fn expand(&mut self, game: Id, name: NumberUpStar) -> Result<(), Error> {
        let mut push = |names: Vec<NumberUpStar>| {
            let games: Result<Vec<Id>, _> =
                names.into_iter().map(|name| self.named(name)).collect();
            self.push_options(&games?)
        };
        let options = [push(name.left_options())?, push(name.right_options())?];
        self.nodes[game.index()].options = Some(options);
        Ok(())
    }

    fn push(&mut self, node: Node) -> Result<Id, Error> {
        let id = u32::try_from(self.nodes.len() + 1).ok().and_then(NonZeroU32::new).map(Id);
        let game = id.filter(|&id| id != Id::SEPARATOR).ok_or(Error::OutOfMemory)?;
        self.memory.push(&mut self.nodes, node)?;
        Ok(game)
    }

    fn push_options(&mut self, games: &[Id]) -> Result<Range<u32>, Error> {
        let start = self.options.len();
        let end = u32::try_from(start + games.len()).map_err(|_| Error::OutOfMemory)?;
        for &game in games {
            self.memory.push(&mut self.options, game)?;
        }
        Ok(start as u32..end)
    }
}
