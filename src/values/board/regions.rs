//! Splits a position into regions that can never affect each other.
//!
//! Every stone starts as a group of its own. Two groups are joined if, each played alone, they
//! could use the same cell or jump each other. Once no two could, any play of the whole is a play
//! of each group alone, by induction on the moves: the position is the sum of the groups.

use alloc::vec;
use alloc::vec::Vec;

use super::patch::Patch;
use super::reach;
use crate::rules::bitboard::{Bits, Sealed, Shape, Stones, with_state};
use crate::values::Error;
use crate::values::algebra::Algebra;
use crate::{AnyBoard, Cell, Content, Player, Position};

/// A stone where it is, or where it might get to.
type Stone = (Cell, Player);

/// How many positions to visit for an exact reach: as a rule, and at the very most.
const USUAL_EFFORT: usize = 1 << 12;
const GREATEST_EFFORT: usize = 1 << 18;

struct Group {
    stones: Vec<Stone>,
    /// It includes the stones.
    reach: Vec<Stone>,
    /// If the reach is only a bound, the effort that failed to find the exact one.
    failed_effort: Option<usize>,
}

/// The regions in which someone can jump, in the reading order of their first stones. Each is cut
/// down to its reach, and the cells that it can't get to are blocked.
pub fn split(algebra: &mut Algebra<'_>, position: &AnyBoard) -> Result<Vec<Patch>, Error> {
    let alone = |stone| Group { stones: vec![stone], reach: vec![stone], failed_effort: None };
    let mut groups: Vec<Group> = stones(position).map(alone).collect();
    loop {
        algebra.spend_on_cells(position.size().area())?;
        let leaders = leaders(position, &groups);
        if look_closer(algebra, position, &mut groups, &leaders)? {
            continue;
        }
        let mut grown = vec![false; groups.len()];
        for (member, &leader) in
            leaders.iter().enumerate().filter(|&(member, &leader)| member != leader)
        {
            let stones = core::mem::take(&mut groups[member].stones);
            groups[leader].stones.extend(stones);
            grown[leader] = true;
        }
        if !grown.contains(&true) {
            break;
        }
        // With nothing to keep apart from, a bound will do.
        let effort = if leaders.iter().any(|&leader| leader != 0) { USUAL_EFFORT } else { 1 };
        for (group, _) in groups.iter_mut().zip(grown).filter(|&(_, grown)| grown) {
            group.find_reach(algebra, position, effort)?;
        }
        groups.retain(|group| !group.stones.is_empty());
    }
    groups.retain(|group| group.reach.len() > group.stones.len());
    Ok(groups.iter().map(|group| group.within_reach(position)).collect())
}

/// At least every stone that there is or might be in a position.
pub fn reach_of_all(algebra: &mut Algebra<'_>, position: &AnyBoard) -> Result<Vec<Stone>, Error> {
    let mut all =
        Group { stones: stones(position).collect(), reach: Vec::new(), failed_effort: None };
    all.find_reach(algebra, position, GREATEST_EFFORT)?;
    Ok(all.reach)
}

fn stones(position: &AnyBoard) -> impl Iterator<Item = Stone> {
    position.size().cells().filter_map(|cell| match position.content(cell) {
        Content::Stone(player) => Some((cell, player)),
        _ => None,
    })
}

/// Before a mere bound joins groups into a large one, tries harder for the exact reach. A search
/// of `n` stones costs some `2^(n/2)` positions, so that many are worth spending to avoid it.
fn look_closer(
    algebra: &mut Algebra<'_>,
    position: &AnyBoard,
    groups: &mut [Group],
    leaders: &[usize],
) -> Result<bool, Error> {
    let mut joined = vec![0; groups.len()];
    for (group, &leader) in groups.iter().zip(leaders) {
        joined[leader] += group.stones.len();
    }
    let mut looked = false;
    for (group, &leader) in groups.iter_mut().zip(leaders) {
        let effort = 1 << (joined[leader] / 2).min(GREATEST_EFFORT.ilog2() as usize);
        let has_much_company = 2 * joined[leader] >= 3 * group.stones.len();
        if has_much_company && group.failed_effort.is_some_and(|failed| failed < effort) {
            group.find_reach(algebra, position, effort)?;
            looked = true;
        }
    }
    Ok(looked)
}

