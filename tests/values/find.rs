//! Finding positions: their values are checked, and what is proved against a census.

use std::collections::HashMap;

use konane::values::census::{Census, Pattern};
use konane::values::{Cache, Finder, Found, Value};
use konane::{AnyBoard, Content, Limits, Position, Size};

use crate::algebra::read;

fn find(finder: Finder, value: &Value, nodes: u64) -> Option<Found> {
    let mut told = None;
    let found =
        finder.find(value, Limits::new().nodes(nodes), |found| told = Some(found.stones()))?;
    assert_eq!(Cache::new().calculator(Limits::new()).value(found.position()).as_ref(), Ok(value));
    assert_eq!((found.value(), told), (value, Some(found.stones())));
    Some(found)
}

fn has_starting_colours(position: &AnyBoard) -> bool {
    let start = AnyBoard::start(position.size());
    let is_stone = |&cell: &_| matches!(position.content(cell), Content::Stone(_));
    position
        .size()
        .cells()
        .filter(is_stone)
        .all(|cell| position.content(cell) == start.content(cell))
}

/// The fewest stones for each value, by trying every stone on every cell.
fn smallest(census: Census) -> HashMap<Value, u32> {
    let counts = census.run(Limits::new(), |_| ()).unwrap();
    counts
        .rows()
        .map(|row| (read(row.value), row.position.matches(['x', 'o']).count() as u32))
        .collect()
}

#[test]
fn on_one_board_the_proved_smallest_is_that_of_a_census() {
    for (size, alternating, most) in
        [("4x3", false, 4), ("7x1", false, 6), ("5x3", true, 5), ("4x4", true, 5)]
    {
        let size: Size = size.parse().unwrap();
        let (mut finder, mut pattern) = (Finder::new().size(size), Pattern::from(size));
        if alternating {
            (finder, pattern) = (finder.alternating(), pattern.alternating());
        }
        for (value, stones) in smallest(Census::new(pattern).max_stones(most)) {
            let found = find(finder, &value, 50_000_000).unwrap();
            assert_eq!((found.stones(), found.is_smallest()), (stones, true), "{value} on {size}");
            assert_eq!(found.position().size(), size);
            assert!(!alternating || has_starting_colours(found.position()), "{found:?}");
        }
    }
}

#[test]
fn on_any_board_the_proved_smallest_is_no_larger_than_on_one() {
    for (value, stones) in
        smallest(Census::new("5x5".parse::<Pattern>().unwrap().alternating()).max_stones(4))
    {
        let found = find(Finder::new().alternating(), &value, 50_000_000).unwrap();
        assert!(found.is_smallest() && found.stones() <= stones, "{found:?}");
        assert!(has_starting_colours(found.position()), "{found:?}");
    }
    for (value, stones) in [("0", 0), ("^", 3), ("*2", 4), ("*3", 6), ("-1/16", 6)] {
        let found = find(Finder::new(), &read(value), 50_000_000).unwrap();
        assert_eq!((found.stones(), found.is_smallest()), (stones, true), "{value}");
    }
}

#[test]
fn sums_and_constructions_give_some_position_at_once() {
    for value in
        ["-40", "27/32", "+-6", "Tiny(7)", "^9*3", "{5|2} + Miny(3) + 5/8", "+-1 +- 2 +- 4"]
    {
        for alternating in [false, true] {
            let finder = if alternating { Finder::new().alternating() } else { Finder::new() };
            let found = find(finder, &read(value), 1_000_000).unwrap_or_else(|| panic!("{value}"));
            assert!(!alternating || has_starting_colours(found.position()), "{found:?}");
        }
    }
}

#[test]
fn a_seed_and_a_limit_of_nodes_fix_the_result() {
    let hottest = |seed| {
        let finder = Finder::new().seed(seed).alternating();
        finder.hottest("5x5".parse().unwrap(), Limits::new().nodes(200_000), |_| ()).unwrap()
    };
    assert_eq!(hottest(1), hottest(1));
    assert_ne!(hottest(1), hottest(2));
    assert!(has_starting_colours(hottest(1).position()));
    assert!(hottest(1).value().thermograph().unwrap().temperature() > 1.into());
}

#[test]
fn sums_build_on_the_record_position() {
    for value in ["*4", "*5", "*7"] {
        let found = find(Finder::new(), &read(value), 300_000).unwrap_or_else(|| panic!("{value}"));
        assert!(!found.position().to_string().contains('#'), "{found:?}");
    }
}
