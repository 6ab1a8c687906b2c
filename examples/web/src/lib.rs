//! The game behind the page, as WebAssembly. A request goes in and an answer comes out, both as
//! JSON, through one buffer. Nothing is remembered in between: a request carries the game's record.

mod refusal;
mod session;
mod view;

use std::cell::RefCell;

use konane::{Daily, Move};
use serde_json::{Value, json};

use refusal::Refusal;
use session::Session;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer this long, and returns its address: to write a request, or to read an answer.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with its answer, and returns the answer's length.
#[unsafe(no_mangle)]
pub extern "C" fn respond() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        let answer = answer(buffer).unwrap_or_else(|refusal| json!({ "refusal": refusal.json() }));
        *buffer = answer.to_string().into_bytes();
        buffer.len()
    })
}

/// `page/types.d.ts` lists the requests and their answers.
fn answer(request: &[u8]) -> Result<Value, Refusal> {
    let request: Value = serde_json::from_slice(request).map_err(Refusal::unreadable)?;
    let text = |field: &str| {
        request[field].as_str().ok_or_else(|| Refusal::unreadable(format!("{field} is missing")))
    };
    let session = match text("ask")? {
        "level" => Session::against(text("level")?.parse()?, text("seed")?.parse()?),
        "daily" => Session::Daily(Daily::new(text("date")?.parse()?)),
        "open" => Session::open(text("record")?)?,
        "play" => Session::open(text("record")?)?.play(text("move")?.parse()?)?,
        "undo" => Session::open(text("record")?)?.undo()?,
        "hint" => return Ok(view::played(Session::open(text("record")?)?.hint()?)),
        "verify" => {
            let date = text("date")?.parse()?;
            let moves = text("moves")?.split_whitespace().map(str::parse);
            let moves: Vec<Move> = moves.collect::<Result<_, _>>()?;
            Daily::verify(date, moves.iter().copied())?;
            Session::Daily(Daily::resume(date, moves)?)
        }
        other => return Err(Refusal::unreadable(format!("there is no request {other:?}"))),
    };
    Ok(view::game(&session.into_record()))
}
