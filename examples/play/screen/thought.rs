//! Thinking on another thread, so that the screen never freezes.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use konane::{Move, Remark, Report};

use crate::session::Session;

/// As much as a main thread has. The largest boards need more than a new thread's 2 MiB.
const STACK: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Reply,
    Hint,
    Review,
}

pub enum Answer {
    Reply(Move),
    Hint(Report),
    Review(Vec<Remark>),
}

/// Work on one question. Dropping it stops the work.
pub struct Thought {
    pub question: Question,
    pub began: Instant,
    answer: Receiver<Result<Answer>>,
    _interest: Arc<()>,
}

impl Thought {
    pub fn begin(question: Question, session: &Session) -> Result<Self> {
        let ((sender, answer), interest) = (mpsc::channel(), Arc::new(()));
        let (session, watch) = (session.clone(), Arc::downgrade(&interest));
        let think = move || {
            let is_unwanted = || watch.strong_count() == 0;
            let _ = sender.send(match question {
                Question::Reply => session.reply(&is_unwanted).map(Answer::Reply),
                Question::Hint => session.hint(&is_unwanted).map(Answer::Hint),
                Question::Review => session.review(&is_unwanted).map(Answer::Review),
            });
        };
        std::thread::Builder::new()
            .stack_size(STACK)
            .spawn(think)
            .context("cannot start a thread")?;
        Ok(Self { question, began: Instant::now(), answer, _interest: interest })
    }

    /// The answer, if it comes within this time.
    pub fn answer(&self, patience: Duration) -> Option<Result<Answer>> {
        self.answer.recv_timeout(patience).ok()
    }
}
