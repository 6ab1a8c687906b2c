//! The check that all platforms share. What is frozen is checked against its fixture. What may
//! change between releases is printed, to be compared with the same commit on another platform.

use core::fmt::Arguments;

use konane::{
    AnyBoard, Board, Daily, Limits, Move, Opponent, Player, Position, Search, Size, Table,
};

/// Prints a line.
type Print = fn(Arguments<'_>);

/// Prints the transcript, and panics at the first row of a fixture that doesn't hold.
pub fn print(print: Print) {
    keys(print);
    daily_games(print);
    game(Board::<6>::start(), [Opponent::easy(1), Opponent::easy(2)], print);
    // On 8×8, Hard would take minutes under emulation. The searches below cover that board.
    game(Board::<6>::start(), [Opponent::medium(1), Opponent::hard(2)], print);
    searches(Board::<8>::start(), print);
    // Several words to a bitboard, and the evaluation that has no weights.
    searches(AnyBoard::start(Size::new(13, 11).unwrap()), print);
}

/// The rows of a fixture, below its header.
fn rows<const COLUMNS: usize>(fixture: &str) -> impl Iterator<Item = [&str; COLUMNS]> {
    fixture.lines().skip(1).map(|line| {
        let mut fields = line.split('\t');
        core::array::from_fn(|_| fields.next().unwrap())
    })
}

fn keys(print: Print) {
    for [position, expected] in rows(include_str!("../../data/keys.tsv")) {
        let key = position.parse::<AnyBoard>().unwrap().key();
        assert_eq!(Ok(key), u64::from_str_radix(expected, 16), "{position}");
        print(format_args!("key {key:016x}"));
    }
}

fn daily_games(print: Print) {
    for [date, moves, position, score] in rows(include_str!("../../data/daily-v1.tsv")) {
        let moves = moves.split(' ').map(|word| word.parse::<Move>().unwrap());
        let daily = Daily::resume(date.parse().unwrap(), moves.clone().step_by(2)).expect(date);
        assert!(daily.moves().iter().copied().eq(moves), "{daily:?}");
        assert_eq!(Ok(*daily.position()), position.parse(), "{date}");
        assert_eq!(daily.score(), Some(score.parse().unwrap()), "{date}");
        print(format_args!("daily {} {} {score}", daily.date(), daily.position()));
    }
}

/// A whole game between two levels, Black first.
fn game(mut board: impl Position, [mut black, mut white]: [Opponent; 2], print: Print) {
    print(format_args!("{} against {} on {}", black.level(), white.level(), board.size()));
    while let Some(chosen) = match board.turn() {
        Player::Black => black.choose(&board),
        Player::White => white.choose(&board),
    } {
        board.play(chosen).unwrap();
        print(format_args!("  {chosen} {:016x}", board.key()));
    }
}

/// A whole game of short searches. Scores and node counts show a difference that moves may hide.
fn searches(mut board: impl Position, print: Print) {
    print(format_args!("searches on {}", board.size()));
    let mut search = Search::new(Table::new(128 << 10).unwrap());
    while let Some(report) = search.run(&board, Limits::new().nodes(2000)) {
        let (score, depth, nodes) = (report.score(), report.depth(), report.nodes());
        print(format_args!("  {:?} {score:?}, depth {depth}, {nodes} nodes", report.line()));
        board.play(report.best()).unwrap();
    }
}
