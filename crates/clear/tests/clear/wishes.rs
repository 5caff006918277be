use itertools::Itertools;
use minolab_clear::last_bag::{LastBags, Leftover};
use minolab_clear::saves::{Saves, Wish};
use minolab_clear::{Bag, Drop, Pattern, SORTED, read_letters};
use minolab_input::Line;
use minolab_search::Budget;
use minolab_tetris::Piece;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::plain::{problem, seeded};

/// A wish as a tree, which is printed for the parser and judged without it.
#[derive(Clone, Debug)]
enum Tree {
    Has(&'static str),
    StartsWith(char),
    Not(Box<Tree>),
    Avoid(Box<Tree>),
    And(Box<Tree>, Box<Tree>),
    Or(Box<Tree>, Box<Tree>),
}

impl Tree {
    /// With brackets only where an operator binds less tightly than `least`.
    fn text(&self, least: u8) -> String {
        let (binding, text) = match self {
            Tree::Has(pieces) => (2, pieces.to_string()),
            Tree::StartsWith(piece) => (2, format!("/^({piece}|#){{1,2}}/")),
            Tree::Not(inner) => (2, format!("!{}", inner.text(2))),
            Tree::Avoid(inner) => (2, format!("^{}", inner.text(2))),
            Tree::And(left, right) => (1, format!("{} && {}", left.text(1), right.text(1))),
            Tree::Or(left, right) => (0, format!("{}||{}", left.text(0), right.text(0))),
        };
        if binding < least { format!("({text})") } else { text }
    }

