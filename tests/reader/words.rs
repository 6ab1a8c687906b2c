//! Single moves and dates.

use konane::tolerant::{read_date, read_move};
use konane::{Cell, Date, Move};

#[test]
fn a_move_has_many_spellings() {
    for text in [
        "b5-f5",
        "B5F5",
        " b5 x f5 ",
        "b5→d5→f5",
        "b5 f5",
        "b5, d5, f5",
        "'b5–f5'",
        "3. b5-f5!",
        "b5 to f5",
    ] {
        assert_eq!(read_move(text).unwrap().to_string(), "b5-f5", "{text}");
    }
    assert_eq!(read_move("A10").unwrap(), Move::Removal(Cell::new(0, 9)));
}

#[test]
fn a_cross_is_never_taken_for_column_x() {
    for (text, meaning) in [
        ("v4x4", "v4-x4"),
        ("v4xx4", "v4-x4"),
        ("x4xz4", "x4-z4"),
        ("y1xaa1", "y1-aa1"),
        ("x4", "x4"),
    ] {
        assert_eq!(read_move(text).unwrap().to_string(), meaning);
    }
}

#[test]
fn what_is_not_one_move_is_refused() {
    for (text, words) in [
        ("", "expected a move"),
        ("undo", "expected a move"),
        ("5d", "expected a move"),
        ("a0", "expected a move"),
        ("3 4", "bare numbers"),
        ("3,4-3,6", "bare numbers"),
        ("b5-d5 c5-c3", "column 7: expected nothing more"),
        ("b5-d5 now", "column 7"),
        ("b5-d5-d7", "straight line"),
        ("b5-", "expected a cell"),
        ("d5 3", "nothing more"),
        ("b5←d5", "nothing more"),
    ] {
        let error = read_move(text).unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn a_date_has_many_spellings() {
    for text in [
        "2027-03-25",
        "2027/3/25",
        "2027.03.25",
        "20270325",
        "25/03/2027",
        "3/25/2027",
        "25.3.2027",
        "25 March 2027",
        "25-MAR-2027",
        "March 25th, 2027",
        "Mar. 25 2027",
        "the 25th of March, 2027",
        "Thursday, 25 March 2027",
        "jeudi 25 mars 2027",
        "2027 Mar 25",
        "25Mar2027",
        "2027年3月25日",
        "2027–03–25",
        " \"2027-03-25\"\r\n",
        "2027-03-25 00:00:00",
        "2027-03-25T23:59:59.5Z",
        "2027-03-25T12:00+02:00",
        "3/25/2027 9:30 PM",
    ] {
        assert_eq!(read_date(text), Ok(Date::new(2027, 3, 25).unwrap()), "{text}");
    }
    assert_eq!(read_date("04/04/2027").unwrap().to_string(), "2027-04-04");
    assert_eq!(read_date("1er août 2027").unwrap().to_string(), "2027-08-01");
}

#[test]
fn a_date_with_two_readings_or_none_is_refused() {
    for (text, words) in [
        ("03/04/2027", "the day or the month could come first"),
        ("3.4.2027", "could come first"),
        ("25/03/27", "short year"),
        ("25 March 27", "short year"),
        ("25 March", "needs a year"),
        ("March 2027", "needs a year"),
        ("46471", "needs a year"),
        ("2027-02-29", "column 9: the day is out of range"),
        ("2027-25-03", "the month"),
        ("13/13/2027", "out of range"),
        ("2/30/2027", "the day"),
        ("12027-01-01", "the year"),
        ("Monday 25 March 2027", "another day of the week"),
        ("2027-03-25T23:30-10:00", "another day in UTC"),
        ("1 jui 2027", "expected a date"),
        ("soon", "expected a date"),
        ("", "expected a date"),
    ] {
        let error = read_date(text).unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}
