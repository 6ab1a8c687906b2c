//! Numbered lines as editors and spreadsheets save them, with a short look ahead.

use std::collections::VecDeque;
use std::io::{self, BufReader, Bytes, Read};

use anyhow::{Result, anyhow};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The longest line, in bytes. A whole game takes under 500.
const LONGEST: usize = 1 << 16;

/// How many lines ahead a reader may look: for a header, or for the end of a quoted field.
pub const AHEAD: usize = 100;

/// The text is UTF-8, or UTF-16 with a byte order mark. A line ends with LF, CR or both.
pub struct Lines {
    bytes: Bytes<BufReader<Decoded>>,
    is_after_return: bool,
    /// The error is a line that cannot be read, after which the rest still can.
    ahead: VecDeque<Result<String>>,
    taken: u64,
}

type Decoded = DecodeReaderBytes<Box<dyn Read>, Vec<u8>>;

impl Lines {
    pub fn new(input: Box<dyn Read>) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        let bytes = BufReader::new(decoded).bytes();
        Self { bytes, is_after_return: false, ahead: VecDeque::new(), taken: 0 }
    }

    /// Takes the next line, with its number.
    pub fn next(&mut self) -> io::Result<Option<(u64, Result<String>)>> {
        self.peek(0)?;
        self.taken += 1;
        Ok(self.ahead.pop_front().map(|line| (self.taken, line)))
    }

    /// Drops lines that `peek` has shown.
    pub fn skip(&mut self, count: usize) {
        self.taken += self.ahead.drain(..count).count() as u64;
    }

    /// The line that comes after `distance` others.
    pub fn peek(&mut self, distance: usize) -> io::Result<Option<&Result<String>>> {
        while self.ahead.len() <= distance
            && let Some(line) = self.read()?
        {
            self.ahead.push_back(decode(line));
        }
        Ok(self.ahead.get(distance))
    }

    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in self.bytes.by_ref() {
            let byte = byte?;
            let is_after_return = std::mem::replace(&mut self.is_after_return, byte == b'\r');
            match byte {
                b'\n' if is_after_return => {}
                b'\n' | b'\r' => return Ok(Some(line)),
                _ if line.len() > LONGEST => {}
                _ => line.push(byte),
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

fn decode(line: Vec<u8>) -> Result<String> {
    if line.len() > LONGEST {
        return Err(anyhow!("the line is longer than {LONGEST} bytes"));
    }
    let text = String::from_utf8(line);
    let text = text.map_err(|_| anyhow!("the line is not UTF-8: save the file as UTF-8"))?;
    // Files that were joined may have a byte order mark at the start of any line.
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
