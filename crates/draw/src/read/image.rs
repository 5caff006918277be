//! Pictures from PNG files.

use std::io::Cursor;

use minolab_input::Error;

use crate::search::SPARE_ROWS;
use crate::well::{Row, Well};

const MOST_PIXELS: u64 = 64_000_000;
const LONGEST_SIDE: u32 = 65_535;

/// Which parts of an image become cells. Clear parts never do.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    /// The share of a cell that must be ink.
    pub threshold: f64,
    /// Whether ink is light, not dark.
    pub light: bool,
}

/// How much ink each pixel has, out of 255, top row first.
struct Image {
    width: usize,
    height: usize,
    ink: Vec<u8>,
}

/// An image scaled to the board's width, or less where it would be too tall. One that fits the
/// board as it is gets a cell for each pixel.
pub fn read_png(bytes: &[u8], well: Well, ink: Ink) -> Result<Vec<Row>, Error> {
    if !(ink.threshold > 0.0 && ink.threshold <= 1.0) {
        return Err(Error::new("the threshold must be over 0 and at most 1"));
    }
    let image = Image::decode(bytes, ink.light)?;
    let scaled = |columns: usize| image.scaled(columns, ink.threshold);
    let widest = well.width().min(image.width);
    // A whole number of pixels to a cell is pixel art, which shrinking would spoil.
    let spare =
        if image.width.is_multiple_of(widest) && image.is_blocky(widest) { 0 } else { SPARE_ROWS };
    let tallest = well.height().saturating_sub(spare).max(1);
    let fitting = (1..=widest).rev().map(scaled).find(|stack| stack.len() <= tallest);
    match fitting {
        None => Err(Error::new("the image is too tall and thin for the board")),
        Some(stack) if stack.is_empty() => Err(Error::new(
            "no part of the image has enough ink for a cell; lower the threshold, or invert it",
        )),
        Some(stack) => Ok(stack),
    }
}

impl Image {
    fn decode(bytes: &[u8], light: bool) -> Result<Image, Error> {
        let unreadable = |error| Error::new(format!("this PNG cannot be read: {error}"));
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let (width, height) = reader.info().size();
        let fits = u64::from(width) * u64::from(height) <= MOST_PIXELS
            && width.max(height) <= LONGEST_SIDE;
        let Some(size) = reader.output_buffer_size().filter(|_| fits) else {
            return Err(Error::new(format!(
                "an image of {width} by {height} pixels is past the limit of 64 million, or of \
                 {LONGEST_SIDE} on a side"
            )));
        };
        let mut samples = vec![0; size];
        let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
        let ink_of = |pixel: &[u8]| {
            let (luma, alpha) = match *pixel {
                [r, g, b, alpha] => {
                    ((299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b)) / 1000, alpha)
                }
                _ => (pixel[0].into(), pixel[pixel.len() - 1]),
            };
            (if light { luma } else { 255 - luma } * u32::from(alpha) / 255) as u8
        };
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        Ok(Image {
            width: frame.width as usize,
            height: frame.height as usize,
            ink: pixels.map(ink_of).collect(),
        })
    }

    fn is_blocky(&self, columns: usize) -> bool {
        self.ink.chunks(self.width / columns).all(|run| run.iter().all(|&ink| ink == run[0]))
    }

    /// Each cell is the mean of the pixels that fall in it.
    fn scaled(&self, columns: usize, threshold: f64) -> Vec<Row> {
        let rows = ((self.height * columns + self.width / 2) / self.width).max(1);
        let span = |cell: usize, cells: usize, pixels: usize| {
            cell * pixels / cells..(cell + 1) * pixels / cells
        };
        let is_ink = |x: usize, y: usize| {
            let (across, down) = (span(x, columns, self.width), span(y, rows, self.height));
            let area = (across.len() * down.len()) as f64;
            let pixels = down.flat_map(|line| &self.ink[line * self.width..][across.clone()]);
            pixels.map(|&ink| u64::from(ink)).sum::<u64>() as f64 >= threshold * 255.0 * area
        };
        super::settle(
            (0..rows).map(|y| (0..columns).map(|x| Row::from(is_ink(x, y)) << x).sum()).collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DARK: Ink = Ink { threshold: 0.5, light: false };

    /// A grey PNG that is black where `is_black(x, y)`.
    fn png(width: u32, height: u32, is_black: impl Fn(u32, u32) -> bool) -> Vec<u8> {
        let grey = |at: u32| if is_black(at % width, at / width) { 0 } else { 255 };
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
        writer.write_image_data(&Vec::from_iter((0..width * height).map(grey))).unwrap();
        drop(writer);
        bytes
    }

    #[test]
    fn pixel_art_keeps_its_cells_at_any_zoom() {
        for zoom in [1, 7] {
            let stripe = png(9 * zoom, 20 * zoom, |x, y| x / zoom == y / zoom % 9);
            let expected: Vec<Row> = (0..20).rev().map(|y| 1 << (y % 9)).collect();
            assert_eq!(read_png(&stripe, Well::CONTEST, DARK), Ok(expected));
        }
    }

    #[test]
    fn a_tall_image_shrinks_until_the_board_has_rows_to_spare() {
        let bar = png(100, 300, |x, _| x < 50);
        assert_eq!(read_png(&bar, Well::CONTEST, DARK), Ok(vec![0b111; 18]));
        let light = Ink { light: true, ..DARK };
        assert_eq!(read_png(&bar, Well::CONTEST, light), Ok(vec![0b111_000; 18]));
        let thread = read_png(&png(1, 65_536, |_, _| true), Well::CONTEST, DARK);
        assert!(thread.unwrap_err().message().contains("on a side"));
        assert!(read_png(&bar[..60], Well::CONTEST, DARK).is_err());
    }
}
