use itertools::Itertools;
use minolab_input::Line;
use minolab_tetris::fumen::{Page, Quiz, decode, encode};
use minolab_tetris::{Block, Board, Cell, Orientation, Piece, Placement};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::strategies::seeded;

/// Two grey rows, then pieces over several pages, under a comment.
const V110: &str = "v110@deH3hbH3rbDLWCAouBAA7eBVeIJii";

fn read(text: &str) -> Result<Vec<Page>, String> {
    decode(Line::whole(text)).map_err(|error| error.to_string())
}

#[test]
fn known_fumens_read_and_write_back() {
    assert_eq!(read("v115@vhAAgH"), Ok(vec![Page::new(Board::new(10))]));
    let opener = read("v115@9gE8EeF8DeG8CeF8NeAgH").unwrap();
    assert_eq!(
        opener[0].board.row_texts(),
        ["#####.....", "######....", "#######...", "######...."]
    );
    let pages = read("v115@vhFRQJUGJKJJvMJTNJGBJ").unwrap();
    assert_eq!(pages[0].piece, Some(Placement::centred(Piece::I, Orientation::North, Cell(4, 0))));
    assert_eq!(encode(&pages), "v115@vhFRQJUGJKJJvMJTNJGBJ");
    let long = "v115@pgE8EeF8DeG8CeG8CeH8BeG8MeAgWZA2no2ANI98AQ?PENBFbcsAIoo2AByL5DEBAAA";
    assert_eq!(read(long).unwrap()[0].comment, "6 -p *p6 -H avoid");
    assert_eq!(encode(&read(long).unwrap()), long);
}

#[test]
fn a_pasted_link_is_its_fumen() {
    let bare = read("v115@9gE8EeF8DeG8CeF8NeAgH");
    for link in [
        " https://fumen.zui.jp/?m115@9gE8EeF8?DeG8CeF8NeAgH\r\n",
        "https://knewjade.github.io/fumen-for-mobile/#?d=v115%409gE8EeF8%3FDeG8CeF8NeAgH&lng=en",
        "https://harddrop.com/fumen/?d115@9gE8EeF8DeG8CeF8NeAgH#english.js",
    ] {
        assert_eq!(read(link), bare, "{link}");
    }
}

#[test]
fn damage_is_pointed_at() {
    assert!(read("v115@9gE8EeF8DeG8Ce").unwrap_err().contains("column 19: the fumen is cut off"));
    assert!(read("v115@").unwrap_err().contains("cut off"));
    assert!(read("v115@9gE8*eF8").unwrap_err().contains("column 10: `*` cannot stand"));
    assert!(read("v105@7eA8").unwrap_err().contains("v105"));
    assert!(read("v115@////").unwrap_err().contains("damaged"));
}

#[test]
fn a_quiz_advances_as_pieces_lock() {
    let mut pages = read("v115@vhFRQJUGJKJJvMJTNJGBJ").unwrap();
    let played: Vec<Piece> = pages.iter().map(|page| page.piece.unwrap().piece).collect();
    assert_eq!(played, [Piece::I, Piece::Z, Piece::L, Piece::S, Piece::O, Piece::J]);
    let comments =
        ["#Q=[](I)LZSOJ", "#Q=[](L)ZSOJ", "#Q=[L](S)OJ", "#Q=[S](O)J", "#Q=[O](J)", "#Q=[](J)"];
    pages.iter_mut().zip(comments).for_each(|(page, comment)| page.comment = comment.to_owned());
    let text = encode(&pages);
    assert_eq!(read(&text), Ok(pages));
    assert!(text.ends_with("AUGJKJJvMJTNJGBJ"), "only the first comment is stored: {text}");
}

#[test]
fn v110_reads_as_its_v115_twin() {
    assert_eq!(read("v110@deH3hbH3rbA4G"), read("v115@RhH8BeH8LeAgH"));
    assert_eq!(read(V110), read("v115@RhH8BeH8LeDNYCAouBAAvhBVQJJ0l"));
}

