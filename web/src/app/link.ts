// A page's state, which lives in its link.

import { useLayoutEffect, useState } from "preact/hooks";
import { attempt, type Fault, fault } from "../wasm/fault";
import { address, lastAddress, readAddress, VERSION } from "./address";

/** One key of a link. */
export interface Key<Value extends string = string> {
  example: Value;
  /** Throws if a link's value cannot be used. */
  check?: (value: string) => unknown;
}

type Values<Keys> = { [Name in keyof Keys]: Keys[Name] extends Key<infer Value> ? Value : never };

/** What a control needs of its key. */
export interface Bound<Value extends string = string> {
  value: Value;
  /** Why the link's value was not used. */
  damage?: Fault;
  set: (value: Value, isStroke?: boolean) => void;
  /** Goes back to this value, and to all that a change of it took along. */
  restore?: () => void;
}

/** What an editor needs of its link. */
export interface Undoable {
  canUndo: boolean;
  canRedo: boolean;
  undo: () => void;
  redo: () => void;
}

interface Editor<Keys> {
  /** The keys that the page's editor holds. Undo passes over a change to others. By default, all. */
  edits?: (keyof Keys)[];
  /** What Undo changes when no edit is left to undo, as after a reload. */
  rewind?: (values: Values<Keys>) => Partial<Values<Keys>> | undefined;
}

const MOST_UNDONE = 500;
/** Keys typed within this time of each other are undone together. */
const BURST_MS = 600;

/** There is one for each page, which outlives a visit to another. */
export class Link<Keys extends Record<string, Key>> implements Undoable {
  values: Values<Keys>;
  /** What is wrong with the link as a whole. */
  notice: Fault | undefined;
  damage: Partial<Record<keyof Keys, Fault>> = {};
  onChange = (): void => {};
  /** Each step holds only the keys that it changes, so a setting made since then stays. */
  private past: Partial<Values<Keys>>[] = [];
  private future: Partial<Values<Keys>>[] = [];
  private lastStroke = { keys: "", time: 0 };

  constructor(
    readonly path: string,
    private readonly keys: Keys,
    private readonly editor: Editor<NoInfer<Keys>> = {},
  ) {
    const examples = Object.entries(keys).map(([name, key]) => [name, key.example]);
    this.values = Object.fromEntries(examples) as Values<Keys>;
  }

  get canUndo(): boolean {
    return this.past.length > 0 || this.editor.rewind?.(this.values) !== undefined;
  }
  get canRedo(): boolean {
    return this.future.length > 0;
  }
  undo = (): void => this.travel(this.past.pop() ?? this.editor.rewind?.(this.values), this.future);
  redo = (): void => this.travel(this.future.pop(), this.past);

  /** Makes the present state the first that Undo knows. */
  forget(): void {
    [this.past, this.future] = [[], []];
  }

  /** Whether any of these keys differs from the example. */
  differs(...names: (keyof Keys)[]): boolean {
    return names.some((name) => this.values[name] !== this.keys[name]?.example);
  }

  bind<Name extends keyof Keys>(
    name: Name,
    alongside: Partial<Values<Keys>> = {},
  ): Bound<Values<Keys>[Name]> {
    const set = (value: string, isStroke?: boolean): void =>
      this.set({ ...alongside, [name]: value }, isStroke);
    const touched = Object.entries(this.values).filter(([key]) => key === name || key in alongside);
    const restore = (): void =>
      this.set(Object.fromEntries(touched) as Partial<Values<Keys>>, true);
    return { value: this.values[name], damage: this.damage[name], set, restore };
  }

  /** Strokes of a brush or keys in a field, one after another, make one step for Back. */
  set(changes: Partial<Values<Keys>>, isStroke = false): void {
    const stroke = { keys: isStroke ? Object.keys(changes).join() : "", time: performance.now() };
    const goesOn = isStroke && stroke.keys === this.lastStroke.keys;
    const isTyping = document.activeElement?.matches("input, textarea") ?? false;
    const isBurst = goesOn && isTyping && stroke.time - this.lastStroke.time < BURST_MS;
    const undoing = this.take(changes);
    const changed = Object.keys(undoing).length > 0;
    if (this.isEdit(undoing)) {
      const step = { ...undoing, ...(isBurst && this.past.pop()) };
      [this.past, this.future] = [[...this.past.slice(-MOST_UNDONE), step], []];
    }
    if (changed) this.lastStroke = stroke;
    this.write(goesOn || !changed);
  }

  /** Takes the values of the address bar. One that is damaged leaves the present value as it is. */
  read(): void {
    const { path, query } = readAddress();
    if (path !== this.path && path !== "") return;
    const version = query.get("v");
    this.damage = {};
    this.lastStroke.keys = "";
    if (query.size > 0 && version !== VERSION) {
      const cause = version
        ? `is of version ${version}, but this workbench reads ${VERSION}`
        : `was cut short: it should end in \`v=${VERSION}\``;
      this.notice = fault(`the link ${cause}. Nothing was changed.`);
      return;
    }
    const values: Record<string, string> = { ...this.values };
    for (const [name, { example, check }] of Object.entries(this.keys)) {
      const value = query.get(name) ?? example;
      const damage = attempt(() => check?.(value)).fault;
      if (damage)
        this.damage[name as keyof Keys] = {
          ...damage,
          place: `the link's \`${name}\` was not used`,
        };
      else values[name] = value;
    }
    this.notice = undefined;
    // What a link replaces is not part of its work. Back returns to that.
    if (this.isEdit(this.take(values as Values<Keys>))) this.forget();
    lastAddress.set(this.path, address(this.path, this.values));
  }

  /** Makes changes, and returns those that would undo them. */
  private take(changes: Partial<Values<Keys>>): Partial<Values<Keys>> {
    const [before, after] = [this.values, { ...this.values, ...changes }];
    const replaced = Object.entries(before).filter(([name, value]) => value !== after[name]);
    if (replaced.length > 0) this.values = after;
    return Object.fromEntries(replaced) as Partial<Values<Keys>>;
  }

  private isEdit(changes: Partial<Values<Keys>>): boolean {
    return Object.keys(changes).some((name) => this.editor.edits?.includes(name) ?? true);
  }

  private travel(step: Partial<Values<Keys>> | undefined, trail: Partial<Values<Keys>>[]): void {
    if (!step) return;
    trail.push(this.take(step));
    this.lastStroke.keys = "";
    this.write(true);
  }

  private write(inPlace: boolean): void {
    const here = address(this.path, this.values);
    lastAddress.set(this.path, here);
    [this.damage, this.notice] = [{}, undefined];
    this.onChange();
    history[inPlace ? "replaceState" : "pushState"](null, "", here);
  }
}

/** Keeps a page in step with its link, and gives it the keys for undo and redo. */
export function useLink<Keys extends Record<string, Key>>(link: Link<Keys>): Values<Keys> {
  const [, refresh] = useState(() => (link.read(), {}));
  useLayoutEffect(() => {
    const visit = new AbortController();
    const follow = (): void => (link.read(), refresh({}));
    const onKey = (event: KeyboardEvent): void => {
      const isText = (event.target as Element).matches(
        "textarea, input:is([type=text], [type=number])",
      );
      const key = event.key.toLowerCase();
      if (isText || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? link.redo : link.undo)();
    };
    link.onChange = () => refresh({});
    addEventListener("hashchange", follow, visit);
    addEventListener("keydown", onKey, visit);
    return () => visit.abort();
  }, [link]);
  return link.values;
}
