//! The `solve` and `train` programs.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::support::{example, run};

pub fn columns(output: &str, wanted: std::ops::Range<usize>) -> Vec<String> {
    output
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>()[wanted.clone()].join(" "))
        .collect()
}

#[test]
fn solve_answers_every_good_line_of_any_size_and_names_the_bad_one() {
    let ran = run("solve", &[], "xo.o.. b\nnonsense\n4x4\nxo. w\n");
    let expected = ["xo.o.. b black a1-e1", "xoxo/oxox/xoxo/oxox b white -", "xo. w white b1"];
    assert_eq!(columns(&ran.out, 0..3), expected);
    assert!(
        ran.err.contains("line 2") && ran.err.contains("xo. w is read as an opening"),
        "{ran:?}"
    );
    assert_eq!(ran.status, Some(1));
}

#[test]
fn solve_gives_every_move_or_says_unknown() {
    let each = run("solve", &["--all", "xo.o.. b"], "");
    assert_eq!(columns(&each.out, 1..3), ["white a1-c1", "black a1-e1"]);
    let stopped = run("solve", &["--nodes", "1000", "8x8"], "");
    assert_eq!(columns(&stopped.out, 1..3), ["unknown -"]);
    assert_eq!(columns(&run("solve", &["--all", "x..o w"], "").out, 0..3), ["x..o w black -"]);
}

