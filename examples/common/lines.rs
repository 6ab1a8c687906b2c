//! Reads a stream a line at a time, in UTF-8 or UTF-16 and with any line end.

use std::io::{self, BufRead, Bytes};
use std::iter::Peekable;

use anyhow::{Result, anyhow};

/// The longest line of input. The largest position takes about 4,400 bytes.
pub const MAX_LINE: usize = 1 << 20;

/// The lines of a stream, trimmed. The inner error is a line that is too long or isn't text, after
/// which the rest can still be read. A line is given as soon as it ends, so a dialogue never hangs.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = io::Result<Result<String>>> {
    let mut reader = Reader { bytes: input.bytes().peekable(), encoding: None, end: End::Other };
    std::iter::from_fn(move || reader.line().transpose())
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// UTF-16 starts with a byte order mark, or with two characters of ASCII.
    fn by_start(line: &[u8]) -> Self {
        match line {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    fn unit(self, pair: [u8; 2]) -> u16 {
        if let Self::Utf16Le = self { u16::from_le_bytes(pair) } else { u16::from_be_bytes(pair) }
    }
}

/// How the line before ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Return,
    /// It was refused before its end, which may never come.
    NotYet,
    Other,
}

struct Reader<R: BufRead> {
    bytes: Peekable<Bytes<R>>,
    /// Known from the end of the first line.
    encoding: Option<Encoding>,
    end: End,
}

impl<R: BufRead> Reader<R> {
    fn line(&mut self) -> io::Result<Option<Result<String>>> {
        let mut line = Vec::new();
        while let Some(byte) = self.bytes.next().transpose()? {
            line.push(byte);
            if self.encoding.is_none() && matches!(byte, b'\n' | b'\r') {
                self.encoding = Some(self.sniff(&line));
            }
            let (unit, width) = match (self.encoding, &line[..]) {
                (None | Some(Encoding::Utf8), _) => (byte.into(), 1),
                (Some(utf16), &[.., a, b]) if line.len().is_multiple_of(2) => {
                    (utf16.unit([a, b]), 2)
                }
                _ => continue,
            };
            let before = self.end;
            self.end = match u8::try_from(unit) {
                Ok(b'\r') => End::Return,
                Ok(b'\n') => End::Other,
                _ if before == End::NotYet => {
                    line.clear();
                    continue;
                }
                _ if line.len() > MAX_LINE => {
                    self.end = End::NotYet;
                    return Ok(Some(Err(anyhow!("the line is longer than {MAX_LINE} bytes"))));
                }
                _ => {
                    self.end = End::Other;
                    continue;
                }
            };
            if before == End::Other || before == self.end {
                return Ok(Some(self.decode(&line[..line.len() - width])));
            }
            line.clear();
        }
        Ok((!line.is_empty()).then(|| self.decode(&line)))
    }

    /// Tells the encoding from the first line, whose last byte is that of a line end. Stray bytes in
    /// UTF-8 must not be taken for UTF-16, so the line end has to be one of UTF-16 too.
    fn sniff(&mut self, line: &[u8]) -> Encoding {
        let encoding = Encoding::by_start(line);
        let ends_likewise = match (encoding, line.len() % 2) {
            (Encoding::Utf16Le, 1) => matches!(self.bytes.peek(), Some(Ok(0))),
            (Encoding::Utf16Be, 0) => matches!(line, [.., 0, _]),
            _ => false,
        };
        if ends_likewise { encoding } else { Encoding::Utf8 }
    }

    fn decode(&self, line: &[u8]) -> Result<String> {
        let text = match (self.encoding.unwrap_or(Encoding::by_start(line)), line.as_chunks()) {
            (Encoding::Utf8, _) => str::from_utf8(line).ok().map(str::to_owned),
            (utf16, (pairs, odd)) => {
                let units: Vec<u16> = pairs.iter().map(|&pair| utf16.unit(pair)).collect();
                String::from_utf16(&units).ok().filter(|_| odd.is_empty())
            }
        };
        let text = text.ok_or_else(|| anyhow!("the line is not UTF-8 or UTF-16"))?;
        Ok(text.trim_start_matches('\u{feff}').trim().to_owned())
    }
}
