// What the panels have in common: the address, messages, links to entities, and numbers.
import {connection, live, post} from './api.js';
import {h} from './dom.js';

/** Milliseconds between two looks at what moves, and at what seldom does. */
export const OFTEN = 150, SELDOM = 700;

export function world() {
  const blank = {entities: 0, types: 0, frame: 0, paused: false, readOnly: true, recording: false, undo: ''};
  return live('world', {}, OFTEN).reply || blank;
}

export function types() {
  const {reply} = live('types', {count: world().types}, 10000);
  return reply ? reply.types : [];
}

export const cannotEdit = () => world().readOnly || Boolean(connection.trouble);

/** The address holds the panel and the chosen entity, so that the browser's Back retraces a walk. */
export function place() {
  const [panel, id] = location.hash.slice(1).split('/');
  return {panel: panel || 'entities', id: id || ''};
}

/** @param {string} panel @param {string} id */
export function go(panel, id = place().id) {
  location.hash = `${panel}/${id}`;
}

/**
 * A handler that changes a panel's own state.
 * @template T
 * @param {(event: T) => unknown} change
 */
export function then(change) {
  return (/** @type {T} */ event) => {
    change(event);
    connection.redraw();
  };
}

/** By the control that was refused: why, and what had been typed. */
export const refusals = /** @type {Map<string, {message: string, text: string}>} */ (new Map());

/** @param {string} control @param {string} route @param {Params} params */
export async function act(control, route, params = {}) {
  refusals.delete(control);
  try {
    return await post(route, params);
  } catch (error) {
    refusals.set(control, {message: /** @type {Error} */ (error).message, text: String(params.text)});
    connection.redraw();
    return undefined;
  }
}

/** @param {string} control */
export function refusal(control) {
  const refused = refusals.get(control);
  return refused && h('div.refusal', {role: 'alert', onclick: then(() => refusals.delete(control))},
    refused.message);
}

/** @param {string} id */
export const indexOf = id => `#${BigInt.asUintN(32, BigInt(id))}`;

/** @param {Ref} ref */
export const nameOf = ref => ref.name || indexOf(ref.id);

/** @param {Ref} ref @param {string} panel */
export function link(ref, panel = 'entities') {
  if (!ref.alive) return ref.name ? h('span', {}, ref.name) : h('span.dim', {}, `${nameOf(ref)}, destroyed`);
  return h('a', {href: `#${panel}/${ref.id}`, title: ref.summary}, nameOf(ref));
}

/** @param {number} number */
export const count = number => number.toLocaleString('en');

/** @param {number} size */
export function bytes(size) {
  const power = Math.min(3, Math.floor(Math.log2(size || 1) / 10));
  return `${(size / 1024 ** power).toFixed(power ? 1 : 0)} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
}

/** @param {number} time In nanoseconds. */
export function duration(time) {
  return time < 1e6 ? `${(time / 1e3).toFixed(1)} µs` : `${(time / 1e6).toFixed(2)} ms`;
}

/**
 * A steady colour for a name, and never the red of a refusal.
 * @param {string} name
 */
export function hue(name) {
  return `--hue: ${30 + [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 283, 7)}`;
}

/** @param {...Child} words */
export const hint = (...words) => h('p.hint', {}, words);

/**
 * Buttons that page through a list whose pages each say where the next starts.
 * @param {string[]} starts Of the pages after the first, up to the one that is shown.
 * @param {string} after
 */
export function pager(starts, after) {
  return (starts.length > 0 || after !== '0') && h('div.pager', {},
    h('button', {disabled: !starts.length, onclick: then(() => starts.pop())}, 'Previous'),
    h('span.dim', {}, `page ${count(starts.length + 1)}`),
    h('button', {disabled: after === '0', onclick: then(() => starts.includes(after) || starts.push(after))},
      'Next'));
}

/** @param {string[]} starts */
export const startOf = starts => starts[starts.length - 1] || '0';
