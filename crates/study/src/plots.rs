//! Each measure by condition: a dot for each participant, and their mean with its 95% interval.

use minolab::Picture;
use minolab_scene::{Align, Canvas, Color};

use crate::status::{Comparison, Status};

const WIDTH: f32 = 300.0;
const ROW: f32 = 40.0;
const TOP: f32 = 40.0;
const LABEL: f32 = 12.0;

impl Status {
    pub fn picture(&self) -> Picture {
        Picture::new(Canvas::gallery(self.measures.iter().map(plot).collect(), 2, 8.0), None)
    }

    /// The same plots one by one, as SVG.
    pub(crate) fn plots(&self) -> Vec<String> {
        self.measures.iter().map(|measure| plot(measure).to_svg()).collect()
    }
}

fn plot(measure: &Comparison) -> Canvas {
    let samples = &measure.conditions;
    let names = samples.iter().map(|sample| Canvas::text_width(&sample.condition, LABEL));
    let (left, bottom) = (names.fold(0.0, f32::max) + 28.0, TOP + ROW * samples.len() as f32);
    let mut canvas = Canvas::new(left + WIDTH + 28.0, bottom + 32.0);
    canvas.text((12.0, 18.0), 15.0, Align::Left, &measure.name, Color::INK);

    let ticks = ticks(measure);
    let (low, high) = (ticks[0] as f64, ticks[ticks.len() - 1] as f64);
    let x = |value: f64| left + WIDTH * ((value.clamp(low, high) - low) / (high - low)) as f32;
    for tick in ticks {
        let at = x(tick as f64).round();
        canvas.rect((at, TOP), (1.0, bottom - TOP), Color::RULE);
        canvas.text((at, bottom + 14.0), LABEL, Align::Center, &tick.to_string(), Color::MUTED);
    }
    for (row, sample) in samples.iter().enumerate() {
        let (y, color) = (TOP + ROW * (row as f32 + 0.5), Color::series(row));
        canvas.text((left - 16.0, y), LABEL, Align::Right, &sample.condition, Color::INK);
        for (index, &value) in sample.values.iter().enumerate() {
            // Steps of the golden ratio spread equal values evenly.
            let jitter = ((index as f32 * 0.618 + 0.5).fract() - 0.5) * ROW * 0.6;
            canvas.circle((x(value), y + jitter), 2.5, color.mix(Color::PAPER, 0.35));
        }
        if let Some(mean) = sample.mean {
            canvas.line([(x(mean.low), y), (x(mean.high), y)], 2.0, Color::INK);
            // An arrowhead shows that the interval runs off the axis.
            for (end, back) in [(mean.low, 6.0), (mean.high, -6.0)] {
                if !(low..=high).contains(&end) {
                    let tip = x(end);
                    canvas.line(
                        [(tip + back, y - 4.0), (tip, y), (tip + back, y + 4.0)],
                        2.0,
                        Color::INK,
                    );
                }
            }
            canvas.circle((x(mean.value), y), 4.5, Color::INK);
        }
    }
    canvas
}

/// The points of a rating, or round numbers from 0 past the greatest value.
fn ticks(measure: &Comparison) -> Vec<usize> {
    if let Some((low, high)) = measure.scale {
        return (low..=high).collect();
    }
    let values = measure.conditions.iter().flat_map(|sample| &sample.values);
    let most = values.fold(1.0, |most, &value| value.max(most)).ceil() as usize;
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let step = steps.find(|step| 6 * step >= most).unwrap_or(most);
    (0..=most.div_ceil(step)).map(|count| count * step).collect()
}