/// For each group, the first group that it is joined to, directly or through others.
fn leaders(position: &AnyBoard, groups: &[Group]) -> Vec<usize> {
    let mut leaders: Vec<usize> = (0..groups.len()).collect();
    let leader = |leaders: &mut [usize], mut group: usize| {
        while leaders[group] != group {
            leaders[group] = leaders[leaders[group]];
            group = leaders[group];
        }
        group
    };
    let mut join = |first: usize, second: Option<usize>| {
        let Some(second) = second else { return };
        let (first, second) = (leader(&mut leaders, first), leader(&mut leaders, second));
        leaders[first.max(second)] = first.min(second);
    };
    // For each cell and colour, a group that might have such a stone there.
    let mut claims = vec![[None; 2]; position.size().area()];
    let reaches = || {
        groups
            .iter()
            .enumerate()
            .flat_map(|(group, Group { reach, .. })| reach.iter().map(move |&stone| (group, stone)))
    };
    for (group, (cell, player)) in reaches() {
        let claim = &mut claims[place(position, cell)];
        claim.iter().for_each(|&other| join(group, other));
        claim[player as usize] = Some(group);
    }
    for (group, (cell, player)) in reaches() {
        for (east, north) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let next = |cell: Cell| {
                let next = Cell::new(
                    cell.column().checked_add_signed(east)?,
                    cell.row().checked_add_signed(north)?,
                );
                (position.content(next) != Content::Blocked).then_some(next)
            };
            if let Some(over) = next(cell).filter(|&over| next(over).is_some()) {
                join(group, claims[place(position, over)][!player as usize]);
            }
        }
    }
    (0..groups.len()).map(|group| leader(&mut leaders, group)).collect()
}

impl Group {
    fn find_reach(
        &mut self,
        algebra: &mut Algebra<'_>,
        position: &AnyBoard,
        effort: usize,
    ) -> Result<(), Error> {
        let alone = self.with_room(position);
        algebra.spend_on_cells(alone.board().size().area())?;
        self.reach = with_state!(alone.board(), |state| {
            let exact = reach::exact(algebra, &state.shape, state.stones, effort)?;
            self.failed_effort = exact.is_none().then_some(effort);
            let reach = exact.unwrap_or_else(|| reach::bound(&state.shape, state.stones));
            listed(&alone, &state.shape, reach)
        });
        algebra.count(self.reach.len())
    }

    /// The group alone, with all the room that it could use.
    fn with_room(&self, position: &AnyBoard) -> Patch {
        let ground = |cell| match position.content(cell) {
            Content::Blocked => Content::Blocked,
            _ => Content::Empty,
        };
        self.placed_on(Patch::around(cells(&self.stones), reach::FURTHEST, position.size(), ground))
    }

    /// The group alone, with no cell but those of its reach.
    fn within_reach(&self, position: &AnyBoard) -> Patch {
        let mut patch = Patch::around(cells(&self.reach), 0, position.size(), |_| Content::Blocked);
        cells(&self.reach).for_each(|cell| patch.put(cell, Content::Empty));
        self.placed_on(patch)
    }

    fn placed_on(&self, mut patch: Patch) -> Patch {
        self.stones.iter().for_each(|&(cell, player)| patch.put(cell, Content::Stone(player)));
        patch
    }
}

fn cells(stones: &[Stone]) -> impl Iterator<Item = Cell> + Clone {
    stones.iter().map(|&(cell, _)| cell)
}

/// Some stones of a patch, as they lie on the whole board.
fn listed<B: Bits>(patch: &Patch, shape: &Shape<B>, stones: Stones<B>) -> Vec<Stone> {
    let list = |cells: B, player| {
        cells.indices().map(move |index| (patch.on_whole(shape.cell(index)), player))
    };
    list(stones.own, Player::Black).chain(list(stones.foe, Player::White)).collect()
}

fn place(position: &AnyBoard, cell: Cell) -> usize {
    usize::from(cell.row()) * usize::from(position.size().width()) + usize::from(cell.column())
}
