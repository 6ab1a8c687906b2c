//! Deals a census out to shards, and joins what they wrote.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use crate::tally::{HEADER, Tally};

/// The version of a shard's output, and of the way that positions are dealt.
const VERSION: u64 = 1;
/// Positions are dealt in turn, this many at a time. A prime keeps the shards alike.
const BATCH: u64 = 61;

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// How many batches the shard gets of `len` positions.
    pub fn batches(self, len: u64) -> u64 {
        len.div_ceil(BATCH).saturating_sub(self.index - 1).div_ceil(self.count)
    }

    /// The numbers of the positions in one of the shard's batches.
    pub fn batch(self, batch: u64, len: u64) -> Option<Range<u64>> {
        (batch < self.batches(len)).then(|| {
            let first = (batch * self.count + self.index - 1) * BATCH;
            first..len.min(first + BATCH)
        })
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (index, count) = text.split_once('/').context("expected I/N, such as 3/8")?;
        let (index, count) = (index.parse().context("bad I")?, count.parse().context("bad N")?);
        ensure!((1..=count).contains(&index), "shards count from 1 to N");
        Ok(Self { index, count })
    }
}

/// The last line of a shard's output. It says what was counted, and that nothing is missing.
pub struct Receipt {
    pub shard: Shard,
    pub pattern: String,
    pub find: Option<String>,
    pub positions: usize,
    /// The number of rows before it, and of positions that they count.
    pub rows: usize,
    pub total: u64,
}

impl Receipt {
    /// A JSON object, behind `# ` among tab-separated rows.
    pub fn write(&self, out: &mut impl Write, json: bool) -> io::Result<()> {
        let object = json!({
            "census": VERSION,
            "shard": format!("{}/{}", self.shard.index, self.shard.count),
            "pattern": self.pattern,
            "find": self.find,
            "positions": (self.positions != usize::MAX).then_some(self.positions),
            "rows": self.rows,
            "total": self.total,
        });
        writeln!(out, "{}{object}", if json { "" } else { "# " })
    }

    /// `None` for any other line.
    fn read(line: &str) -> Result<Option<Self>> {
        let object: serde_json::Value =
            serde_json::from_str(line.trim_start_matches("# ")).unwrap_or_default();
        let Some(version) = object.get("census") else { return Ok(None) };
        ensure!(*version == VERSION, "it has format {version}, but this program reads {VERSION}");
        let names = ["shard", "pattern", "find", "positions", "rows", "total"];
        let (shard, pattern, find, positions, rows, total): (String, _, _, Option<_>, _, _) =
            serde_json::from_value(json!(names.map(|name| &object[name])))
                .context("the receipt is damaged")?;
        Ok(Some(Self {
            shard: shard.parse()?,
            pattern,
            find,
            positions: positions.map_or(usize::MAX, NonZeroUsize::get),
            rows,
            total,
        }))
    }

    fn census(&self) -> impl PartialEq {
        (self.shard.count, &self.pattern, &self.find, self.positions)
    }
}

/// Joins every shard of one census, each given once.
pub fn merge(paths: &[PathBuf]) -> Result<Tally> {
    let mut merged: Option<(Tally, Receipt)> = None;
    let mut seen = BTreeMap::new();
    for path in paths {
        let name = path.display();
        let (part, receipt) = read(path).with_context(|| format!("cannot merge {name}"))?;
        let index = receipt.shard.index;
        let (tally, first) = match merged {
            None => (Tally::new(receipt.positions), receipt),
            Some((_, first)) if first.census() != receipt.census() => {
                bail!("{} and {name} are not shards of the same census", paths[0].display())
            }
            Some(earlier) => earlier,
        };
        if let Some(other) = seen.insert(index, path) {
            bail!("{} and {name} are both shard {index}", other.display());
        }
        merged = Some((tally.join(part), first));
    }
    let (tally, Receipt { shard: Shard { count, .. }, .. }) = merged.context("nothing to merge")?;
    match (1..=count).find(|index| !seen.contains_key(index)) {
        Some(missing) => bail!("shard {missing}/{count} is missing"),
        None => Ok(tally),
    }
}

fn read(path: &Path) -> Result<(Tally, Receipt)> {
    let (mut tally, mut receipt) = (Tally::new(usize::MAX), None);
    for (number, line) in (1_u64..).zip(crate::common::lines(BufReader::new(File::open(path)?))) {
        let take = || -> Result<()> {
            let line = line??;
            if line.is_empty() || number == 1 && line == HEADER {
                return Ok(());
            }
            ensure!(receipt.is_none(), "the shard has already ended: give each its own file");
            receipt = Receipt::read(&line)?;
            ensure!(receipt.is_some() || !line.starts_with('#'), "the receipt is cut short");
            if receipt.is_none() { tally.read_row(&line) } else { Ok(()) }
        };
        take().with_context(|| format!("line {number}"))?;
    }
    let receipt = receipt.context("it is unfinished, or was not written with --shard")?;
    let ((rows, total), (all_rows, all)) =
        ((tally.rows(), tally.total()), (receipt.rows, receipt.total));
    ensure!(
        (rows, total) == (all_rows, all),
        "it has {rows} rows for {total} positions, but was written with {all_rows} for {all}"
    );
    Ok((tally, receipt))
}
