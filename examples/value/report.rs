//! What is said about one value, as text or as JSON.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use konane::values::{Calculator, Kind, Outcome, Region, Thermograph, Value};
use konane::{AnyBoard, Cell, Content, Move, Player, Position};
use serde_json::json;

use crate::common;

/// A sum of many hot games can take terabytes to write.
const LONGEST_TEXT: u64 = 64 << 20;

pub struct Report {
    /// As it was typed, but with single spaces, so that it is one field.
    input: String,
    /// `None` if the input was a value.
    pub position: Option<AnyBoard>,
    pub value: Value,
    pub graph: Thermograph,
    latex: bool,
    explanation: Option<Explanation>,
}

struct Explanation {
    reduced: Value,
    atomic_weight: Option<Value>,
    regions: Vec<Region>,
    /// Black's and White's.
    best_moves: [Vec<Move>; 2],
}

impl Report {
    pub fn new(input: &str, position: Option<AnyBoard>, value: Value, latex: bool) -> Result<Self> {
        let graph = value.thermograph()?;
        ensure!(
            value.text_len() <= LONGEST_TEXT,
            "the value takes over {} MiB to write; its temperature is {} and its mean {}",
            LONGEST_TEXT >> 20,
            graph.temperature(),
            graph.mean()
        );
        let input = common::printable(&join(input.split_whitespace(), " "));
        Ok(Self { input, position, value, graph, latex, explanation: None })
    }

    pub fn explain(&mut self, calculator: &mut Calculator<'_>) -> Result<()> {
        let value = &self.value;
        let (mut regions, mut best_moves) = Default::default();
        if let Some(position) = &self.position {
            regions = calculator.regions(position)?;
            best_moves = [
                calculator.best_moves(position, Player::Black)?,
                calculator.best_moves(position, Player::White)?,
            ];
        }
        let atomic_weight =
            value.is_all_small().then(|| calculator.atomic_weight(value)).transpose()?;
        self.explanation = Some(Explanation {
            reduced: calculator.reduce(value)?,
            atomic_weight,
            regions,
            best_moves,
        });
        Ok(())
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { input, value, graph, .. } = self;
        let numbers = [graph.temperature(), graph.mean(), value.left_stop(), value.right_stop()];
        writeln!(out, "{input}\t{}\t{}", self.show(value), join(numbers, "\t"))?;
        let Some(explanation) = &self.explanation else { return Ok(()) };
        let mut facts = Vec::new();
        if let Some(position) = &self.position {
            writeln!(out, "\n{}", diagram(position, &explanation.regions))?;
            facts = self.position_facts(explanation);
        }
        let outcome = match value.outcome() {
            Outcome::Left => "Black wins, whoever starts",
            Outcome::Right => "White wins, whoever starts",
            Outcome::First => "whoever starts wins",
            Outcome::Second => "whoever starts loses",
        };
        facts.push(("outcome".into(), outcome.into()));
        facts.push(("kind".into(), kind(value).into()));
        facts.push(("birthday".into(), value.birthday().to_string()));
        facts.push(("reduced form".into(), self.show(&explanation.reduced)));
        facts.extend(
            explanation
                .atomic_weight
                .iter()
                .map(|weight| ("atomic weight".into(), self.show(weight))),
        );
        for (name, fact) in facts {
            writeln!(out, "  {name:<15}{fact}")?;
        }
        writeln!(out)
    }

    fn position_facts(
        &self,
        Explanation { regions, best_moves, .. }: &Explanation,
    ) -> Vec<(String, String)> {
        let mut facts = Vec::new();
        for (index, region) in regions.iter().enumerate() {
            facts.push((format!("region {}", region_name(index)), self.show(region.value())));
        }
        if regions.len() > 1 {
            let terms = join(regions.iter().map(|region| self.show(region.value())), " + ");
            facts.push(("sum".into(), format!("{terms} = {}", self.show(&self.value))));
        }
        for (name, moves) in ["Black's best", "White's best"].into_iter().zip(best_moves) {
            facts.push((
                name.into(),
                if moves.is_empty() { "no jump".into() } else { join(moves, " ") },
            ));
        }
        facts
    }

    /// Numbers are strings, since they are exact fractions.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { value, graph, .. } = self;
        let input = if self.position.is_some() { "position" } else { "expression" };
        let mut object = json!({
            input: self.input,
            "value": self.show(value),
            "temperature": graph.temperature().to_string(),
            "mean": graph.mean().to_string(),
            "left_stop": value.left_stop().to_string(),
            "right_stop": value.right_stop().to_string(),
            "outcome": format!("{:?}", value.outcome()).to_lowercase(),
            "kind": kind(value),
            "birthday": value.birthday().to_string(),
        });
        if let Some(Explanation { reduced, atomic_weight, regions, best_moves }) = &self.explanation
        {
            object["reduced"] = self.show(reduced).into();
            object["atomic_weight"] = atomic_weight.as_ref().map(|weight| self.show(weight)).into();
            if self.position.is_some() {
                let [black, white] = best_moves.each_ref().map(strings);
                object["best_moves"] = json!({ "black": black, "white": white });
                object["regions"] = regions
                    .iter()
                    .map(|region| {
                        json!({
                            "position": region.position().to_string(),
                            "cells": strings(region.cells()),
                            "value": self.show(region.value()),
                        })
                    })
                    .collect();
            }
        }
        writeln!(out, "{object}")
    }

    fn show(&self, value: &Value) -> String {
        match value.text_len() {
            length if length > LONGEST_TEXT => "(too long to write)".into(),
            _ if self.latex => value.latex().to_string(),
            _ => value.to_string(),
        }
    }
}

fn kind(value: &Value) -> &'static str {
    match value.kind() {
        Kind::Number(_) => "number",
        Kind::Nimber(_) => "nimber",
        Kind::NumberUpStar { .. } => "number-up-star",
        Kind::Switch { .. } => "switch",
        Kind::Tiny(_) => "tiny",
        Kind::Miny(_) => "miny",
        _ => "other",
    }
}

/// `A` to `Z`, then `AA`, `AB` and so on.
pub fn region_name(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(region_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

pub fn column_name(column: u8) -> String {
    Cell::new(column, 0).to_string().trim_end_matches('1').into()
}

/// The board, and beside it the cells that each region can get to.
fn diagram(position: &AnyBoard, regions: &[Region]) -> String {
    let (width, height) = (position.size().width(), position.size().height());
    let room = column_name(width - 1).len().max(region_name(regions.len().saturating_sub(1)).len());
    let row_of = |mark: &dyn Fn(u8) -> String| {
        join((0..width).map(|column| format!("{:>room$}", mark(column))), " ")
    };
    let stone = |cell| match position.content(cell) {
        Content::Stone(Player::Black) => "x",
        Content::Stone(Player::White) => "o",
        Content::Empty => ".",
        Content::Blocked => "#",
    };
    let owner = |cell| match regions.iter().position(|region| region.cells().contains(&cell)) {
        Some(index) => region_name(index),
        None => if stone(cell) == "#" { "#" } else { "." }.into(),
    };
    let rows = (0..height).rev().map(|row| {
        let stones = row_of(&|column| stone(Cell::new(column, row)).into());
        format!(
            "{:>4} {stones}    {}\n",
            u32::from(row) + 1,
            row_of(&|column| owner(Cell::new(column, row)))
        )
    });
    format!("{0}     {1}    {1}\n", join(rows, ""), row_of(&column_name))
}

fn strings(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn join(items: impl IntoIterator<Item: ToString>, between: &str) -> String {
    strings(items).join(between)
}
