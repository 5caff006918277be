//! Pictures from PNG files.

use std::io::Cursor;

use minolab_input::Error;

use super::figure::{Figure, Pixel};
use crate::search::spare_rows;
use crate::well::{Row, Well};

const MOST_PIXELS: u64 = 64_000_000;
const LONGEST_SIDE: u32 = 65_535;

/// Which parts of an image become cells. Clear parts never do.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    /// The fraction of a cell that must be ink.
    pub threshold: f64,
    /// Whether ink is light. Otherwise it is dark, or on a transparent ground any colour.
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
    refuse_other_formats(bytes)?;
    let image = Image::decode(bytes, ink.light)?;
    let scaled = |columns: usize| image.scaled(columns, ink.threshold);
    let widest = well.width().min(image.width);
    // A whole number of pixels to a cell is pixel art, which shrinking would spoil.
    let spare = if image.width.is_multiple_of(widest) && image.is_blocky(widest) {
        0
    } else {
        spare_rows(well)
    };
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

/// Names the common images that are not PNG, by marks that also survive being decoded as text.
pub(super) fn refuse_other_formats(bytes: &[u8]) -> Result<(), Error> {
    let has = |mark: &[u8; 4]| bytes.array_windows().take(32).any(|four| four == mark);
    let format = match bytes {
        [0x89, b'P', b'N', b'G', ..] => return Ok(()),
        [0xff, 0xd8, ..] => "JPEG",
        _ if has(b"JFIF") || has(b"Exif") => "JPEG",
        [b'G', b'I', b'F', b'8', ..] => "GIF",
        [b'R', b'I', b'F', b'F', ..] if has(b"WEBP") => "WebP",
        [b'B', b'M', ..] if has(&[0; 4]) => "BMP",
        _ => return Ok(()),
    };
    Err(Error::new(format!("this is a {format} image, and only PNG is read; save it as a PNG")))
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
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let pixels = pixels.map(Pixel::new);
        let figure = if light { Figure::Light } else { Figure::of(pixels.clone()) };
        Ok(Image {
            width: frame.width as usize,
            height: frame.height as usize,
            ink: pixels.map(|pixel| figure.ink(pixel)).collect(),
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

    /// A PNG of a row of pixels, by their letters.
    fn colored(row: &str) -> Vec<u8> {
        let rgba = |letter| match letter {
            'y' => [255, 230, 0, 255],
            'c' => [170, 240, 255, 255],
            'r' => [200, 0, 0, 255],
            'k' => [0, 0, 0, 255],
            'w' => [255; 4],
            'g' => [225, 230, 240, 255],
            _ => [0; 4],
        };
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, row.len() as u32, 1);
        encoder.set_color(png::ColorType::Rgba);
        let samples = Vec::from_iter(row.chars().flat_map(rgba));
        encoder.write_header().unwrap().write_image_data(&samples).unwrap();
        bytes
    }

    #[test]
    fn every_colour_on_a_transparent_ground_is_ink() {
        let read = |row: &str, ink| {
            let stack = read_png(&colored(row), Well::new(row.len(), 20).unwrap(), ink).unwrap();
            crate::read::row_texts(&stack, row.len(), ['.', '#']).concat()
        };
        assert_eq!(read(".ycrkw..", DARK), ".#####..");
        assert_eq!(read(".ww.", DARK), ".##.");
        assert_eq!(read(".kwk.", DARK), ".#.#.");
        assert_eq!(read(".ggkgg.", DARK), "...#...");
        assert_eq!(read(".wwywwrw", DARK), "...#..#.");
        assert_eq!(read("wycrk", DARK), "...##");
        assert_eq!(read(&format!(".k{}", "y".repeat(28)), DARK).matches('#').count(), 1);
        assert_eq!(read(".ycrkw..", Ink { light: true, ..DARK }), ".##..#..");
    }

    #[test]
    fn other_images_are_told_that_only_png_is_read() {
        let openings: [(&[u8], &str); 4] = [
            (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "JPEG"),
            (b"GIF89a\x01\0\x01\0", "GIF"),
            (b"RIFF\x9a\0\0\0WEBPVP8 ", "WebP"),
            (b"BM\xc6\0\0\0\0\0\0\0\x36\0", "BMP"),
        ];
        for (bytes, format) in openings {
            let as_text = crate::read::read_art(&String::from_utf8_lossy(bytes), Well::CONTEST);
            for read in [read_png(bytes, Well::CONTEST, DARK), as_text] {
                let words = format!("a {format} image, and only PNG is read");
                assert!(read.unwrap_err().message().contains(&words), "{format}");
            }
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
