//! Standard input and output, which a search looks at between nodes.
//!
//! Commands are carried out in order, except that `isready`, `stop` and `quit` overtake those that
//! wait for a search to end.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use konane::AnyBoard;

use crate::command::Command;
use crate::common;

/// The most commands that wait for a search. More input stays unread.
const MAX_WAITING: usize = 4096;
/// How long searches with a limit may go on after `quit`, so that a short script gets its answers.
const GRACE: Duration = Duration::from_millis(250);

pub struct Link {
    input: Receiver<Result<Command>>,
    waiting: VecDeque<Result<Command>>,
    /// When the search must end, if `stop` or `quit` has come.
    deadline: Option<Instant>,
    /// How many of the waiting commands came before that, and share the deadline.
    overtaken: usize,
    has_ended: bool,
    failure: Option<io::Error>,
}

impl Link {
    pub fn open() -> Result<Self> {
        let (sender, input) = mpsc::sync_channel(64);
        let read = move || {
            for line in common::lines(io::stdin().lock()) {
                let command = match line {
                    Ok(Ok(line)) if line.is_empty() => continue,
                    Ok(line) => line.and_then(|line| line.parse()),
                    Err(error) => return common::warn(format_args!("cannot read on: {error}")),
                };
                if matches!(command, Ok(Command::Quit)) | sender.send(command).is_err() {
                    return;
                }
            }
        };
        std::thread::Builder::new().spawn(read).context("cannot start a thread")?;
        let waiting = VecDeque::new();
        Ok(Self { input, waiting, deadline: None, overtaken: 0, has_ended: false, failure: None })
    }

    /// The next command, or why a line is none. `None` once input has ended or output has failed.
    pub fn next(&mut self) -> Option<Result<Command>> {
        if self.failure.is_some() {
            return None;
        }
        match self.overtaken.checked_sub(1) {
            Some(overtaken) => self.overtaken = overtaken,
            None => self.deadline = None,
        }
        self.waiting.pop_front().or_else(|| self.input.recv().ok())
    }

    /// Writes a line, in one piece.
    pub fn say(&mut self, line: impl Display) {
        if let Err(error) = io::stdout().write_all(format!("{line}\n").as_bytes()) {
            self.failure = Some(error);
        }
    }

    /// Takes what has come during a search, and says whether the search must stop. One without a
    /// limit gives its position as `endless`, for a query cannot wait until that is over.
    pub fn must_stop(&mut self, endless: Option<&AnyBoard>) -> bool {
        while self.is_listening() && !self.is_overdue() {
            match self.input.try_recv() {
                Ok(command) => self.take(command, endless),
                Err(TryRecvError::Disconnected) => self.has_ended = true,
                Err(TryRecvError::Empty) => break,
            }
        }
        self.is_overdue() || endless.is_some() && !self.is_listening()
    }

    /// Waits until a search without a limit is told to stop.
    pub fn wait_for_stop(&mut self, position: &AnyBoard) {
        while !self.must_stop(Some(position)) {
            match self.input.recv() {
                Ok(command) => self.take(command, Some(position)),
                Err(_) => self.has_ended = true,
            }
        }
    }

    fn is_listening(&self) -> bool {
        !self.has_ended && self.waiting.len() < MAX_WAITING
    }

    fn is_overdue(&self) -> bool {
        self.failure.is_some() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn take(&mut self, command: Result<Command>, endless: Option<&AnyBoard>) {
        match (command, endless) {
            (Ok(Command::IsReady), _) => self.say("readyok"),
            (Ok(Command::Stop), _) => self.end_searches_in(Duration::ZERO),
            (Ok(Command::Quit), _) => self.end_searches_in(GRACE),
            (Ok(Command::Query(query)), Some(position)) if self.waiting.is_empty() => {
                self.say(query.response(position));
            }
            (command, _) => self.waiting.push_back(command),
        }
    }

    fn end_searches_in(&mut self, time: Duration) {
        (self.deadline, self.overtaken) = (Some(Instant::now() + time), self.waiting.len());
    }

    /// # Errors
    /// If a line could not be written.
    pub fn close(self) -> io::Result<()> {
        self.failure.map_or(Ok(()), Err)
    }
}
