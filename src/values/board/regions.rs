//! Splits a position into regions that can never affect each other.
//!
//! Every stone starts as a group of its own. Two groups are joined if, each played alone, they
//! could use the same cell or jump each other. Once no two could, any play of the whole is a play
//! of each group alone, by induction on the moves: the position is the sum of the groups.

use alloc::vec;
use alloc::vec::Vec;

use super::patch::Patch;
use super::reach;
use crate::rules::bits::Bits;
use crate::rules::state::State;
use crate::rules::{Sealed, with_state};
use crate::values::Error;
use crate::values::algebra::Algebra;
use crate::{AnyBoard, Cell, Content, Player, Position};

/// A stone where it is, or where it might get to.
type Stone = (Cell, Player);

struct Group {
    stones: Vec<Stone>,
    /// It includes the stones.
    reach: Vec<Stone>,
}

/// The regions in which someone can jump, in the reading order of their first stones. Each is cut
/// down to its reach, and the cells that it can't get to are blocked.
pub fn split(algebra: &mut Algebra<'_>, position: &AnyBoard) -> Result<Vec<Patch>, Error> {
    let stone = |cell| match position.content(cell) {
        Content::Stone(player) => {
            Some(Group { stones: vec![(cell, player)], reach: vec![(cell, player)] })
        }
        _ => None,
    };
    let mut groups: Vec<Group> = position.size().cells().filter_map(stone).collect();
    loop {
        let leaders = leaders(position, &groups);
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
        // With nothing to keep apart from, a rough reach will do.
        let has_company = leaders.iter().any(|&leader| leader != 0);
        for (group, _) in groups.iter_mut().zip(grown).filter(|&(_, grown)| grown) {
            let alone = group.with_room(position);
            group.reach = with_state!(alone.board(), |state| reach_of(&alone, state, has_company));
            algebra.count(group.reach.len())?;
        }
        groups.retain(|group| !group.stones.is_empty());
    }
    groups.retain(|group| group.reach.len() > group.stones.len());
    Ok(groups.iter().map(|group| group.within_reach(position)).collect())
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

fn reach_of<B: Bits>(patch: &Patch, state: &State<B>, try_exact: bool) -> Vec<Stone> {
    let exact = try_exact.then(|| reach::exact(&state.shape, state.stones)).flatten();
    let reach = exact.unwrap_or_else(|| reach::bound(&state.shape, state.stones));
    let stones = |cells: B, player| {
        cells.indices().map(move |index| (patch.on_whole(state.shape.cell(index)), player))
    };
    stones(reach.own, Player::Black).chain(stones(reach.foe, Player::White)).collect()
}

fn place(position: &AnyBoard, cell: Cell) -> usize {
    usize::from(cell.row()) * usize::from(position.size().width()) + usize::from(cell.column())
}
