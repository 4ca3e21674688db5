// Describing the page, and patching the document to match. docs/page.md has the rules for using it.

import { changedNames, setAttributes } from "./attributes.js";
import { keepFocusAndScroll } from "./keep.js";
import { currentScope, dispose, onDispose, reaction, signal, within } from "./signal.js";

/**
 * A description as it stands in the document. An element has `node` and
 * `children`; a part has `inner`, which is what its view returned.
 *
 * @typedef {object} Drawn
 * @property {Leaf} from
 * @property {ChildNode} [node]
 * @property {Map<string, Drawn>} [children]
 * @property {Drawn} [inner]
 * @property {Signal<any>} [props]
 * @property {import("./signal.js").Scope} [scope]
 */

/** @typedef {VNode | Element | string} Leaf */

/**
 * Describes an element. Strings become text, never markup. An attribute named "onclick"
 * or the like is a listener, "--x" is a custom property, and "ref" is given the element.
 *
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {VNode}
 */
export const h = (tag, attributes = {}, ...children) => ({ type: tag, props: attributes, children });

/**
 * Defines a part. `setup` runs once and returns the view, which runs again
 * whenever the props or a signal that it has read change. A part with another
 * `key` is another part: the old one is disposed of.
 *
 * @template {object} [Props={}]
 * @param {(props: () => Props) => () => VNode | false | undefined} setup
 * @returns {Part<Props>}
 */
export const part = (setup) => (props) => ({ type: setup, props: props ?? {}, children: [] });

/**
 * Describes a list whose items keep their elements when it changes.
 *
 * @template T
 * @param {readonly T[]} items
 * @param {keyof T | ((item: T) => string | number)} key the property that tells the items apart, or a function that does
 * @param {(item: T, index: number) => VNode} draw
 * @returns {VNode[]}
 */
export const each = (items, key, draw) =>
  items.map((item, i) => {
    const vnode = draw(item, i);
    return { ...vnode, props: { ...vnode.props, key: typeof key === "function" ? key(item) : item[key] } };
  });

/**
 * Draws a view outside any other, for as long as the current scope lasts. The
 * element that it returns may be put anywhere, and moved; the view must keep to one tag.
 *
 * @param {() => VNode} view
 */
export function mount(view) {
  const drawn = create(part(() => view)({}), false);
  const el = /** @type {HTMLElement} */ (nodeOf(drawn));
  onDispose(() => {
    destroy(drawn);
    el.remove();
  });
  return el;
}

/** @type {(drawn: Drawn) => ChildNode} */
const nodeOf = (drawn) => drawn.node ?? nodeOf(/** @type {Drawn} */ (drawn.inner));

/** @param {Leaf} leaf @returns {leaf is VNode} */
const isVNode = (leaf) => typeof leaf !== "string" && !(leaf instanceof Element);

/**
 * @param {Leaf} from
 * @param {boolean} inSVG
 * @returns {Drawn}
 */
function create(from, inSVG) {
  // A part that shows nothing keeps its place with a comment, since other programs drop empty text.
  if (!isVNode(from)) return { from, node: typeof from !== "string" ? from : from ? new Text(from) : new Comment() };
  const { type, props } = from;
  if (typeof type !== "string") return createPart(from, type);
  const svg = inSVG || type === "svg";
  const el = svg ? document.createElementNS("http://www.w3.org/2000/svg", type) : document.createElement(type);
  setAttributes(el, {}, props);
  const children = patchChildren(el, new Map(), from.children);
  props.ref?.(el);
  return { from, node: el, children };
}

/**
 * @param {VNode} from
 * @param {Exclude<VNode["type"], string>} setup
 */
function createPart(from, setup) {
  const [props, scope] = [signal(from.props), new Set()];
  /** @type {Drawn} */
  const drawn = { from, props, scope, inner: create("", false) };
  within(scope, () => {
    // It is made before the setup runs, so that it is older than any part that the setup mounts.
    const render = reaction((self) => {
      const next = within(scope, view, self) || "";
      const old = /** @type {Drawn} */ (drawn.inner);
      drawn.inner = within(scope, () => (matches(old, next) ? patch(old, next) : replace(old, next)));
    });
    const view = setup(props.get);
    render.run();
  });
  return drawn;
}

/**
 * @param {Drawn} drawn
 * @param {Leaf} to
 */
function matches({ from }, to) {
  if (isVNode(from) && isVNode(to)) return from.type === to.type && from.props.key === to.props.key;
  return from === to || (typeof from === "string" && typeof to === "string");
}

/**
 * @param {Drawn} old
 * @param {Leaf} to
 */
function replace(old, to) {
  const node = nodeOf(old);
  if (node.isConnected) keepFocusAndScroll(node);
  destroy(old);
  const drawn = create(to, false);
  node.replaceWith(nodeOf(drawn));
  return drawn;
}

/**
 * @param {Drawn} drawn
 * @param {Leaf} to one that matches it
 */
