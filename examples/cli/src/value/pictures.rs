//! The drawings that the command line asks for.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use konane::Player;
use konane::drawing::{self, Diagram, Figure};
use konane::values::{Calculator, Value};

use super::answer::Answer;
use crate::common;

#[derive(clap::Args)]
#[command(next_help_heading = "Drawings, in SVG (.svg) or TikZ (.tex, .tikz)")]
pub struct Pictures {
    /// Draw the one position and its regions
    #[arg(long, value_name = "FILE", value_parser = Target::new, conflicts_with = "expression")]
    board: Option<Target>,
    /// Show only the stones, their regions, and this many cells round them
    #[arg(long, value_name = "CELLS", requires = "board")]
    crop: Option<u8>,
    /// Draw both players' best moves as arrows
    #[arg(long, requires = "board")]
    arrows: bool,
    /// Draw the thermographs of all the arguments, one over another
    #[arg(long, value_name = "FILE", value_parser = Target::new)]
    thermograph: Option<Target>,
    /// Draw the game tree of the one position or value
    #[arg(long, value_name = "FILE", value_parser = Target::new)]
    tree: Option<Target>,
    /// How many moves deep the tree goes
    #[arg(long, value_name = "MOVES", default_value_t = 2, requires = "tree")]
    depth: u8,
}

impl Pictures {
    /// No drawing may replace the `other` output.
    pub fn check(&self, inputs: usize, other: Option<&Path>) -> Result<()> {
        let draws_one = self.board.is_some() || self.tree.is_some();
        ensure!(!draws_one || inputs == 1, "a drawing needs exactly one argument to draw");
        ensure!(
            self.thermograph.is_none() || inputs > 0,
            "a thermograph needs an argument to draw"
        );
        let targets = [&self.board, &self.thermograph, &self.tree].into_iter().flatten();
        common::try_outputs(&Vec::from_iter(targets.map(|target| &*target.path).chain(other)), &[])
    }

    /// `earlier` gathers the values whose thermographs are drawn.
    pub fn draw(
        &self,
        calculator: &mut Calculator<'_>,
        answer: &Answer,
        earlier: &mut Vec<Value>,
    ) -> Result<()> {
        if let (Some(target), Some(position)) = (&self.board, &answer.position) {
            let mut diagram = Diagram::new(position)
                .regions(calculator.regions(position)?)
                .value(answer.value.clone());
            for player in [Player::Black, Player::White].into_iter().filter(|_| self.arrows) {
                diagram = diagram.arrows(calculator.best_moves(position, player)?);
            }
            target.write(Ok(self.crop.into_iter().fold(diagram, Diagram::crop).figure()))?;
        }
        if let Some(target) = &self.thermograph {
            earlier.push(answer.value.clone());
            target.write(drawing::thermographs(earlier))?;
        }
        match (&self.tree, &answer.position) {
            (Some(target), Some(position)) => {
                target.write(drawing::game_tree(calculator, position, self.depth))
            }
            (Some(target), None) => target.write(drawing::value_tree(&answer.value, self.depth)),
            (None, _) => Ok(()),
        }
    }
}

/// A file to draw in, and the language that its name asks for.
#[derive(Clone)]
struct Target {
    path: PathBuf,
    language: fn(&Figure) -> String,
}

impl Target {
    fn new(name: &str) -> Result<Self> {
        let path = PathBuf::from(name);
        let language = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Figure::svg,
            Some("tex" | "tikz") => Figure::tikz,
            _ => bail!("the name must end in .svg, .tex or .tikz"),
        };
        Ok(Self { path, language })
    }

    fn write(&self, figure: Result<Figure, drawing::Error>) -> Result<()> {
        match figure {
            Ok(figure) => common::write_file(&self.path, (self.language)(&figure).as_bytes()),
            // Unwrapped, so that the message can name the flag of a limit.
            Err(drawing::Error::Value(error)) => Err(error.into()),
            Err(error) => Err(error.into()),
        }
    }
}
