import type { Label } from "../../generated/tetravex";

/** The top, right, bottom and left: each triangle, the place of its label, and of a clash on it. */
const SIDES = [
  { name: "top", corners: "0,0 100,0", label: [50, 20], mark: [26, 0] },
  { name: "right", corners: "100,0 100,100", label: [81, 50], mark: [100, 26] },
  { name: "bottom", corners: "100,100 0,100", label: [50, 81], mark: [26, 100] },
  { name: "left", corners: "0,100 0,0", label: [19, 50], mark: [0, 26] },
] as const;

export function describe(labels: Label[], clashes: number[]): string {
  return SIDES.map(
    ({ name }, side) => `${name} ${labels[side]}${clashes.includes(side) ? " (clashes)" : ""}`,
  ).join(", ");
}

/** Ten hues, of which neighbours differ in lightness. The label itself is always shown. */
function colorOf(label: Label): string {
  const index =
    typeof label === "number"
      ? Math.abs(label)
      : [...label].reduce((sum, c) => sum + c.charCodeAt(0), 0);
  return `oklch(${index % 2 ? "0.74 0.14" : "0.89 0.1"} ${(100 + 108 * index + 17 * Math.floor(index / 10)) % 360})`;
}

export function Tile({
  labels,
  clashes,
  isPinned,
}: {
  labels: Label[];
  clashes: number[];
  isPinned: boolean;
}) {
  return (
    <svg class="tile" viewBox="0 0 100 100" aria-hidden="true">
      {SIDES.map(({ name, corners, label: [x, y] }, side) => {
        const text = String(labels[side]);
        return (
          <g key={name}>
            <polygon points={`${corners} 50,50`} style={{ fill: colorOf(labels[side] ?? 0) }} />
            <text x={x} y={y} font-size={Math.min(23, 56 / text.length)}>
              {text}
            </text>
          </g>
        );
      })}
      {isPinned && <circle class="pin" cx={50} cy={50} r={8} />}
      {SIDES.map(
        ({ name, mark }, side) =>
          clashes.includes(side) && (
            <g key={name} class="clash" transform={`translate(${mark.join(" ")})`}>
              <circle r={12} />
              <path d="M-5-5L5 5M5-5L-5 5" />
            </g>
          ),
      )}
    </svg>
  );
}