function patch(drawn, to) {
  const { from, node, props, children } = drawn;
  drawn.from = to;
  if (from === to) return drawn;
  if (!isVNode(from) || !isVNode(to)) {
    /** @type {Text} */ (node).data = String(to);
  } else if (children) {
    const el = /** @type {HTMLElement} */ (node);
    setAttributes(el, from.props, to.props);
    drawn.children = patchChildren(el, children, to.children);
  } else if (changedNames(from.props, to.props).length > 0) {
    props?.set(to.props);
  }
  return drawn;
}

/** @param {Drawn} drawn */
function destroy({ scope, inner, children }) {
  if (inner) destroy(inner);
  children?.forEach(destroy);
  if (scope) dispose(scope);
}

/**
 * Names each child by its key, or else by its position. A child that is left out
 * still has a position, and each array counts its own, so neither shifts its siblings.
 *
 * @param {Child[]} children
 * @param {string} [prefix]
 * @param {Map<string, Leaf>} [named]
 */
function nameChildren(children, prefix = "", named = new Map()) {
  children.forEach((child, i) => {
    if (Array.isArray(child)) nameChildren(child, `${prefix}${i}/`, named);
    else if (child) {
      const name = isVNode(child) && child.props.key !== undefined ? `${prefix}=${child.props.key}` : prefix + i;
      if (named.has(name)) throw new Error(`two items of a list have the key ${name}`);
      named.set(name, child);
    }
  });
  return named;
}

/**
 * @param {Element} parent
 * @param {Map<string, Drawn>} old
 * @param {Child[]} children
 */
function patchChildren(parent, old, children) {
  const wanted = nameChildren(children);
  if (isTamperedWith(parent, old)) {
    // A translation stays for as long as it is true.
    if (readsTheSame(old, wanted)) {
      for (const [name, drawn] of old) patch(drawn, /** @type {Leaf} */ (wanted.get(name)));
      return old;
    }
    dropForeignNodes(parent, old);
  }
  for (const [name, drawn] of old) {
    const to = wanted.get(name);
    if (to && matches(drawn, to)) continue;
    const node = nodeOf(drawn);
    keepFocusAndScroll(node);
    destroy(drawn);
    old.delete(name);
    if (node.parentNode === parent) node.remove(); // a mounted element may have moved on already
  }
  /** @type {Map<string, Drawn>} */
  const now = new Map();
  let next = parent.firstChild;
  for (const [name, to] of wanted) {
    const kept = old.get(name);
    const drawn = kept ? patch(kept, to) : create(to, parent instanceof SVGElement);
    now.set(name, drawn);
    const node = nodeOf(drawn);
    // The others move around the element that has the focus, which a move would take from it.
    if (node === next || (node.parentNode === parent && node.contains(document.activeElement))) {
      next = node.nextSibling;
    } else {
      if (node.isConnected) keepFocusAndScroll(node);
      parent.insertBefore(node, next);
    }
  }
  return now;
}

/**
 * Whether another program has taken away or wrapped a child. "Translate this page" puts a font element in place of each text.
 *
 * @param {Element} parent
 * @param {Map<string, Drawn>} children
 */
function isTamperedWith(parent, children) {
  for (const drawn of children.values()) {
    if (nodeOf(drawn).parentNode !== parent && !(drawn.from instanceof Element)) return true;
  }
  return false;
}

/**
 * Whether the same children are wanted in the same order, with the same texts.
 *
 * @param {Map<string, Drawn>} old
 * @param {Map<string, Leaf>} wanted
 */
function readsTheSame(old, wanted) {
  const before = [...old];
  return (
    old.size === wanted.size &&
    [...wanted].every(([name, to], i) => {
      const [oldName, drawn] = before[i];
      return name === oldName && (isVNode(to) ? matches(drawn, to) : drawn.from === to);
    })
  );
}

/**
 * @param {Element} parent
 * @param {Map<string, Drawn>} children
 */
function dropForeignNodes(parent, children) {
  const own = new Set([...children.values()].map(nodeOf));
  for (const node of [...parent.childNodes]) {
    if (own.has(node)) continue;
    keepFocusAndScroll(node);
    node.remove();
  }
}

/**
 * Listens to something outside the part, for as long as the current scope lasts.
 *
 * @template {keyof (WindowEventMap & DocumentEventMap)} Type
 * @param {EventTarget} target
 * @param {Type} type
 * @param {(event: (WindowEventMap & DocumentEventMap)[Type]) => unknown} listener
 * @param {AddEventListenerOptions} [options]
 */
export function listen(target, type, listener, options) {
  const scope = currentScope();
  const handle = (/** @type {any} */ event) => within(scope, () => listener(event));
  target.addEventListener(type, handle, options);
  onDispose(() => target.removeEventListener(type, handle, options));
}

/**
 * Calls a function now and whenever an element's size changes, for as long as the current scope lasts.
 *
 * @param {Element} el
 * @param {(width: number) => void} resized is given the width of its content, which is known without a layout
 */
export function onResize(el, resized) {
  const observer = new ResizeObserver(([{ contentRect }]) => resized(contentRect.width));
  observer.observe(el);
  onDispose(() => observer.disconnect());
}

/**
 * @param {number} ms
 * @param {() => unknown} run is called at that interval for as long as the current scope lasts
 */
export function every(ms, run) {
  const timer = setInterval(run, ms);
  onDispose(() => clearInterval(timer));
}
