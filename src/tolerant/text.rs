//! From bytes to a text with one kind of line end, blank, dash, bar and quote.

use alloc::borrow::Cow;
use alloc::string::String;

use super::error::Fault;
use super::{Error, ErrorKind, MAX_BYTES, marks};

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>();
        text.ok().filter(|_| odd.is_empty()).ok_or(Error::whole(ErrorKind::NotText))
    };
    match bytes {
        _ if bytes.len() > MAX_BYTES => Err(Error::whole(ErrorKind::TooLong)),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, _, ..] => utf16(u16::from_be_bytes),
        _ => Ok(match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => {
                let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
                let pieces = bytes.utf8_chunks().flat_map(|chunk| {
                    chunk.valid().chars().chain(chunk.invalid().iter().copied().map(windows))
                });
                pieces.collect()
            }
        }),
    }
}

/// Of the characters in which Windows-1252 differs from Latin-1, only punctuation matters here.
fn windows(byte: u8) -> char {
    match byte {
        0x85 => '…',
        0x91..=0x94 => '"',
        0x95 => '•',
        0x96 | 0x97 => '-',
        0x80..=0x9f => char::REPLACEMENT_CHARACTER,
        _ => byte.into(),
    }
}

/// Drops what is invisible, puts one character for each family of look-alikes, and blanks comments.
pub fn tidy(text: &str) -> String {
    let (mut tidied, mut chars) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = chars.next() {
        match c {
            '\r' if chars.peek() == Some(&'\n') => {}
            // A terminal's colour code.
            '\u{1b}' if chars.next_if_eq(&'[').is_some() => {
                while chars.next_if(|c| matches!(c, '0'..='?')).is_some() {}
                chars.next_if(char::is_ascii_alphabetic);
            }
            '\0' | '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{fe0e}' | '\u{fe0f}' => {}
            '…' => tidied.push_str("..."),
            _ => tidied.push(plain(c)),
        }
    }
    blank_comments(&tidied)
}

fn plain(c: char) -> char {
    match c {
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => '\t',
        _ if c.is_whitespace() => ' ',
        '\u{ad}' | '‐'..='―' | '−' | '﹘' | '﹣' | '⁃' | '⸺' | '⸻' => '-',
        '←' | '⇐' | '⟵' => c,
        '\u{2190}'..='\u{21ff}' | '\u{2794}'..='\u{27be}' | '⟶' | '⟹' | '⟼' | '⭢' | '⮕' => {
            '>'
        }
        '‘'..='‟' | '«' | '»' => '"',
        '×' | '✕' | '✖' | '✗' => 'x',
        '│' | '┃' | '║' | '¦' | '┆' | '┊' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        // The full-width forms of ASCII.
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

/// Puts blanks for PGN's comments in braces. Braces round rows or JSON, and those in a tag, stay.
fn blank_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.find(['{', '[']) {
        let is_tag = rest[at..].starts_with('[');
        let end = if is_tag { rest[at..].find([']', '\n']) } else { rest[at..].find('}') };
        let Some(end) = end.map(|end| at + end + 1) else { break };
        let inside = rest[at + 1..end - 1].trim_start();
        let is_data = is_tag
            || inside.starts_with(['"', '\'', '{'])
            || inside.chars().all(|c| marks::is_mark(c) || " \n,/|".contains(c));
        kept.push_str(&rest[..at]);
        kept.extend(rest[at..end].chars().map(|c| if is_data || c == '\n' { c } else { ' ' }));
        rest = &rest[end..];
    }
    kept + rest
}

pub fn refuse_binary(text: &str) -> Result<(), Fault<'_>> {
    let control = text.find(|c: char| c.is_control() && c != '\n' && c != '\t');
    control.map_or(Ok(()), |at| Err(Fault::new(&text[at..], ErrorKind::NotText)))
}

/// Where a piece of a text starts in it.
pub fn offset(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}

/// Whether one piece of a text starts before another.
pub fn precedes(piece: &str, other: &str) -> bool {
    piece.as_ptr() < other.as_ptr()
}

/// Splits off the longest start whose characters all pass a test.
pub fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !test(c)).unwrap_or(text.len()))
}

pub fn split_digits(text: &str) -> (&str, &str) {
    split_while(text, |c| c.is_ascii_digit())
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`')
}

/// A text without the blanks, quotes and a spreadsheet's empty fields round it.
pub fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_quote(c) || c == ',' || c == ';')
}

/// Whether a word is in a list, whose words are parted by blanks, in either case.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}
