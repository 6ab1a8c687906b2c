//! Both readers of a move agree, and a move that parses is safe to use.

#![no_main]

use konane::tolerant::read_move;
use konane::{Board, Cell, Move, Position, Size};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tolerant = read_move(text);
    // Only the tolerant reader takes a cell that is named twice for a removal.
    if let Ok(strict) = text.parse::<Move>()
        && strict.landing() != Some(strict.origin())
    {
        assert_eq!(tolerant, Ok(strict));
    }
    if let Ok(read) = tolerant {
        assert_eq!(read.to_string().parse(), Ok(read));
        assert_eq!(read.path().len(), read.captures().len() + 1);
        let board: Board<4> = "xoxo/o..x/x.xo/oxox w".parse().unwrap();
        assert_eq!(board.check(read).is_ok(), board.moves().any(|legal| legal == read));
    }
    if let Ok(cell) = text.parse::<Cell>() {
        assert_eq!(cell.to_string().parse(), Ok(cell));
    }
    if let Ok(size) = text.parse::<Size>() {
        assert_eq!(size.to_string().parse(), Ok(size));
    }
});
