//! Reads what users type and the files that they name.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use konane::tolerant::{self, Assumption, ErrorKind};
use konane::{AnyBoard, Date, Move, Opening, Position, Record, Size};

use super::{brief, warn};

/// Reads a position in any accepted spelling, or `WIDTHxHEIGHT` for a full board. It reports what
/// it assumed, but for the player to move.
pub fn position(text: &str) -> Result<AnyBoard> {
    let reading = tolerant::read_position(text).map_err(|error| placed(text, error))?;
    note(reading.assumptions().iter().filter(|assumed| !matches!(assumed, Assumption::Turn(_))));
    Ok(reading.into_value())
}

/// The option of every program that reads a game from a file.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct WhichGame {
    /// Which game to read from the PGN of a match, counting from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
}

impl WhichGame {
    /// Reads a file that holds a record, or a position as a record with no moves, and reports what
    /// it assumed. `-` is standard input.
    pub fn load(self, path: &Path) -> Result<Record> {
        let is_stdin = path == Path::new("-");
        let read = || -> Result<Record> {
            let file: Box<dyn Read> =
                if is_stdin { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
            let most = self.game.map_or(tolerant::MAX_BYTES, |_| tolerant::MAX_MATCH_BYTES);
            let mut bytes = Vec::new();
            file.take(most as u64 + 1).read_to_end(&mut bytes)?;
            let reading = match self.game {
                Some(game) => tolerant::read_match(bytes, game),
                None => tolerant::read_record(bytes),
            };
            let reading = reading.map_err(|error| match error.kind() {
                kind @ ErrorKind::WhichGame { .. } => anyhow!("{kind}, with --game N"),
                kind @ ErrorKind::TooLong => anyhow!("{kind} that is read with --game N"),
                _ => error.into(),
            })?;
            note(reading.assumptions());
            Ok(reading.into_value())
        };
        let name = if is_stdin { "standard input".into() } else { path.to_string_lossy() };
        read().with_context(|| format!("cannot read {}", brief(&name)))
    }
}

/// Reads a file that holds one game.
pub fn load(path: &Path) -> Result<Record> {
    WhichGame::default().load(path)
}

/// Reads a time in seconds, which may have a fraction.
pub fn seconds(text: &str) -> Result<std::time::Duration> {
    Ok(std::time::Duration::try_from_secs_f64(text.parse()?)?)
}

/// Reads an opening's name, in any case and with the usual other spellings.
pub fn opening(text: &str) -> Result<Opening> {
    let name = text.trim().to_ascii_lowercase().replace([' ', '_'], "-");
    let name = if matches!(name.as_str(), "center" | "middle") { "centre" } else { &name };
    name.parse()
        .ok()
        .context("an opening is traditional, centre, corner, any, emptied or black-on-a1")
}

/// A position under some house rules.
pub fn with_openings(position: &AnyBoard, openings: &[Opening]) -> Result<AnyBoard> {
    // The colouring goes first, since it needs a full board.
    let mut openings = openings.to_vec();
    openings.sort_by_key(|&opening| opening != Opening::BlackOnA1);
    Ok(openings.into_iter().try_fold(position.clone(), AnyBoard::with_opening)?)
}

/// Reads a certificate's file.
pub fn certificate(path: &Path) -> Result<konane::Certificate> {
    let read = || -> Result<_> {
        let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
        file.take(konane::Certificate::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(konane::Certificate::from_bytes(&bytes)?)
    };
    read().with_context(|| format!("cannot read {}", brief(&path.to_string_lossy())))
}

/// Reads a certificate to play by, and refuses it if a few seconds show it to be false. One that
/// takes longer than that to check is given unchecked.
pub fn certificate_for_play(path: &Path) -> Result<konane::Certificate> {
    const NODES: u64 = 10_000_000;
    let mut certificate = certificate(path)?;
    match certificate.check(konane::Limits::new().nodes(NODES)) {
        Ok(_) | Err(konane::CertificateError::Stopped) => Ok(certificate),
        Err(error) => Err(error).context(format!("cannot use {}", brief(&path.to_string_lossy()))),
    }
}

/// Reads a date in any accepted spelling.
pub fn date(text: &str) -> Result<Date> {
    tolerant::read_date(text).map_err(|error| placed(text, error))
}

/// Reads a date, or `today`, which begins at midnight UTC wherever the program runs.
pub fn day(text: &str) -> Result<Date> {
    if text.trim().eq_ignore_ascii_case("today") {
        return Ok(Date::from_unix_time(jiff::Timestamp::now().as_second())?);
    }
    date(text)
}

/// Reads `WIDTHxHEIGHT`.
pub fn size(text: &str) -> Result<Size> {
    Ok(text.trim().replace(['X', '×'], "x").parse()?)
}

/// Reads a move in any accepted spelling.
pub fn parse_move(text: &str) -> Result<Move> {
    tolerant::read_move(text).map_err(|error| placed(text, error))
}

/// Leaves out the line where there is only one, as the caller may have its own number for it.
fn placed(text: &str, error: tolerant::Error) -> anyhow::Error {
    if text.contains(['\n', '\r']) {
        return error.into();
    }
    anyhow!("column {}: {}", error.column(), error.kind())
}

fn note<'a>(assumptions: impl IntoIterator<Item = &'a Assumption>) {
    assumptions.into_iter().for_each(|assumption| warn(format_args!("note: {assumption}")));
}

/// What `--threads` asks for, or else one for each core.
pub fn threads(asked: Option<u16>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
}
