//! Values of positions, against known answers and against playing everything out.

use std::collections::{HashMap, HashSet};

use konane::values::{Cache, Calculator, Error, Outcome, Value, open_board};
use konane::{
    AnyBoard, Board, Cell, Content, Limits, Move, Opponent, Phase, Player, Position, Size, Symmetry,
};
use konane_tests::brute_force::stones;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const OPENING: &str = "xoxox/oxoxo/x..ox/oxoxo/xoxox";

fn board(rows: &str) -> AnyBoard {
    format!("{rows} b").parse().unwrap()
}

fn value(position: &impl Position) -> Value {
    Cache::new().calculator(Limits::new()).value(position).unwrap()
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

/// Each of a player's jumps, with the position after it and Black to move.
fn jumps(position: &AnyBoard, player: Player) -> Vec<(Move, AnyBoard)> {
    let mut position = position.clone();
    position.set_turn(player);
    let after = |jump| {
        let mut next = position.clone();
        next.play(jump).unwrap();
        next.set_turn(Player::Black);
        (jump, next)
    };
    position.moves().map(after).collect()
}

/// The value by definition: every position, with no regions and no guesses.
fn unsplit(
    calculator: &mut Calculator<'_>,
    known: &mut HashMap<AnyBoard, Value>,
    position: &AnyBoard,
) -> Value {
    if !known.contains_key(position) {
        let [left, right] = [Player::Black, Player::White].map(|player| -> Vec<Value> {
            jumps(position, player)
                .iter()
                .map(|(_, next)| unsplit(calculator, known, next))
                .collect()
        });
        known.insert(position.clone(), calculator.game(&left, &right).unwrap());
    }
    known[position].clone()
}

fn wins_moving_first(position: &AnyBoard, player: Player) -> bool {
    jumps(position, player).iter().any(|(_, next)| !wins_moving_first(next, !player))
}

type Pair = (u8, u8);
/// A clump, the steps east and north within it, and what to put there.
type Mark = (usize, u8, u8, u8);

/// A few clumps of stones, mostly on their own colours, and some blocked cells.
fn positions(most_stones: usize) -> impl Strategy<Value = AnyBoard> {
    let sizes = prop_oneof![8 => (3..9_u8, 3..9_u8), 4 => (9..15_u8, 2..12_u8), 1 => Just((30, 1)), 1 => Just((25, 20))];
    let marks = prop::collection::vec((0..3_usize, 0..4_u8, 0..3_u8, 0..12_u8), 4..=most_stones);
    let position = |((width, height), clumps, marks): (Pair, [Pair; 3], Vec<Mark>)| {
        let mut position = AnyBoard::empty(Size::new(width.into(), height.into()).unwrap());
        for (clump, east, north, kind) in marks {
            let (column, row): (u8, u8) = clumps[clump];
            let cell = Cell::new((column / 2 + east) % width, (row / 2 + north) % height);
            let usual = [Player::Black, Player::White][usize::from(cell.column() + cell.row()) % 2];
            let content = match kind {
                0 => Content::Blocked,
                1 => Content::Stone(!usual),
                _ => Content::Stone(usual),
            };
            position.set(cell, content).unwrap();
        }
        position
    };
    let is_past_the_opening = |position: &AnyBoard| {
        position.size().cells().filter(|&cell| position.content(cell) == Content::Empty).count() > 1
    };
    (sizes, [(0..14_u8, 0..8_u8), (0..14, 0..8), (0..14, 0..8)], marks)
        .prop_map(position)
        .prop_filter("an opening", is_past_the_opening)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn split_equals_unsplit(position in positions(18)) {
        let mut cache = Cache::new();
        let calculator = &mut cache.calculator(Limits::new());
        let whole = unsplit(calculator, &mut HashMap::new(), &position);
        prop_assert_eq!(&value(&position), &whole);

        let (mut sum, mut used) = (Value::default(), HashSet::new());
        for region in calculator.regions(&position)? {
            let mut visited = HashMap::new();
            prop_assert_eq!(region.value(), &unsplit(calculator, &mut visited, region.position()));
            sum = calculator.add(&sum, region.value())?;
            prop_assert!(region.cells().iter().all(|&cell| used.insert(cell)));
            for later in visited.keys() {
                let mut stones = later.size().cells().filter(|&cell| matches!(later.content(cell), Content::Stone(_)));
                prop_assert!(stones.all(|cell| region.cells().contains(&cell)));
            }
        }
        prop_assert_eq!(sum, whole);
    }

    #[test]
    fn the_open_board_is_worth_what_a_far_wider_one_is(position in positions(12)) {
        let (size, margin) = (position.size(), 7);
        let grown = |side: u8| usize::from(side + 2 * margin);
        let mut wide = AnyBoard::empty(Size::new(grown(size.width()), grown(size.height()))?);
        for cell in size.cells() {
            wide.set(Cell::new(cell.column() + margin, cell.row() + margin), position.content(cell))?;
        }
        prop_assert_eq!(value(&open_board(&position)?), value(&wide));
    }

    #[test]
    fn the_outcome_agrees_with_playing_it_out(position in positions(13)) {
        let outcome = match [Player::Black, Player::White].map(|first| wins_moving_first(&position, first)) {
            [true, true] => Outcome::First,
            [true, false] => Outcome::Left,
            [false, true] => Outcome::Right,
            [false, false] => Outcome::Second,
        };
        prop_assert_eq!(value(&position).outcome(), outcome);
    }

    #[test]
    fn the_best_moves_are_those_that_no_other_beats(position in positions(14), black: bool) {
        let (player, better) = if black { (Player::Black, 1) } else { (Player::White, -1) };
        let (mut cache, mut known) = (Cache::new(), HashMap::new());
        let calculator = &mut cache.calculator(Limits::new());
        let options: Vec<_> = jumps(&position, player).into_iter().map(|(jump, next)| (jump, unsplit(calculator, &mut known, &next))).collect();
        let mut beats = |g, h| calculator.compare(g, h).unwrap() == Some(better.cmp(&0));
        let unbeaten = options.iter().filter(|(_, h)| !options.iter().any(|(_, g)| beats(g, h)));
        let mut expected: Vec<Move> = unbeaten.map(|&(jump, _)| jump).collect();
        expected.sort();
        prop_assert_eq!(calculator.best_moves(&position, player)?, expected);
    }
}

#[test]
fn values_temperatures_means_and_stops_match_the_tables() {
    let mut cache = Cache::new();
    for row in rows(include_str!("../data/values.tsv"))
        .chain(rows(include_str!("../data/values-hard.tsv")))
    {
        let value = cache.calculator(Limits::new()).value(&board(row[0])).unwrap();
        assert_eq!(value.to_string(), row[1], "{}", row[0]);
        assert_eq!(row[1].parse(), Ok(value.clone()));
        if row.len() > 2 {
            let graph = value.thermograph().unwrap();
            let numbers =
                [graph.temperature(), graph.mean(), value.left_stop(), value.right_stop()];
            assert_eq!(numbers.map(|number| number.to_string()), row[2..], "{}", row[0]);
        }
    }
}

/// Here the search takes the engine's order of moves, and its bounds.
#[test]
fn the_ends_of_real_games_are_worth_what_playing_them_out_gives() {
    for seed in 0..24 {
        let size = ["6x6", "8x5", "4x8"][seed % 3];
        let (mut position, mut player) =
            (AnyBoard::start(size.parse().unwrap()), Opponent::easy(seed as u64));
        while stones(&position) > 13
            && let Some(chosen) = player.choose(&position)
        {
            position.play(chosen).unwrap();
        }
        // A game that ends early leaves the winner too much to play out.
        if stones(&position) > 20 {
            continue;
        }
        position.set_turn(Player::Black);
        let mut cache = Cache::new();
        let whole = unsplit(&mut cache.calculator(Limits::new()), &mut HashMap::new(), &position);
        assert_eq!(value(&position), whole, "{position}");
    }
}

#[test]
fn the_records_in_the_manual_have_their_values() {
    let manual = include_str!("../../docs/values.md");
    let records =
        manual.split("### The smallest known").nth(1).unwrap().split("\n## ").next().unwrap();
    let mut checked = 0;
    for line in records.lines() {
        let fields: Vec<&str> =
            line.split(['|', '\'']).map(|field| field.trim_matches([' ', '`'])).collect();
        match fields[..] {
            ["", wanted, stones, rows, ""] if stones.parse::<usize>().is_ok() => {
                assert_eq!(Ok(value(&board(rows))), wanted.parse());
                assert_eq!(rows.matches(['x', 'o']).count().to_string(), stones);
            }
            ["", _, heat, rows, command, ""] if command.contains(" --") => {
                assert_eq!(
                    value(&board(rows)).thermograph().unwrap().temperature().to_string(),
                    heat
                );
            }
            ["konane value", rows, ""] => assert_eq!(value(&board(rows)).to_string(), "*4"),
            _ => continue,
        }
        checked += 1;
    }
    assert!(checked >= 20, "only {checked} rows were recognised");
}

#[test]
fn the_published_families_are_reproduced() {
    for row in rows(include_str!("../data/published.tsv")) {
        assert_eq!(value(&board(row[0])).to_string(), row[1], "{}", row[2]);
    }
}

#[test]
fn a_value_ignores_the_turn_the_opening_and_the_type_of_board() {
    let white_to_move: Board<3, 1> = "xo. w".parse().unwrap();
    assert_eq!(white_to_move.phase(), Phase::SecondRemoval);
    assert_eq!(value(&white_to_move).to_string(), "1");
    assert_eq!(value(&board("xo.")), value(&white_to_move));
    assert_eq!(value(&Board::<8>::start()).to_string(), "0");
    let best = Cache::new().calculator(Limits::new()).best_moves(&white_to_move, Player::White);
    assert_eq!(best, Ok(Vec::new()));
}

#[test]
fn regions_that_look_apart_but_can_meet_stay_together() {
    let count = |rows| Cache::new().calculator(Limits::new()).regions(&board(rows)).unwrap().len();
    assert_eq!(count(".xo..xo."), 1);
    assert_eq!(count(".xo...xo."), 2);
    assert_eq!(count(".xo.#.xo."), 2);
    assert_eq!(count("xx..oo"), 0);
}

#[test]
fn large_regions_stay_apart_where_only_their_exact_reach_shows_it() {
    let block = ["xoxo", "ox.x", "x.xo", ".xox"];
    let (space, gap) = (["...."; 4], ".".repeat(5));
    let rows = |row: &dyn Fn(&str) -> String| {
        [space, block, space].concat().into_iter().map(row).collect::<Vec<_>>().join("/")
    };
    let one = value(&board(&rows(&|row| format!("{gap}{row}{gap}"))));
    let three = board(&rows(&|row| format!("{gap}{row}{gap}{row}{gap}{row}{gap}")));
    let regions = Cache::new().calculator(Limits::new().nodes(500_000)).regions(&three).unwrap();
    assert!(regions.iter().map(|region| region.value()).eq([&one; 3]));
}

#[test]
fn ten_regions_cost_ten_times_one() {
    // They differ, so that the cache doesn't help, and are numbers, so that their sum is short.
    let lines: Vec<String> =
        (5..15).map(|pairs| format!("..{:.<31}", "xo".repeat(pairs) + "x")).collect();
    let cost = |lines: &[String]| {
        let (mut cache, gap) = (Cache::new(), format!("/{}", ".".repeat(33)).repeat(4));
        let mut calculator = cache.calculator(Limits::new());
        let rows: Vec<String> = lines.iter().map(|line| format!("{gap}/{line}{gap}")).collect();
        (calculator.value(&board(&rows.concat()[1..])).unwrap().to_string(), calculator.nodes())
    };
    let apart: u64 = lines.chunks(1).map(|line| cost(line).1).sum();
    let (sum, together) = cost(&lines);
    assert_eq!(sum, "-95");
    assert!(together < 2 * apart, "{together} nodes together, {apart} apart");
}

#[test]
fn a_region_is_searched_once_however_it_is_moved_turned_or_coloured() {
    let mut cache = Cache::new();
    let mut cost = |position: &AnyBoard| {
        let mut calculator = cache.calculator(Limits::new());
        (calculator.value(position).unwrap().to_string(), calculator.nodes())
    };
    let (first, searched) = cost(&board(OPENING));
    let turned = board(OPENING).transformed(Symmetry::TurnLeft).unwrap();
    let moved = board(&format!("##{}/#######", OPENING.replace('/', "/##")));
    let swapped = board(&OPENING.replace('x', "-").replace('o', "x").replace('-', "o"));
    for (position, expected) in
        [(turned, first.clone()), (moved, first.clone()), (swapped, format!("-{first}"))]
    {
        let (found, nodes) = cost(&position);
        assert_eq!(found, expected);
        assert!(nodes * 10 < searched, "{nodes} nodes after {searched}");
    }
}

#[test]
fn a_stop_of_any_kind_is_an_error_and_leaves_the_cache_usable() {
    let (opening, mut cache) = (board(OPENING), Cache::new());
    assert_eq!(
        cache.calculator(Limits::new().stop_when(&|| true)).value(&opening),
        Err(Error::Stopped)
    );
    for row in rows(include_str!("../data/values.tsv")).step_by(7) {
        let attempt =
            |power| cache.calculator(Limits::new().nodes(2_u64.pow(power))).value(&board(row[0]));
        let answer = (0..).map(attempt).find(|answer| *answer != Err(Error::Stopped));
        assert_eq!(answer, Some(row[1].parse()));
    }
}

#[test]
fn a_search_forgets_in_little_memory_and_threads_find_the_same_values() {
    for row in rows(include_str!("../data/values-hard.tsv")) {
        for (bytes, threads) in [(300 << 10, 1), (600 << 10, 3), (64 << 20, 2)] {
            let mut cache = Cache::with_memory(bytes);
            let mut calculator = cache.calculator(Limits::new());
            calculator.set_threads(threads);
            assert_eq!(calculator.value(&board(row[0])), row[1].parse(), "{}", row[0]);
        }
    }
}

#[test]
fn a_long_search_tells_its_progress() {
    let (told, mut cache) = (std::cell::RefCell::new(Vec::new()), Cache::new());
    let tell = |nodes| told.borrow_mut().push(nodes);
    let mut calculator = cache.calculator(Limits::new().nodes(400_000));
    calculator.set_progress(&tell);
    let opening = board("..xoxox/oxoxoxo/xoxoxox/oxoxoxo/xoxoxox/oxoxoxo/xoxoxox");
    assert_eq!(calculator.value(&opening), Err(Error::Stopped));
    assert!(told.borrow().is_sorted() && told.borrow().last() > Some(&60_000));
}

#[test]
fn too_little_memory_is_an_error_and_a_full_cache_starts_again() {
    assert_eq!(
        Cache::with_memory(500).calculator(Limits::new()).value(&board(OPENING)),
        Err(Error::OutOfMemory)
    );
    let mut cache = Cache::with_memory(40 << 10);
    let mut calculator = cache.calculator(Limits::new());
    for row in rows(include_str!("../data/values.tsv")) {
        let fresh = Cache::with_memory(20 << 10).calculator(Limits::new()).value(&board(row[0]));
        match calculator.value(&board(row[0])) {
            Ok(value) => assert_eq!(value.to_string(), row[1]),
            Err(error) => assert_eq!((error, fresh), (Error::OutOfMemory, Err(Error::OutOfMemory))),
        }
    }
}

#[test]
fn the_longest_play_on_the_largest_board_is_an_error_not_a_stack_overflow() {
    let mut position = AnyBoard::start("64x64".parse().unwrap());
    for cell in [Cell::new(0, 63), Cell::new(1, 63)] {
        position.set(cell, Content::Empty).unwrap();
    }
    let search = move || Cache::new().calculator(Limits::new().nodes(20_000)).value(&position);
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap(), Err(Error::TooDeep));
}