#[test]
fn every_unknown_has_its_cause() {
    let cases: [(&[&str], &str); 6] = [
        (&["129x3"], "100 plies"),
        (&["129x3", "--nodes", "99999999"], "100 plies"),
        (&["129x3", "--estimate"], "100 plies"),
        (&["8x8", "--nodes", "1000"], "is unknown: --nodes ran out"),
        (&["8x8", "--seconds", "0"], "is unknown: --seconds ran out"),
        (&["8x8", "--all", "--nodes", "1000"], "after h1 is unknown: --nodes ran out"),
    ];
    for (arguments, cause) in cases {
        let ran = run("solve", arguments, "");
        assert!(ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_finished_batch_keeps_only_its_answers_and_gives_them_with_no_search() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work");
    let positions = ["6x5", "5x5", "xo.o.. b", "x..o w", "xo. w"];
    for all in [&[][..], &["--all"]] {
        let options = [&positions, all, &["--threads", "1"]].concat();
        let kept = [&options[..], &["--checkpoint", path.to_str().unwrap()]].concat();
        let (plain, first) = (run("solve", &options, ""), run("solve", &kept, ""));
        let file = fs::read_to_string(&path).unwrap();
        let again = run("solve", &[&kept[..], &["--nodes", "0"]].concat(), "");
        assert_eq!([&first.out, &again.out], [&plain.out; 2]);
        assert!(file.lines().count() <= 2 * plain.out.lines().count(), "{file}");
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn a_checkpoint_with_results_opens_unchanged() {
    let stored = include_str!("../data/formats/checkpoint-results.txt");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, stored).unwrap();
    let solve = |more: &[&str]| {
        let options = ["--checkpoint", file.path().to_str().unwrap(), "4x4", "5x5", "6x5"];
        run("solve", &[&options, more].concat(), "").out
    };
    assert_eq!(columns(&solve(&["--nodes", "0"]), 1..2), ["white", "black", "unknown"]);
    assert_eq!(columns(&solve(&[]), 1..2), ["white", "black", "white"]);
}

#[test]
fn solve_goes_on_from_its_checkpoint_and_leaves_a_bad_one_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work");
    let solve = |more: &[&str]| {
        run(
            "solve",
            &[&["--threads", "1", "--checkpoint", path.to_str().unwrap()], more].concat(),
            "",
        )
    };
    assert_eq!(columns(&solve(&["--nodes", "3000", "5x5", "6x5"]).out, 1..2)[1], "unknown");
    assert_eq!(columns(&solve(&["5x5", "6x5"]).out, 1..2), ["black", "white"]);

    let whole = fs::read_to_string(&path).unwrap();
    for end in ["\r\n", "\r", "  \n"] {
        fs::write(&path, (whole.clone() + "\n\n").replace('\n', end)).unwrap();
        assert_eq!(columns(&solve(&["5x5", "6x5"]).out, 1..2), ["black", "white"]);
    }
    for (text, position, cause) in
        [(&whole[..], "4x4", "another position"), (&whole[..whole.len() - 9], "5x5", "cut short")]
    {
        fs::write(&path, text).unwrap();
        let ran = solve(&[position, "6x5"]);
        assert!(ran.status == Some(1) && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_killed_run_leaves_a_checkpoint_that_the_next_run_takes_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work");
    let arguments = ["--checkpoint", path.to_str().unwrap(), "--memory", "64", "6x5", "8x8"];
    let mut child = example("solve").args(arguments).stderr(Stdio::null()).spawn().unwrap();
    while !path.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let ran = run("solve", &[&arguments[..], &["--nodes", "1"]].concat(), "");
    assert!(columns(&ran.out, 3..4)[0].parse::<u64>().unwrap() > 10_000, "{ran:?}");
}

#[cfg(unix)]
#[test]
fn a_checkpoint_has_one_user_at_a_time_and_ctrl_c_leaves_no_other_file() {
    use rustix::process::{Pid, Signal, kill_process};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work");
    let arguments =
        ["--checkpoint", path.to_str().unwrap(), "--memory", "16", "--threads", "1", "4x4", "8x8"];
    let mut child = example("solve")
        .args(arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !path.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    let second = run("solve", &arguments, "");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(
        second.status == Some(1) && second.err.contains("another run is using it"),
        "{second:?}"
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn solve_writes_a_certificate_that_the_checker_accepts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let certify = |more: &[&str]| {
        run("solve", &[&["--certificate", path.to_str().unwrap()], more].concat(), "")
    };
    for refused in [&["--nodes", "10", "6x6"][..], &["4x4", "5x5"], &["xox/oxo b any"]] {
        assert!(certify(refused).status == Some(1) && !path.exists());
    }
    let solved = certify(&["--threads", "2", "6x5"]);
    assert_eq!(
        columns(&run("check", &[path.to_str().unwrap()], "").out, 0..2),
        columns(&solved.out, 0..2)
    );
}

#[test]
fn work_in_one_table_goes_on_from_its_parts_alone_and_ends_in_a_true_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let [results, parts, proof] = ["results", "parts", "proof"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let mut arguments = vec!["--merge", &results, "--parts", &parts, "--certificate", &proof];
    arguments.extend(["--here", "5000", "--unchecked", "--threads", "1", "--memory", "16"]);
    arguments.extend(["--nodes", "350000", "8x5"]);
    let mut stops = 0;
    let answer = loop {
        let ran = run("solve", &arguments, "");
        if ran.status != Some(3) {
            break ran;
        }
        stops += 1;
        assert!(stops < 12 && ran.out.is_empty() && ran.err.contains("--nodes ran out"), "{ran:?}");
        // As if it had been killed in the middle of a line.
        fs::write(&results, fs::read_to_string(&results).unwrap() + "konane res").unwrap();
    };
    assert!(stops > 0 && answer.status == Some(0), "{answer:?}");
    assert_eq!(columns(&answer.out, 1..2), ["white"]);
    assert_eq!(columns(&run("check", &[&proof], "").out, 0..2), columns(&answer.out, 0..2));
    // A cluster's script takes the same files.
    assert_eq!(run("solve", &["--merge", &results, "8x5"], "").out, answer.out);
}

#[test]
fn an_estimate_lies_within_its_interval() {
    let ran = run("solve", &["--estimate", "--threads", "1", "6x6"], "");
    let numbers: Vec<u64> =
        ran.out.trim().split('\t').skip(1).map(|field| field.parse().unwrap()).collect();
    assert!(matches!(numbers[..], [nodes, low, high] if low < nodes && nodes < high), "{ran:?}");
    assert!(ran.err.contains("the likely winner is white"));
}

#[test]
fn results_of_version_1_merge_unchanged() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/data/formats/results-1.txt");
    assert_eq!(columns(&run("solve", &["--merge", path, "5x4"], "").out, 1..3), ["white -"]);
    let foreign = run("solve", &["--merge", path, "4x4"], "");
    assert!(foreign.status == Some(1) && foreign.err.contains("line 1: the result is for another"));

    let unit = include_str!("../data/formats/unit-1.txt");
    assert_eq!(
        columns(&run("solve", &["--unit", unit], "").out, 0..2),
        ["konane result 1 xoxox/oxoxo/xoxox/oxoxo b"]
    );
    assert_eq!(run("solve", &["--unit", &unit[1..]], "").status, Some(1));
}

#[test]
fn training_gives_the_same_weights_on_any_number_of_threads_and_after_a_break() {
    for network in [["--depth", "2"], ["--solver", "narrow"]] {
        let folder = tempfile::tempdir().unwrap();
        let command = |name: &str, threads: &str| {
            let mut train = example("train");
            train
                .current_dir(folder.path())
                .env("RAYON_NUM_THREADS", threads)
                .stderr(Stdio::null());
            train.args([&format!("{name}.bin"), "--folder", name]);
            train.args(["--rounds", "3", "--games", "20"]).args(network);
            train
        };
        assert!(command("whole", "1").status().unwrap().success());
        let mut child = command("broken", "3").spawn().unwrap();
        while !folder.path().join("broken/checkpoint").exists()
            && child.try_wait().unwrap().is_none()
        {
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(command("broken", "2").status().unwrap().success());
        let [whole, broken] =
            ["whole.bin", "broken.bin"].map(|name| fs::read(folder.path().join(name)).unwrap());
        assert!(whole == broken && whole[whole.len() / 2..].iter().any(|&weight| weight != 0));
    }
}
