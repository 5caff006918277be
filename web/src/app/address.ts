// A link is `#/PATH?KEY=VALUE&…&v=1`. The version comes last, so that a link cut short shows it.

export const VERSION = "1";

export function readAddress(): { path: string; query: URLSearchParams } {
  const [, path = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { path, query: new URLSearchParams(query) };
}

export function address(path: string, values: Record<string, string>): string {
  const query = new URLSearchParams({ ...values, v: VERSION }).toString();
  return `#/${path}?${query.replace(/%2F|%2C|%3A|%3B/g, decodeURIComponent)}`;
}

/** Where each page was left, so that its tab leads back there. */
export const lastAddress = new Map<string, string>();
