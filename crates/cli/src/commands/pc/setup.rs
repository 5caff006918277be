use std::path::PathBuf;

use minolab::pc::{self, Exclude, SetupRequest};

use super::problem::QueueArgs;
use super::text::{share, write_drawings, write_rate};
use crate::commands::one_of;
use crate::commands::tetris::read_or_fumen;
use crate::door::{DrawnSearch, Failure, Outcome, Status};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab pc setup examples/pc/box.txt --patterns '*p7' --exclude holes

In a file of rows, * must be covered, . may be, + may be and is never a hole, _ must stay empty and
X is filled already. In a fumen grey is filled already, and colours are to be covered.")]
pub struct Args {
    /// The fumen's colours that are margin, as piece letters
    #[arg(long, default_value = "", hide_default_value = true, value_name = "PIECES")]
    margin: String,
    /// Place exactly this many pieces [default: only those that touch a cell to fill]
    #[arg(long, value_name = "N")]
    pieces: Option<usize>,
    /// Which finished boards to leave out
    #[arg(long, default_value = "none", value_parser = one_of::<Exclude>(&["none", "holes", "strict-holes"]))]
    exclude: Exclude,
    /// The lines of the perfect clear that ranks the setups; 0 ranks by queues alone
    #[arg(short = 'c', long, default_value_t = 4, value_name = "N")]
    lines: usize,
    /// The queues for that clear [default: the rest of the bag, then new bags]
    #[arg(long, value_name = "PATTERN")]
    next: Option<String>,
    #[command(flatten)]
    shape: ShapeArgs,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  minolab pc congruents v115@9gzhFeilwwFeglRpwwFeg0RpwwPeAgH --patterns '*p7'")]
pub struct CongruentArgs {
    #[command(flatten)]
    shape: ShapeArgs,
}

#[derive(Debug, clap::Args)]
struct ShapeArgs {
    /// A fumen, a link to one, a file of rows, or -
    shape: PathBuf,
    /// The fumen's page
    #[arg(long, default_value_t = 1, value_name = "N")]
    page: usize,
    #[command(flatten)]
    queues: QueueArgs,
    /// How many to draw and list
    #[arg(long, default_value_t = 12, value_name = "N")]
    show: usize,
    #[command(flatten)]
    search: DrawnSearch,
}

pub fn run(args: Args) -> Outcome {
    let mut request = args.shape.request(&args.margin)?;
    (request.pieces, request.exclude, request.next) = (args.pieces, args.exclude, args.next);
    request.lines = (args.lines > 0).then_some(args.lines);
    args.shape.answer(&request)
}

pub fn congruents(args: CongruentArgs) -> Outcome {
    args.shape.answer(&args.shape.request("")?)
}

impl ShapeArgs {
    fn request(&self, margin: &str) -> Result<SetupRequest, Failure> {
        let shape =
            read_or_fumen(&self.shape)?.parse(|text| pc::read_shape(text, self.page, margin))?;
        let mut request = SetupRequest::new(shape, &self.queues.patterns()?);
        request.rules = self.queues.rules()?;
        Ok(request)
    }

    fn answer(&self, request: &SetupRequest) -> Outcome {
        let report = self.search.limits.run(|control| pc::setup(request, control))?;
        let gallery = report.gallery()?;
        self.search.json.print(&report, |out| {
            writeln!(out, "setups: {}", report.setups.len())?;
            write_rate(out, "built", report.any, report.total, report.stopped)?;
            let lines = report.setups.iter().enumerate().map(|(index, setup)| {
                let clears = setup
                    .perfect_clear
                    .map(|(success, total)| format!(", clears {}", share(success, total)));
                (
                    format!(
                        "{:>3}. built {}{}",
                        index + 1,
                        share(setup.covered, report.total),
                        clears.unwrap_or_default()
                    ),
                    &setup.drawing,
                )
            });
            write_drawings(out, &gallery, self.show, lines)
        })?;
        self.search.render.write(|| Ok(gallery.picture()))?;
        Ok(Status::answered_if(report.complete))
    }
}
