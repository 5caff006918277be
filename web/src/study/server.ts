// Requests to `minolab study serve`. Addresses are relative, so a proxy may add a prefix.

import type { End, Problem } from "../generated/study";

/** A reply that says no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    /** The ending of a run that was erased. */
    readonly end?: End | null,
  ) {
    super(message);
  }
}

export interface Call {
  method?: "GET" | "PUT" | "POST" | "DELETE";
  token?: string;
  body?: unknown;
  signal?: AbortSignal;
}

export async function send(path: string, call: Call = {}): Promise<Response> {
  const { method, token, body, signal } = call;
  const headers: HeadersInit = token ? { authorization: `Bearer ${token}` } : {};
  const reply = await fetch(`api/${path}`, { method, headers, signal, body: JSON.stringify(body) });
  if (reply.ok) return reply;
  const problem = (await reply.json().catch(() => undefined)) as Problem | undefined;
  // Without our body the reply is a proxy's or a captive portal's, and says nothing of the request.
  if (!problem?.error) throw new Error(`The server cannot be reached (${reply.status}).`);
  throw new Refusal(reply.status, problem.error, problem.end);
}

export function messageOf(thrown: unknown): string {
  if (thrown instanceof TypeError) return "The server cannot be reached.";
  return thrown instanceof Error ? thrown.message : String(thrown);
}
