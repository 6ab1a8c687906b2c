//! Game values, the census, the solver and certificates, each on a small and a larger case.

use criterion::Criterion;
use konane::values::Cache;
use konane::values::census::{Census, Pattern, count_distinct};
use konane::{AnyBoard, Limits, Position, Solver, Table};

use crate::{game, start};

/// The position with about so many stones, in each of four of Medium's games.
fn endings(side: usize, stones: usize) -> Vec<AnyBoard> {
    let is_late = |position: &AnyBoard| position.to_string().matches(['x', 'o']).count() <= stones;
    (0..)
        .filter_map(|seed| game(start(side, side), seed).into_iter().find(is_late))
        .take(4)
        .collect()
}

pub fn time(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("research");
    let mut time = |name: String, work: &dyn Fn()| {
        _ = group.bench_function(name, |bencher| bencher.iter(work))
    };
    for (side, stones) in [(6, 16), (8, 27)] {
        let positions = endings(side, stones);
        let each = |work: &dyn Fn(&AnyBoard, &mut Cache)| {
            positions.iter().for_each(|position| work(position, &mut Cache::new()))
        };
        time(format!("value of {stones} stones"), &|| {
            each(&|position, cache| {
                assert!(cache.calculator(Limits::new()).value(position).is_ok())
            });
        });
        time(format!("certify the value of {stones} stones"), &|| {
            each(&|position, cache| {
                assert!(cache.calculator(Limits::new()).certify(position).is_ok())
            });
        });
    }
    for pattern in ["3x3", "4x3", "5x4 reachable"] {
        let census = Census::new(pattern.parse::<Pattern>().expect("a pattern"));
        time(format!("census {pattern}"), &|| assert!(census.run(Limits::new(), |_| ()).is_ok()));
    }
    time("distinct 8x8 depth 8".into(), &|| {
        assert!(count_distinct(&start(8, 8), 8, 1 << 30, Limits::new()).is_ok());
    });
    for position in [start(5, 5), start(6, 6), start(100, 3)] {
        let solver = || Solver::new(Table::new(4 << 20).expect("room for a table"));
        time(format!("certify and check {}", position.size()), &|| {
            let mut certificate =
                solver().certify(&position, Limits::new()).expect("a certificate");
            assert!(certificate.check(Limits::new()).is_ok());
        });
    }
}
