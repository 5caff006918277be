export const ROTATIONS = {
  srs: "SRS",
  "srs+": "SRS+ (TETR.IO)",
  "jstris-180": "Jstris 180",
  classic: "No kicks",
  nes: "NES",
};
export const CELLS = "XIJLOSTZ";
export const DROPS = {
  soft: "Soft drop",
  hard: "Hard drop only",
  "soft-t": "Soft drop for T",
  "20g": "20G",
};
/** The columns of a perfect clear. */
export const WIDTH = 10;
