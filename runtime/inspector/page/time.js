// The Time panel: recording, going back through the frames, and what changed between two of them.
import {live} from './api.js';
import {h} from './dom.js';
import {OFTEN, act, bytes, cannotEdit, count, hint, link, nameOf, pager, refusal, startOf, then, world}
  from './shared.js';

/** The frame to compare with, or -1 for the one before. */
let base = -1;

/** The frame that the slider last asked for, or -1 once the game is there. */
let wanted = -1;

let search = '', compared = '';

/** @type {string[]} */
let starts = [];

/**
 * While one request is under way, only the last of those after it is sent.
 * @param {number} frame
 */
async function scrub(frame) {
  const isBusy = wanted >= 0;
  wanted = frame;
  if (isBusy) return;
  for (let sent = -1; sent !== wanted;) await act('time', 'scrub', {frame: sent = wanted});
  wanted = -1;
}

/** @param {Replies['recording']} recording */
function slider({frames, frame}) {
  const at = frames.indexOf(wanted < 0 ? frame : wanted), last = frames.length - 1;
  /** @param {string} id @param {string} label @param {number} to */
  const button = (id, label, to) =>
    h('button', {id, disabled: cannotEdit() || to < 0 || to > last, onclick: () => scrub(frames[to])}, label);
  return h('div.line.scrubber', {},
    button('earlier', '‹ Earlier', at - 1), h('span.dim', {}, count(frames[0])),
    h('input', {id: 'scrub', type: 'range', 'aria-label': 'Frame', min: 0, max: last, value: at,
      disabled: cannotEdit(), oninput: event => scrub(frames[event.target.value])}),
    h('span.dim', {}, count(frames[last])), button('later', 'Later ›', at + 1));
}

/** @param {Change} change @param {Change | undefined} above */
function changeRow({entity, type, other, what, path, before, after}, above) {
  const isFirst = !above || (above.entity || {}).id !== (entity || {}).id;
  const tone = ['created', 'added'].includes(what) ? 'good' : 'bad';
  return h('tr', {class: isFirst && 'first'},
    h('td', {}, isFirst && (entity ? link(entity) : h('span.dim', {}, 'resources'))),
    h('td', {}, type ? nameOf(type) : entity && h('span.dim', {}, entity.summary),
      other && [' → ', link(other)]),
    h('td', {}, what === 'changed' ? path : h('span.chip', {class: tone}, what)),
    h('td.value.dim', {}, before), h('td.dim', {}, what === 'changed' && '→'), h('td.value.wide', {}, after));
}

/** @param {Replies['recording']} recording */
function changes({frames, frame}) {
  const from = frames.includes(base) ? base : frames[frames.indexOf(frame) - 1];
  if (from === undefined) return hint('No frame before this one is recorded.');
  if (compared !== `${from} ${frame} ${search}`) [compared, starts] = [`${from} ${frame} ${search}`, []];
  const {reply, error, whole} = live('changes', {from, to: frame, search, after: startOf(starts)}, 60000);
  const onchange = then((/** @type {any} */ event) => base = Number(event.target.value));
  return h('section.card', {id: 'changes'},
    h('h3', {}, 'Changes from',
      h('select', {id: 'base', 'aria-label': 'Compare with', onchange},
        h('option', {value: -1}, 'the frame before'),
        frames.map(one => h('option', {value: one, selected: one === base}, `frame ${count(one)}`))),
      `to frame ${count(frame)}`,
      h('input.end', {id: 'sought', type: 'search', placeholder: 'Name, #number or type', value: search,
        'aria-label': 'Search the changes', maxlength: 60, autocomplete: 'off',
        oninput: then((/** @type {any} */ event) => search = event.target.value)})),
    error ? hint(error) : reply && [
      reply.rows.length ? h('table', {}, reply.rows.map((row, i) => changeRow(row, reply.rows[i - 1])))
        : hint(whole ? 'Nothing changed.' : 'Comparing…'),
      whole && pager(starts, reply.after)]);
}

/** @param {Replies['recording']} recording */
function summary({frames, stride, bytes: used, limit}) {
  return `${count(frames.length)} frames in ${bytes(used)} of ${bytes(limit)}` +
    (stride > 1 && !world().paused ? `, one in ${stride} as copying is slow` : '');
}

export function timePanel() {
  const {reply} = live('recording', {}, OFTEN), {recording, paused} = world();
  if (!reply) return null;
  const hasFrames = reply.frames.length > 0;
  return h('div.detail', {},
    h('section.card', {key: 'recording'}, h('div.body', {},
      h('div.line', {},
        h('button', {id: 'record', disabled: cannotEdit(),
          onclick: () => act('time', 'record', {on: +!recording})},
        recording ? 'Stop and discard' : 'Record'),
        h('span.dim', {}, hasFrames ? summary(reply) : reply.notice ||
          'Keeps exact copies of the last frames, to go back to and to compare.')),
      hasFrames && slider(reply), refusal('time'))),
    hasFrames && (paused ? changes(reply) : hint('Pause, or drag the slider, to see what a frame changed.')),
    hasFrames && paused && hint('Going on from an earlier frame discards the later ones.'));
}
