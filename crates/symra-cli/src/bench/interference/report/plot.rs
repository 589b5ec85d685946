//! A report as a picture: a bar for each row's bandwidth, and marks for its latency.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Report;
use super::figures::Row;
use super::table::digits;

const WIDTH: u32 = 1200;
const ROW: u32 = 34;
const LINE: u32 = 20;
const LABELS: u32 = 270;
const AXIS: u32 = 50;
const ALONE: RGBColor = RGBColor(140, 150, 160);
const UNHURT: RGBColor = RGBColor(0, 114, 178);
const HURT: RGBColor = RGBColor(213, 94, 0);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// So that a wrong path shows before the run, and not after it.
pub fn check_path(path: &Path) -> Result<()> {
    ensure!(
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg")),
        "a plot is SVG, and {path:?} does not end in .svg"
    );
    let writable = match std::path::absolute(path)? {
        path if path.exists() => std::fs::File::options().write(true).open(path).map(drop),
        path => tempfile::tempfile_in(path.parent().unwrap_or(&path)).map(drop),
    };
    writable.with_context(|| format!("cannot write the plot {path:?}"))
}

pub fn write(report: &Report, path: &Path) -> Result<()> {
    std::fs::write(path, draw(report)?).with_context(|| format!("cannot write the plot {path:?}"))
}

pub(super) fn draw(report: &Report) -> Result<String> {
    let mut notes = Vec::from_iter(report.ways.iter().map(|named| format!("{}: {}", named.traffic, named.way)));
    notes.insert(0, "Grey: alone. Blue: beside the other traffic. Orange: the same, with interference.".into());
    notes.extend(report.warnings.iter().map(|warning| format!("warning: {warning}")));
    let (head, body) = (4 * LINE, report.rows.len() as u32 * ROW + AXIS);
    let mut svg = String::new();
    {
        let whole = SVGBackend::with_string(&mut svg, (WIDTH, head + body + (notes.len() as u32 + 1) * LINE))
            .into_drawing_area();
        whole.fill(&WHITE)?;
        whole.draw_text(&report.title(), &font(22), (16, 24))?;
        whole.draw_text(&report.summary(), &font(18), (16, 52))?;
        for (index, note) in (0..).zip(&notes) {
            whole.draw_text(note, &font(15), (16, (head + body + (index + 1) * LINE) as i32))?;
        }
        let (left, right) = whole.clone().shrink((0, head), (WIDTH, body)).split_horizontally(WIDTH * 2 / 3);
        bandwidth(&left, &report.rows)?;
        latency(&right, &report.rows)?;
        whole.present()?;
    }
    Ok(svg)
}

fn font(size: u32) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", size)).pos(Pos::new(HPos::Left, VPos::Center))
}

/// Each row with its height in a chart, and its colour.
fn placed(rows: &[Row]) -> impl Iterator<Item = (&Row, f64, RGBColor)> {
    let colour = |row: &Row| if row.interference { HURT } else { row.beside.as_ref().map_or(ALONE, |_| UNHURT) };
    rows.iter().enumerate().map(move |(index, row)| (row, (rows.len() - index) as f64 - 0.5, colour(row)))
}

/// Without the zeros that follow its last digit.
fn tick(value: &f64) -> String {
    digits(*value).parse().map_or_else(|_| String::new(), |value: f64| value.to_string())
}

fn bandwidth(area: &Area, rows: &[Row]) -> Result<()> {
    // The rest is for the figures beside the bars.
    let widest = rows.iter().map(|row| row.gib_per_s.max).fold(0.0, f64::max) * 1.6;
    let mut chart = ChartBuilder::on(area)
        .margin_left(LABELS)
        .margin_right(20)
        .x_label_area_size(AXIS)
        .build_cartesian_2d(0.0..widest, 0.0..rows.len() as f64)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh().max_light_lines(0).x_labels(6).x_label_formatter(&tick).label_style(("sans-serif", 15));
    mesh.bold_line_style(BLACK.mix(0.1)).x_desc("GiB/s: median, least and most of the repeats").draw()?;
    for (row, y, colour) in placed(rows) {
        let (spread, plane) = (row.gib_per_s, chart.plotting_area());
        plane.draw(&Rectangle::new([(0.0, y - 0.32), (spread.median, y + 0.32)], colour.filled()))?;
        plane.draw(&ErrorBar::new_horizontal(y, spread.min, spread.median, spread.max, BLACK.filled(), 6))?;
        let share = row.ratio.map(|ratio| format!(", {}{:.1}% of solo", row.bound(), ratio.median * 100.0));
        let figure = format!("{}{}{}", row.bound(), digits(spread.median), share.unwrap_or_default());
        plane.draw(&(EmptyElement::at((spread.max, y)) + Text::new(figure, (8, 0), font(15))))?;
        let middle = chart.backend_coord(&(0.0, y)).1 - area.get_base_pixel().1;
        area.draw_text(&row.label(), &font(16).pos(Pos::new(HPos::Right, VPos::Center)), (LABELS as i32 - 10, middle))?;
    }
    Ok(())
}

fn latency(area: &Area, rows: &[Row]) -> Result<()> {
    let all = || rows.iter().filter_map(|row| row.latency_us);
    let least = all().map(|it| it.p50).fold(f64::MAX, f64::min).log10().floor();
    let most = all().map(|it| it.p99).fold(0.0, f64::max).log10().ceil().max(least + 1.0);
    let mut chart = ChartBuilder::on(area)
        .margin_left(20)
        .margin_right(40)
        .x_label_area_size(AXIS)
        .build_cartesian_2d((10f64.powf(least)..10f64.powf(most)).log_scale(), 0.0..rows.len() as f64)?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh().max_light_lines(0).x_labels(6).x_label_formatter(&tick).label_style(("sans-serif", 15));
    mesh.bold_line_style(BLACK.mix(0.1)).x_desc("µs of one transfer: p50 (dot) to p99 (ring)").draw()?;
    for (row, y, colour) in placed(rows) {
        let (Some(latency), plane) = (row.latency_us, chart.plotting_area()) else { continue };
        plane.draw(&PathElement::new([(latency.p50, y), (latency.p99, y)], colour.stroke_width(2)))?;
        plane.draw(&Circle::new((latency.p50, y), 4, colour.filled()))?;
        plane.draw(&Circle::new((latency.p99, y), 6, colour.stroke_width(2)))?;
    }
    Ok(())
}
