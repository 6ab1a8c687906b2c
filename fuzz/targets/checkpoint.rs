//! A checkpoint is refused or safe to resume, even if its checksum is right and its lines are not.

#![no_main]

use crc::{CRC_64_XZ, Crc};
use konane::{Checkpoint, Limits, Position, Solver, Table};

static CHECKSUM: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = text.parse::<Checkpoint>();
    // A fuzzer never finds a checksum by itself.
    let body = format!("{}\n", text.trim_end().replace('\r', ""));
    let sealed = format!("{body}{:016x}\n", CHECKSUM.checksum(body.as_bytes()));
    let Ok(checkpoint) = sealed.parse::<Checkpoint>() else { return };
    assert_eq!(checkpoint.to_string().parse().as_ref(), Ok(&checkpoint));
    assert!(sealed[..sealed.len() - 2].parse::<Checkpoint>().is_err());

    let mut memory = [0; 1024];
    let mut solver = Solver::new(Table::lend(&mut memory));
    solver.resume(&checkpoint);
    let verdict = solver.solve(checkpoint.position(), Limits::new().nodes(200));
    if let Some(winning) = verdict.winning_move() {
        checkpoint.position().check(winning).unwrap();
    }
    let later = solver.checkpoint().unwrap();
    assert_eq!(later.to_string().parse(), Ok(later));
});
