// The rules that every page on perfect clears offers.

import { COMMANDS } from "../../app/command";
import { choice, flag } from "../../app/keys";
import { DROPS, ROTATIONS } from "./options";

const OPTIONS = COMMANDS["pc percent"];

export const RULE_KEYS = {
  hold: flag(OPTIONS.hold.usual),
  drop: choice(DROPS, OPTIONS.drop.usual),
  kicks: choice(ROTATIONS, OPTIONS.kicks.usual),
};

export const PATTERN_HINT =
  "One queue, `ITOLS`, or many: `*p4` is any four of a bag, and `[TIL]!` is those three in any order.";
