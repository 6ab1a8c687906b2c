//! The census as a library: limits on stones, stopping, and merging.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::num::NonZeroUsize;

use konane::values::Cache;
use konane::values::census::{
    Census, Counts, Error, Format, Merge, MergeError, Pattern, Shard, count_distinct,
};
use konane::{AnyBoard, Limits, Position, Symmetry};

fn census(pattern: &str) -> Census {
    Census::new(pattern.parse().unwrap()).positions(NonZeroUsize::MAX)
}

fn run(census: &Census) -> Counts {
    census.run(Limits::new(), |_| ()).unwrap()
}

fn values(counts: &Counts) -> BTreeMap<&str, &str> {
    counts.rows().map(|row| (row.position, row.value)).collect()
}

#[test]
fn a_limit_on_stones_leaves_just_the_positions_within_it() {
    for pattern in ["3x2", "XOXO/OXOX", ".?X?./#?xo?", "xo."] {
        let whole = run(&census(pattern));
        for most in [0, 1, 2, 3, 5, u32::MAX] {
            let mut expected = values(&whole);
            expected.retain(|rows, _| rows.matches(['x', 'o']).count() <= most as usize);
            let limited = run(&census(pattern).max_stones(most));
            assert_eq!(limited.total(), expected.len() as u64);
            assert_eq!(values(&limited), expected);
        }
    }
}

#[test]
fn a_limit_on_stones_brings_a_large_board_within_reach() {
    let fails = |census: Census| census.run(Limits::new(), |_| ()).err();
    assert_eq!(fails(census("8x8")), Some(Error::TooMany));
    assert_eq!(fails(census("64x64").max_stones(4000)), Some(Error::TooMany));
    // The empty board, and a stone of either colour on one of ten kinds of cell.
    assert_eq!(run(&census("8x8").max_stones(1)).total(), 21);
}

#[test]
fn a_stopped_census_keeps_its_counts_and_will_not_merge() {
    let (census, mut shares) = (census("4x2").shard(Shard::new(1, 1).unwrap()), Vec::new());
    let part = census.run(Limits::new().nodes(5000), |share| shares.push(share)).unwrap();
    let whole = run(&census);
    assert!(whole.is_complete() && !part.is_complete());
    assert!((1..whole.total()).contains(&part.total()));
    assert!(shares.is_sorted() && shares[0] < shares[shares.len() - 1]);
    let all = values(&whole);
    assert!(part.rows().all(|row| all[row.position] == row.value));
    let refusal = Merge::new().add("part", part.text(Format::Tsv).to_string().lines());
    assert!(refusal.unwrap_err().to_string().contains("unfinished"));
}

#[test]
fn a_refused_shard_leaves_the_merge_as_it_was() {
    let census = census("3x2").max_stones(4);
    let [first, second] = [1, 2].map(|index| {
        let part = run(&census.clone().shard(Shard::new(index, 2).unwrap()));
        part.text(Format::JsonLines).to_string()
    });
    let mut merge = Merge::new();
    assert_eq!(merge.clone().finish().err(), Some(MergeError::Empty));
    merge.add("a", first.lines()).unwrap();
    assert!(matches!(merge.add("b", first.lines()), Err(MergeError::Repeated { index: 1, .. })));
    assert!(matches!(merge.add("c", second.lines().skip(1)), Err(MergeError::Unreadable { .. })));
    // Another writer of JSON may add blanks, and escape slashes.
    let respelt = second.replace("\":", "\" : ").replace(",\"", " , \"").replace('/', "\\/");
    merge.add("d", respelt.lines()).unwrap();
    assert!(merge.finish().unwrap().rows().eq(run(&census).rows()));
}

#[test]
fn a_shard_with_any_character_altered_is_refused() {
    let counts = run(&census("4x1").find("-1".parse().unwrap()).shard(Shard::new(1, 1).unwrap()));
    for format in [Format::Tsv, Format::JsonLines] {
        let text = counts.text(format).to_string();
        Merge::new().add("whole", text.lines()).unwrap();
        for (at, old) in text.match_indices(|c| "0123456789xo.?-".contains(c)) {
            for new in ["1", "2", "x", "."].into_iter().filter(|&new| new != old) {
                let altered = [&text[..at], new, &text[at + 1..]].concat();
                // A field that is null may as well be missing.
                let is_harmless = !altered.contains("max_stones") || !altered.contains("positions");
                assert!(is_harmless || Merge::new().add("", altered.lines()).is_err(), "{altered}");
            }
        }
    }
}

