//! Splits a line into rows of a board, and a row into its cells and labels.

use alloc::vec;
use alloc::vec::Vec;

use super::error::Fault;
use super::marks::{self, Family, are_marks, is_mark, only};
use super::text::{bare, is_number, is_quote, split_digits, split_while};
use crate::rules::Size;

/// The most rows, or items in a row, that are looked at. It leaves room for a spreadsheet's padding.
pub const MOST: usize = 4 * Size::MAX_SIDE;

pub struct Row<'a> {
    pub text: &'a str,
    /// The marks and labels. A blank field is an empty piece.
    pub items: Vec<&'a str>,
    pub style: Style<'a>,
    pub line: usize,
    /// Rows with no other text between them have the same block.
    pub block: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style<'a> {
    /// `xo.x` or `x o . x`.
    Plain,
    /// `| x o   x |`, with what is between the bars.
    Framed(&'a str),
    /// `x,o,,x` or `| x | o |   | x |`, with the separator.
    Fields(char),
}

impl<'a> Row<'a> {
    fn new(text: &'a str, items: Vec<&'a str>, style: Style<'a>) -> Self {
        Self { text, items, style, line: 0, block: 0 }
    }

    /// Whether it could as well be padding or a ruled line.
    pub fn is_faint(&self) -> bool {
        self.items.iter().all(|&item| matches!(item, "" | "-" | "_"))
    }

    /// Whether it is marks, with at most a label at each end.
    fn is_sound(&self) -> bool {
        let filled: Vec<&str> =
            self.items.iter().copied().filter(|item| !item.is_empty()).collect();
        let is_cell = |item: &str| only(item).is_some_and(is_mark);
        // A letter that touches the marks is a slip, or part of a word.
        let stands_apart = |item: &str| {
            self.text.split(|c: char| !c.is_alphanumeric()).any(|word| core::ptr::eq(word, item))
        };
        let is_end =
            |item: &str| is_cell(item) || is_number(item) || is_letter(item) && stands_apart(item);
        let has_cells = filled.iter().any(|&item| is_cell(item) && item != "0")
            || matches!(self.style, Style::Framed(_))
            || self.items.len() > filled.len() + 1 && filled.first() == filled.last()
            || filled.is_empty();
        let last = filled.len().saturating_sub(1);
        let fits = |(at, item): (usize, &&str)| {
            if at == 0 || at == last { is_end(item) } else { is_cell(item) }
        };
        has_cells && filled.iter().enumerate().all(fits)
    }
}

fn is_letter(item: &str) -> bool {
    only(item).is_some_and(|c| c.is_ascii_alphabetic())
}

fn unwrap(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_quote(c) || "[]({".contains(c))
}

/// The rows on a line. `None` if it holds anything else.
pub fn split(line: &str) -> Option<Vec<Row<'_>>> {
    let boxes =
        line.matches(']').count() > 1 && line.split(']').all(|field| is_short(unwrap(field)));
    let mut rows = Vec::new();
    if boxes {
        rows.push(fields(line, ']'));
    } else if line.contains(['[', '(', '{']) {
        let lists = line.split([']', ')', '}']).filter(|list| !bare(list).is_empty());
        for list in lists.take(MOST + 1) {
            split_at_slashes(list.rsplit(['[', '(', '{']).next()?, &mut rows)?;
            let before = list.rfind(['[', '(', '{']).map_or("", |at| &list[..at]);
            before.chars().all(|c| " \t,;[({".contains(c)).then_some(())?;
        }
    } else {
        split_at_slashes(line, &mut rows)?;
    }
    (!rows.is_empty() && rows.iter().all(Row::is_sound)).then_some(rows)
}

fn split_at_slashes<'a>(text: &'a str, rows: &mut Vec<Row<'a>>) -> Option<()> {
    let both = text.contains(',') && text.contains(';');
    let is_slash = |c: char| c == '/' || c == '\\' || both && c == ';';
    let text = if text.contains(is_slash) { unwrap(text).trim_end_matches("\\n") } else { text };
    // A program's string has \n between its rows.
    let is_escaped = text.contains("\\n");
    for piece in text.trim_matches(is_slash).split(is_slash) {
        let piece = piece.strip_prefix('n').filter(|_| is_escaped).unwrap_or(piece);
        if rows.len() <= MOST {
            split_piece(piece, rows)?;
        }
    }
    Some(())
}

