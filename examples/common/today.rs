//! The date of a daily game, which may be today's.

use anyhow::Result;
use konane::Date;

/// Reads a date, or `today`, which begins at midnight UTC wherever the program runs.
pub fn or_date(text: &str) -> Result<Date> {
    if text.trim().eq_ignore_ascii_case("today") {
        return Ok(Date::from_unix_time(jiff::Timestamp::now().as_second())?);
    }
    crate::common::date(text)
}
