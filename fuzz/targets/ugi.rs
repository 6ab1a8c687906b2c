//! Any stream is lines, and each line is a command or a short error.

#![no_main]

#[allow(dead_code, reason = "the commands are not carried out")]
#[path = "../../examples/ugi/command.rs"]
mod command;
#[path = "../../examples/common/lines.rs"]
mod lines;

use command::Command;
use konane::Player;

/// What the parser uses of the examples' shared code, without its notes on standard error.
mod common {
    use anyhow::Result;
    use konane::{AnyBoard, Move, tolerant};

    pub fn position(text: &str) -> Result<AnyBoard> {
        Ok(tolerant::read_position(text)?.into_value())
    }

    pub fn parse_move(text: &str) -> Result<Move> {
        Ok(tolerant::read_move(text)?)
    }
}

libfuzzer_sys::fuzz_target!(|stream: &[u8]| {
    for line in lines::lines(stream) {
        let Ok(line) = line.unwrap() else { continue };
        assert!(!line.contains(['\n', '\r']));
        match line.parse() {
            Ok(Command::Go(go)) => {
                assert_eq!(go.limits(Player::Black).is_some(), go.limits(Player::White).is_some())
            }
            Ok(Command::Position(board)) => assert_eq!(board.to_string().parse(), Ok(board)),
            Ok(_) => {}
            Err(error) => assert!(format!("{error:#}").len() < 1000),
        }
    }
});
