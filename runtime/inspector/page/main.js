// The frame around the panels: tabs, the game's controls, and the keys.
import {connection, live, tracking} from './api.js';
import {focus, h, morphChildren} from './dom.js';
import {entitiesPanel} from './entities.js';
import {memoryPanel} from './memory.js';
import {queriesPanel} from './queries.js';
import {relationsPanel} from './relations.js';
import {OFTEN, act, cannotEdit, count, go, place, refusal, refusals, world} from './shared.js';
import {systemsPanel} from './systems.js';
import {timePanel} from './time.js';
import {scrollToChosen} from './tree.js';

/** @type {Record<string, () => Child>} */
const panels = {
  entities: entitiesPanel,
  relations: relationsPanel,
  queries: queriesPanel,
  systems: systemsPanel,
  time: timePanel,
  memory: memoryPanel,
};

const pause = () => act('bar', world().paused ? 'resume' : 'pause');
const step = () => act('bar', 'step');
const undo = () => act('bar', 'undo');

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.classList.toggle('dark', dark);
}

const switchTheme = () => setTheme(!document.documentElement.classList.contains('dark'));

function bar() {
  const {entities, frame, paused, readOnly, recording, undo: last} = world();
  const disabled = cannotEdit();
  return h('header', {},
    h('img', {src: 'icon.svg', alt: 'ecsgen', width: 18, height: 18}),
    h('nav', {}, Object.keys(panels).map((name, i) =>
      h('a', {href: `#${name}/${place().id}`, 'aria-current': name === place().panel && 'page'},
        name[0].toUpperCase() + name.slice(1), h('kbd', {}, i + 1)))),
    refusal('bar'),
    h('span.status', {},
      readOnly && frame > 0 && h('span.chip', {}, 'read-only'),
      recording && h('span.chip.bad', {}, 'recording'),
      paused && h('span.chip.warn', {}, 'paused'),
      h('span', {id: 'entities'}, h('b', {}, count(entities)), ' entities'),
      h('span', {}, 'frame ', h('b', {id: 'frame'}, count(frame)))),
    h('div.controls', {},
      h('button', {id: 'undo', disabled: disabled || !last, title: last ? `Undo ${last}` : '', onclick: undo},
        'Undo', h('kbd', {}, 'U')),
      h('button', {id: 'pause', disabled, onclick: pause}, paused ? 'Resume' : 'Pause', h('kbd', {}, 'P')),
      h('button', {id: 'step', disabled, onclick: step}, 'Step', h('kbd', {}, 'S')),
      h('button', {id: 'theme', onclick: switchTheme}, 'Theme', h('kbd', {}, 'T'))));
}

function draw() {
  const {reply, error, slow} = live('world', {}, OFTEN);
  connection.trouble = error;
  const notice = error || (slow && 'Waiting for the game to call eg_inspector_poll.');
  const name = Object.keys(panels).includes(place().panel) ? place().panel : 'entities';
  const page = h('div', {}, bar(),
    notice && h('div.trouble', {key: 'trouble', role: 'alert'}, notice,
      reply && ' This is the last that it showed.'),
    h('main', {key: name, class: name}, reply && panels[name]()));
  morphChildren(/** @type {HTMLElement} */ (document.getElementById('app')), [...page.childNodes]);
  scrollToChosen();
}

let isDue = false;

// A hidden tab gets no animation frames, so it asks nothing and costs the game nothing.
connection.redraw = () => {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    tracking(draw);
  });
};

function search() {
  go('entities');
  tracking(draw);
  focus('#search');
}

/** @type {Record<string, () => unknown>} */
const keys = {p: pause, s: step, u: undo, t: switchTheme, '/': search};

document.addEventListener('keydown', event => {
  const {target, key} = event;
  const isTyping = target instanceof HTMLSelectElement ||
    (target instanceof HTMLInputElement && !['checkbox', 'range'].includes(target.type));
  if (isTyping && key === 'Escape') target.blur();
  if (isTyping || event.altKey) return;
  const panel = Object.keys(panels)[Number(key) - 1];
  const action = event.ctrlKey || event.metaKey ? key === 'z' && undo : panel ? () => go(panel) : keys[key];
  if (!action) return;
  event.preventDefault();
  action();
});

window.addEventListener('hashchange', () => {
  refusals.clear();
  connection.redraw();
});
const system = matchMedia('(prefers-color-scheme: dark)');
system.addEventListener('change', () => setTheme(system.matches));
setTheme(system.matches);
setInterval(connection.redraw, OFTEN);
connection.redraw();
