//! Sorts the lines of a text by what they hold.

use alloc::vec::Vec;

use super::error::Fault;
use super::labels::Labels;
use super::marks::{self, only};
use super::moves::{self, Written};
use super::phrases::{self, Phrase};
use super::rows::{self, Row};
use super::tags::{self, Tags};
use super::text::{bare, is_among, is_number, is_quote, offset, split_while};
use crate::rules::{Board, Player, Size};

/// What a text holds. Every `&str` here is a piece of it, which is how a fault finds its place.
#[derive(Default)]
pub struct Contents<'a> {
    pub text: &'a str,
    pub tags: Tags<'a>,
    pub rows: Vec<Row<'a>>,
    /// Each line of column labels, with the block that it starts.
    pub columns: Vec<(&'a str, Labels, usize)>,
    pub size: Option<(&'a str, Size)>,
    pub size_in_title: Option<Size>,
    pub moves: Vec<Written<'a>>,
    pub turns: Vec<(&'a str, Player)>,
    pub winners: Vec<(&'a str, Player)>,
    /// The lines that were passed over, with their numbers.
    pub remarks: Vec<(&'a str, usize)>,
    /// A line that sets out to give the player to move, and names none.
    pub unclear_turn: Option<&'a str>,
    /// The lines of numbers alone.
    pub numbers: Vec<&'a str>,
    line: usize,
    block: usize,
}

impl<'a> Contents<'a> {
    pub fn of(text: &'a str) -> Result<Self, Fault<'a>> {
        let mut contents = Self { text, ..Self::default() };
        for line in text.split('\n') {
            contents.line += 1;
            contents.add_line(line.strip_prefix("> ").unwrap_or(line))?;
        }
        Ok(contents)
    }

    fn add_line(&mut self, mut line: &'a str) -> Result<(), Fault<'a>> {
        while let Some(tag) = tags::split(line.trim_start()) {
            let (name, value, rest) = tag?;
            self.add_tag(name, value)?;
            line = rest.trim();
        }
        let content = bare(line);
        let is_ruled = content.chars().all(|c| " \t-_=+*~:|".contains(c))
            && content.contains(['=', '+', '*', '~', ':']);
        if line.trim_matches(' ').is_empty() || is_ruled || line.trim_start().starts_with("```") {
            return Ok(());
        }
        // Among moves with no board, `1 2` is a cell in bare numbers.
        let is_numeric = content.starts_with(char::is_numeric);
        let among_moves = !self.moves.is_empty() && self.rows.is_empty();
        if let Some(labels) = Labels::of_columns(line).filter(|_| !(is_numeric && among_moves)) {
            self.block += 1;
            self.columns.push((content, labels, self.block));
            self.numbers.extend(is_numeric.then_some(content));
            return Ok(());
        }
        let moves = moves::read_line(line);
        let has_moves = !matches!(&moves, Ok(moves) if moves.moves.is_empty());
        // A lone B or W is the player to move, unless a spreadsheet's blanks make it a row.
        let mut words = content.split(' ');
        let is_turn = words.next().is_some_and(|word| is_among(word, "b w"))
            && words.next().map_or(!line.contains([',', ';', '\t']), |rows| {
                rows.len() > 2 && rows.contains('/')
            });
        let is_score = phrases::score(content).is_some();
        if !(has_moves || is_turn || is_score) && self.add_position(line)? {
            return Ok(());
        }
        self.block += 1;
        let moves = moves?;
        if has_moves {
            return self.add_moves(moves);
        }
        if self.add_named(content)? || self.add_statement(content)? {
            return Ok(());
        }
        if moves.unread.is_empty() && (moves.bare_numbers.is_some() || is_number(content)) {
            self.numbers.push(content);
        } else if let Some(fault) = rows::slip(line) {
            return Err(fault);
        }
        let is_heading = is_among(content.trim_end_matches(':'), "board position moves");
        if !is_heading && content.contains(|c: char| !"[](){}-|_ ".contains(c)) {
            self.remarks.push((line.trim_matches(' '), self.line));
        }
        Ok(())
    }

    fn add_tag(&mut self, name: &'a str, value: &'a str) -> Result<(), Fault<'a>> {
        self.block += 1;
        self.tags.add(name, value)?;
        if is_among(name, "size boardsize") {
            let size =
                phrases::stated_size(value).ok_or(Fault::expected(value, "a size, such as 8x8"))?;
            self.set_size(value, size?)?;
        } else if is_among(name, "position fen") && !self.add_position(value)? {
            return Err(rows::slip(value).unwrap_or(Fault::expected(value, "a position")));
        } else if is_among(name, "result winner") {
            let winner = phrases::score(value).transpose()?.or(phrases::player(value));
            self.winners
                .extend(winner.or(Phrase::new(value).winner()).map(|winner| (name, winner)));
        } else if is_among(name, "turn side tomove") {
            self.turns.extend(phrases::player(value).map(|turn| (value, turn)));
        }
        Ok(())
    }

    fn set_size(&mut self, text: &'a str, size: Size) -> Result<(), Fault<'a>> {
        match self.size.replace((text, size)) {
            Some((_, earlier)) if earlier != size => {
                Err(Fault::contradiction(text, "another size is given above"))
            }
            _ => Ok(()),
        }
    }

    /// Adds a size or rows, with the player to move after them, if the text is just that.
    fn add_position(&mut self, text: &'a str) -> Result<bool, Fault<'a>> {
        let split = phrases::split_turn(text);
        let head = split.map_or(text, |(head, ..)| head);
        if bare(head) == "startpos" {
            self.set_size(head, Board::<8>::SIZE)?;
        } else if let Some(size) = phrases::size(bare(head)) {
            self.set_size(bare(head), size?)?;
        } else if let Some(rows) = rows::split(head) {
            let (line, block) = (self.line, self.block);
            // A spreadsheet may have any number of blank rows.
            let is_wanted = |row: &Row<'a>| !row.is_faint() || self.rows.len() < rows::MOST / 2;
            let rows: Vec<Row<'a>> = rows.into_iter().filter(is_wanted).collect();
            if self.rows.len() + rows.len() > rows::MOST
                || rows.iter().any(|row| row.items.len() > rows::MOST)
            {
                return Err(Fault::out_of_range(head, "a side of over 255 cells"));
            }
            self.rows.extend(rows.into_iter().map(|row| Row { line, block, ..row }));
        } else {
            return Ok(false);
        }
        self.turns.extend(split.map(|(_, text, turn)| (text, turn)));
        Ok(true)
    }

    /// Adds a position or a size that has a name before it or moves after it, as in UGI.
    fn add_named(&mut self, line: &'a str) -> Result<bool, Fault<'a>> {
        let (text, moves) = line.split_once(" moves ").unwrap_or((line, &line[line.len()..]));
        let mut value = text;
        let mut is_size = false;
        for _ in 0..3 {
            let (word, rest) = split_while(value, char::is_alphabetic);
            let is_turn =
                is_among(word, "b w black white") && rest.starts_with(' ') && rest.contains('/');
            if !is_turn && !is_among(word, "position fen board konane size boardsize dimensions") {
                break;
            }
            is_size |= !is_turn && !is_among(word, "position fen board konane");
            value = rest.trim_start_matches(|c: char| " \t:=,;_".contains(c) || is_quote(c));
        }
        if is_size && let Some(size) = phrases::stated_size(value) {
            self.set_size(value, size?)?;
            return Ok(true);
        }
        if let Some((_, after)) =
            value.split_once([':', '=']).filter(|(_, after)| after.contains(['/', '|']))
        {
            value = after;
        }
        let is_board = value.matches(|c| marks::player(c).is_some() || c == '.').count() > 1;
        let moves = moves::read_line(moves)?;
        let is_whole = moves.unread.is_empty() || !moves.moves.is_empty();
        if !(is_whole
            && (is_board || value == "startpos" || phrases::size(value).is_some())
            && self.add_position(value)?)
        {
            return Ok(false);
        }
        let name = &text[..offset(text, value)];
        self.turns.extend(Phrase::new(name).turn().map(|turn| (name, turn)));
        self.add_moves(moves).map(|()| true)
    }

    /// Adds moves. What follows them must be a result, the player to move or a remark.
    fn add_moves(&mut self, line: moves::Line<'a>) -> Result<(), Fault<'a>> {
        let moves::Line { moves, tail, unread, bare_numbers } = line;
        if let Some(numbers) = bare_numbers {
            return Err(Fault::ambiguous(numbers, moves::BARE_NUMBERS));
        }
        self.moves.extend(moves);
        let gap = &tail[..offset(tail, unread)];
        let is_aside = gap.contains(';') || gap.contains('(') && unread.trim_end().ends_with(')');
        if unread.is_empty() || is_comment(unread) {
            return Ok(());
        }
        let statement = if phrases::score(unread).is_some() { unread } else { tail.trim_start() };
        // A semicolon also parts moves, so only a remark in brackets may name a cell.
        let may_name_cell = is_aside && !gap.contains(';') && !moves::has_jump(unread);
        if moves::has_cell(unread) && !may_name_cell {
            let at = phrases::score(unread)
                .and_then(|_| phrases::words(unread).find(|word| moves::has_cell(word)));
            return Err(at.map_or(Fault::expected(unread, moves::EXPECTED), |at| {
                Fault::contradiction(at, AFTER_RESULT)
            }));
        }
        if !self.add_statement(statement)? {
            if !is_aside {
                return Err(Fault::expected(unread, moves::EXPECTED));
            }
            self.remarks.push((&unread[..0], self.line));
        }
        Ok(())
    }

    /// Adds the player to move or the winner, and tells whether the text gives either.
    fn add_statement(&mut self, text: &'a str) -> Result<bool, Fault<'a>> {
        let phrase = Phrase::new(text);
        if phrase.swaps_marks() {
            let what = "x is Black and o is White, but this line swaps the marks";
            return Err(Fault::contradiction(text, what));
        }
        let (name, rest) = split_while(text, char::is_alphabetic);
        let value =
            if is_among(name, "result") { bare(rest.trim_start_matches([':', '='])) } else { text };
        let winner = phrases::score(value).transpose()?.or(phrase.winner());
        // A row with a slip and a phrase after it is no title.
        let turn = phrase
            .turn()
            .filter(|_| only(text).is_some() || !text.contains('/') || rows::slip(text).is_none());
        if turn.is_some()
            && let Some((head, ..)) = phrases::split_turn(text)
            && let Some(fault) = rows::slip(head)
        {
            return Err(fault);
        }
        self.winners.extend(winner.map(|winner| (text, winner)));
        self.turns.extend(turn.map(|turn| (text, turn)));
        self.size_in_title = self.size_in_title.or(phrase.size());
        if turn.is_none() && phrase.is_about_turn() {
            self.unclear_turn = Some(text);
        }
        Ok((turn.is_some() || winner.is_some()) && !moves::has_cell(text))
    }
}

pub const AFTER_RESULT: &str = "a move follows the result: give one game at a time";

pub fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%']) || text.starts_with("//")
}
