//! Tells JSON Lines from CSV, and reads either one submission at a time.

use std::io;

use anyhow::{Result, ensure};

use crate::lines::{AHEAD, Lines};
use crate::sheet::Sheet;
use crate::submission::Submission;

pub struct Input {
    lines: Lines,
    /// `None` for JSON Lines.
    sheet: Option<Sheet>,
}

impl Input {
    /// The first line that is an object, a header or a row with a date decides the format.
    pub fn new(mut lines: Lines) -> Result<Self> {
        let (mut is_blank, mut has_brace) = (true, false);
        for distance in 0..AHEAD {
            let Some(line) = lines.peek(distance)? else { break };
            let text = line.as_deref().unwrap_or("?");
            is_blank &= text.trim().is_empty();
            if let Some(sheet) = Sheet::from_header(text)? {
                // What stands above a header is a title.
                lines.skip(distance + 1);
                return Ok(Self { lines, sheet: Some(sheet) });
            }
            if text.trim_start().starts_with('{') {
                has_brace = true;
                if Submission::from_json(text).is_ok() {
                    break;
                }
            } else if let Some(sheet) = Sheet::from_row(text) {
                return Ok(Self { lines, sheet: Some(sheet) });
            }
        }
        ensure!(
            has_brace || is_blank,
            "expected a JSON object on each line, or CSV with the columns name, date and moves"
        );
        Ok(Self { lines, sheet: None })
    }

    /// The next submission, with the number of its first line.
    pub fn next(&mut self) -> io::Result<Option<(u64, Result<Submission>)>> {
        while let Some((number, line)) = self.lines.next()? {
            let submission = match (line, &self.sheet) {
                (Err(error), _) => Some(Err(error)),
                (Ok(text), _) if text.trim().is_empty() => None,
                (Ok(text), None) => Some(Submission::from_json(&text)),
                (Ok(text), Some(sheet)) => sheet.submission(&sheet.row(&text, &mut self.lines)?),
            };
            if let Some(submission) = submission {
                return Ok(Some((number, submission)));
            }
        }
        Ok(None)
    }
}
