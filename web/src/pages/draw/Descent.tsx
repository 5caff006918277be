/** The best count and the lower bound at one moment of a search. */
export interface Sample {
  seconds: number;
  moves: number;
  bound: number;
}

/** The move count falling towards its bound. */
export function Descent({ samples }: { samples: Sample[] }) {
  const [first, last] = [samples[0], samples.at(-1)];
  if (!first || !last || first === last) return null;
  const [high, low] = [first.moves, first.bound];
  const x = ({ seconds }: Sample): number =>
    (100 * (seconds - first.seconds)) / (last.seconds - first.seconds || 1);
  const y = (count: number): number => 5 + (90 * (high - count)) / (high - low || 1);
  const stairs = (key: "moves" | "bound"): string =>
    `M0 ${y(first[key])}${samples.map((sample) => `H${x(sample)}V${y(sample[key])}`).join("")}`;
  return (
    <figure class="descent">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="bound" d={stairs("bound")} />
        <path d={stairs("moves")} />
      </svg>
      <figcaption class="note">
        Best count (solid) from {high} to {last.moves}, and lower bound (dashed){" "}
        {low < last.bound ? `from ${low} to` : "at"} {last.bound}
      </figcaption>
    </figure>
  );
}
