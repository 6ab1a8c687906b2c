//! Sorts the lines of a text by what they hold.

use alloc::vec::Vec;

use super::claims::{self, Claim, Claim::*, split_turn};
use super::moves::{self, BARE_NUMBERS, Written};
use super::{error::*, margins::Columns, marks, phrases, rows, rows::Row, tags, text::*};
use crate::play::record::SYNONYMS;
use crate::rules::{Opening, Player, Size};

/// What a text holds. Every `&str` here is a piece of it, which is how a fault finds its place.
#[derive(Default)]
pub struct Contents<'a> {
    pub text: &'a str,
    pub tags: tags::Tags<'a>,
    pub rows: Vec<Row<'a>>,
    pub columns: Vec<Columns<'a>>,
    pub size: Option<(&'a str, Size)>,
    pub rule: Option<Opening>,
    pub moves: Vec<Written<'a>>,
    pub claims: Vec<(&'a str, Claim)>,
    /// The lines that were passed over, with their numbers. One that can hide nothing is empty.
    pub remarks: Vec<(&'a str, usize)>,
    /// Whether a program has begun to list its state below the board, as in `History() = [63]`.
    is_listing: bool,
    has_tags: bool,
    line: usize,
    block: usize,
}

impl<'a> Contents<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        let (mut contents, mut rest) = (Self { text, line: 1, ..Self::default() }, text);
        while !rest.is_empty() {
            let mut start = unquoted(rest);
            while let Some(after) = contents.add_tag_or_comment(start)? {
                start = after;
            }
            let read = moves::read_line(start, !contents.moves.is_empty(), contents.has_tags)?;
            let (line, after) = start.split_at(offset(start, read.unread) + read.unread.len());
            let length = line.len() + value_below(line, after).len();
            contents.add_line(&start[..length], read)?;
            let next = start.get(length + 1..).unwrap_or(&start[length..]);
            contents.line += count(&rest[..offset(rest, next)], &|c| c == '\n');
            rest = next;
        }
        Ok(contents)
    }

    /// The claims of one kind, each with its text and its player.
    pub fn said(&self, kind: fn(Player) -> Claim) -> impl Iterator<Item = (&'a str, Player)> {
        let of = move |claim| marks::PLAYERS.into_iter().find(|&player| kind(player) == claim);
        self.claims.iter().filter_map(move |&(text, claim)| Some((text, of(claim)?)))
    }

    /// Takes in one at the front of a text, and returns what follows.
    fn add_tag_or_comment(&mut self, text: &'a str) -> Result<Option<&'a str>> {
        let (text, has_begun) = (skip(text, " \t"), self.has_tags || !self.moves.is_empty());
        let tag = tags::split_off(text).transpose()?;
        let is_line = self.has_tags && text.starts_with(';') || has_begun && text.starts_with("; ");
        let line = is_line.then(|| &text[first_line(text).len()..]);
        let ends = [tag.map(|it| it.2), line, moves::skip_comment(text, has_begun)?];
        let Some(rest) = ends.into_iter().flatten().next() else { return Ok(None) };
        let mut aside = &text[..offset(text, rest)];
        if let Some((name, value, _)) = tag {
            self.add_tag(name, value)?;
            aside = if is_among(name, "black white winner loser fen") { "" } else { aside };
        } else if aside.starts_with('(') && !has_begun && !moves::has_cell(aside) {
            return Ok(None);
        }
        // Either may tell whose turn it is, but never against the rest of the text.
        self.claims.extend(claims::of(aside).into_iter().map(|claim| match claim {
            Turn(turn) => (text, Implied(turn)),
            Winner(_) => (text, Unclear),
            _ => (text, claim),
        }));
        self.block += 1;
        Ok(Some(rest))
    }

    fn add_line(&mut self, line: &'a str, read: moves::Line<'a>) -> Result<()> {
        let content = bare(line);
        let is_ruled = is_made_of(content, " \t-_=+*~:|") && has(content, "=+*~:");
        if is_made_of(line, " ") || is_ruled || skip(line, BLANKS).starts_with("```") {
            return Ok(());
        }
        // Among moves with no board, `1 2` is a cell in bare numbers.
        let is_cell = has(content, DIGITS) && !self.moves.is_empty() && self.rows.is_empty();
        let is_score = read.result.is_some() && read.bare_numbers.is_none() && !has(line, "bBwW");
        // A lone B or W is the player to move, unless a spreadsheet's blanks make it a row.
        let is_turn = match split(content, " ")[..] {
            [word] => is_among(word, "b w") && !has(line, ",;\t"),
            [word, rows, ..] => is_among(word, "b w") && rows.len() > 2 && has(rows, "/"),
            [] => false,
        };
        let may_be_board = read.moves.is_empty() && !is_score && !is_turn;
        if may_be_board && (!is_cell && self.add_columns(line) || self.add_position(line)?) {
            return Ok(());
        }
        self.block += 1;
        if !read.moves.is_empty() || read.result.is_some() && read.unread.is_empty() {
            return self.add_moves(read);
        } else if self.add_named(content)? || self.add_statement(content)? {
            return Ok(());
        }
        self.is_listing |= !self.rows.is_empty() && line.contains("() = ");
        let remark = if self.is_listing { &line[..0] } else { trim(line, " ") };
        rows::check_title(remark)?;
        let is_heading = is_among(trim_end(content, ":"), "board position moves");
        let is_remark = !is_heading && !is_made_of(content, "[](){}-|_ ");
        self.remarks.extend(is_remark.then_some((remark, self.line)));
        Ok(())
    }

    fn add_tag(&mut self, name: &'a str, value: &'a str) -> Result<()> {
        let (content, kept) = (trim(value, BLANKS), &mut self.tags.kept);
        // A match runner gives the winner's name, which may be any word.
        let is_name = kept.iter().take(32).any(|tag| tag.1 == value);
        match (&name.to_ascii_lowercase()[..], phrases::player(content).filter(|_| !is_name)) {
            ("konane", _) => self.tags.set_version(value)?,
            ("size" | "boardsize", _) => {
                let size = phrases::stated_size(content);
                self.set_size(value, size.ok_or(expected(value, "a size, such as 8x8"))??)?;
            }
            ("position" | "fen", _) => {
                let is_read = self.add_position(content)? || self.add_named(content)?;
                expected(value, "a position").when(!is_read)?;
            }
            ("winner", _) if self.tags.version.is_some() => kept.push((name, value)),
            ("winner" | "result", Some(winner)) => self.claims.push((name, Winner(winner))),
            ("winner", None) => kept.push(("OtherWinner", value)),
            ("result", None) => match phrases::score(content)? {
                Some((winner, _)) => self.claims.push((name, Winner(winner))),
                None => _ = self.add_statement(content)?,
            },
            ("turn" | "side" | "tomove", Some(turn)) => self.claims.push((value, Turn(turn))),
            _ => kept.extend((!is_among(name, SYNONYMS)).then_some((name, value))),
        }
        // In version 1 of our record, that tag is some other program's.
        if is_among(name, "opening") && self.tags.version != Some(1) {
            self.rule = Opening::parse_rule(&content.to_ascii_lowercase()).ok();
        }
        self.has_tags = true;
        Ok(())
    }

    fn set_size(&mut self, text: &'a str, size: Size) -> Result<()> {
        let differs = self.size.replace((text, size)).is_some_and(|(_, earlier)| earlier != size);
        contradiction(text, "another size is given above").when(differs)
    }

    /// Adds the labels of the columns, with the player to move after them, if the line is just that.
    fn add_columns(&mut self, line: &'a str) -> bool {
        let (head, turn) = split_turn(line, &[]).filter(|it| only(it.1.0).is_none()).unzip();
        let Some(columns) = Columns::of(head.unwrap_or(line), self.block + 1) else { return false };
        self.block += 1;
        self.columns.push(columns);
        self.claims.extend(turn);
        true
    }

    /// Adds a size or rows if the text is just that. The player to move may follow, and then a
    /// house rule or the counters of a FEN.
    fn add_position(&mut self, text: &'a str) -> Result<bool> {
        let (before, last) = bare(text).rsplit_once([' ', '\t', ':']).unwrap_or_default();
        let rule = Opening::parse_rule(&last.to_ascii_lowercase()).ok();
        let fields = if rule.is_some() { before } else { trim_end(bare(text), " -0123456789") };
        let split = split_turn(fields, &self.rows).filter(|it| rule.is_some() || has(it.0, "/"));
        let (head, turn) = split.or(split_turn(text, &self.rows)).unzip();
        let head = head.unwrap_or(text);
        if let Some(size) = phrases::size(bare(head)) {
            self.set_size(bare(head), size?)?;
        } else if rule.is_none() || !is_among(trim_end(before, ": "), "opening") {
            let Some(rows) = rows::read(head) else { return Ok(false) };
            // A spreadsheet may have any number of blank rows.
            let takes_faint = self.rows.len() < rows::MOST / 2;
            for row in rows.into_iter().filter(|row| takes_faint || !row.is_faint()) {
                let is_over = self.rows.len() == rows::MOST || row.items.len() > rows::MOST;
                out_of_range(head, "a side of over 255 cells").when(is_over)?;
                self.rows.push(Row { line: self.line, block: self.block, ..row });
            }
        }
        self.rule = rule.or(self.rule);
        self.claims.extend(turn);
        Ok(true)
    }

    /// Adds a position or a size that has a name before it, quotes round it or moves after it.
    fn add_named(&mut self, line: &'a str) -> Result<bool> {
        let is_game = |&(size, moves): &_| phrases::size(size).is_some() && moves::has_cell(moves);
        let parts = line.split_once(" moves ").or(line.split_once(' ').filter(is_game));
        let (text, moves) = parts.unwrap_or((line, &line[line.len()..]));
        let (mut value, mut is_size) = (text, false);
        for _ in 0..3 {
            let (word, rest) = split_word(value);
            let is_turn = is_among(word, "b w black white") && rest.starts_with(' ');
            let is_name = is_among(word, "position fen board konane") || is_turn && has(rest, "/");
            let names_size = is_among(word, "size boardsize dimensions");
            if is_name || names_size {
                (value, is_size) = (skip(rest, " \t:=,;_\"'`"), is_size || names_size);
            }
        }
        if is_size && let Some(size) = phrases::stated_size(value) {
            return self.set_size(value, size?).map(|()| true);
        }
        let named = value.split_once([':', '=']).map(|(_, rest)| rest).filter(|it| has(it, "/|"));
        let quoted = text.split(['"', '\'']).nth(1).filter(|it| has(it, "/|") && has(text, "("));
        let value = quoted.or(named).unwrap_or(value);
        let is_board = count(value, &|c| marks::player(c).is_some() || c == '.') > 1;
        let is_position = is_board || phrases::size(value).is_some();
        let moves = moves::read_line(moves, false, false)?;
        let is_whole = moves.unread.is_empty() || !moves.moves.is_empty();
        if !(is_whole && is_position && self.add_position(value)?) {
            return Ok(false);
        }
        for words in [&text[..offset(text, value)], &text[offset(text, value) + value.len()..]] {
            self.add_statement(words)?;
            rows::check_title(words).and(expected(words, "one position").when(has(words, "|")))?;
        }
        self.add_moves(moves).map(|()| true)
    }

    /// Adds moves. What follows them must be a result, the player to move or a comment.
    fn add_moves(&mut self, line: moves::Line<'a>) -> Result<()> {
        let moves::Line { moves, result, tail, unread, bare_numbers } = line;
        bare_numbers.map_or(Ok(()), |numbers| Err(ambiguous(numbers, BARE_NUMBERS)))?;
        self.moves.extend(moves);
        self.claims.extend(result.map(|(text, winner)| (text, Winner(winner))));
        if !unread.is_empty() && !is_comment(unread) && !self.add_statement(tail)? {
            // A table may have a last column for remarks.
            let is_apart = result.is_some() || has(&tail[..offset(tail, unread)], ";");
            expected(unread, moves::EXPECTED).when(!is_apart || moves::has_cell(unread))?;
            self.remarks.push((&unread[..0], self.line));
        }
        Ok(())
    }

    /// Adds what words say, and tells whether they give the player to move or the winner.
    fn add_statement(&mut self, text: &'a str) -> Result<bool> {
        let said = claims::of(text);
        let swap = contradiction(text, "x is Black and o is White, but this line swaps the marks");
        swap.when(said.contains(&Swap))?;
        self.claims.extend(said.iter().map(|&claim| (text, claim)));
        let is_statement = said.iter().any(|it| matches!(it, Turn(_) | Implied(_) | Winner(_)));
        // A row with a slip and a phrase after it is no statement.
        let head = split_turn(text, &[]).map(|it| it.0).or(has(text, "/").then_some(text));
        head.filter(|_| is_statement).map_or(Ok(()), rows::check_title)?;
        Ok(is_statement && !moves::has_cell(text))
    }
}

/// The line end and the next line, if that is the value of a saved game's `Human:` or the like.
fn value_below<'a>(line: &str, after: &'a str) -> &'a str {
    let next = first_line(after.get(1..).unwrap_or_default());
    let (key, value) = (bare(line).strip_suffix(':').unwrap_or_default(), bare(next));
    let is_key = phrases::mentions(key, "black white human computer winner last previous");
    let is_value = is_number(value) || value.len() > 1 && phrases::player(value).is_some();
    &after[..if is_key && is_value { next.len() + 1 } else { 0 }]
}

/// A text without the sign that quotes its line in a mail, or makes a comment of a labelled board.
fn unquoted(text: &str) -> &str {
    let rest = text.strip_prefix("# ").unwrap_or_default();
    let (label, cells) = split_digits(trim(first_line(rest), " "));
    let is_row = !label.is_empty() && cells.len() > 2 && is_made_of(cells, "xo.");
    if is_row || cells.starts_with("abc") { rest } else { text.strip_prefix("> ").unwrap_or(text) }
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%']) || text.starts_with("//")
}
