//! What the examples share: reading positions, writing files and ending cleanly.

#![allow(dead_code, reason = "each example uses a part")]

use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use konane::{AnyBoard, Date, Game, Move, Record};

/// The longest line of input. The largest position takes about 4,400 bytes.
pub const MAX_LINE: usize = 1 << 20;

/// Turns a program's result into a message and an exit status. A closed pipe is no failure.
pub fn finish(result: Result<()>) -> ExitCode {
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            warn(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it doesn't panic if that is closed.
pub fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// Reads a position, or `WIDTHxHEIGHT` for a full board. With no player to move, Black moves.
pub fn position(text: &str) -> Result<AnyBoard> {
    let words: Vec<&str> = text.split_whitespace().collect();
    Ok(match words[..] {
        [size] if size.starts_with(|c: char| c.is_ascii_digit()) => AnyBoard::start(size.parse()?),
        [rows] => format!("{rows} b").parse()?,
        _ => words.join(" ").parse()?,
    })
}

/// Reads a file that holds a record, or a position as a record with no moves. `-` is standard input.
pub fn load(path: &Path) -> Result<Record> {
    let read = || -> Result<Record> {
        let file: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(std::fs::File::open(path)?),
        };
        let mut text = String::new();
        if file.take(MAX_LINE as u64 + 1).read_to_string(&mut text)? > MAX_LINE {
            bail!("the text is longer than 1 MiB");
        }
        Ok(if text.contains('[') {
            text.parse()?
        } else {
            Record::new(Game::new(position(&text)?))
        })
    };
    read().with_context(|| format!("cannot read {}", printable(&path.to_string_lossy())))
}

/// Reads a date.
pub fn date(text: &str) -> Result<Date> {
    Ok(text.trim().parse()?)
}

/// Reads a move.
pub fn parse_move(text: &str) -> Result<Move> {
    Ok(text.trim().parse()?)
}

/// Makes a text safe for a terminal, by writing as an escape each character that could move the
/// cursor, start a line or turn the direction of writing.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let turns = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || turns { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// The lines of a stream. The inner error is a line that is too long or isn't UTF-8, after which
/// the rest can still be read.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<Result<String>>> {
    let mut read = move || {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.len() > MAX_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            return Ok(Some(Err(anyhow!("the line is longer than {MAX_LINE} bytes"))));
        }
        let text = String::from_utf8(line).map_err(|_| anyhow!("the line is not UTF-8"));
        Ok(Some(text.map(|text| text.trim_start_matches('\u{feff}').trim().to_owned())))
    };
    std::iter::from_fn(move || read().transpose())
}

/// Answers each argument or, if there is none, each line of standard input. One that fails is
/// reported with its number, and the others are still answered.
pub fn answer_each(arguments: &[String], mut answer: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let (unit, inputs): (_, Box<dyn Iterator<Item = _>>) = match arguments {
        [] => ("line", Box::new(lines(io::stdin().lock()))),
        _ => ("argument", Box::new(arguments.iter().map(|text| Ok(Ok(text.clone()))))),
    };
    let mut failures = 0;
    for (number, input) in (1u64..).zip(inputs) {
        let outcome = match input.context("cannot read standard input")? {
            Ok(text) if text.is_empty() && arguments.is_empty() => continue,
            text => text.and_then(|text| answer(&text)),
        };
        match outcome {
            Err(error) if is_closed_pipe(&error) => return Err(error),
            Err(error) => {
                warn(format_args!("{unit} {number}: {error:#}"));
                failures += 1;
            }
            Ok(()) => {}
        }
    }
    if failures > 0 {
        bail!("{failures} {unit}{} had no answer", if failures == 1 { "" } else { "s" });
    }
    Ok(())
}

/// Replaces a file in one step, so that a failed write leaves the earlier file whole.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        // Follow a link, so that the file is replaced and the link stays.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let earlier = path.metadata().ok();
        if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
            return Ok(std::fs::write(&path, contents)?);
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut draft = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |draft| std::fs::File::create_new(draft))?;
        draft.write_all(contents)?;
        if let Some(earlier) = earlier {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
