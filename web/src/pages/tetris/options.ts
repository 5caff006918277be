export const ROTATIONS = {
  srs: "SRS",
  "srs+": "SRS+ (TETR.IO)",
  "jstris-180": "Jstris 180",
  classic: "No kicks",
  nes: "NES",
};
export const CELLS = "XIJLOSTZ";