fn split_piece<'a>(text: &'a str, rows: &mut Vec<Row<'a>>) -> Option<()> {
    let Some(separator) = ['|', ',', ';', '\t'].into_iter().find(|&c| text.contains(c)) else {
        let words = || unwrap(text).split(' ').filter(|word| !word.is_empty());
        let length = words().next().map_or(0, |word| word.chars().count());
        let alike = words().all(|word| are_marks(word) && word.chars().count() == length);
        // Blanks between stones alone may be empty cells, unless they part a square board's rows.
        if length > 1 && alike && (text.contains(marks::is_empty) || words().count() == length) {
            rows.extend(words().take(MOST + 1).map(plain));
        } else {
            rows.push(plain(text));
        }
        return Some(());
    };
    let split = fields(text, separator);
    let is_side = |item: &str, inside: &str| {
        item.is_empty() || is_number(item) || is_letter(item) && inside.chars().count() > 3
    };
    if let ('|', &[left, _, right]) = (separator, &split.items[..])
        && let inside = text.split('|').nth(1)?
        && is_side(left, inside)
        && is_side(right, inside)
    {
        let items = [vec![left], plain(inside).items, vec![right]].concat();
        let items = items.into_iter().filter(|item| !item.is_empty()).collect();
        rows.push(Row::new(text, items, Style::Framed(inside)));
    } else if split.items.iter().all(|item| is_short(item)) {
        rows.push(split);
    } else {
        // Each field is a whole row, or its label.
        let first = split.items.iter().position(|item| !item.is_empty())?;
        let last = split.items.iter().rposition(|item| !item.is_empty())?;
        match split.items[first..=last] {
            [label, row] if is_number(label) || is_letter(label) && row.contains(' ') => {
                rows.push(Row::new(text, [vec![label], plain(row).items].concat(), Style::Plain));
            }
            ref all => rows.extend(all.iter().copied().map(plain)),
        }
    }
    Some(())
}

fn is_short(item: &str) -> bool {
    item.is_empty() || only(item).is_some() || is_number(item)
}

fn fields(text: &str, separator: char) -> Row<'_> {
    let items = text.split(separator).map(unwrap).take(MOST + 1).collect();
    Row::new(text, items, Style::Fields(separator))
}

fn plain(text: &str) -> Row<'_> {
    let (mut items, mut rest) = (Vec::new(), unwrap(text));
    while let Some(c) = rest.chars().next().filter(|_| items.len() <= MOST) {
        let (digits, _) = split_digits(rest);
        let (item, after) = rest.split_at(match digits.trim_matches('0') {
            "" => c.len_utf8(),
            _ => digits.len(),
        });
        // A label may end in a colon, a bracket or a full stop.
        let stop = is_number(item) && after.starts_with(". ");
        let ends = items.is_empty() && (stop || after.starts_with([':', ')']));
        rest = after[usize::from(ends)..].trim_start_matches(|c| c == ' ' || is_quote(c));
        items.push(item);
    }
    Row::new(unwrap(text), items, Style::Plain)
}

/// The fault in a line that is a row of marks but for a slip, and so no title.
pub fn slip(line: &str) -> Option<Fault<'_>> {
    let is_spacer = |c: char| " \t,;|/\\[]()".contains(c) || is_quote(c);
    let (_, line) = split_while(line, |c| c.is_ascii_digit() || is_spacer(c));
    let family = Family::commonest(line.chars());
    // Dashes and hashes also adorn titles.
    let counts = |c: char| family.content(c).is_some() && !"-_#0".contains(c);
    let is_stray = |c: char| !is_mark(c) && !is_spacer(c);
    let (lead, rest) = split_while(line, |c| !is_stray(c));
    let words = lead.trim_end_matches(char::is_alphabetic);
    let strays = line.chars().filter(|&c| is_stray(c) || c.is_alphabetic() && !counts(c)).count();
    let mostly_marks = line.matches(counts).count() >= (2 * strays).max(2);
    let starts_as_row = words.matches(counts).count() >= 4
        || lead.contains('/') && lead.matches(counts).count() > 1;
    let after_turn = [" b ", " w "].iter().any(|turn| words.ends_with(turn));
    let expected = if after_turn { "nothing more" } else { marks::EXPECTED };
    let piece = if after_turn { &line[words.len()..] } else { rest };
    let has_stone = line.contains(|c| marks::player(c).is_some());
    (has_stone && !rest.is_empty() && (mostly_marks || starts_as_row))
        .then(|| Fault::expected(piece, expected))
}

/// The fault in a line beside a board that has the length or the fields of a row.
pub fn slip_beside(line: &str, width: usize) -> Option<Fault<'_>> {
    let is_cell = |c: char| !" \t,;|".contains(c) && !is_quote(c) && !c.is_ascii_digit();
    let stray = line.find(|c| is_cell(c) && !is_mark(c))?;
    let (cells, marks) =
        (line.matches(is_cell).count(), line.matches(|c| is_cell(c) && is_mark(c)).count());
    let has_fields = |separator| {
        let items = fields(line, separator).items;
        let marks = items.iter().filter(|item| are_marks(item) && only(item).is_some()).count();
        items.len() >= width.max(2)
            && (2 * marks > width || items.iter().all(|item| is_short(item)))
    };
    let like_row =
        cells == width && 2 * marks >= width || ['|', ',', ';', '\t'].into_iter().any(has_fields);
    like_row.then(|| Fault::expected(&line[stray..], marks::EXPECTED))
}
