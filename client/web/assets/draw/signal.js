// State that knows who has read it, and scopes that know what to clean up.

/** What is to be undone when something ends. @typedef {Set<() => void>} Scope */

/**
 * A function that runs again when a signal that it has read changes.
 *
 * @typedef {object} Reaction
 * @property {number} order the lowest that is due runs first
 * @property {Set<Set<Reaction>>} sources the sets of readers that it is in
 * @property {() => void} run
 */

/** Effects come after all views, so that they find the document up to date. */
const AFTER_VIEWS = 2 ** 40;
/** More runs than this in one flush are a loop. */
const MOST_RUNS = 100_000;

/** @type {Reaction | undefined} */
let reader;
/** @type {Scope} */
let scope = new Set();
/** @type {Set<Reaction>} */
const due = new Set();
let made = 0;
let flushing = false;

/**
 * @template T
 * @param {T} value
 * @returns {Signal<T>}
 */
export function signal(value) {
  /** @type {Set<Reaction>} */
  const readers = new Set();
  return {
    get() {
      if (reader) reader.sources.add(readers.add(reader));
      return value;
    },
    set(next) {
      if (Object.is(next, value)) return;
      value = next;
      readers.forEach(schedule);
    },
  };
}

/**
 * Makes each property of an object a signal, to be read and assigned as usual.
 *
 * @template {object} T
 * @param {T} fields
 */
export function observable(fields) {
  for (const [name, value] of Object.entries(fields)) Object.defineProperty(fields, name, signal(value));
  return fields;
}

/** @param {Reaction} reaction */
function schedule(reaction) {
  if (due.size === 0 && !flushing) queueMicrotask(flush);
  due.add(reaction);
}

/**
 * Runs what is due now, and not when the running code has finished. A parent is
 * older than its children, so it runs first, and a child that it drops never sees
 * the state that it was dropped for.
 */
export function flush() {
  if (flushing) return;
  flushing = true;
  for (let runs = 0; due.size > 0; runs++) {
    const next = [...due].reduce((a, b) => (a.order < b.order ? a : b));
    due.delete(next);
    try {
      if (runs >= MOST_RUNS) throw new Error("a part or an effect keeps changing a signal that it reads");
      next.run();
    } catch (error) {
      reportError(error); // one part's fault must not stop the others
    }
  }
  flushing = false;
}

export const currentScope = () => scope;

/**
 * Runs a function in a scope. It follows no signal, unless a reaction is given to follow them.
 *
 * @template T
 * @param {Scope} inner
 * @param {() => T} run
 * @param {Reaction} [reaction]
 */
export function within(inner, run, reaction) {
  const outer = { scope, reader };
  [scope, reader] = [inner, reaction];
  try {
    return run();
  } finally {
    ({ scope, reader } = outer);
  }
}

/**
 * Has something undone when the running part or effect ends. In an event handler,
 * that is the part that drew the element.
 *
 * @param {() => void} undo
 * @returns {() => void} withdraws it
 */
export function onDispose(undo) {
  const owner = scope.add(undo);
  return () => void owner.delete(undo);
}

/** @param {Scope} ending */
export function dispose(ending) {
  const undos = [...ending];
  ending.clear();
  within(ending, () => {
    for (const undo of undos) undo();
  });
}

/**
 * Makes a reaction that lasts as long as the current scope. It does not run it.
 *
 * @param {(reaction: Reaction) => void} body
 * @param {number} [after] is added to its order
 */
export function reaction(body, after = 0) {
  /** @type {Reaction} */
  const self = {
    order: after + made++,
    sources: new Set(),
    run() {
      forget();
      body(self);
    },
  };
  function forget() {
    for (const readers of self.sources) readers.delete(self);
    self.sources.clear();
    due.delete(self);
  }
  onDispose(forget);
  return self;
}

/**
 * Runs a function once the page is drawn, and again whenever a signal that it has
 * read changes. What it registers with `onDispose` is undone before each next run.
 *
 * @param {() => unknown} run
 */
export function effect(run) {
  /** @type {Scope} */
  const own = new Set();
  onDispose(() => dispose(own));
  schedule(
    reaction((self) => {
      dispose(own);
      within(own, run, self);
    }, AFTER_VIEWS),
  );
}

/** Runs a function once, after the views that are due and before the effects. @param {() => void} run */
export const afterViews = (run) => schedule({ order: AFTER_VIEWS - 1, sources: new Set(), run });

/**
 * An effect that acts only when a value has changed, and follows nothing that the action reads.
 *
 * @template T
 * @param {() => T} read
 * @param {(value: T) => unknown} act what it registers with `onDispose` is undone at the next change
 */
export function watch(read, act) {
  /** @type {Scope} */
  const own = new Set();
  onDispose(() => dispose(own));
  /** @type {[T] | undefined} */
  let last;
  effect(() => {
    const value = read();
    if (last && Object.is(last[0], value)) return;
    last = [value];
    dispose(own);
    within(own, () => act(value));
  });
}
