use crate::{Align, Canvas, Color, Point};

const AREA: Point = (520.0, 300.0);
const CORNER: Point = (76.0, 64.0);
const LABEL: f32 = 12.0;
/// A series with more points than this is drawn as a bare line.
const MOST_MARKED_POINTS: usize = 40;

/// One line of a [`Plot`].
#[derive(Clone, Debug, Default)]
pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
    /// An interval to shade, as `(x, low, high)`.
    pub band: Vec<(f64, f64, f64)>,
}

/// A line or bar chart. Points that a logarithmic axis cannot show are left out.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub log_x: bool,
    pub log_y: bool,
    pub series: Vec<Series>,
    /// Labelled vertical lines.
    pub marks: Vec<(f64, String)>,
    /// If any, the chart has bars, and a point's x is the place of its category from 0.
    pub categories: Vec<String>,
}

/// A range of values that ends on round numbers. On a logarithmic axis the fields hold exponents.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
    log: bool,
}

impl Axis {
    fn fit(values: impl Iterator<Item = f64>, log: bool) -> Axis {
        let values = values.map(|v| if log { v.log10() } else { v }).filter(|v| v.is_finite());
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(l, h), v| (l.min(v), h.max(v)));
        let (low, high) = if low > high { (0.0, 1.0) } else { (low, high) };
        let high = if high > low { high } else { low + low.abs().max(1.0) };
        let rough = if log { ((high - low) / 7.0).max(1.0) } else { (high - low) / 7.0 };
        let power = 10f64.powf(rough.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
        let step = steps.into_iter().find(|&step| step >= rough).unwrap_or(10.0 * power);
        Axis { low: (low / step).floor() * step, high: (high / step).ceil() * step, step, log }
    }

    /// How far along the axis `value` lies, from 0 to 1.
    fn share(&self, value: f64) -> f32 {
        let value = if self.log { value.log10() } else { value };
        ((value - self.low) / (self.high - self.low)) as f32
    }

    fn ticks(&self) -> impl Iterator<Item = (f32, String)> {
        let count = ((self.high - self.low) / self.step).round() as usize;
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        (0..=count).map(move |index| {
            let value = self.low + index as f64 * self.step;
            let label = match self.log {
                true if (0.0..5.0).contains(&value) => format!("{:.0}", 10f64.powf(value)),
                true => format!("1e{value:.0}"),
                false if value.abs() >= 1e7 => format!("{value:.1e}"),
                false => format!("{value:.decimals$}"),
            };
            (index as f32 / count as f32, label)
        })
    }
}

impl Plot {
    pub fn to_canvas(&self) -> Canvas {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let bands = self.series.iter().flat_map(|series| &series.band);
        let marks = self.marks.iter().map(|mark| mark.0);
        let x = Axis::fit(points().map(|point| point.0).chain(marks), self.log_x);
        let heights = points().map(|point| point.1).chain(bands.flat_map(|band| [band.1, band.2]));
        let has_bars = !self.categories.is_empty();
        let y = Axis::fit(heights.chain(has_bars.then_some(0.0)), self.log_y);

        let names = self.series.iter().map(|series| Canvas::text_width(&series.name, LABEL) + 30.0);
        let width = CORNER.0 + AREA.0 + 24.0 + names.fold(0.0, f32::max);
        let width = width.max(CORNER.0 + Canvas::text_width(&self.title, 15.0) + 12.0);
        let mut canvas = Canvas::new(width, CORNER.1 + AREA.1 + 56.0);
        self.draw_axes(&mut canvas, &x, &y);
        let place = |a: f64, b: f64| {
            let point =
                (CORNER.0 + x.share(a) * AREA.0, CORNER.1 + (1.0 - y.share(b).max(0.0)) * AREA.1);
            (point.0.is_finite() && point.1.is_finite()).then_some(point)
        };
        for (index, series) in self.series.iter().enumerate() {
            let color = Color::series(index);
            let lower = series.band.iter().filter_map(|band| place(band.0, band.1));
            let upper = series.band.iter().rev().filter_map(|band| place(band.0, band.2));
            canvas.tint(lower.chain(upper).collect::<Vec<_>>(), color, 0.18);
            let shown = series.points.iter().filter(|point| !self.log_y || point.1 > 0.0);
            let line: Vec<Point> = shown.filter_map(|point| place(point.0, point.1)).collect();
            if has_bars {
                self.draw_bars(&mut canvas, index, &y);
            } else {
                if line.len() <= MOST_MARKED_POINTS {
                    line.iter().for_each(|&point| canvas.circle(point, 3.0, color));
                }
                canvas.line(line, 2.0, color);
            }
            if !series.name.is_empty() {
                let (left, top) = (CORNER.0 + AREA.0 + 16.0, CORNER.1 + 8.0 + 20.0 * index as f32);
                canvas.line([(left, top), (left + 16.0, top)], 3.0, color);
                canvas.text((left + 22.0, top), LABEL, Align::Left, &series.name, Color::INK);
            }
        }
        canvas
    }

    fn draw_bars(&self, canvas: &mut Canvas, series: usize, y: &Axis) {
        let slot = AREA.0 / self.categories.len() as f32;
        let width = 0.8 * slot / self.series.len() as f32;
        for &(category, value) in &self.series[series].points {
            let left = CORNER.0 + (category as f32 + 0.1) * slot + series as f32 * width;
            let height = y.share(value) * AREA.1;
            canvas.rect((left, CORNER.1 + AREA.1 - height), (width, height), Color::series(series));
        }
    }

    fn draw_axes(&self, canvas: &mut Canvas, x: &Axis, y: &Axis) {
        let (left, top) = CORNER;
        let bottom = top + AREA.1;
        canvas.text((left, 18.0), 15.0, Align::Left, &self.title, Color::INK);
        canvas.text((left, top - 16.0), LABEL, Align::Left, &self.y_label, Color::MUTED);
        let under = (left + AREA.0 / 2.0, bottom + 38.0);
        canvas.text(under, LABEL, Align::Center, &self.x_label, Color::MUTED);
        for (place, name) in self.categories.iter().enumerate() {
            let at = left + (place as f32 + 0.5) / self.categories.len() as f32 * AREA.0;
            canvas.text((at, bottom + 15.0), LABEL, Align::Center, name, Color::INK);
        }
        for (share, label) in x.ticks().filter(|_| self.categories.is_empty()) {
            let at = (left + share * AREA.0).round();
            canvas.rect((at, top), (1.0, AREA.1), Color::RULE);
            canvas.text((at, bottom + 15.0), LABEL, Align::Center, &label, Color::INK);
        }
        for (share, label) in y.ticks() {
            let at = (bottom - share * AREA.1).round();
            canvas.rect((left, at), (AREA.0, 1.0), Color::RULE);
            canvas.text((left - 8.0, at), LABEL, Align::Right, &label, Color::INK);
        }
        for (value, label) in &self.marks {
            let at = left + x.share(*value) * AREA.0;
            canvas.line([(at, top), (at, bottom)], 1.5, Color::MUTED);
            canvas.text((at + 5.0, top + 10.0), LABEL, Align::Left, label, Color::MUTED);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64], log: bool) -> Vec<String> {
        Axis::fit(values.iter().copied(), log).ticks().map(|tick| tick.1).collect()
    }

    #[test]
    fn axes_end_on_round_numbers() {
        assert_eq!(labels(&[0.03, 0.97], false), ["0.0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
        assert_eq!(labels(&[0.0, 3.0, 800.0], true), ["1", "10", "100", "1000"]);
        assert_eq!(labels(&[], false).len(), 6);
    }
}
