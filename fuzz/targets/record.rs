//! A record that parses is saved again without loss.

#![no_main]

use konane::tolerant::read_record;
use konane::{Board, Record};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let small = text.parse::<Record<Board<6>>>();
    let Ok(record) = text.parse::<Record>() else { return assert!(small.is_err()) };
    let saved = record.to_string();
    assert_eq!(saved.parse().as_ref(), Ok(&record));
    let plain = Record::new(record.game().clone()).to_string();
    assert_eq!(
        read_record(plain.replace('\n', " \n").to_uppercase()).unwrap().value().game(),
        record.game()
    );
    assert!(small.is_err() || small.is_ok_and(|small| small.to_string() == saved));
});
