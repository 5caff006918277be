use std::fmt;
use std::sync::Arc;

use crate::Color;

/// A place on a canvas, in pixels from the top left.
pub type Point = (f32, f32);

/// The width of a character of the monospaced font, as a share of its size.
const ADVANCE: f32 = 0.602;

/// Which part of a text stands at its point. Text is always centred vertically.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Rect { at: Point, size: Point },
    Circle { at: Point, radius: f32 },
    Polygon { corners: Vec<Point>, opacity: f32 },
    Line { points: Vec<Point>, width: f32 },
    Text { at: Point, size: f32, align: Align, text: String },
}

/// One still picture: shapes on white paper, painted in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    pub width: f32,
    pub height: f32,
    pub(crate) shapes: Vec<(Shape, Color)>,
}

impl Canvas {
    pub fn new(width: f32, height: f32) -> Canvas {
        Canvas { width, height, shapes: Vec::new() }
    }

    pub fn rect(&mut self, at: Point, size: Point, color: Color) {
        self.shapes.push((Shape::Rect { at, size }, color));
    }

    pub fn circle(&mut self, at: Point, radius: f32, color: Color) {
        self.shapes.push((Shape::Circle { at, radius }, color));
    }

    pub fn polygon(&mut self, corners: impl Into<Vec<Point>>, color: Color) {
        self.tint(corners, color, 1.0);
    }

    /// A polygon that lets what lies under it show.
    pub fn tint(&mut self, corners: impl Into<Vec<Point>>, color: Color, opacity: f32) {
        self.shapes.push((Shape::Polygon { corners: corners.into(), opacity }, color));
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, width: f32, color: Color) {
        self.shapes.push((Shape::Line { points: points.into(), width }, color));
    }

    /// One line of monospaced text. Control characters, which XML forbids, become spaces.
    pub fn text(&mut self, at: Point, size: f32, align: Align, text: &str, color: Color) {
        let text =
            text.replace(|c: char| c.is_control() || c == '\u{fffe}' || c == '\u{ffff}', " ");
        self.shapes.push((Shape::Text { at, size, align, text }, color));
    }

    pub fn text_width(text: &str, size: f32) -> f32 {
        text.chars().count() as f32 * size * ADVANCE
    }

    /// Paints `other` with its top left corner at `offset`.
    pub fn place(&mut self, other: Canvas, offset: Point) {
        let shift = |point: &mut Point| *point = (point.0 + offset.0, point.1 + offset.1);
        for (mut shape, color) in other.shapes {
            match &mut shape {
                Shape::Rect { at, .. } | Shape::Circle { at, .. } | Shape::Text { at, .. } => {
                    shift(at);
                }
                Shape::Polygon { corners: points, .. } | Shape::Line { points, .. } => {
                    points.iter_mut().for_each(shift);
                }
            }
            self.shapes.push((shape, color));
        }
    }

    /// This picture with a blank border.
    #[must_use]
    pub fn padded(self, margin: f32) -> Canvas {
        let mut canvas = Canvas::new(self.width + 2.0 * margin, self.height + 2.0 * margin);
        canvas.place(self, (margin, margin));
        canvas
    }

    /// This picture under a line of text.
    #[must_use]
    pub fn captioned(self, caption: &str) -> Canvas {
        const SIZE: f32 = 14.0;
        const BAND: f32 = 24.0;
        let width = self.width.max(Canvas::text_width(caption, SIZE));
        let mut canvas = Canvas::new(width, self.height + BAND);
        canvas.text((0.0, SIZE * 0.7), SIZE, Align::Left, caption, Color::INK);
        canvas.place(self, (0.0, BAND));
        canvas
    }

    /// Pictures in reading order, `per_row` to a row, `gap` apart.
    pub fn gallery(pictures: Vec<Canvas>, per_row: usize, gap: f32) -> Canvas {
        let per_row = per_row.max(1);
        let slot = pictures.iter().map(|picture| picture.width).fold(0.0, f32::max) + gap;
        let mut canvas = Canvas::new(0.0, 0.0);
        let mut top = 0.0;
        for (index, picture) in pictures.into_iter().enumerate() {
            if index > 0 && index % per_row == 0 {
                top = canvas.height + gap;
            }
            let left = slot * (index % per_row) as f32;
            canvas.width = canvas.width.max(left + picture.width);
            canvas.height = canvas.height.max(top + picture.height);
            canvas.place(picture, (left, top));
        }
        canvas
    }
}

/// A looping run of pictures. Frames are drawn on demand, so a long one takes little memory.
#[derive(Clone)]
pub struct Animation {
    length: usize,
    frame: Arc<dyn Fn(usize) -> (Canvas, u32) + Send + Sync>,
}

impl Animation {
    /// `frame` gives each of `length` pictures and the milliseconds for which it is shown.
    pub fn new(
        length: usize,
        frame: impl Fn(usize) -> (Canvas, u32) + Send + Sync + 'static,
    ) -> Animation {
        Animation { length, frame: Arc::new(frame) }
    }

    pub fn from_frames(frames: Vec<(Canvas, u32)>) -> Animation {
        Animation::new(frames.len(), move |index| frames[index].clone())
    }

    pub fn frames(&self) -> impl Iterator<Item = (Canvas, u32)> {
        (0..self.length).map(|index| (self.frame)(index))
    }

    pub fn frame_count(&self) -> usize {
        self.length
    }

    pub fn frame(&self, index: usize) -> Option<(Canvas, u32)> {
        (index < self.length).then(|| (self.frame)(index))
    }

    /// The size that holds every frame.
    pub(crate) fn size(&self) -> Point {
        self.frames()
            .fold((1.0, 1.0), |(w, h), (frame, _)| (w.max(frame.width), h.max(frame.height)))
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animation").field("length", &self.length).finish_non_exhaustive()
    }
}
