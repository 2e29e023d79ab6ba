// Asking the game. A view names what it shows with `live`, and is drawn again whenever an answer comes.

const token = new URLSearchParams(location.search).get('token') || '';
export const PAGE = 100;
const SLOW = 2000;

export const connection = {
  /** Why requests fail, or ''. */
  trouble: '',
  redraw: () => {},
};

/** @param {string} route @param {Params} params @param {boolean} isPost @returns {Promise<any>} */
async function request(route, params, isPost) {
  const form = new URLSearchParams(Object.entries(params).map(([name, value]) => [name, String(value)]));
  const url = `/api/${route}?token=${encodeURIComponent(token)}`;
  const sent = isPost ? fetch(url, {method: 'POST', body: form}) : fetch(`${url}&${form}`);
  const reply = await sent.then(response => response.json()).catch(() => ({error: 'The game has ended.'}));
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/**
 * A long search comes in pieces, so that no frame of the game waits for it.
 * @param {string} route @param {Params} params
 * @param {(soFar: any) => boolean} goesOn
 */
async function gather(route, params, goesOn) {
  const reply = await request(route, params, false);
  while (reply.rows && reply.after !== '0' && (route === 'queries' || reply.rows.length < PAGE)) {
    if (!goesOn(reply)) break;
    const rest = await request(route, {...params, after: reply.after, room: PAGE - reply.rows.length}, false);
    reply.rows.push(...rest.rows);
    reply.after = rest.after;
    reply.cost += rest.cost;
  }
  return reply;
}

/**
 * @typedef {object} Slot
 * @property {string} asked The parameters that it is to show.
 * @property {string} [begun] Those of its reply, whole or not.
 * @property {string} [answered] Those of its last whole answer.
 * @property {any} reply
 * @property {string} error
 * @property {number} since When the request under way began, or 0.
 * @property {number} due
 * @property {boolean} used
 */

/** @type {Map<string, Slot>} */
const slots = new Map();
let edits = 0;

/** @param {Slot} slot @param {string} route @param {Params} params @param {number} interval */
async function refresh(slot, route, params, interval) {
  const {asked} = slot, editsBefore = edits, since = slot.since = performance.now();
  const isWanted = () => slot.used && slot.since === since && slot.asked === asked;
  /**
   * The first answer to a question is shown as it comes in.
   * @param {any} soFar
   */
  function goesOn(soFar) {
    if (isWanted() && slot.answered !== asked) Object.assign(slot, {reply: soFar, begun: asked});
    return isWanted();
  }
  const outcome = await gather(route, params, goesOn).then(
    reply => ({reply, error: ''}), error => ({reply: slot.reply, error: error.message}));
  if (!isWanted()) return;
  const rest = outcome.error ? 1000 : interval + 200 * (outcome.reply.cost || 0);
  const due = edits === editsBefore ? performance.now() + rest : 0;
  Object.assign(slot, outcome, {begun: asked, answered: asked, since: 0, due});
  connection.redraw();
}

/**
 * The latest answer to a question, which is asked again every `interval` milliseconds. While new parameters
 * await their answer, a slot keeps its old one, so that nothing flickers.
 * @template {keyof Replies} Route
 * @param {Route} route @param {Params} params @param {number} interval @param {string} name Of the slot.
 * @returns {{reply?: Replies[Route], error: string, current: boolean, whole: boolean, slow: boolean}}
 */
export function live(route, params, interval, name = '') {
  const key = `${route} ${name}`, asked = JSON.stringify(params), now = performance.now();
  const slot = slots.get(key) || {asked, reply: undefined, error: '', since: 0, due: 0, used: true};
  slots.set(key, slot);
  slot.used = true;
  if (slot.asked !== asked) Object.assign(slot, {asked, since: 0, due: 0});
  const mayAsk = route === 'world' || !connection.trouble;
  if (mayAsk && !slot.since && now >= slot.due) refresh(slot, route, params, interval);
  const slow = slot.since > 0 && now - slot.since > SLOW;
  const {reply, error} = slot;
  return {reply, error, current: slot.begun === asked, whole: slot.answered === asked, slow};
}

/**
 * Runs a drawing, and then drops the questions that it no longer asks.
 * @param {() => void} draw
 */
export function tracking(draw) {
  for (const slot of slots.values()) slot.used = false;
  draw();
  for (const [key, slot] of slots) if (!slot.used) slots.delete(key);
}

/**
 * Changes take turns, so that they arrive in order.
 * @type {Promise<unknown>}
 */
let lastPost = Promise.resolve();

/** @param {string} route @param {Params} params @returns {Promise<{id?: string}>} */
export function post(route, params = {}) {
  const done = lastPost.then(() => request(route, params, true)).finally(() => {
    edits++;
    for (const slot of slots.values()) slot.due = 0;
    connection.redraw();
  });
  lastPost = done.catch(() => {});
  return done;
}
