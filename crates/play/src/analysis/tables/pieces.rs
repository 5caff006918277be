//! A row for each piece locked, under the names of Meta-T's episode log. Boards are measured after
//! rows clear.

use serde_json::{Value, json};

use super::Kind::{Real, Text, Truth, Whole};
use super::Measure;
use super::table::ratio;
use crate::analysis::episode::Episode;
use crate::game::Button;

#[rustfmt::skip]
pub const MEASURES: &[Measure<Episode>] = &[
    ("episode", Whole, "", "The piece's number in its game, from 1.",
        |e| json!(e.locked.score.pieces)),
    ("piece", Text, "", "The letter of the piece that locked.", |e| json!(e.locked.placement.piece)),
    ("orientation", Text, "", "Which way it faced.", |e| json!(e.locked.placement.at.orientation)),
    ("x", Whole, "columns", "Its leftmost column, from 0.", |e| json!(e.locked.placement.at.corner.0)),
    ("landing_height", Whole, "rows", "Its lowest row, from 0, before rows cleared.",
        |e| json!(e.locked.placement.at.corner.1)),
    ("used_hold", Truth, "", "Whether another piece was held first. Steps then count from the \
        swap, and times from the first piece.", |e| json!(e.handling.used_hold)),
    ("spin", Text, "", "Its T-spin: none, mini or full.", |e| json!(e.locked.spin)),
    ("cleared", Whole, "lines", "Lines that it cleared.", |e| json!(e.locked.lines)),
    ("lines", Whole, "lines", "Lines in the game so far.", |e| json!(e.locked.score.lines)),
    ("level", Whole, "", "The level once it had locked.", |e| json!(e.locked.score.level)),
    ("score", Whole, "points", "The score once it had locked.", |e| json!(e.locked.score.points)),

    ("start_ms", Whole, "ms", "Time played when it appeared.", |e| json!(e.handling.start_ms)),
    ("duration", Whole, "ms", "Time played from then to its lock.",
        |e| json!(e.end_ms - e.handling.start_ms)),
    ("presses", Whole, "presses", "Buttons pressed in that time.",
        |e| json!(e.handling.presses.len())),
    ("initial_lat", Whole, "ms", "Time to the first press. Empty if there was none.",
        |e| json!(e.handling.presses.first().map(|press| press.0))),
    ("drop_lat", Whole, "ms", "Time to the first press of a drop. Empty if there was none.",
        drop_latency),
    ("avg_lat", Real, "ms", "Mean gap between presses, the first from 0. Empty if there was none.",
        mean_latency),

    ("rots", Whole, "steps", "Turns made.", |e| json!(e.handling.steps.turns)),
    ("trans", Whole, "steps", "Columns moved, by presses and auto-repeat.",
        |e| json!(e.handling.steps.shifts)),
    ("path_length", Whole, "steps", "rots + trans.", |e| json!(e.handling.steps.path())),
    ("min_rots", Whole, "steps", "Turns on a shortest path to the same cells.",
        |e| json!(e.fewest.turns)),
    ("min_trans", Whole, "steps", "Columns moved on that path.", |e| json!(e.fewest.shifts)),
    ("min_path", Whole, "steps", "The fewest turns and shifts that reach those cells with no \
        gravity, all made before the drop if that can be done.",
        |e| json!(e.fewest.path())),
    ("min_rots_diff", Whole, "steps", "rots - min_rots.",
        |e| json!(e.handling.steps.turns - e.fewest.turns)),
    ("min_trans_diff", Whole, "steps", "trans - min_trans.",
        |e| json!(e.handling.steps.shifts - e.fewest.shifts)),
    ("min_path_diff", Whole, "steps", "path_length - min_path.",
        |e| json!(e.handling.steps.path() - e.fewest.path())),
    ("u_drops", Whole, "rows", "Rows dropped by the player.", |e| json!(e.handling.steps.dropped)),
    ("s_drops", Whole, "rows", "Rows dropped by gravity.", |e| json!(e.handling.steps.fallen)),
    ("prop_u_drops", Real, "share", "The player's share of those rows. Empty if there were none.",
        |e| ratio(e.handling.steps.dropped, e.handling.steps.dropped + e.handling.steps.fallen)),

    ("bot_rank", Whole, "", "One more than the straight drops of this piece that the bot scores \
        higher. Empty if the piece stuck out of the top.", |e| json!(e.appraisal.map(|a| a.rank))),
    ("bot_moves", Whole, "moves", "The moves ranked: this one, and the straight drops that do not \
        lose.", |e| json!(e.appraisal.map(|a| a.moves))),
    ("bot_shortfall", Real, "bot's score", "The best of their scores less this move's.",
        |e| e.appraisal.map_or(Value::Null, |a| ratio(a.shortfall, 1))),

    ("mean_ht", Real, "rows", "Mean column height. Like all below, it is taken after rows clear.",
        |e| ratio(e.after.heights.iter().sum::<i32>(), e.after.cells.width)),
    ("max_ht", Whole, "rows", "The highest column: pile height.", |e| json!(e.after.max_height())),
    ("min_ht", Whole, "rows", "The lowest column.", |e| json!(e.after.min_height())),
    ("d_max_ht", Whole, "rows", "The change in max_ht since the last piece.",
        |e| json!(e.after.max_height() - e.before.max_height())),
    ("pits", Whole, "cells", "Empty cells with a filled cell above.",
        |e| json!(e.after.pits.len())),
    ("d_pits", Whole, "cells", "The change in pits since the last piece.",
        |e| json!(e.after.pits.len() as i32 - e.before.pits.len() as i32)),
    ("pit_rows", Whole, "rows", "Rows that have a pit.", |e| json!(e.after.pit_rows())),
    ("lumped_pits", Whole, "runs", "Vertical runs of pits.", |e| json!(e.after.lumped_pits())),
    ("pit_depth", Whole, "cells", "Filled cells above a pit, summed over pits.",
        |e| json!(e.after.pit_depth())),
    ("wells", Whole, "rows", "Each column's depth below its lower neighbour, summed. The walls are \
        of full height.", |e| json!(e.after.wells().sum::<i32>())),
    ("max_well", Whole, "rows", "The greatest of those depths.", |e| json!(e.after.wells().max())),
    ("deep_wells", Whole, "rows", "The sum of those over 1.",
        |e| json!(e.after.wells().filter(|&depth| depth > 1).sum::<i32>())),
    ("cuml_wells", Whole, "", "The sum of d(d + 1)/2 over those depths.",
        |e| json!(e.after.wells().map(|depth| depth * (depth + 1) / 2).sum::<i32>())),
    ("row_trans", Whole, "", "Filled cells beside empty ones. The walls are filled, so an empty \
        row has 2.", |e| json!(e.after.cells.row_transitions())),
    ("col_trans", Whole, "", "The same upwards. The floor is filled and the sky empty.",
        |e| json!(e.after.cells.column_transitions())),
    ("full_cells", Whole, "cells", "Filled cells.", |e| json!(e.after.filled_rows().count())),
    ("weighted_cells", Whole, "", "The sum of their rows, from 1.",
        |e| json!(e.after.filled_rows().sum::<i32>())),
    ("tetris_progress", Whole, "rows", "Unbroken rows, from the top of the lowest column up, that \
        lack only that column.", |e| json!(e.after.tetris_progress())),
    ("jaggedness", Whole, "rows", "The sum of the absolute cd columns: bumpiness.",
        |e| json!(e.after.jaggedness())),
    ("max_diffs", Whole, "rows", "The greatest of the cd columns, with its sign.",
        |e| json!(e.after.steps().max())),
];

fn drop_latency(episode: &Episode) -> Value {
    let mut presses = episode.handling.presses.iter();
    let drop = presses.find(|press| matches!(press.1, Button::SoftDrop | Button::HardDrop));
    json!(drop.map(|press| press.0))
}

fn mean_latency(episode: &Episode) -> Value {
    let presses = &episode.handling.presses;
    presses.last().map_or(Value::Null, |last| ratio(last.0, presses.len() as u32))
}
