//! Submissions as CSV. Each row is parsed by itself, so that one player's stray quote cannot
//! swallow the rows of others.

use std::io;

use anyhow::{Result, anyhow, ensure};

use crate::common;
use crate::lines::{AHEAD, Lines};
use crate::submission::{FIELDS, Submission};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// How the rows of one file are laid out.
pub struct Sheet {
    delimiter: u8,
    /// The column of each of `FIELDS`.
    columns: [usize; 3],
    width: usize,
}

impl Sheet {
    /// The layout that a line gives, if it is a header.
    pub fn from_header(line: &str) -> Result<Option<Self>> {
        for delimiter in DELIMITERS {
            let row = split(line, delimiter).unwrap_or_default();
            let places = |field| -> Vec<usize> {
                (0..row.len()).filter(|&column| row[column].eq_ignore_ascii_case(field)).collect()
            };
            let places = FIELDS.map(places);
            if places.iter().all(|places| !places.is_empty()) {
                for (field, places) in FIELDS.iter().zip(&places) {
                    ensure!(places.len() == 1, "the header has the column {field} twice");
                }
                let width = row.iter().rposition(|title| !title.is_empty()).unwrap_or(0) + 1;
                return Ok(Some(Self { delimiter, columns: places.map(|found| found[0]), width }));
            }
        }
        Ok(None)
    }

    /// The layout of a file with no header, if the line is a name, a date and moves.
    pub fn from_row(line: &str) -> Option<Self> {
        let fits = |&delimiter: &u8| {
            split(line, delimiter).is_some_and(|row| row.len() > 2 && common::date(&row[1]).is_ok())
        };
        let delimiter = DELIMITERS.into_iter().find(fits)?;
        Some(Self { delimiter, columns: [0, 1, 2], width: 3 })
    }

    /// The row that starts with this line. It takes more lines only if they close a quote and make
    /// a row of the right width.
    pub fn row(&self, first: &str, lines: &mut Lines) -> io::Result<Vec<String>> {
        let has_odd_quotes = |line: &str| line.matches('"').count() % 2 == 1;
        if has_odd_quotes(first) {
            let mut joined = first.to_owned();
            for distance in 0..AHEAD {
                let Some(Ok(line)) = lines.peek(distance)? else { break };
                joined.extend(["\n", line]);
                if has_odd_quotes(line) {
                    let row = split(&joined, self.delimiter).filter(|row| self.is_whole(row));
                    let Some(row) = row else { break };
                    lines.skip(distance + 1);
                    return Ok(row);
                }
            }
        }
        Ok(split(first, self.delimiter).unwrap_or_default())
    }

    /// A field that holds a whole submission on a line of its own is two stray quotes.
    fn is_whole(&self, row: &[String]) -> bool {
        let is_row = |line: &str| {
            let date =
                split(line, self.delimiter).and_then(|row| row.get(self.columns[1]).cloned());
            line.contains(char::from(self.delimiter))
                && date.is_some_and(|date| common::date(&date).is_ok())
        };
        row.len() >= self.width && !row.iter().flat_map(|field| field.lines()).any(is_row)
    }

    /// `None` for an empty row, or for the header again.
    pub fn submission(&self, row: &[String]) -> Option<Result<Submission>> {
        let fields = self.columns.map(|column| row.get(column).map_or("", String::as_str));
        let is_header = fields.iter().zip(FIELDS).all(|(is, title)| is.eq_ignore_ascii_case(title));
        if is_header || row.iter().all(String::is_empty) {
            return None;
        }
        let [name, date, mut moves] = fields.map(str::to_owned);
        for extra in row.iter().skip(self.width).filter(|extra| !extra.is_empty()) {
            // Moves in the last column may run on, one to a cell.
            if self.columns[2] + 1 != self.width {
                let (found, width) = (row.len(), self.width);
                return Some(Err(anyhow!("the row has {found} fields, and the header {width}")));
            }
            moves.extend([" ", extra]);
        }
        Some(Ok(Submission { name, date, moves }))
    }
}

/// The fields of a text that is one row.
fn split(text: &str, delimiter: u8) -> Option<Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
    let mut rows = builder.from_reader(text.as_bytes()).into_records();
    let row = rows.next()?.ok()?;
    rows.next().is_none().then(|| row.iter().map(str::to_owned).collect())
}
