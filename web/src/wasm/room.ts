import type { Progress } from "../generated/door";
import { fault, faultOf, Refusal } from "./fault";
import { type Glue, type Picture, start } from "./glue";
import type { Order, Reply, Task } from "./worker";

/** The shape of each generated `Api`. */
export interface Api {
  calls: object;
  pictures: object;
}
export type Name<A extends Api> = keyof A["calls"] & string;
export type Ask<A extends Api, N extends Name<A>> = A["calls"][N] extends { ask: infer T }
  ? T
  : never;
export type Answer<A extends Api, N extends Name<A>> = A["calls"][N] extends { answer: infer T }
  ? T
  : never;

export interface Watch {
  /** Stops the search. It answers with its best so far if it can, and is rejected if not. */
  cancel?: AbortSignal;
  /** Ends the search at once, for an answer that is no longer wanted. */
  abandon?: AbortSignal;
  seconds?: number;
  onProgress?: (progress: Progress) => void;
}

/** A picture that has been named, and can be drawn here or written as a file by a worker. */
export interface Drawing {
  open(): Picture;
  file(ending: string, watch: Watch): Promise<Uint8Array<ArrayBuffer>>;
}

/** How long a cancelled search may take to answer. */
const GRACE_MS = 2000;
/** A module never gives memory back, so a worker that ran for longer than this is not kept. */
const REUSE_MS = 1000;

/** One page's Rust: called directly for what is quick, and in a worker for what is not. */
export class Room<A extends Api> {
  private idle: Worker | undefined;

  private constructor(
    private readonly name: string,
    private readonly module: WebAssembly.Module,
    private readonly glue: Glue,
  ) {}

  static async open<A extends Api>(name: string, url: string): Promise<Room<A>> {
    // Not `compileStreaming`, which fails on a host that does not know the type of `.wasm`.
    const module = fetch(url).then(async (file) => {
      if (!file.ok) throw new Error(`the host answers ${String(file.status)} for ${url}`);
      return WebAssembly.compile(await file.arrayBuffer());
    });
    const glue = await start(name, module);
    return new Room(name, await module, glue);
  }

  call<N extends Name<A>>(name: N, ask: Ask<A, N>): Answer<A, N> {
    try {
      return JSON.parse(this.glue.call(name, JSON.stringify(ask), false)) as Answer<A, N>;
    } catch (thrown) {
      throw new Refusal(faultOf(thrown));
    }
  }

  async search<N extends Name<A>>(name: N, ask: Ask<A, N>, watch: Watch): Promise<Answer<A, N>> {
    const answer = await this.work(
      { name, ask: JSON.stringify(ask), seconds: watch.seconds },
      watch,
    );
    return JSON.parse(answer as string) as Answer<A, N>;
  }

  drawing<N extends keyof A["pictures"] & string>(name: N, ask: A["pictures"][N]): Drawing {
    return {
      open: () => new this.glue.Picture(name, JSON.stringify(ask)),
      file: (ending, watch) =>
        this.work({ name, ask: JSON.stringify(ask), ending }, watch) as Promise<
          Uint8Array<ArrayBuffer>
        >,
    };
  }

  private work(task: Task, watch: Watch): Promise<string | Uint8Array> {
    if (watch.cancel?.aborted || watch.abandon?.aborted) return Promise.reject(new Cancelled());
    const worker =
      this.idle ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.idle = undefined;
    const stop = crossOriginIsolated ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
    const [began, over] = [performance.now(), new AbortController()];

    return new Promise((resolve, reject) => {
      const fail = (error: Error): void => {
        if (over.signal.aborted) return;
        over.abort();
        worker.terminate();
        reject(error);
      };
      const cancel = (): void => {
        if (stop) Atomics.store(stop, 0, 1);
        setTimeout(() => fail(new Cancelled()), stop ? GRACE_MS : 0);
      };
      watch.cancel?.addEventListener("abort", cancel, { signal: over.signal });
      watch.abandon?.addEventListener("abort", () => fail(new Cancelled()), {
        signal: over.signal,
      });
      worker.onerror = () =>
        fail(new Refusal(fault("the search could not start; reload the page")));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) return watch.onProgress?.(data.progress);
        if ("fault" in data) return fail(new Refusal(data.fault));
        over.abort();
        if (this.idle || performance.now() - began > REUSE_MS) worker.terminate();
        else this.idle = worker;
        resolve(data.answer);
      };
      worker.postMessage({ ...task, room: this.name, module: this.module, stop } satisfies Order);
    });
  }
}

/** A search that was ended before it could answer. */
export class Cancelled extends Error {}