#[test]
fn words_may_follow_a_quiz() {
    let queue = |comment| Quiz::parse(comment).map(|quiz| quiz.queue().iter().join(""));
    for comment in [
        "#Q=[](T)IO;some words",
        "#Q=[](T)IO is a trap",
        "#Q=[](T)io is a trap",
        "#Q=[](T) I O",
        "#Q=[](T)IO I think so",
        "#Q=[](T)IO T-spin here",
        "#Q=[](T)IO LST stacking",
        "#Q=[](T)IO is it",
        "#Q=[](T)IOtrap",
        "#Q=[](T)IO, or not",
        "#Q=[](T)IOパフェ",
        "#Q=[](T)IO TSD",
    ] {
        assert_eq!(queue(comment).as_deref(), Some("TIO"), "{comment}");
    }
    assert_eq!([queue("#Q=[](T)IOX"), queue("#Q=[](T)I*O")], [None, None]);

    let played = |comment| Quiz::parse(comment).unwrap().after(Piece::T).to_string();
    assert_eq!(played("#Q=[](T)IO is a trap"), "#Q=[](I)O is a trap");
    assert_eq!([played("#Q=[](T) well done"), played("#Q=[](T);well done")], ["well done"; 2]);
}

fn pages() -> impl Strategy<Value = Page> {
    let block =
        || select(".........#IJLOSTZ".chars().filter_map(Block::from_letter).collect::<Vec<_>>());
    let board =
        prop_oneof![Just(0), 0..=23usize].prop_flat_map(move |rows| vec(block(), 10 * rows));
    let placement = (select(&Piece::ALL[..]), select(&Orientation::ALL[..]), 2..8, 2..21)
        .prop_map(|(piece, orientation, x, y)| Placement::centred(piece, orientation, Cell(x, y)));
    let comment = prop_oneof![Just(String::new()), "\\PC{0,12}", "[%u0-9a-f+ ]{0,9}"];
    (
        board,
        prop::array::uniform10(block()),
        prop::option::of(placement),
        comment,
        any::<[bool; 4]>(),
    )
        .prop_map(|(blocks, garbage, piece, comment, [lock, rise, mirror, has_garbage])| {
            let garbage = if has_garbage { garbage } else { Default::default() };
            Page {
                garbage,
                piece,
                comment,
                lock,
                rise,
                mirror,
                ..Page::new(Board::from_blocks(10, blocks))
            }
        })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn pages_survive_a_round_trip(pages in vec(pages(), 1..6), blanks in 0..140usize) {
        let pages = [pages, vec![Page::new(Board::new(10)); blanks]].concat();
        prop_assert_eq!(read(&encode(&pages)), Ok(pages));
    }

    #[test]
    fn what_reads_at_all_writes_back_the_same(digits in "(vh|9g|A8|[A-Za-z0-9+/]){0,30}") {
        if let Ok(pages) = read(&format!("v115@{digits}")) {
            prop_assert_eq!(read(&encode(&pages)), Ok(pages));
        }
    }

    #[test]
    fn a_mutated_v110_is_refused_or_writes_back_the_same(
        at in 5..V110.len(),
        digits in "[A-Za-z0-9+/]{1,2}",
    ) {
        let mutated = [&V110[..at], &digits, V110.get(at + digits.len()..).unwrap_or("")].concat();
        if let Ok(pages) = read(&mutated) {
            prop_assert_eq!(read(&encode(&pages)), Ok(pages));
        }
    }

    #[test]
    fn a_quiz_keeps_its_queue_through_its_text(
        comment in "#Q=\\[[TI]?\\]\\([SZ]\\)[TIOso ;*é(X]{0,8}",
    ) {
        if let Some(quiz) = Quiz::parse(&comment) {
            let again = Quiz::parse(&quiz.to_string()).map(|again| again.queue());
            prop_assert_eq!(again, Some(quiz.queue()));
        }
    }
}
