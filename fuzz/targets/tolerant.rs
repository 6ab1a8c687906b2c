//! Any bytes give a game that our notation can hold, or a short error.

#![no_main]

use konane::tolerant::read_record;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let reading = read_record(bytes);
    match &reading {
        Ok(reading) => {
            assert_eq!(reading.value().to_string().parse().as_ref(), Ok(reading.value()))
        }
        Err(error) => assert!(error.to_string().len() < 300),
    }
    // The encoding and the line ends change nothing.
    if let Ok(text) = str::from_utf8(bytes)
        && !text.contains(['\0', '\r'])
    {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let windows: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let game =
            |reading: konane::tolerant::Reading<konane::Record>| reading.into_value().into_game();
        assert_eq!(read_record(windows).map(game), reading.map(game));
    }
});
