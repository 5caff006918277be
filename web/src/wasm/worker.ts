// Runs one room's long calls, one at a time.

import type { Progress } from "../generated/door";
import { type Fault, faultOf } from "./fault";
import { type Glue, start } from "./glue";

export interface Task {
  name: string;
  ask: string;
  seconds?: number;
  /** If given, the call is for a picture's file with this ending. */
  ending?: string;
}

export interface Order extends Task {
  room: string;
  module: WebAssembly.Module;
  /** Set to 1 to stop. There is none on a host that does not allow shared memory. */
  stop?: Int32Array;
}

export type Reply = { progress: Progress } | { answer: string | Uint8Array } | { fault: Fault };

const reply = (message: Reply): void => postMessage(message);
let started: Promise<Glue> | undefined;

async function answer(order: Order): Promise<string | Uint8Array> {
  const glue = await (started ??= start(order.room, Promise.resolve(order.module)));
  const reportProgress = (json: string): boolean => {
    reply({ progress: JSON.parse(json) as Progress });
    return order.stop !== undefined && Atomics.load(order.stop, 0) === 1;
  };
  Object.assign(globalThis, { reportProgress });
  if (!order.ending) return glue.call(order.name, order.ask, true, order.seconds);
  const picture = new glue.Picture(order.name, order.ask);
  try {
    return picture.render(order.ending);
  } finally {
    picture.free();
  }
}

onmessage = ({ data }: MessageEvent<Order>) =>
  answer(data).then(
    (answer) => reply({ answer }),
    (thrown) => reply({ fault: faultOf(thrown) }),
  );
