import { useEffect, useRef, useState } from "preact/hooks";
import type { Progress } from "../generated/door";
import { type Fault, faultOf } from "../wasm/fault";
import { type Answer, type Api, type Ask, Cancelled, type Name, type Room } from "../wasm/room";

/** What a page shows of any search. */
export interface Status {
  state: "idle" | "running" | "done" | "cancelled" | "refused";
  progress?: Progress;
  fault?: Fault;
  cancel: () => void;
  restart: () => void;
}

export interface Search<Request, Report> extends Status {
  /** The last answer, which is out of date unless the state is `done`. */
  last?: { request: Request; report: Report; warnings: string[] };
}

/** The report in a search's answer. */
type ReportOf<A extends Api, N extends Name<A>> =
  Answer<A, N> extends { report: infer Report; warnings: string[] } ? Report : never;

interface Options<Report> {
  seconds?: number;
  onProgress?: (progress: Progress) => void;
  onAnswer?: (report: Report) => void;
}

/** A search starts once its request has stood for this long, so that typing starts few. */
const SETTLE_MS = 120;

/** Runs a request in a worker, and again whenever it changes. With none, nothing runs. */
export function useSearch<A extends Api, N extends Name<A>>(
  room: Room<A>,
  name: N,
  request: NoInfer<Ask<A, N>> | undefined,
  options: Options<ReportOf<A, N>> = {},
): Search<Ask<A, N>, ReportOf<A, N>> {
  type Mine = Search<Ask<A, N>, ReportOf<A, N>>;
  const [round, setRound] = useState(0);
  const key = request === undefined ? "" : JSON.stringify([request, options.seconds, round]);
  const [last, setLast] = useState<Mine["last"]>();
  const [news, setNews] = useState<Pick<Mine, "state" | "progress" | "fault"> & { key: string }>();
  const latest = useRef({ request, options });
  latest.current = { request, options };
  const canceller = useRef<AbortController>();

  useEffect(() => {
    const { request, options } = latest.current;
    if (request === undefined) return;
    const [cancel, abandon] = [new AbortController(), new AbortController()];
    canceller.current = cancel;
    const onProgress = (progress: Progress): void => {
      setNews({ key, state: "running", progress });
      latest.current.options.onProgress?.(progress);
    };
    const search = async (): Promise<void> => {
      try {
        const watch = {
          cancel: cancel.signal,
          abandon: abandon.signal,
          seconds: options.seconds,
          onProgress,
        };
        const answer = await room.search(name, request, watch);
        const { report, warnings } = answer as NonNullable<Mine["last"]>;
        setLast({ request, report, warnings });
        setNews({ key, state: "done" });
        latest.current.options.onAnswer?.(report);
      } catch (thrown) {
        if (abandon.signal.aborted) return;
        setNews(
          thrown instanceof Cancelled
            ? { key, state: "cancelled" }
            : { key, state: "refused", fault: faultOf(thrown) },
        );
      }
    };
    const timer = setTimeout(() => void search(), SETTLE_MS);
    return () => {
      clearTimeout(timer);
      abandon.abort();
      setNews(undefined);
    };
  }, [room, name, key]);

  return {
    ...(news?.key === key ? news : { state: key ? "running" : "idle" }),
    last,
    cancel: () => canceller.current?.abort(),
    restart: () => setRound(round + 1),
  };
}

/** The search's fault, if it is in one of these keys of the request. */
export function faultAt({ fault }: Status, ...keys: string[]): Fault | undefined {
  return fault?.key && keys.includes(fault.key) ? fault : undefined;
}
