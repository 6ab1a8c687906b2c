//! What a record says besides the moves, and dates.

use konane::tolerant::read_record;
use konane::{
    Daily, Date, DateError, Game, Level, Player, Record, ReplayError, Strength, TagError,
};

use crate::samples::{board, start};

fn new() -> Record {
    Record::new(Game::new(start(8, 8)))
}

#[test]
fn a_record_is_written_in_the_earliest_version_that_holds_it() {
    let strength = Strength::new(12).unwrap();
    for (record, version) in [
        (new().with_strength(strength).with_level(Level::Hard).with_person(Player::Black), 1),
        (Record::new(Game::new(board("x. w"))).with_resignation(Player::White), 1),
        (new().with_level(Level::Hard).with_strength(strength), 2),
        (new().with_person(Player::White), 2),
        (new().with_resignation(Player::White), 2),
    ] {
        let text = record.to_string();
        assert!(text.starts_with(&format!("[Konane \"{version}\"]")), "{text}");
        assert_eq!(text.parse().as_ref(), Ok(&record));
        for typed in [text.to_uppercase(), text.replace('"', ""), text.replace("]\n", "] ")] {
            assert_eq!(read_record(&typed).unwrap().value(), &record, "{typed}");
        }
    }
}

#[test]
fn in_version_1_the_later_tags_are_another_programs_and_are_never_lost() {
    let text =
        "[Konane \"1\"]\n[Size \"8x8\"]\n[Opening \"corner\"]\n[Strength \"great\"]\n\n1. d5\n";
    let record: Record = text.parse().unwrap();
    assert_eq!((record.to_string().as_str(), record.tag("Strength")), (text, Some("great")));
    assert_eq!(read_record(text.replace("d5", "D5")).unwrap().value(), &record);
    let later: Record = record.with_strength(Strength::MAX).to_string().parse().unwrap();
    assert_eq!(
        (later.strength(), later.tag("OtherStrength")),
        (Some(Strength::MAX), Some("great"))
    );
}

#[test]
fn both_readers_refuse_a_record_of_version_2_that_contradicts_itself() {
    for (tags, cause) in [
        ("", "the Opening tag is missing"),
        ("[Opening \"emptied\"]", "traditional, centre, corner or any"),
        ("[Opening \"any\"]\n[Strength \"21\"]", "from 1 to 20, is out of range"),
        ("[Opening \"any\"]\n[Strength \"2\"]\n[Level \"easy\"]", "the Level tag doesn't agree"),
        ("[Opening \"any\"]\n[Person \"me\"]", "black or white"),
        ("[Opening \"any\"]\n[Resigned \"black\"]\n1. a2 b2", "the Resigned tag doesn't agree"),
    ] {
        let text = format!("[Konane \"2\"]\n[Size \"2x2\"]\n{tags}");
        for message in [
            text.parse::<Record>().unwrap_err().to_string(),
            read_record(&text).unwrap_err().to_string(),
        ] {
            assert!(message.contains(cause), "{message}");
        }
    }
}

#[test]
fn a_tag_is_read_back_as_it_was_set_or_else_refused() {
    let mut record = new();
    for value in ["Kai", "", " \"]  [Seed \"7\"] 1. d5 ", "Kōnane \u{2028} \\"] {
        record.set_tag("Black_1", value).unwrap();
        let text = record.to_string();
        assert_eq!(text.matches("Black_1").count(), 1);
        assert_eq!(text.parse::<Record>().unwrap().tag("Black_1"), Some(value));
        assert_eq!(read_record(text).unwrap().value(), &record);
    }
    let (before, long) = (record.clone(), "a".repeat(1 << 19));
    for (name, value, error) in [
        ("", "", TagError::Name),
        ("My tag", "", TagError::Name),
        ("seed", "7", TagError::Reserved),
        ("Result", "1-0", TagError::Reserved),
        ("Event", "\"]\n[Seed \"7", TagError::Value),
        ("Event", &long, TagError::TooLong),
    ] {
        assert_eq!((record.set_tag(name, value), &record), (Err(error), &before));
    }
    assert_eq!(record.tag("Event"), None);
}

#[test]
fn only_a_true_daily_game_is_resumed_as_one() {
    let daily = Record::from(&Daily::new(Date::new(2027, 1, 1).unwrap()));
    for record in [new(), daily.with_person(Player::White)] {
        assert!(matches!(Daily::from_record(&record), Err(ReplayError::NotDaily { .. })));
    }
}

#[test]
fn a_date_steps_by_days_as_far_as_the_calendar_goes() {
    let date = |text: &str| text.parse::<Date>().unwrap();
    assert_eq!(date("2027-12-31").add_days(60), Ok(date("2028-02-29")));
    assert_eq!(date("1970-01-01").add_days(-1), Ok(date("1969-12-31")));
    for (from, days) in
        [("9999-12-31", 1), ("0001-01-01", -1), ("2027-01-01", i32::MAX), ("1000-01-01", i32::MIN)]
    {
        assert_eq!(date(from).add_days(days), Err(DateError::Year));
    }
}
