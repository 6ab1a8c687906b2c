//! Lays out a board and a thermograph as figures.

use konane::values::{Number, Region, Thermograph, Value};
use konane::{AnyBoard, Cell, Content, Player, Position};

use crate::figure::{Align, Colour, Figure, Point, Shape};
use crate::report::{column_name, region_name};

const BLACK: Colour = 0x222222;
const WHITE: Colour = 0xffffff;
const GREY: Colour = 0xc8c8c8;
const GROUND: Colour = 0xeeeeee;
const TINTS: [Colour; 6] = [0xf6d9a8, 0xb9dcf2, 0xc5e5bd, 0xf2c4d3, 0xd8cdf0, 0xf3eea5];
const LEFT: Colour = 0x0072b2;
const RIGHT: Colour = 0xd55e00;

/// Roughly the width of a character, and the height of a line of text.
const CHARACTER: f64 = 0.17;
const LINE: f64 = 0.55;

/// The board with each region tinted and named, and their values below.
pub fn board(position: &AnyBoard, regions: &[Region], value: &Value) -> Figure {
    const CELL: f64 = 0.7;
    const MARGIN: f64 = 0.8;
    let size = position.size();
    let bottom = LINE * (regions.len() as f64 + 2.5);
    let place =
        |column: f64, row: f64| (MARGIN + CELL * (column + 0.5), bottom + CELL * (row + 0.5));
    let centre = |cell: Cell| place(cell.column().into(), cell.row().into());
    let tint = |index: usize| TINTS[index % TINTS.len()];

    let mut shapes = Vec::new();
    for cell in size.cells().filter(|&cell| position.content(cell) != Content::Blocked) {
        let region = regions.iter().position(|region| region.cells().contains(&cell));
        let centre = centre(cell);
        shapes.push(Shape::Square { centre, side: 0.94 * CELL, fill: region.map_or(GROUND, tint) });
        if let Content::Stone(player) = position.content(cell) {
            let fill = if player == Player::Black { BLACK } else { WHITE };
            shapes.push(Shape::Disc { centre, radius: 0.36 * CELL, fill });
        }
    }
    for column in 0..size.width() {
        shapes.push(word(place(column.into(), -0.9), Align::Middle, &column_name(column)));
    }
    for row in 0..size.height() {
        shapes.push(word(place(-0.7, row.into()), Align::End, &(u32::from(row) + 1).to_string()));
    }
    for (index, region) in regions.iter().enumerate() {
        let (name, y) = (region_name(index), LINE * ((regions.len() - index) as f64 + 0.7));
        let free = region.cells().iter().find(|&&cell| position.content(cell) == Content::Empty);
        shapes.extend(free.map(|&cell| word(centre(cell), Align::Middle, &name)));
        shapes.push(Shape::Square { centre: (MARGIN - 0.35, y), side: 0.35, fill: tint(index) });
        shapes.push(equation((MARGIN, y), &name, region.value()));
    }
    shapes.push(equation((MARGIN, 0.7 * LINE), "value", value));
    fit(shapes, place(size.width().into(), size.height().into()))
}

/// By custom, temperature rises upwards and values grow to the left.
pub fn thermograph(graph: &Thermograph, value: &Value) -> Figure {
    const SIDE: f64 = 6.0;
    let (left, right) = (real(value.left_stop()), real(value.right_stop()));
    let peak = real(graph.temperature()).max(0.0);
    let scale = if peak > 0.0 { SIDE / (left - right).max(1.3 * peak) } else { 1.0 };
    let corners = || graph.left_wall().iter().chain(graph.right_wall());
    let widest = corners().map(|(tax, _)| tax.to_string().len()).max().unwrap_or(1);
    let origin = (0.6 + CHARACTER * widest as f64, 3.0 * LINE);
    let place = |&(tax, stop): &(Number, Number)| {
        (origin.0 + 1.0 + scale * (left - real(stop)), origin.1 + scale * real(tax))
    };
    let far = (origin.0 + 2.0 + scale * (left - right), origin.1 + scale * peak + 1.4);
    let line = |points: Vec<Point>, width, colour| Shape::Line { points, width, colour };

    // A label is left out if it would touch an earlier one, so the mast's foot goes first.
    let foot = (graph.temperature().max(Number::ZERO), graph.mean());
    let (mut shapes, mut across, mut up) =
        (Vec::new(), Vec::<(f64, f64)>::new(), Vec::<f64>::new());
    for corner in [&foot].into_iter().chain(corners()) {
        let ((x, y), (tax, stop)) = (place(corner), *corner);
        let half = CHARACTER * (stop.to_string().len() as f64 + 1.0) / 2.0;
        if across.iter().all(|&(other, other_half)| (other - x).abs() > half + other_half) {
            across.push((x, half));
            shapes.push(line(vec![(x, origin.1 - 0.1), (x, y)], 0.015, GREY));
            shapes.push(number((x, origin.1 - 0.4), Align::Middle, stop));
        }
        if up.iter().all(|other| (other - y).abs() > 0.4) {
            up.push(y);
            shapes.push(line(vec![(origin.0 - 0.1, y), (x, y)], 0.015, GREY));
            shapes.push(number((origin.0 - 0.2, y), Align::End, tax));
        }
    }
    let (mast, base) = place(&foot);
    shapes.extend([
        line(vec![(origin.0, far.1), origin, (far.0, origin.1)], 0.02, BLACK),
        line(graph.left_wall().iter().map(place).collect(), 0.05, LEFT),
        line(graph.right_wall().iter().map(place).collect(), 0.05, RIGHT),
        line(vec![(mast, base), (mast, far.1)], 0.05, BLACK),
        line(
            vec![(mast - 0.12, far.1 - 0.22), (mast, far.1), (mast + 0.12, far.1 - 0.22)],
            0.05,
            BLACK,
        ),
        word((origin.0, far.1 + 0.3), Align::Middle, "t"),
        equation((origin.0, 0.8 * LINE), "value", value),
    ]);
    fit(shapes, (far.0 + 0.4, far.1 + 0.7))
}

/// Widens a figure to hold its captions.
fn fit(shapes: Vec<Shape>, (width, height): Point) -> Figure {
    let ends = shapes.iter().map(|shape| match shape {
        Shape::Text { at, align: Align::Start, plain, .. } => {
            at.0 + CHARACTER * (plain.len() as f64 + 2.0)
        }
        _ => 0.0,
    });
    Figure { size: (ends.fold(width, f64::max), height), shapes }
}

fn real(number: Number) -> f64 {
    number.numerator() as f64 / number.denominator() as f64
}

/// Letters or digits.
fn word(at: Point, align: Align, text: &str) -> Shape {
    Shape::Text { at, align, plain: text.into(), math: format!(r"\mathrm{{{text}}}") }
}

fn number(at: Point, align: Align, number: Number) -> Shape {
    Shape::Text {
        at,
        align,
        plain: number.to_string(),
        math: Value::from(number).latex().to_string(),
    }
}

/// `name = value`, or only the stops of a value that is too long for a caption.
fn equation(at: Point, name: &str, value: &Value) -> Shape {
    let (plain, math) = if value.text_len() <= 60 {
        (format!("{name} = {value}"), format!(r"\mathrm{{{name}}} = {}", value.latex()))
    } else {
        let stops = format!("has stops {} and {}", value.left_stop(), value.right_stop());
        (format!("{name} {stops}"), format!(r"\mbox{{{name} {stops}}}"))
    };
    Shape::Text { at, align: Align::Start, plain, math }
}
