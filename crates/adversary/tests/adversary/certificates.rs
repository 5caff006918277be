use base64::prelude::{BASE64_STANDARD, Engine};
use minolab_adversary::plain::{Player, Verifier};
use minolab_adversary::{GameCertificate, Winner};
use minolab_search::{Budget, Dice, Refusal};
use minolab_tetris::Piece;
use serde_json::{Value, json};

use crate::{game, solve, twin};

const PLAYER: &str = include_str!("../../../../examples/certificates/game-player-v1.json");
const ADVERSARY: &str = include_str!("../../../../examples/certificates/game-adversary-v1.json");

fn fault(certificate: &Value) -> Option<String> {
    let certificate = serde_json::from_value(certificate.clone()).unwrap();
    match Verifier(&Budget::unlimited()).verify(&certificate) {
        Ok(()) => None,
        Err(Refusal::Fault(fault)) => Some(fault),
        Err(stop) => panic!("{stop:?}"),
    }
}

fn read(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn certificates_of_version_1_are_valid() {
    assert_eq!([PLAYER, ADVERSARY].map(|text| fault(&read(text))), [None, None]);
}

#[test]
fn each_forgery_is_refused_for_its_own_fault() {
    let (first, plays) = ("/proofs/0/boards/0", "/proofs/0/boards/0/plays");
    for (text, place, value, cause) in [
        (PLAYER, "/winner", json!("adversary"), "`pieces` and `lines` must be given"),
        (PLAYER, "/proofs", json!([]), "needs exactly the proofs `forever`"),
        (PLAYER, "/rules/height", json!(2), "locks out"),
        (PLAYER, "/rules/width", json!(5), "a row is not 5 cells"),
        (PLAYER, "/rules/width", json!(0), "in its rules"),
        (PLAYER, "/rules/hold", json!(false), "no answer"),
        (PLAYER, "/rules/dealer", json!("any"), "no answer"),
        (PLAYER, "/rules/set", json!("IJLOSTZ"), "the start"),
        (PLAYER, "/rules/spawn", json!("drawn"), "cannot be reached"),
        (PLAYER, "/proofs/0/preview", json!(1), "`preview` is 1"),
        (PLAYER, "/proofs/0/mirror", json!(false), "no answer"),
        (PLAYER, "/proofs/0/situations/1", json!("T::"), "cannot be read"),
        (PLAYER, "/proofs/0/boards/1/rows", json!(""), "listed twice"),
        (PLAYER, &format!("{first}/situations"), json!([0, 0]), "do not rise"),
        (PLAYER, &format!("{first}/situations"), json!([0, 9999]), "does not list"),
        (PLAYER, plays, json!("TN0,1"), "rests on nothing"),
        (PLAYER, plays, json!("TN2,0"), "outside the board"),
        (PLAYER, plays, json!("TN-1,0"), "cannot be read"),
        (ADVERSARY, "/pieces", json!(99), "and not 99"),
        (ADVERSARY, "/lines", json!(0), "and not 0"),
        (ADVERSARY, "/rules/height", json!(4), "is not shown to make at most"),
        (ADVERSARY, "/rules/hold", json!(true), "waiting is not shown"),
        (ADVERSARY, "/rules/preview", json!(1), "`preview` is 0"),
        (ADVERSARY, "/proofs/1/boards/0/deals", json!("O"), "does not allow `O`"),
        (ADVERSARY, "/proofs/1/boards/0/values", json!([]), "the number of its values"),
    ] {
        let mut forged = read(text);
        *forged.pointer_mut(place).unwrap() = value;
        let fault = fault(&forged).unwrap_or_default();
        assert!(fault.contains(cause), "{place}: {fault}");
    }
}

/// The certificate with each list of situations spelled as marks, but for one place on one board.
fn marked(text: &str, missing: Option<(usize, u64)>) -> Value {
    let mut certificate = read(text);
    for (page, board) in
        certificate["proofs"][0]["boards"].as_array_mut().unwrap().iter_mut().enumerate()
    {
        let mut marks = [0u8; 100];
        for place in board["situations"].as_array().unwrap().iter().flat_map(Value::as_u64) {
            marks[place as usize / 8] |= u8::from(missing != Some((page, place))) << (place % 8);
        }
        *board = json!({"rows": board["rows"], "marks": BASE64_STANDARD.encode(marks), "plays": board["plays"]});
    }
    certificate
}

#[test]
fn marks_are_checked_as_lists_are() {
    assert_eq!(fault(&marked(PLAYER, None)), None);
    let mut refused = 0;
    for (page, board) in read(PLAYER)["proofs"][0]["boards"].as_array().unwrap().iter().enumerate()
    {
        let mut listed = read(PLAYER);
        listed["proofs"][0]["boards"][page]["situations"].as_array_mut().unwrap().remove(0);
        let missing = (page, board["situations"][0].as_u64().unwrap());
        assert_eq!(fault(&marked(PLAYER, Some(missing))), fault(&listed));
        refused += usize::from(fault(&listed).is_some());
    }
    assert!(refused > 5);
    for (text, marks, cause) in [
        (PLAYER, "é".to_owned(), "not Base64"),
        (PLAYER, "/".repeat(400), "marks a situation that the proof does not list"),
        (ADVERSARY, "AQ==".to_owned(), "only the claim `forever`"),
    ] {
        let mut forged = read(text);
        forged["proofs"][0]["boards"][0]["marks"] = marks.into();
        assert!(fault(&forged).unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn a_board_with_many_situations_is_written_with_marks() {
    let rules = json!({"width": 4, "height": 20, "dealer": "bag", "set": "IJLOSTZ", "hold": true});
    let certificate = solve(&game(rules), 1).certificate.unwrap();
    assert!(certificate.proofs[0].boards.iter().any(|board| !board.marks.is_empty()));
    assert_eq!(fault(&json!(certificate)), None);
}

#[test]
fn the_adversarys_proofs_need_every_board() {
    let whole = read(ADVERSARY);
    for proof in [1, 3] {
        for board in 0..whole["proofs"][proof]["boards"].as_array().unwrap().len() {
            let mut forged = whole.clone();
            forged["proofs"][proof]["boards"].as_array_mut().unwrap().remove(board);
            assert!(fault(&forged).is_some(), "{proof}, {board}");
        }
    }
}

#[test]
fn a_figure_cannot_be_moved_by_moving_every_value() {
    for (key, proofs, by) in
        [("pieces", 0, 1), ("pieces", 0, -1), ("lines", 2, 1), ("lines", 2, -1)]
    {
        let mut forged = read(ADVERSARY);
        let shift = |value: &mut Value| *value = (value.as_i64().unwrap() + by).max(0).into();
        shift(&mut forged[key]);
        for proof in [proofs, proofs + 1] {
            for board in forged["proofs"][proof]["boards"].as_array_mut().unwrap() {
                board["values"].as_array_mut().unwrap().iter_mut().for_each(shift);
            }
        }
        let side = if by > 0 { "at-least" } else { "at-most" };
        assert!(fault(&forged).unwrap().contains(&format!("{key}-{side}")));
    }
}

#[test]
fn a_certificate_that_passes_under_other_rules_is_right_about_them() {
    let mut passed = 0;
    for (text, (key, value)) in itertools::iproduct!(
        [PLAYER, ADVERSARY],
        [
            ("movement", json!("soft")),
            ("lockout", json!("after-clear")),
            ("dealer", json!("cycle")),
            ("preview", json!(1)),
            ("rotation", json!("nes")),
        ]
    ) {
        let mut moved = read(text);
        moved["rules"][key] = value;
        if fault(&moved).is_none() {
            let result = twin::result(&game(moved["rules"].clone()));
            assert_eq!(json!(result.map(|result| result[0])), moved["pieces"], "{key}");
            assert_eq!(json!(result.map(|result| result[1])), moved["lines"], "{key}");
            passed += 1;
        }
    }
    assert!(passed >= 4);
}

#[test]
fn a_mirror_image_is_checked_and_not_assumed() {
    let lopsided = game(json!({"width": 4, "height": 6, "dealer": "cycle", "set": "ZI"}));
    let mut forged = json!(solve(&lopsided, 1).certificate);
    forged["proofs"][0]["mirror"] = true.into();
    assert!(fault(&forged).unwrap().contains("in its mirror image"));
}

#[test]
fn the_player_keeps_its_promise_against_random_deals() {
    let mut dice = Dice::new(1);
    for text in [PLAYER, ADVERSARY].repeat(5) {
        let certificate = GameCertificate::from_json(text).unwrap();
        let (winner, pieces) = (certificate.winner, certificate.pieces.unwrap_or(0));
        let (player, mut deals) = (Player::new(certificate).unwrap(), vec![]);
        let mut game = player.against(&deals);
        while deals.len() < 40 && !game.offers.is_empty() {
            let letter = dice.pick(game.offers.as_bytes());
            deals.push(Piece::from_letter(letter.into()).unwrap());
            game = player.against(&deals);
        }
        assert_eq!(game.dealt, deals.len());
        assert!(game.pieces >= if winner == Winner::Player { 39 } else { pieces as usize });
    }
}