    fn holds(&self, saves: &[&str]) -> bool {
        let has = |save: &str, pieces: &str| {
            pieces.chars().all(|one| save.matches(one).count() >= pieces.matches(one).count())
        };
        match self {
            Tree::Has(pieces) => saves.iter().any(|save| has(save, pieces)),
            Tree::StartsWith(piece) => saves.iter().any(|save| save.starts_with(*piece)),
            Tree::Not(inner) => !inner.holds(saves),
            Tree::Avoid(inner) => saves.iter().any(|save| !inner.holds(&[save])),
            Tree::And(left, right) => left.holds(saves) && right.holds(saves),
            Tree::Or(left, right) => left.holds(saves) || right.holds(saves),
        }
    }
}

fn trees() -> impl Strategy<Value = Tree> {
    let leaves = prop_oneof![
        select(vec!["T", "S", "TT", "SL", "O"]).prop_map(Tree::Has),
        select(vec!['T', 'L', 'S']).prop_map(Tree::StartsWith),
    ];
    leaves.prop_recursive(4, 16, 2, |tree| {
        let (one, two) = (tree.clone(), (tree.clone(), tree));
        prop_oneof![
            one.clone().prop_map(|inner| Tree::Not(inner.into())),
            one.prop_map(|inner| Tree::Avoid(inner.into())),
            two.clone().prop_map(|(left, right)| Tree::And(left.into(), right.into())),
            two.prop_map(|(left, right)| Tree::Or(left.into(), right.into())),
        ]
    })
}

fn letters(pieces: &[Piece]) -> String {
    pieces.iter().join("")
}

#[test]
fn a_wish_that_cannot_be_read_is_pointed_at() {
    for (text, column, cause) in [
        ("T,LQ#fine", 4, "not a piece"),
        ("T#a/b,(S||O", 7, "never closed"),
        ("T,,O", 3, "missing"),
        ("T&&#label", 4, "missing"),
        ("O,^", 4, "missing"),
        ("T||/S,O", 4, "`/` is never closed"),
        ("S,/[T/", 3, "regular expression"),
        ("/T/S", 4, "expected `&&`"),
        ("T|S", 2, "expected `&&`"),
        ("T!S", 2, "expected `&&`"),
        ("T[LJ]", 2, "a choice"),
        (&"^".repeat(200), 102, "limit of 100"),
    ] {
        let error = Wish::parse_list(text).unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
        assert_eq!(error.place().unwrap().column, column, "{text}: {error}");
    }
}

#[test]
fn each_clear_has_the_leftover_that_ten_pieces_each_leave() {
    let empty = problem("__________", 4, true, Drop::Soft);
    let mut left = 7;
    for clear in 1..20 {
        let read = |length| Leftover::read(Some(&"TILJSZO"[..length]), Some(clear), &empty);
        assert_eq!(Vec::from_iter((1..=7).filter(|&length| read(length).is_ok())), [left]);
        left = (left + 14 - 10 - 1) % 7 + 1;
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_list_of_wishes_means_what_its_trees_do(
        trees in prop::collection::vec((trees(), select(vec!["", "#L/J > (O", "# a#b "])), 1..4),
        saves in subsequence(vec!["TTS", "TLS", "LS", "SO", "TO", "I"], 1..4),
    ) {
        let text = trees.iter().map(|(tree, label)| tree.text(0) + label).join(",");
        let wishes = Wish::parse_list(&text).unwrap();
        let bags = saves.iter().map(|save| read_letters(Line::whole(save)).unwrap()).collect_vec();
        let read = wishes.iter().map(|wish| (wish.is_met(&bags), wish.label.as_deref()));
        let meant = trees.iter().map(|(tree, label)| (tree.holds(&saves), label.get(1..).map(str::trim)));
        prop_assert_eq!(read.collect_vec(), meant.collect_vec(), "{}", text);
    }

    #[test]
    fn any_text_is_a_list_of_wishes_or_has_a_place_at_fault(text in "[TLSq!^()/#,&| é\\[\\]{}*]{0,12}") {
        prop_assert!(Wish::parse_list(&text).err().is_none_or(|error| error.place().is_some()));
    }

    /// Deals a game, builds a board from its first pieces with one of them held, and looks at what
    /// the dealer has left.
    #[test]
    fn a_leftover_gives_the_bag_that_the_dealer_has(
        bags in prop::collection::vec(Just(SORTED.to_vec()).prop_shuffle(), 3),
        length in 1..=7usize,
        (lines, built) in prop_oneof![(Just(4), 0..10usize), (Just(2), 0..5usize)],
        (hold, held) in (any::<bool>(), 0..10usize),
    ) {
        let dealer = [&bags[0][..length], &bags[1], &bags[2]].concat();
        let row = "X".repeat(built * 4 / lines) + &"_".repeat(10 - built * 4 / lines) + "\n";
        let problem = problem(&row.repeat(lines), lines, hold, Drop::Soft);
        let dealt = built + problem.horizon();
        let held = if hold { held.min(built) } else { built };
        let queue = [&dealer[held..=held], &dealer[built + 1..dealt]].concat();
        let end = (length..).step_by(7).find(|&end| end >= dealt).unwrap();
        let expected = Bag::from_iter(dealer[dealt..end].iter().copied());

        let is_built = |place: &usize| *place <= built && *place != held;
        let pick = |places: &mut dyn Iterator<Item = usize>| letters(&places.map(|at| dealer[at]).collect_vec());
        let unplayed = pick(&mut (0..length).filter(|place| !is_built(place)));
        let borrowed = pick(&mut (length..dealt).filter(is_built));
        let (split, whole) = (format!("{unplayed}-{borrowed}"), letters(&dealer[..length]));
        let clear = (1..=7).find(|clear| (10 * (clear - 1) + length) % 7 == 0);
        let mut forms = vec![(Some(&split), None), (Some(&split), clear)];
        if borrowed.is_empty() && dealt >= length {
            forms.extend([(Some(&whole), None), (None, clear)]);
            forms.extend((!unplayed.is_empty()).then_some((Some(&unplayed), clear)));
        }
        let pattern = Pattern::parse(&letters(&queue)).unwrap();
        let queues = problem.even_queues(&pattern).unwrap();
        for (pieces, clear) in forms {
            let leftover = Leftover::read(pieces.map(|pieces| &**pieces), clear, &problem).unwrap();
            let last = LastBags::after(&pattern, &queues, leftover.unwrap()).unwrap();
            prop_assert!(Saves::new(&last, &queues, &Budget::unlimited()).is_ok(), "{:?}", pieces);
            let drawn = queue[last.bags[0].first..].iter().copied().collect();
            prop_assert_eq!(last.bags[0].bag.minus(drawn), Some(expected), "{:?}", pieces);
        }
    }
}
