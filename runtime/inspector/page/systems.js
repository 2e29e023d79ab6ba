// The Systems panel: the last frame on a timeline, each system's times, and why two are kept apart.
import {live} from './api.js';
import {h} from './dom.js';
import {SELDOM, act, cannotEdit, duration, hint, refusal, then} from './shared.js';

/**
 * The indices of the two systems that were chosen last.
 * @type {number[]}
 */
let chosen = [];

/** @param {number} index */
function choose(index) {
  chosen = chosen.includes(index) ? chosen.filter(other => other !== index) : [...chosen.slice(-1), index];
}

/**
 * Steps of the golden angle keep neighbours apart.
 * @param {number} index
 */
const colour = index => `--hue: ${(217 + index * 137.5) % 360}`;

/** @param {System} system */
const shortName = system => system.name.slice(system.name.indexOf('.') + 1);

/**
 * Neighbouring calls of one stage make one band.
 * @param {Call[]} calls
 * @param {Map<number, System>} systems
 */
function stagesOf(calls, systems) {
  /** @type {{stage: number, begin: number, end: number}[]} */
  const bands = [];
  for (const {system, begin, end} of [...calls].sort((a, b) => a.begin - b.begin)) {
    const {stage} = /** @type {System} */ (systems.get(system)), last = bands[bands.length - 1];
    if (last && last.stage === stage) last.end = Math.max(last.end, end);
    else bands.push({stage, begin, end});
  }
  return bands;
}

/**
 * Shares of one system that a thread takes in a row make one bar.
 * @param {Call[]} calls Of one thread.
 */
function joined(calls) {
  /** @type {Call[]} */
  const bars = [];
  for (const call of calls) {
    const last = bars[bars.length - 1];
    if (last && last.system === call.system && call.begin - last.end < 5000) last.end = call.end;
    else bars.push({...call});
  }
  return bars;
}

/** @param {Call[]} calls @param {Map<number, System>} systems */
function timeline(calls, systems) {
  if (!calls.length) return hint('No system has run since the page was opened.');
  const total = Math.max(1, ...calls.map(call => call.end));
  const threads = Array.from({length: 1 + Math.max(...calls.map(call => call.thread))}, (_, i) => i);
  /** @param {{begin: number, end: number}} span */
  const extent = ({begin, end}) => `left: ${100 * begin / total}%; width: ${100 * (end - begin) / total}%`;
  /** @param {Call} call */
  function bar(call) {
    const system = /** @type {System} */ (systems.get(call.system));
    return h('div.call', {
      style: `${extent(call)}; ${colour(system.index)}`, class: chosen.includes(call.system) && 'chosen',
      title: `${system.name}: ${duration(call.end - call.begin)}`, onclick: then(() => choose(call.system)),
    }, (call.end - call.begin) / total > 0.03 && shortName(system));
  }
  /** @param {string} label @param {Child} spans */
  const lane = (label, spans) => h('div.lane', {}, h('span.dim', {}, label), h('div.track', {}, spans));
  return h('section.card', {id: 'timeline'},
    h('h3', {}, 'The last frame', h('span.dim', {}, duration(total)),
      h('span.end.dim', {}, 'Between stages, queued changes are applied.')),
    h('div.body', {},
      lane('stage', stagesOf(calls, systems).map(band => h('div.band', {style: extent(band)},
        (band.end - band.begin) / total > 0.012 && band.stage))),
      threads.map(thread =>
        lane(`thread ${thread}`, joined(calls.filter(call => call.thread === thread)).map(bar)))));
}

/**
 * The highest few are cut off, so that one stall does not flatten the rest.
 * @param {System} system
 */
function sparkline({times, index}) {
  const high = [...times].sort((a, b) => b - a)[Math.floor(times.length / 20)];
  const top = Math.min(2 * high || Infinity, Math.max(1, ...times)), first = 120 - times.length;
  const bars = times.map((time, i) => `M${first + i + 0.5} 18v${(-17 * Math.min(1, time / top)).toFixed(1)}`);
  return h('svg.spark', {viewBox: '0 0 120 18', style: colour(index)}, h('path', {d: bars.join('')}));
}

/** @param {System} system @param {boolean} startsStage */
function row(system, startsStage) {
  const {index, name, times} = system;
  const mean = times.reduce((sum, time) => sum + time, 0) / (times.length || 1);
  return h('tr', {key: index, 'aria-selected': String(chosen.includes(index)),
    class: `${startsStage ? 'first' : ''} ${system.enabled ? '' : 'off'}`},
  h('td.dim.right', {}, startsStage && system.stage),
  h('td', {}, h('input.switch', {
    type: 'checkbox', 'aria-label': `Run ${name}`, checked: system.enabled, disabled: cannotEdit(),
    onchange: event => act('systems', 'switch', {system: index, on: +event.target.checked}),
  })),
  h('td', {}, h('button.quiet.system', {style: colour(index), onclick: then(() => choose(index))}, name),
    system.options.map(option => h('span.chip', {}, option))),
  h('td', {}, sparkline(system)),
  h('td.right', {}, duration(mean)),
  h('td.right.dim', {}, duration(Math.max(0, ...times))),
  h('td.wide', {title: `writes ${system.writes.join(', ')}\nsends ${system.sends.join(', ')}\n` +
    `reads ${system.reads.join(', ')}`},
  [...system.writes, ...system.sends].join(', '), ' ', h('span.dim', {}, system.reads.join(', '))));
}

/** @param {Schedule} schedule */
function table({name, systems}) {
  return systems.length > 0 && h('section.card', {key: String(name)},
    h('h3', {}, name ? `Schedule ${name}` : 'Schedule of eg_run'),
    h('table', {},
      h('tr', {}, h('th.right', {}, 'Stage'), h('th', {}, 'On'), h('th', {}, 'System'),
        h('th', {}, 'Last 120 frames'), h('th.right', {}, 'Mean'), h('th.right', {}, 'Most'),
        h('th.wide', {}, h('b', {}, 'Writes or sends'), ', and reads')),
      systems.map((system, i) => row(system, !i || system.stage !== systems[i - 1].stage))));
}

/** @param {Schedule[]} schedules */
function apart(schedules) {
  if (chosen.length < 2) return 'Choose two systems to see why they are kept apart.';
  const {reply} = live('apart', {a: chosen[0], b: chosen[1]}, 5000, chosen.join());
  if (!reply || reply.reasons.length) return reply && reply.reasons.join(' ');
  const [early, late] = schedules.map(({systems}) => systems.filter(system => chosen.includes(system.index)))
    .find(pair => pair.length === 2) || [];
  if (!early) return 'They are in different schedules.';
  if (early.stage === late.stage) return 'Nothing keeps them apart: they share a stage.';
  return `Their access does not keep them apart. ${shortName(late)} waits for another system.`;
}

export function systemsPanel() {
  const {reply} = live('systems', {}, SELDOM);
  if (!reply) return null;
  const systems = new Map(reply.schedules.flatMap(schedule => schedule.systems)
    .map(system => [system.index, system]));
  if (!systems.size) return h('div.detail', {}, hint('This world has no systems.'));
  return h('div.detail', {}, timeline(reply.calls.filter(call => systems.has(call.system)), systems),
    h('p.note', {id: 'apart', role: 'status', class: chosen.length < 2 && 'dim'}, apart(reply.schedules)),
    refusal('systems'), reply.schedules.map(table));
}
