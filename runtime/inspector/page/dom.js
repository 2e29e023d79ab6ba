// Building elements, and bringing the page in line with them. Text only ever becomes a text node.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Props */

const EVENTS = /** @type {const} */ (['onclick', 'onchange', 'oninput', 'onkeydown', 'onkeyup']);
const SVG_TAGS = new Set(['svg', 'g', 'path', 'rect', 'text', 'title']);

/** @param {Element} element @param {Child} child */
function append(element, child) {
  if (Array.isArray(child)) child.forEach(one => append(element, one));
  else if (child instanceof Node) element.append(child);
  else if (child || child === 0) element.append(String(child));
}

/**
 * @param {string} selector A tag, and then any classes: `div.row.dim`.
 * @param {Props} props Attributes and handlers. One that is false or undefined is left out.
 * @param {...Child} children
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = SVG_TAGS.has(tag) ? document.createElementNS('http://www.w3.org/2000/svg', tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (value === false || value === undefined) continue;
    if (typeof value === 'function') Object.assign(element, {[name]: value});
    else if (name === 'style') element.style.cssText = String(value);
    else element.setAttribute(name === 'key' ? 'data-key' : name, value === true ? '' : String(value));
  }
  element.classList.add(...classes);
  append(element, children);
  return element;
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute('data-key')}` : node.nodeName;
}

/** @param {HTMLElement} shown @param {HTMLElement} wanted */
function copyAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const {name, value} of wanted.attributes) {
    if (shown.getAttribute(name) === value) continue;
    if (name === 'style') shown.style.cssText = value;
    else shown.setAttribute(name, value);
  }
}

/**
 * A control is left alone while the user is at it.
 * @param {Node} node
 */
function isInUse(node) {
  if (node !== document.activeElement) return false;
  if (!(node instanceof HTMLInputElement)) return node instanceof HTMLSelectElement;
  return node.type === 'range' ? node.matches(':active') : node.type !== 'checkbox';
}

/** @param {HTMLElement} shown @param {HTMLElement} wanted */
function morphElement(shown, wanted) {
  for (const name of EVENTS) Object.assign(shown, {[name]: wanted[name]});
  if (isInUse(shown)) {
    shown.className = wanted.className;
    return;
  }
  const value = wanted instanceof HTMLSelectElement ? wanted.value : '';
  copyAttributes(shown, wanted);
  morphChildren(shown, [...wanted.childNodes]);
  if (shown instanceof HTMLSelectElement) shown.value = value;
  if (shown instanceof HTMLInputElement) {
    shown.checked = shown.defaultChecked;
    if (shown.type !== 'checkbox' && shown.value !== shown.defaultValue) shown.value = shown.defaultValue;
  }
}

/**
 * Keeps the nodes that stay, and with them focus and scrolling.
 * @param {Node} parent @param {Node[]} wanted
 */
export function morphChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(keyOf(node), [...spare.get(keyOf(node)) || [], node]);
  const kept = wanted.map(node => (spare.get(keyOf(node)) || []).shift());
  for (const nodes of spare.values()) nodes.forEach(node => node.remove());

  wanted.forEach((node, i) => {
    const shown = kept[i];
    if (shown instanceof Element)
      morphElement(/** @type {HTMLElement} */ (shown), /** @type {HTMLElement} */ (node));
    else if (shown && shown.nodeValue !== node.nodeValue) shown.nodeValue = node.nodeValue;
    if (parent.childNodes[i] !== (shown || node)) parent.insertBefore(shown || node, parent.childNodes[i]);
  });
}

/** @param {string} selector */
export function focus(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) element.focus();
}
