import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ReduceReport } from "../../generated/theory";
import { ZoomButtons } from "../../ui/Figure";
import { Scrubber } from "../../ui/Scrubber";
import { useStep } from "../../ui/Stepper";
import { freshContext, readPalette } from "../../ui/tiles";
import { figure } from "../../ui/words";
import { Reel } from "./room";
import { drawStrips, Layout } from "./strips";

const CELLS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 28];

/** A reduction's board, with zoom and a scrubber over its winning play. */
export function Viewer({ report }: { report: ReduceReport }) {
  const reel = useMemo(() => new Reel(JSON.stringify(report)), [report]);
  useEffect(() => () => reel.free(), [reel]);
  const labels = useMemo(
    () =>
      reel.labels().map(({ name, x, y, width, height }, index) => {
        const triple = report.partition?.[index];
        return { name: triple ? `${name}: ${triple.join("+")}` : name, x, y, width, height };
      }),
    [reel, report],
  );
  const plays = report.plays ?? [];
  // After the last play comes the board that it leaves.
  const last = plays.length > 0 ? plays.length + 1 : 0;
  const fullest = useMemo(() => reel.fullest(), [reel]);
  const [step, setStep] = useStep(report, fullest);
  const play = plays[step - 1];

  const [pane, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const [box, setBox] = useState({ width: 0, height: 0 });
  const [, repaint] = useState({});
  useLayoutEffect(() => {
    const element = pane.current;
    if (!element) return;
    const observer = new ResizeObserver(() =>
      setBox({ width: element.clientWidth, height: element.clientHeight }),
    );
    const [scheme, visit] = [matchMedia("(prefers-color-scheme: dark)"), new AbortController()];
    scheme.addEventListener("change", () => repaint({}), visit);
    observer.observe(element);
    return () => (observer.disconnect(), visit.abort());
  }, [pane]);

  const [chosen, setZoom] = useStep(report, -1);
  const layouts = useMemo(() => CELLS.map((cell) => new Layout(reel, box, cell)), [reel, box]);
  const zoom =
    chosen >= 0
      ? chosen
      : Math.max(
          0,
          layouts.findLastIndex(({ extent, span }) => extent <= span),
        );
  const layout = layouts[zoom] as Layout;
  const scroll = layout.isTall ? "scrollLeft" : "scrollTop";

  useLayoutEffect(() => {
    const [element, cell] = [pane.current, play?.cells?.[0]];
    if (!element || !cell) return;
    const start = layout.stripOf(cell) * layout.pitch;
    const isShown =
      element[scroll] <= start && start + layout.pitch <= element[scroll] + layout.span;
    if (!isShown) element[scroll] = start + (layout.pitch - layout.span) / 2;
  }, [pane, play, layout, scroll]);

  useLayoutEffect(() => {
    const context = canvas.current && box.width > 0 && freshContext(canvas.current);
    if (!context) return;
    const isIntact = reel.seek(Math.max(0, step - 1));
    drawStrips(context, readPalette(), layout, pane.current?.[scroll] ?? 0, {
      reel,
      play,
      labels: isIntact ? labels : [],
    });
  });

  const label = play
    ? `${play.piece}, ${figure(step)} of ${figure(plays.length)}`
    : step === 0
      ? "Start"
      : "End";
  const about = `A board of ${reel.width} by ${reel.height} cells, in ${layout.count} strips`;
  return (
    <div class="stack">
      <div class="viewer">
        <div
          ref={pane}
          class="pane strips"
          data-tall={layout.isTall}
          role="group"
          aria-label="The board, which scrolls"
          tabIndex={0}
          onScroll={() => repaint({})}
        >
          <div style={layout.isTall ? { width: layout.extent } : { height: layout.extent }}>
            <canvas ref={canvas} style={box} role="img" aria-label={about} />
          </div>
        </div>
        <ZoomButtons
          onZoom={(way) => setZoom(way ? zoom + way : -1)}
          canShrink={zoom > 0}
          canGrow={zoom + 1 < CELLS.length}
        />
        {layout.count > 1 && (
          <p class="note">
            One board, cut into strips.{" "}
            {layout.isTall ? "Its top is at the left." : "Its left end is at the top."}
          </p>
        )}
      </div>
      {last > 0 && (
        <Scrubber
          {...{ step, last, label }}
          onStep={setStep}
          stepMs={Math.min(400, 20_000 / last)}
        />
      )}
    </div>
  );
}
