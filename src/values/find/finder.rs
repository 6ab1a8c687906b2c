//! The public door: what to look for, and how the ways of looking share the time.

use super::catalogue::Catalogue;
use super::clusters::Clusters;
use super::context::Context;
use super::goal::{Goal, Target, temperature};
use super::local_search::LocalSearch;
use super::metropolis::Metropolis;
use super::sketch::Sketch;
use super::sums;
use crate::limits::{Limits, Meter};
use crate::rules::zobrist::split_mix;
use crate::rules::{AnyBoard, Player, Position, Size};
use crate::values::{Cache, Number, Value};

/// Sums are first tried after this many nodes, and again each time that the nodes have doubled.
const FIRST_SUMS: u64 = 100_000;

/// A Metropolis search gets this many times the nodes of the walks, which soon find what they can.
const METROPOLIS_SHARE: u64 = 4;

/// The smallest known `*4`. No search finds one soon, so sums build on this.
const RECORD: &str = "...........x......../.....o....x.x......./....o.....x..x....../......x...oo...o..../\
    .x.x.x.x.xo.o.o.o.o./....x....x...o....../......o..o.....x..../....x..o.o....x..... b";

/// Looks for a position with a given value and few stones, or for the hottest on a board.
///
/// It lists all positions by their stones, fewest first, while that is cheap, and so may prove its
/// result smallest. Beside that it searches locally, and adds up positions that it has met. A
/// position with blocked cells is its last resort, and only where no [`size`](Self::size) is given.
///
/// ```
/// use konane::Limits;
/// use konane::values::Finder;
///
/// let found = Finder::new().find(&"*2".parse()?, Limits::new(), |_| ()).unwrap();
/// assert_eq!((found.stones(), found.is_smallest()), (4, true));
/// # Ok::<(), konane::values::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Finder {
    size: Option<Size>,
    alternating: bool,
    seed: u64,
    memory: usize,
}

/// A position that a [`Finder`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    position: AnyBoard,
    value: Value,
    is_smallest: bool,
}

impl Found {
    /// The position, with Black to move.
    pub fn position(&self) -> &AnyBoard {
        &self.position
    }

    /// Its value.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// How many stones it has.
    pub fn stones(&self) -> u32 {
        self.position.count_stones(Player::Black) + self.position.count_stones(Player::White)
    }

    /// Whether it has no blocked cell, and it is proved that no such position with its value has
    /// fewer stones, on any board that the finder allows.
    pub fn is_smallest(&self) -> bool {
        self.is_smallest
    }
}

impl Default for Finder {
    fn default() -> Self {
        Self::new()
    }
}

impl Finder {
    /// A finder that allows any board, with stones of either colour anywhere.
    pub fn new() -> Self {
        Self { size: None, alternating: false, seed: 0, memory: 256 << 20 }
    }

    /// Keeps to a board of this size.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Keeps each stone to the cells that have its colour on the starting board. Play need not
    /// be able to reach the result.
    pub fn alternating(self) -> Self {
        Self { alternating: true, ..self }
    }

    /// Another seed takes other random walks. With a limit of nodes, a seed fixes the result.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The most bytes for its cache: 256 MiB by default. Its lists take up to some 200 MiB more.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// The best position with this value that is found within `limits`. `improved` is told of each
    /// that is better than the last. It ends early only if it proves its result smallest, or that
    /// there is none, so give it a limit.
    pub fn find(
        &self,
        value: &Value,
        limits: Limits<'_>,
        mut improved: impl FnMut(&Found),
    ) -> Option<Found> {
        Run::new(self, Goal::Value(Target::new(value)), limits).run(&mut improved)
    }

    /// The position with the highest temperature that is found on a board of this size, whatever the
    /// finder's own. It goes on until `limits` stop it, and tells `improved` of each record.
    pub fn hottest(
        &self,
        size: Size,
        limits: Limits<'_>,
        mut improved: impl FnMut(&Found),
    ) -> Option<Found> {
        Run::new(&self.size(size), Goal::Hottest, limits).run(&mut improved)
    }
}

/// One search under way.
struct Run<'a> {
    goal: Goal,
    context: Context<'a>,
    catalogue: Catalogue,
    clusters: Clusters,
    local_search: LocalSearch,
    metropolis: Option<Metropolis>,
    /// No position with the value and without blocked cells has fewer stones.
    fewest: usize,
    /// The place in the catalogue of the hottest value, its temperature, and how many were seen.
    hottest: (usize, Number, usize),
}

