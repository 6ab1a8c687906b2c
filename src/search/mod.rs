//! Looks ahead for the best move.

mod report;
pub(crate) mod root;
mod selective;
pub(crate) mod tree;

pub use report::Report;

use crate::evaluation::network::Weights;
use crate::limits::{Limits, Meter};
use crate::rules::bits::Bits;
use crate::rules::state::State;
use crate::rules::{Position, Sealed, View, with_state};
use crate::score::Score;
use crate::table::Table;
use root::Choice;
use tree::Tree;

/// How a search judges positions, and whether it cuts unlikely lines short.
#[derive(Clone, Copy)]
pub(crate) struct Strategy<'a> {
    pub weights: Option<&'a Weights>,
    pub selective: bool,
}

/// The engine at full strength.
pub struct Search<'m> {
    table: Table<'m>,
    pub(crate) strategy: Strategy<'m>,
}

impl<'m> Search<'m> {
    /// A search that remembers positions in this table.
    pub fn new(table: Table<'m>) -> Self {
        let weights = Some(&crate::evaluation::network::TRAINED);
        Self { table, strategy: Strategy { weights, selective: true } }
    }

    /// Finds the best move. `None` if the game is over.
    pub fn run(&mut self, position: &impl Position, limits: Limits<'_>) -> Option<Report> {
        self.run_view(position.view(), limits)
    }

    fn run_view(&mut self, view: View<'_>, limits: Limits<'_>) -> Option<Report> {
        with_state!(view, |root| self.run_state(root, limits))
    }

    fn run_state<B: Bits>(&mut self, root: &State<B>, limits: Limits<'_>) -> Option<Report> {
        self.table.begin(root, 0);
        let mut tree = Tree::new(root, self.strategy, self.table.entries(root), Meter::new(limits));
        let mut choice: Choice = tree.first_choice(root, root.steps())?;
        while !choice.is_final()
            && choice.depth < limits.depth.unwrap_or(u8::MAX)
            && tree.meter.may_deepen()
        {
            tree.deepen(root, root.steps(), &mut choice);
        }
        let (score, nodes) = (Score::from_raw(choice.score), tree.meter.nodes());
        Some(Report { line: tree.line(root, choice), score, depth: choice.depth, nodes })
    }
}
