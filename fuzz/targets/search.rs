//! A search gives a line of legal moves, with any limits and any table, and so does a level.

#![no_main]

use konane::{AnyBoard, Game, Level, Limits, Opponent, Position, Search, Table};

type Input = (u8, u8, u16, bool, u64, Game<AnyBoard>);

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (words, depth, nodes, selective, seed, game) = input;
    let mut memory = vec![0; 8 * usize::from(words)];
    let mut search = Search::new(Table::lend(&mut memory));
    search.set_selective(selective);
    let large = game.start().size().area() > 128;
    let limits =
        Limits::new().depth(depth).nodes(u64::from(nodes) % if large { 100 } else { 2000 });

    // The second search meets what the first left in the table.
    for position in [game.start(), game.position()] {
        let report = search.run(position, limits);
        assert_eq!(report.is_none(), position.winner().is_some());
        let Some(report) = report else { continue };
        assert_eq!(report.line().first(), Some(&report.best()));
        let mut ahead = position.clone();
        report.line().iter().for_each(|&next| ahead.play(next).unwrap());
    }
    let position = game.position();
    let level = if position.count_moves() < 12 && !large { Level::Medium } else { Level::Easy };
    match Opponent::new(level, seed).choose(position) {
        Some(chosen) => position.check(chosen).unwrap(),
        None => assert!(position.winner().is_some()),
    }
});
