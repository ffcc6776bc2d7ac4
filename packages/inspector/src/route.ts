// The page's state, kept after the # of its address, which browsers never send to a server.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

export type Params = Readonly<Record<string, string | undefined>>;
type Address = readonly [view: string, params: Params];

/** One view's share of the address. */
export interface Route {
  readonly params: Params;
  readonly isCurrent: boolean;
  /** Changes some parameters, as a step that Back undoes. An empty value removes one. */
  set(changes: Params): void;
  /** The same for a keystroke or a slider's move: a run of them in one control is one step. */
  type(changes: Params): void;
}

/** An address such as `#id?q=175928847299117063&layout=discord`. */
export function addressOf(view: string, params: Params = {}): string {
  const entries = Object.entries(params).filter((entry): entry is [string, string] => !!entry[1]);
  // Left unescaped, these keep links and layouts readable, and mean the same.
  const query = String(new URLSearchParams(entries)).replace(/%(3A|2C|2F|3D|40)/g, (code) =>
    decodeURIComponent(code),
  );
  return query ? `#${view}?${query}` : `#${view}`;
}

function readAddress(hash: string, views: string[]): Address {
  const [view, ...query] = hash.slice(1).split("?");
  const params = Object.fromEntries(new URLSearchParams(query.join("?")));
  return [views.includes(view) ? view : views[0], params];
}

// Browsers refuse a page that writes its history too often, the strictest after 100 writes in
// 10 seconds. So after a burst, the address follows a run of changes at intervals.
const BURST_WRITES = 40;
const INTERVAL_MS = 400;
let nextWriteAt = Number.NEGATIVE_INFINITY;
let delayed: { hash: string; timer: number } | undefined;

function cancelDelayedWrite(): void {
  clearTimeout(delayed?.timer);
  delayed = undefined;
}

function write(method: "pushState" | "replaceState", hash: string): void {
  cancelDelayedWrite();
  nextWriteAt = Math.max(nextWriteAt, performance.now() - BURST_WRITES * INTERVAL_MS) + INTERVAL_MS;
  history[method](null, "", hash);
}

function flushDelayedWrite(): void {
  if (delayed) write("replaceState", delayed.hash);
}

function replaceSoon(hash: string): void {
  cancelDelayedWrite();
  const wait = Math.min(nextWriteAt - performance.now(), INTERVAL_MS);
  if (wait > 0) delayed = { hash, timer: window.setTimeout(flushDelayedWrite, wait) };
  else write("replaceState", hash);
}

/** The view in the address, and the last route of each view that has been shown. */
export function useRoutes(views: string[]): { current: string; visited: Map<string, Route> } {
  const [[current, currentParams], setAddress] = useState(() => readAddress(location.hash, views));
  const seen = useRef(new Map<string, Params>()).current.set(current, currentParams);
  const isTyping = useRef(false);

  function endRun(): void {
    flushDelayedWrite();
    isTyping.current = false;
  }

  useLayoutEffect(() => {
    addEventListener("focusout", endRun);
    addEventListener("paste", endRun);
    addEventListener("hashchange", () => {
      cancelDelayedWrite();
      endRun();
      setAddress(readAddress(location.hash, views));
    });
  }, []);

  function change(view: string, changes: Params, typed: boolean): void {
    const [shown, params] = readAddress(delayed?.hash ?? location.hash, views);
    const hash = addressOf(view, { ...params, ...changes });
    if (view !== shown || hash === addressOf(view, params)) return;
    setAddress(readAddress(hash, views));
    if (typed && isTyping.current) replaceSoon(hash);
    else {
      flushDelayedWrite();
      write("pushState", hash);
    }
    isTyping.current = typed;
  }

  const visited = new Map<string, Route>();
  for (const [view, params] of seen) {
    visited.set(view, {
      params,
      isCurrent: view === current,
      set: (changes) => change(view, changes, false),
      type: (changes) => change(view, changes, true),
    });
  }
  return { current, visited };
}