/// The positions after each number of plies.
fn plies(start: &AnyBoard) -> impl Iterator<Item = HashSet<AnyBoard>> {
    std::iter::successors(Some(HashSet::from([start.clone()])), |ply| {
        let next = ply
            .iter()
            .flat_map(|position| position.moves().map(|played| position.after(played).unwrap()));
        Some(HashSet::from_iter(next)).filter(|next| !next.is_empty())
    })
}

#[test]
fn distinct_positions_are_those_that_playing_every_move_gives() {
    for (size, depth) in
        [("4x4", 99), ("5x3", 99), ("1x1", 3), ("8x8", 5), ("13x6", 5), ("20x20", 4)]
    {
        let start = AnyBoard::start(size.parse().unwrap());
        let expected = plies(&start).take(depth + 1).map(|ply| ply.len() as u64).collect();
        assert_eq!(count_distinct(&start, depth, 1 << 30, Limits::new()), Ok(expected));
    }
    let start = AnyBoard::start("8x8".parse().unwrap());
    assert_eq!(count_distinct(&start, 99, 1 << 16, Limits::new()), Err(Error::TooManyReachable));
    assert_eq!(count_distinct(&start, 99, 1 << 30, Limits::new().nodes(999)), Err(Error::Stopped));
}

#[test]
fn a_reachable_census_has_each_position_of_any_game_once_up_to_symmetry() {
    for size in ["4x4", "5x3", "4x3", "9x1"] {
        let start = AnyBoard::start(size.parse().unwrap());
        let rows = |position: AnyBoard| position.to_string().split(' ').next().unwrap().to_owned();
        let ways =
            Symmetry::all(start.size()).filter(|&way| start.transformed(way).unwrap() == start);
        let least = |position: AnyBoard| {
            ways.clone().map(|way| rows(position.transformed(way).unwrap())).min().unwrap()
        };
        let expected = BTreeSet::from_iter(plies(&start).skip(2).flatten().map(least));

        let whole = Census::new(Pattern::reachable(start.size())).positions(NonZeroUsize::MAX);
        let (counts, mut cache, mut merge) = (run(&whole), Cache::new(), Merge::new());
        assert!(values(&counts).keys().eq(&expected) && counts.total() == expected.len() as u64);
        for row in counts.rows() {
            let position: AnyBoard = format!("{} b", row.position).parse().unwrap();
            assert_eq!(cache.calculator(Limits::new()).value(&position), row.value.parse());
        }
        for index in 1..=2 {
            let part =
                run(&census(&format!("{size} reachable")).shard(Shard::new(index, 2).unwrap()));
            merge.add("", part.text(Format::Tsv).to_string().lines()).unwrap();
        }
        assert!(merge.finish().unwrap().rows().eq(counts.rows()));
    }
}

#[test]
fn a_census_that_runs_out_of_memory_forgets_and_counts_the_same() {
    let census = Census::new("4x3".parse().unwrap()).max_stones(6).find("*2".parse().unwrap());
    assert!(run(&census.clone().memory(30 << 10)).rows().eq(run(&census).rows()));
}

#[test]
fn the_column_of_temperatures_puts_the_hottest_first() {
    let counts = run(&Census::new("6x1".parse().unwrap()));
    let text = counts.text_by_temperature(Format::Tsv).unwrap().to_string();
    assert!(text.starts_with("value\tcount\tposition\ttemperature\n"));
    let temperature = |line: &str| {
        let graph = line
            .split('\t')
            .next()
            .unwrap()
            .parse::<konane::values::Value>()
            .unwrap()
            .thermograph()
            .unwrap();
        assert!(line.ends_with(&format!("\t{}", graph.temperature())));
        graph.temperature()
    };
    let temperatures = Vec::from_iter(text.lines().skip(1).map(temperature));
    assert!(temperatures.len() == counts.count_values() && temperatures.iter().rev().is_sorted());
}

#[test]
fn a_census_adds_up_the_regions_of_a_board_that_has_room_for_them() {
    let (gap, rows) = ("...............", "..xo......xo.../...xo.....xo.../..x........x...");
    let whole = census(&[gap, rows, gap, gap, rows, gap].join("/"));
    assert!(whole.run(Limits::new().nodes(300_000), |_| ()).unwrap().is_complete());
}
