//! Where a board ends when blanks stand for its empty cells.

use alloc::vec::Vec;

use super::error::Fault;
use super::rows::{Row, Style};
use super::text::offset;

/// Gives each framed row a blank item wherever the other rows' spacing shows a cell.
pub fn fill_frames<'a>(rows: &mut [Row<'a>]) -> Result<(), Fault<'a>> {
    let inside =
        |row: &Row<'a>| if let Style::Framed(inside) = row.style { inside } else { row.text };
    let places = |row: &Row<'a>| -> Vec<usize> {
        let starts: Vec<*const u8> = inside(row).matches(|_| true).map(str::as_ptr).collect();
        row.items.iter().filter_map(|item| starts.binary_search(&item.as_ptr()).ok()).collect()
    };
    let length = inside(&rows[0]).chars().count();
    if let Some(row) = rows.iter().find(|row| inside(row).chars().count() != length) {
        return Err(Fault::ambiguous(
            row.text,
            "the frame is crooked, so its blanks cannot be counted",
        ));
    }
    if let Some(row) = rows.iter().find(|row| places(row).len() != row.items.len()) {
        return Err(Fault::contradiction(row.text, "a mark stands outside the frame"));
    }
    let all: Vec<usize> = rows.iter().flat_map(places).collect();
    let first = all.iter().copied().min().unwrap_or_default();
    let pitch = match all.iter().fold(0, |pitch, place| gcd(pitch, place - first)) {
        0 if length == 3 && first == 1 => 2,
        pitch => pitch.max(1),
    };
    let padded = pitch == 1
        && first > 0
        && length > 2
        && !all.contains(&(length - 1))
        && length != rows.len();
    let margin = usize::from(padded);
    for row in rows {
        let cells =
            inside(row).matches(|_| true).take(length - margin).skip(first % pitch + margin);
        // A label inside the frame has been stripped already.
        let is_item =
            |cell: &str| row.items.binary_search_by_key(&cell.as_ptr(), |item| item.as_ptr());
        let item = |cell: &'a str| is_item(cell).map_or(&cell[..0], |at| row.items[at]);
        row.items = cells.step_by(pitch).map(item).collect();
    }
    Ok(())
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Refuses blanks between marks that look like empty cells, as nothing tells how many there are.
pub fn check_spacing<'a>(rows: &[Row<'a>], has_empty_mark: bool) -> Result<(), Fault<'a>> {
    let mut usual = None;
    for row in rows.iter().filter(|row| !matches!(row.style, Style::Fields(_))) {
        for pair in row.items.windows(2) {
            let gap = offset(pair[0], pair[1]) - pair[0].len();
            let gap = if has_empty_mark { gap.min(1) } else { gap };
            if *usual.get_or_insert(gap) != gap {
                let why = "uneven blanks could be empty cells: write . for one, or draw a frame";
                return Err(Fault::ambiguous(pair[1], why));
            }
        }
        usual = usual.filter(|_| !has_empty_mark);
    }
    Ok(())
}

/// How many columns and rows to take off each edge, and whether the faint rows within go too.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Cut {
    left: usize,
    right: usize,
    top: usize,
    bottom: usize,
    within: usize,
}

/// Takes off the blank columns and faint rows that are padding, and tells whether there was any
/// choice. The board has a size that `fits`, and is square if it can be. The rows are equally long.
pub fn trim<'a>(
    rows: &mut Vec<Row<'a>>,
    rows_are_certain: bool,
    blanks_are_cells: bool,
    fits: impl Fn(usize, usize) -> bool,
) -> Result<bool, Fault<'a>> {
    let (width, height) = (rows[0].items.len(), rows.len());
    let is_blank = |column: &usize| rows.iter().all(|row| row.items[*column].is_empty());
    let is_faint = |row: &&Row<'a>| !rows_are_certain && row.is_faint();
    let left = (0..width).take_while(is_blank).count();
    let top = rows.iter().take_while(is_faint).count();
    let bottom = rows[top..].iter().rev().take_while(is_faint).count();
    let most = Cut {
        left,
        right: (left..width).rev().take_while(is_blank).count(),
        top,
        bottom,
        within: rows[top..height - bottom]
            .iter()
            .filter(|row| blanks_are_cells && is_faint(row))
            .count(),
    };
    if most == Cut::default() {
        return Ok(false);
    }

    let some = |most: usize| (0..=most).filter(move |&cut| cut <= 1 || cut == most);
    let columns = |most: usize| some(most).filter(move |&cut| blanks_are_cells || cut == most);
    let size =
        |cut: &Cut| (width - cut.left - cut.right, height - cut.top - cut.bottom - cut.within);
    let mut cuts = Vec::new();
    for (left, right) in pairs(columns(most.left), columns(most.right)) {
        for (top, bottom) in pairs(some(most.top), some(most.bottom)) {
            let withins = some(most.within).filter(|&cut| cut == 0 || cut == most.within);
            cuts.extend(withins.map(|within| Cut { left, right, top, bottom, within }));
        }
    }
    let least = cuts[0];
    cuts.retain(|cut| fits(size(cut).0, size(cut).1));
    let is_square = |cut: &&Cut| size(cut).0 == size(cut).1;
    let cut = match cuts.iter().filter(is_square).collect::<Vec<_>>()[..] {
        [] => cuts.first().copied().unwrap_or(least),
        [&only] => only,
        [&first, .., &last] if first == least && last != most => first,
        _ => {
            let why = "blank rows or columns could be empty cells or padding: write . for a cell";
            return Err(Fault::ambiguous(rows[0].text, why));
        }
    };
    rows.truncate(height - cut.bottom);
    rows.drain(..cut.top);
    let firm = most.top - cut.top..height - most.bottom - cut.top;
    let mut places = 0..;
    rows.retain(|row| {
        !(places.next().is_some_and(|at| firm.contains(&at)) && cut.within > 0 && row.is_faint())
    });
    for row in rows {
        row.items = row.items[cut.left..width - cut.right].to_vec();
    }
    Ok(true)
}

fn pairs(
    firsts: impl Iterator<Item = usize>,
    seconds: impl Iterator<Item = usize> + Clone,
) -> impl Iterator<Item = (usize, usize)> {
    firsts.flat_map(move |first| seconds.clone().map(move |second| (first, second)))
}
