//! The plots of a phase sweep.

use minolab_scene::{Canvas, Plot, Series};
use minolab_search::Estimate;

use super::MARGIN;
use crate::phase::PhaseRow;

/// Shares, solutions and search cost against the number of colours, with the threshold marked.
pub fn sweep(rows: &[PhaseRow], threshold: f64, title: &str) -> Canvas {
    let series = |name: &str, figure: fn(&PhaseRow) -> Estimate| Series {
        name: name.to_owned(),
        points: rows.iter().map(|row| (row.colors as f64, figure(row).value)).collect(),
        band: rows
            .iter()
            .map(|row| (row.colors as f64, figure(row).low, figure(row).high))
            .collect(),
    };
    let plot = |title: &str, y_label: &str, log_y, mut series: Vec<Series>| {
        for line in series.iter_mut().filter(|_| log_y) {
            line.band.retain(|&(_, _, high)| high > 0.0);
        }
        let plot = Plot {
            title: title.to_owned(),
            x_label: "colours".to_owned(),
            y_label: y_label.to_owned(),
            log_y,
            series,
            marks: vec![(threshold, format!("K* = {threshold:.2}"))],
            ..Plot::default()
        };
        plot.to_canvas()
    };
    // A prediction far below one solution in the whole sample would only stretch the axis.
    let observable = rows.iter().filter(|row| row.predicted_solutions * row.samples as f64 > 0.01);
    let points = observable.map(|row| (row.colors as f64, row.predicted_solutions)).collect();
    let predicted = Series { name: "N!/K^E".to_owned(), points, band: Vec::new() };
    let shares = vec![series("solvable", |row| row.solvable), series("unique", |row| row.unique)];
    let costs =
        vec![series("to solve", |row| row.solve_nodes), series("to count", |row| row.count_nodes)];
    let plots = vec![
        plot(title, "share of puzzles, with 95% intervals", false, shares),
        plot("Solutions", "mean", true, vec![series("measured", |row| row.solutions), predicted]),
        plot("Search cost", "median nodes", true, costs),
    ];
    Canvas::gallery(plots, 1, 0.0).padded(MARGIN)
}
