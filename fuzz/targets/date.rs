//! Both readers of a date agree, and a date survives every conversion.

#![no_main]

use konane::Date;
use konane::tolerant::read_date;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tolerant = read_date(text);
    if let Ok(strict) = text.parse::<Date>() {
        assert_eq!(strict.to_string(), text);
        assert_eq!(tolerant, Ok(strict));
    }
    if let Ok(date) = tolerant {
        assert_eq!(date.to_string().parse(), Ok(date));
        assert_eq!(Date::from_day_number(date.day_number()), Ok(date));
        assert_eq!(Date::from_unix_time(i64::from(date.day_number()) * 86_400 + 86_399), Ok(date));
    }
});
