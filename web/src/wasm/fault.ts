import type { Fault } from "../generated/door";

export type { Fault };

/** Rust's refusal of some input. */
export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.place ? `${fault.place}: ${fault.message}` : fault.message);
  }
}

export function fault(message: string): Fault {
  return { message, place: "" };
}

/** Rust throws its faults as JSON, and anything else is a failure of the program. */
export function faultOf(thrown: unknown): Fault {
  if (thrown instanceof Refusal) return thrown.fault;
  if (typeof thrown === "string") return JSON.parse(thrown) as Fault;
  return fault(thrown instanceof Error ? thrown.message : String(thrown));
}

export type Attempt<T> = { value: T; fault?: undefined } | { value?: undefined; fault: Fault };

export function attempt<T>(work: () => T): Attempt<T> {
  try {
    return { value: work() };
  } catch (thrown) {
    return { fault: faultOf(thrown) };
  }
}