impl<'a> Run<'a> {
    fn new(finder: &Finder, goal: Goal, limits: Limits<'a>) -> Self {
        let sides = finder.size.map(|size| (size.width().into(), size.height().into()));
        let (cache, meter) = (Cache::with_memory(finder.memory), Meter::new(limits));
        let mut context = Context {
            cache,
            meter,
            sides,
            alternating: finder.alternating,
            random: split_mix(finder.seed),
        };
        let mut catalogue = Catalogue::default();
        catalogue.offer(&mut context, &Value::default(), &Sketch::empty(sides.unwrap_or((1, 1))));
        if let Goal::Value(target) = &goal
            && target.value.names().any(|name| name.nimber >= 4)
        {
            let record = Sketch::of(&RECORD.parse().expect("it is a position"));
            context.value(&record).inspect(|value| catalogue.offer(&mut context, value, &record));
        }
        // Every move takes a stone, and one is always left.
        let fewest = match &goal {
            Goal::Value(target) if target.value != Value::default() => {
                usize::try_from(target.value.birthday()).unwrap_or(usize::MAX).saturating_add(1)
            }
            _ => 0,
        };
        let metropolis = match &goal {
            Goal::Value(target) if sides.is_none() => Metropolis::new(&mut context, &target.value),
            _ => None,
        };
        let (clusters, local_search) = (Clusters::new(), LocalSearch::new());
        Self {
            goal,
            context,
            catalogue,
            clusters,
            local_search,
            metropolis,
            fewest,
            hottest: (0, Number::from(-1), 0),
        }
    }

    fn run(&mut self, improved: &mut dyn FnMut(&Found)) -> Option<Found> {
        let cells =
            self.context.sides.map_or(Size::MAX_AREA, |sides| Sketch::empty(sides).area() as usize);
        // The nodes spent on listing, on walking and on the Metropolis search, and when sums are next due.
        let (mut spent, mut sums_due, mut told) = ([0; 3], FIRST_SUMS, None);
        loop {
            let (before, fewest) = (self.context.meter.nodes(), self.fewest);
            let best = self.best();
            let news = best.map(|(value, sketch)| (value.clone(), sketch.rank()));
            let is_smallest = best
                .is_some_and(|(_, sketch)| sketch.floor.is_none() && sketch.stones.len() <= fewest)
                && matches!(self.goal, Goal::Value(_));
            let has_ended = is_smallest || fewest >= cells || self.context.meter.is_stopped();
            if news != told || has_ended {
                let found = self.found(is_smallest);
                found.iter().filter(|_| news != told).for_each(&mut *improved);
                told = news;
                if has_ended {
                    return found;
                }
            }
            if before >= sums_due {
                self.try_sums();
                sums_due = 2 * self.context.meter.nodes();
            } else if spent[0] <= spent[1] && !self.clusters.has_ended {
                self.list();
                spent[0] += self.context.meter.nodes() - before;
            } else if spent[2] < METROPOLIS_SHARE * spent[1] && self.metropolis.is_some() {
                self.try_fan();
                spent[2] += self.context.meter.nodes() - before;
            } else {
                self.local_search.step(&mut self.context, &mut self.catalogue, &self.goal);
                self.context.meter.count(Meter::NODES_BETWEEN_LOOKS);
                spent[1] += self.context.meter.nodes() - before;
            }
        }
    }

    fn list(&mut self) {
        let complete = self.clusters.complete;
        self.clusters.step(&mut self.context, &mut self.catalogue);
        match &self.goal {
            Goal::Value(target) if self.clusters.complete > complete => {
                let limit = self.clusters.complete + 1;
                let fewest =
                    sums::fewest_stones(&mut self.context, &self.catalogue, &target.value, limit);
                self.fewest = self.fewest.max(fewest.unwrap_or(0));
            }
            // Hot positions have many stones, so the list gives only somewhere to start.
            Goal::Hottest => self.clusters.has_ended |= self.clusters.complete == 4,
            Goal::Value(_) => {}
        }
    }

    fn try_fan(&mut self) {
        let (Goal::Value(target), Some(metropolis)) = (&self.goal, &mut self.metropolis) else {
            return;
        };
        if let Some(sketch) = metropolis.step(&mut self.context)
            && self.context.value(&sketch).as_ref() == Some(&target.value)
        {
            self.catalogue.offer(&mut self.context, &target.value, &sketch);
        }
        // Its positions are large, so once there is any, the time is better spent on shrinking it.
        if self.catalogue.get(&target.value).is_some_and(|best| best.floor.is_none()) {
            self.metropolis = None;
        }
    }

    fn try_sums(&mut self) {
        let Goal::Value(target) = &self.goal else { return };
        for may_block in [false, true] {
            let is_wanted = !may_block
                || self.context.sides.is_none() && self.catalogue.get(&target.value).is_none();
            if is_wanted
                && let Some(sum) =
                    sums::find(&mut self.context, &mut self.catalogue, &target.value, may_block)
            {
                self.catalogue.offer(&mut self.context, &target.value, &sum);
            }
        }
    }

    fn found(&mut self, is_smallest: bool) -> Option<Found> {
        let (value, sketch) = self.best()?;
        Some(Found { position: sketch.board()?, value: value.clone(), is_smallest })
    }

    fn best(&mut self) -> Option<(&Value, &Sketch)> {
        let entries = &self.catalogue.entries;
        if let Goal::Value(target) = &self.goal {
            return Some((&target.value, self.catalogue.get(&target.value)?));
        }
        let (hottest, highest, seen) = &mut self.hottest;
        for (place, (value, _)) in entries.iter().enumerate().skip(*seen) {
            if let Some(higher) = temperature(value).filter(|heat| heat > highest) {
                (*hottest, *highest) = (place, higher);
            }
        }
        *seen = entries.len();
        entries.get(*hottest).map(|(value, sketch)| (value, sketch))
    }
}
