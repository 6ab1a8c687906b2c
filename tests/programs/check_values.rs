//! Certificates of values: the checker accepts what the calculator proves, and no other value.

use konane::values::{Cache, Value};
use konane::{AnyBoard, Limits};
use konane_cli::check::check_bytes;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::check::{forged_as, random_position, scattered, sealed};
use crate::support::run;

fn check(file: &[u8]) -> Result<String, String> {
    check_bytes(file, (1, 1))
}

fn certified(position: &AnyBoard) -> (Value, Vec<u8>) {
    let mut cache = Cache::new();
    let mut calculator = cache.calculator(Limits::new());
    (calculator.value(position).unwrap(), calculator.certify(position).unwrap())
}

/// Whether any strategy of a few bits proves a claim.
fn is_provable(rows: &str, claim: &str) -> bool {
    let mut strategies = vec![String::new()];
    while let Some(bits) = strategies.pop() {
        match check(&forged_as(2, &format!("{rows} b"), claim, &bits)) {
            Ok(_) => return true,
            Err(_) if bits.len() < 11 => {
                strategies.extend(["0", "1"].map(|bit| bits.clone() + bit))
            }
            Err(_) => {}
        }
    }
    false
}

#[test]
fn every_value_of_the_tables_is_accepted_with_its_own_text_and_no_other() {
    let table = [include_str!("../data/values.tsv"), include_str!("../data/published.tsv")];
    let rows = table.iter().flat_map(|table| table.lines().skip(1)).step_by(3);
    let mut positions = Vec::from_iter(
        rows.map(|row| format!("{} b", row.split('\t').next().unwrap()).parse().unwrap()),
    );
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    positions.extend(
        (0..60).map(|round| if round % 3 == 0 { scattered(rng) } else { random_position(rng) }),
    );
    positions.retain(|position: &AnyBoard| position.to_string().matches(['x', 'o']).count() <= 20);
    assert!(positions.len() > 150);
    for position in positions {
        let (value, file) = certified(&position);
        let head = format!("konane certificate 2\n{position}\n{value}\n");
        assert!(check(&file).unwrap().starts_with(&format!("{position}\t{value}\t")));
        let strategy = &file.strip_prefix(head.as_bytes()).unwrap()[..file.len() - head.len() - 4];
        for change in ["*", "^", "-1/64", "Tiny(1)"] {
            let other: Value = format!("{value} + {change}").parse().unwrap();
            let head = format!("konane certificate 2\n{position}\n{other}\n");
            assert!(check(&sealed(&[head.as_bytes(), strategy].concat())).is_err(), "{head}");
        }
    }
}

#[test]
fn no_short_strategy_proves_a_false_value_and_some_proves_any_form_of_the_true_one() {
    assert!(["1", "{0|}", "{0|2}", "2/2"].iter().all(|claim| is_provable("xo.", claim)));
    assert!(is_provable(".xo.", "{0|0}") && is_provable("xx", "{*|*}"));
    for claim in ["0", "2", "-1", "1*", "1^", "1/2", "{1|1}", "{|}"] {
        assert!(!is_provable("xo.", claim), "{claim}");
    }
}

#[test]
fn a_claim_that_is_no_value_or_is_past_the_limits_is_refused() {
    let deep = "{".repeat(100_000);
    let fine = format!("1/{}", 1_u64 << 63);
    for claim in [
        "",
        "-",
        "1/3",
        "1/0",
        "{0|0",
        "{0,0|}",
        "0 ",
        "/2",
        "^v",
        "+-1",
        "*60000",
        "99999999999",
        &deep,
        &fine,
    ] {
        let refusal = check(&forged_as(2, "xx b", claim, "")).unwrap_err();
        assert!(refusal.starts_with("line 3"), "{claim}: {refusal}");
    }
    assert!(check(&forged_as(1, "xx b", "0", "")).unwrap_err().starts_with("line 3"));
    assert_eq!(check(&forged_as(2, "xx b", "0", "")).unwrap(), "xx b\t0\t1");
}

#[test]
fn the_example_in_the_specification_and_a_stored_file_are_accepted() {
    assert!(check(&forged_as(2, ".xo. b", "*", "0 0 0 0")).is_ok());
    let stored = check(include_bytes!("../data/formats/certificate-2-value.proof")).unwrap();
    assert_eq!(stored.split('\t').nth(1), Some("{1|*}"));
}

#[test]
fn the_program_writes_a_certificate_that_the_program_checks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("value.proof");
    let (path, rows) = (path.to_str().unwrap(), "xoxox/oxoxo/x..ox/oxoxo/xoxox");
    assert_eq!(run("value", &["--certificate", path, rows], "").out, run("value", &[rows], "").out);
    assert!(run("check", &[path], "").out.starts_with(&format!("{rows} b\t1\t")));
    assert!(run("play", &["--certificate", path], "").err.contains("of a value"));
    assert!(run("value", &["--certificate", path, rows, rows], "").err.contains("one position"));
}
