//! The definitions of the jobs, from which every interface is made.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use minolab::job::{self, Command, Job, Visitor};
use minolab::options::{Args, Files, Given, Interface, Options, Source};
use minolab::{Control, Error, pc, puyo, tetris};
use serde_json::{Value, json};

/// Every file holds one text, and the reads are counted.
struct OneText(&'static str, Cell<usize>);

impl Files for OneText {
    fn bytes(&self, _: &Path) -> Result<Vec<u8>, Error> {
        Ok(self.0.into())
    }

    fn source(&self, path: &Path) -> Result<Source, Error> {
        self.1.update(|reads| reads + 1);
        Ok(Source { name: path.display().to_string(), text: self.0.to_owned().into() })
    }

    fn exists(&self, _: &Path) -> bool {
        false
    }

    fn folder(&self, _: &Path, _: fn(&Path) -> bool) -> Result<Option<Vec<PathBuf>>, Error> {
        Ok(None)
    }
}

fn args<'a, J: Options>(files: &'a OneText, values: &Value) -> Args<'a> {
    Args::new(J::params(), Interface::Python, files, |param| {
        values.get(param.name).cloned().map(Given::from)
    })
}

fn read<J: Options>(values: Value) -> Result<J, Error> {
    args::<J>(&OneText("", Cell::new(0)), &values).read()
}

#[test]
fn options_that_are_left_out_give_the_request_of_the_constructor() {
    let read: pc::MinimalsRequest = read(json!({"patterns": "*p4"})).unwrap();
    assert_eq!(read, pc::MinimalsRequest::new(pc::Problem::new([""; 0], "*p4")));
    assert_eq!(job::read_request(r#"{"problem": {"patterns": "*p4"}}"#), Ok(read));
}

#[test]
fn a_range_holds_for_an_option_and_for_a_request_that_a_program_made() {
    let refusal = read::<puyo::SolitaireRequest>(json!({"depth": 51})).unwrap_err();
    assert_eq!(refusal.to_string(), "`depth` is 51, but must be from 1 to 50");
    let mut request = puyo::SolitaireRequest::new(1);
    request.bot.depth = 51;
    assert_eq!(request.run(&Control::new()).unwrap_err(), refusal);
}

#[test]
fn an_error_carries_the_key_at_fault() {
    fn key<J: Job>(values: Value) -> Option<&'static str> {
        read::<J>(values).and_then(|request| request.run(&Control::new())).err()?.key()
    }
    let bar = ["XXXXXX____"];
    assert_eq!(key::<pc::PercentRequest>(json!({"patterns": "*q"})), Some("patterns"));
    assert_eq!(key::<pc::PercentRequest>(json!({"patterns": "I", "board": ["Q"]})), Some("board"));
    let saves =
        |wishes, bag| json!({"board": bar, "patterns": "*p2", "wishes": wishes, "bag": bag});
    assert_eq!(key::<pc::SavesRequest>(saves("Q", "none")), Some("wishes"));
    assert_eq!(key::<pc::SavesRequest>(saves("T", "*q")), Some("bag"));
    assert_eq!(key::<tetris::SolveRequest>(json!({"queue": "Q"})), Some("queue"));
    let nazo = json!({"puzzle": ["RR...."], "pairs": "RQ", "goal": "chain 1"});
    assert_eq!(key::<puyo::NazoRequest>(nazo), Some("pairs"));
}

#[test]
fn many_boards_share_one_reading_of_their_patterns() {
    let files = OneText("*p4", Cell::new(0));
    let values = json!({"board": "v115@vhBRQJUGJ", "page": "all", "patterns": "queues.txt"});
    let args = args::<pc::PathRequest>(&files, &values);
    let [first, second] = [0, 1].map(|board| {
        args.choose_board(board);
        args.read::<pc::PathRequest>().unwrap().problem
    });
    assert_ne!(first.board, second.board);
    assert_eq!((files.1.get(), first.patterns.as_ptr()), (1, second.patterns.as_ptr()));
}

#[test]
fn every_option_is_described_and_names_only_options_of_its_own_job() {
    struct Each;

    impl Visitor for Each {
        fn visit<J: Job>(&mut self) {
            for command in Command::of::<J>(false) {
                let params = command.params();
                for param in params.iter() {
                    let place = format!("`{}` of `{}`", param.name, command.name);
                    assert!(param.help(Interface::Shell).ends_with('.'), "{place}");
                    assert!(
                        std::ptr::eq(params.named(param.name).unwrap(), param),
                        "{place} is doubled"
                    );
                    // This looks up whatever the option requires, excludes or falls back on.
                    let only = |other: &minolab::options::Param| {
                        (other.name == param.name).then_some(Given::List(Vec::new()))
                    };
                    let _ = Args::new(
                        params.clone(),
                        Interface::Shell,
                        &OneText("", Cell::new(0)),
                        only,
                    )
                    .read::<J>();
                }
            }
        }
    }

    job::each(&mut Each);
}

#[test]
fn the_job_that_contributors_are_shown_is_the_real_one() {
    let (guide, source) =
        (include_str!("../../../CONTRIBUTING.md"), include_str!("../src/puyo/speed.rs"));
    let shown = guide.split("```").find_map(|code| code.strip_prefix("rust\n")).unwrap();
    shown.split("\n\n").for_each(|item| assert!(source.contains(item), "{item}"));
}
