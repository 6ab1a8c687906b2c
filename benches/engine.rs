//! Times the rules, the search, the levels and the research tools. `docs/performance.md` says how to run it.

mod by_hand;
mod peer;
mod random_games;
mod research;
mod sizes;
mod steps;

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, Throughput};
use konane::{AnyBoard, Board, Daily, Date, Evaluation, Level, Limits, Opponent, Position};
use konane::{Search, Size, Table};
use minimax::Strategy;

const TABLE_BYTES: usize = 4 << 20;

fn main() {
    if std::env::args().any(|argument| argument == "steps") {
        return steps::report();
    }
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    rules(&mut criterion, "Board<8>", Board::<8>::start());
    rules(&mut criterion, "AnyBoard 8x8", start(8, 8));
    rules(&mut criterion, "AnyBoard 18x18", start(18, 18));
    random_games::time(&mut criterion);
    perft(&mut criterion);
    search(&mut criterion);
    sizes::time(&mut criterion);
    beside_the_peer(&mut criterion);
    levels(&mut criterion);
    research::time(&mut criterion);
    criterion.final_summary();
}

/// Random numbers that cost next to nothing: xorshift.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}

fn start(width: usize, height: usize) -> AnyBoard {
    AnyBoard::start(Size::new(width, height).expect("a valid size"))
}

/// Each position in which Medium moved, in a game against itself. Medium never changes, so every
/// commit is timed on the same positions.
fn game<P: Position>(mut position: P, seed: u64) -> Vec<P> {
    let (mut medium, mut positions) = (Opponent::medium(seed), Vec::new());
    while let Some(next) = medium.choose(&position) {
        positions.push(position.clone());
        position.play_unchecked(next);
    }
    positions
}

/// An early, a middling and a later position from each of two games.
fn middle_games() -> Vec<Board<8>> {
    (0..2)
        .flat_map(|seed| game(Board::start(), seed).into_iter().step_by(7).skip(1).take(3))
        .collect()
}

/// Perft as a game maker would write it, which plays every move.
fn walk(position: &impl Position, depth: u8) -> u64 {
    if depth == 0 {
        black_box(position);
        return 1;
    }
    let mut leaves = 0;
    for legal in position.moves() {
        let mut next = position.clone();
        next.play_unchecked(legal);
        leaves += walk(&next, depth - 1);
    }
    leaves
}

fn rules<P: Position>(criterion: &mut Criterion, name: &str, start: P) {
    let positions = Vec::from_iter(std::iter::successors(Some(start), |position| {
        let mut next = position.clone();
        next.play_unchecked(position.moves().min_by_key(|&legal| position.key_change(legal))?);
        Some(next)
    }));
    let mut group = criterion.benchmark_group(name);
    let mut time = |name: &str, elements: u64, work: &dyn Fn(&P) -> u64| {
        group.throughput(Throughput::Elements(elements)).bench_function(name, |bencher| {
            bencher.iter(|| black_box(&positions).iter().map(work).fold(0, u64::wrapping_add));
        });
    };
    let moves: u64 = positions.iter().map(|position| position.perft(1)).sum();
    time("count moves", moves, &|position| position.count_moves().into());
    time("list moves", moves, &|position| position.moves().map(black_box).count() as u64);
    time("play moves", moves, &|position| walk(position, 1));
    time("hash moves", moves, &|position| {
        position.moves().fold(0, |keys, legal| keys ^ position.key_change(legal))
    });
    time("hash positions", positions.len() as u64, &|position| position.key());
}

fn perft(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft");
    for (width, height, depth) in [(6, 6, 10), (7, 7, 10), (8, 8, 10), (9, 7, 11), (18, 18, 7)] {
        let position = start(width, height);
        group.throughput(Throughput::Elements(position.perft(depth)));
        group.bench_function(format!("{} depth {depth}", position.size()), |bencher| {
            bencher.iter(|| black_box(&position).perft(depth));
        });
    }
}

fn new_search(evaluation: Evaluation, selective: bool) -> Search<'static> {
    let mut search = Search::new(Table::new(TABLE_BYTES).expect("room for a table"));
    search.set_evaluation(evaluation);
    search.set_selective(selective);
    search
}

fn search_afresh(search: &mut Search, position: &Board<8>, depth: u8) -> konane::Report {
    search.clear();
    search.run(position, Limits::new().depth(depth)).expect("an unfinished game")
}

fn search(criterion: &mut Criterion) {
    let (positions, mut group) = (middle_games(), criterion.benchmark_group("search"));
    for (name, selective, depth) in [("selective", true, 10), ("exhaustive", false, 6)] {
        let mut search = new_search(Evaluation::Trained, selective);
        let mut nodes =
            || positions.iter().map(|p| search_afresh(&mut search, p, depth).nodes()).sum();
        group.throughput(Throughput::Elements(nodes()));
        group.bench_function(format!("{name} depth {depth}"), |bencher| bencher.iter(&mut nodes));
    }
}

/// Both searches start with an empty table, whose making is not timed.
fn beside_the_peer(criterion: &mut Criterion) {
    const DEPTH: u8 = 8;
    let (positions, mut ours) = (middle_games(), new_search(Evaluation::Mobility, false));
    let scores = positions.iter().map(|position| search_afresh(&mut ours, position, DEPTH).score());
    let scores = Vec::from_iter(scores);
    let mut group = criterion.benchmark_group(format!("mobility depth {DEPTH}"));
    group.throughput(Throughput::Elements(positions.len() as u64));
    group.bench_function("konane", |bencher| {
        bencher.iter(|| {
            for position in &positions {
                black_box(search_afresh(&mut ours, position, DEPTH));
            }
        });
    });
    group.bench_function("minimax", |bencher| {
        let fresh = || Vec::from_iter(positions.iter().map(|_| peer::search(TABLE_BYTES, DEPTH)));
        let run = |searches: &mut Vec<peer::Search>| {
            for ((theirs, &position), &score) in searches.iter_mut().zip(&positions).zip(&scores) {
                theirs.choose_move(&peer::Node::root(position));
                assert_eq!(konane::Score::Estimate(theirs.root_value()), score, "{position}");
            }
        };
        bencher.iter_batched_ref(fresh, run, BatchSize::PerIteration);
    });
}

fn levels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("level");
    for &level in Level::ALL {
        let positions = game(AnyBoard::start(level.size()), 0);
        let mut computer = Opponent::new(level, 1);
        group.throughput(Throughput::Elements(positions.len() as u64));
        group.bench_function(level.to_string(), |bencher| {
            bencher
                .iter(|| positions.iter().filter_map(|position| computer.choose(position)).count());
        });
    }

    let games = Vec::from_iter((0..20).map(|day| {
        let mut daily = Daily::new(Date::from_day_number(day).expect("a day in 1970"));
        while let Some(next) = Opponent::medium(1).choose(daily.position()) {
            daily.play(next).expect("a legal move");
        }
        daily
    }));
    let verify = |daily: &Daily| Daily::verify(daily.date(), daily.moves().iter().copied());
    group.throughput(Throughput::Elements(games.len() as u64));
    group.bench_function("verify daily games", |bencher| {
        bencher.iter(|| assert!(games.iter().all(|daily| verify(daily).is_ok())));
    });
}
