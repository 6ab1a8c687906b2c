//! Looks for a position with a given value, or for the hottest on a board.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Parser;
use konane::values::{Finder, Found, Value};
use konane::{Limits, Size};

use crate::common;

/// Looks for a position that has a value, and then for one with fewer stones.
///
/// Prints the best: position, value, number of stones. It ends when its time is up, on Ctrl-C, or
/// once that is proved smallest. A position with blocked cells (#) is its last resort.
#[derive(Parser)]
#[command(name = "find")]
pub struct Arguments {
    /// Such as '*2', '{3|-1}' or '1/4 + Tiny(2)'; put -- before a leading minus
    #[arg(required_unless_present = "hottest", conflicts_with = "hottest")]
    value: Option<Value>,
    /// Look for the highest temperature instead, on 5x5 unless --size gives another board
    #[arg(long)]
    hottest: bool,
    /// Keep to a board of this size, with no blocked cell [default: any board]
    #[arg(long, value_name = "WxH", value_parser = common::size)]
    size: Option<Size>,
    /// Keep each stone to the cells that have its colour on the starting board
    #[arg(long)]
    alternating: bool,
    /// Stop after this time [default: 30, or none with --nodes]
    #[arg(long, value_name = "N", value_parser = common::seconds)]
    seconds: Option<Duration>,
    /// Stop after this many nodes, which gives the same result on any machine
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Take other random walks. Give each of several runs its own
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

const USUAL_TIME: Duration = Duration::from_secs(30);

pub fn main(arguments: Arguments) -> ExitCode {
    common::finish(run(&arguments))
}

fn run(arguments: &Arguments) -> Result<()> {
    let mut finder =
        arguments.size.into_iter().fold(Finder::new(), Finder::size).seed(arguments.seed);
    if arguments.alternating {
        finder = finder.alternating();
    }
    let (interrupted, began) = (common::catch_ctrl_c()?, Instant::now());
    let signal = || interrupted.load(Relaxed);
    let limits = arguments.nodes.into_iter().fold(Limits::new().stop_when(&signal), Limits::nodes);
    let time = arguments.seconds.or(arguments.nodes.is_none().then_some(USUAL_TIME));
    let limits = time.into_iter().fold(limits, Limits::time);

    let tell = |found: &Found| {
        let graph = found.value().thermograph().ok().filter(|_| arguments.hottest);
        let heat = graph.map(|graph| format!("temperature {}, ", graph.temperature()));
        let (seconds, stones) = (began.elapsed().as_secs_f64(), found.stones());
        let heat = heat.unwrap_or_default();
        common::warn(common::brief(&format!(
            "{seconds:5.1} s: {heat}{stones} stones: {}",
            rows(found)
        )));
    };
    let found = match &arguments.value {
        Some(value) => finder.find(value, limits, tell),
        None => finder.hottest(arguments.size.unwrap_or(Size::new(5, 5)?), limits, tell),
    };
    let found = found.context("no position was found")?;
    writeln!(io::stdout(), "{}\t{}\t{}", rows(&found), found.value(), found.stones())?;
    if found.is_smallest() {
        let boards = arguments
            .size
            .map_or("any board without blocked cells".into(), |size| size.to_string());
        let colouring = if arguments.alternating { "in this colouring " } else { "" };
        common::warn(format_args!(
            "proved smallest: no position {colouring}on {boards} has fewer stones"
        ));
    } else if !arguments.hottest {
        common::warn("there may be one with fewer stones");
    }
    Ok(())
}

/// A value doesn't depend on whose turn it is.
fn rows(found: &Found) -> String {
    found.position().to_string().replace(" b", "")
}
