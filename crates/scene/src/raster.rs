//! PNG and GIF.

use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};

use crate::canvas::Shape;
use crate::svg::BASELINE;
use crate::{Align, Animation, Canvas, Color, Point};

const MOST_PIXELS: f32 = 64e6;
const LONGEST_SIDE: f32 = u16::MAX as f32;
/// A PNG up to this size is drawn at twice the scale, to stay sharp on dense screens.
const MOST_DOUBLED_PIXELS: f32 = 2e6;
/// The colour quantiser's trade of quality (1) for speed (30).
const GIF_SPEED: i32 = 10;

/// Why a picture could not be turned into pixels.
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error(
        "a picture of {0:.0} by {1:.0} pixels is past the limit of 64 million, or 65,535 on a side; \
         use SVG"
    )]
    TooLarge(f32, f32),
    #[error("the picture could not be encoded: {0}")]
    Encoding(String),
}

fn encoding(error: impl ToString) -> RenderError {
    RenderError::Encoding(error.to_string())
}

impl Canvas {
    pub fn to_png(&self) -> Result<Vec<u8>, RenderError> {
        let small = self.width * self.height <= MOST_DOUBLED_PIXELS
            && 2.0 * self.width.max(self.height) <= LONGEST_SIDE;
        let scale = if small { 2.0 } else { 1.0 };
        paint(self, (self.width, self.height), scale)?.encode_png().map_err(encoding)
    }

    /// The width in pixels, and the opaque pixels by rows.
    pub fn to_rgba(&self) -> Result<(usize, Vec<u8>), RenderError> {
        let pixmap = paint(self, (self.width, self.height), 1.0)?;
        Ok((pixmap.width() as usize, pixmap.take()))
    }
}

impl Animation {
    pub fn to_gif(&self) -> Result<Vec<u8>, RenderError> {
        let size = self.size();
        let (width, height) = (size.0.ceil() as u16, size.1.ceil() as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(encoding)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(encoding)?;
        let mut previous = None;
        for (canvas, shown) in self.frames() {
            let pixels = paint(&canvas, size, 1.0)?;
            let mut frame = changed_part(previous.as_ref(), &pixels);
            frame.delay = (shown / 10).clamp(2, u16::MAX.into()) as u16;
            frame.dispose = gif::DisposalMethod::Keep;
            encoder.write_frame(&frame).map_err(encoding)?;
            previous = Some(pixels);
        }
        encoder.into_inner().map_err(encoding)
    }
}

/// The smallest rectangle of `now` that holds every change since `before`.
fn changed_part(before: Option<&Pixmap>, now: &Pixmap) -> gif::Frame<'static> {
    let width = now.width() as usize;
    let changed = (0..now.pixels().len())
        .filter(|&at| before.is_none_or(|before| before.pixels()[at] != now.pixels()[at]))
        .map(|at| [at % width, at / width, at % width, at / width]);
    let [left, top, right, bottom] = changed
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .unwrap_or_default();
    let row = |y: usize| &now.data()[4 * (y * width + left)..4 * (y * width + right + 1)];
    let mut rgba: Vec<u8> = (top..=bottom).flat_map(row).copied().collect();
    let (width, height) = ((right - left + 1) as u16, (bottom - top + 1) as u16);
    let frame = gif::Frame::from_rgba_speed(width, height, &mut rgba, GIF_SPEED);
    gif::Frame { left: left as u16, top: top as u16, ..frame }
}

fn paint(canvas: &Canvas, size: Point, scale: f32) -> Result<Pixmap, RenderError> {
    let (width, height) = ((size.0 * scale).ceil().max(1.0), (size.1 * scale).ceil().max(1.0));
    let fits = width * height <= MOST_PIXELS && width.max(height) <= LONGEST_SIDE;
    let pixmap = fits.then(|| Pixmap::new(width as u32, height as u32)).flatten();
    let mut pixmap = pixmap.ok_or(RenderError::TooLarge(width, height))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    let font = Face::parse(epaint_default_fonts::HACK_REGULAR, 0).map_err(encoding)?;
    let zoom = Transform::from_scale(scale, scale);
    for (shape, Color(red, green, blue)) in &canvas.shapes {
        let opacity = if let Shape::Polygon { opacity, .. } = shape { *opacity } else { 1.0 };
        let mut paint = Paint::default();
        paint.set_color_rgba8(*red, *green, *blue, (opacity * 255.0) as u8);
        let filled = match shape {
            Shape::Rect { at, size } => {
                // Hard edges, so that no seam shows between touching cells.
                paint.anti_alias = false;
                let edges = [at.0, at.1, at.0 + size.0, at.1 + size.1].map(|e| (e * scale).round());
                if let Some(rect) = Rect::from_ltrb(edges[0], edges[1], edges[2], edges[3])
                    && rect.width() * rect.height() > 0.0
                {
                    pixmap.fill_rect(rect, &paint, Transform::identity(), None);
                }
                None
            }
            Shape::Line { points, width } => {
                let stroke =
                    Stroke { width: *width, line_join: LineJoin::Round, ..Stroke::default() };
                through(points).and_then(|path| path.stroke(&stroke, scale))
            }
            Shape::Circle { at, radius } => PathBuilder::from_circle(at.0, at.1, *radius),
            Shape::Polygon { corners, .. } => through(corners),
            Shape::Text { at, size, align, text } => lettering(&font, *at, *size, *align, text),
        };
        if let Some(path) = filled {
            pixmap.fill_path(&path, &paint, FillRule::Winding, zoom, None);
        }
    }
    Ok(pixmap)
}

fn through(points: &[Point]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.0, first.1);
    rest.iter().for_each(|point| path.line_to(point.0, point.1));
    path.finish()
}

fn lettering(font: &Face, at: Point, size: f32, align: Align, text: &str) -> Option<Path> {
    let width = Canvas::text_width(text, size);
    let left = match align {
        Align::Left => at.0,
        Align::Center => at.0 - width / 2.0,
        Align::Right => at.0 - width,
    };
    let scale = size / f32::from(font.units_per_em());
    let mut pen = Pen { path: PathBuilder::new(), origin: (left, at.1 + size * BASELINE), scale };
    for letter in text.chars() {
        font.outline_glyph(font.glyph_index(letter).unwrap_or_default(), &mut pen);
        pen.origin.0 += Canvas::text_width(" ", size);
    }
    pen.path.finish()
}

/// Traces glyphs, whose y points up, onto the canvas.
struct Pen {
    path: PathBuilder,
    origin: Point,
    scale: f32,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> Point {
        (self.origin.0 + x * self.scale, self.origin.1 - y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.move_to(to.0, to.1);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.line_to(to.0, to.1);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (via, to) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(via.0, via.1, to.0, to.1);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.cubic_to(first.0, first.1, second.0, second.1, to.0, to.1);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
