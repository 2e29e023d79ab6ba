// The entities as a tree along one relation, or as the results of a search. Each list is paged.
import {live} from './api.js';
import {focus, h} from './dom.js';
import {SELDOM, act, cannotEdit, count, go, hint, indexOf, pager, place, refusal, startOf, then, types,
  world} from './shared.js';

let chosenTree = '', search = '';

/** Enter was pressed in the search box, and waits for the first result of that very search. */
let isEntering = false;

/**
 * By open parent, and '' for the top: the starts of its pages.
 * @type {Map<string, string[]>}
 */
const open = new Map();

/** At first the tree is one that cascades, since that is how things are put together. */
export function treeId() {
  const trees = types().filter(type => type.tree);
  return chosenTree || (trees.find(type => type.cascade) || trees[0] || {id: '0'}).id;
}

/** The last entity that the tree was opened for, and the last that it was scrolled to. */
let revealed = '', scrolled = '';

/**
 * Opens the way to an entity that was reached by a link.
 * @param {Entity} entity
 */
export function reveal({id, ancestors}) {
  if (revealed === id) return;
  revealed = id;
  if (!search) for (const ancestor of ancestors) open.set(ancestor.id, open.get(ancestor.id) || []);
}

export function scrollToChosen() {
  const chosen = document.querySelector('[role=treeitem][aria-selected=true]');
  if (!chosen || scrolled === place().id) return;
  scrolled = place().id;
  chosen.scrollIntoView({block: 'nearest'});
}

/** @param {Row} row */
function toggle(row) {
  if (!open.delete(row.id) && row.children) open.set(row.id, []);
}

/**
 * Up and Down move through a list of choices.
 * @param {KeyboardEvent} event
 * @param {number} step
 */
export function moveAmong(event, step) {
  const list = /** @type {HTMLElement} */ (event.currentTarget).closest('.list');
  const items = [.../** @type {HTMLElement} */ (list).querySelectorAll('.item')];
  moveTo(event, items[items.indexOf(/** @type {Element} */ (event.currentTarget)) + step]);
}

/** @param {KeyboardEvent} event @param {Element | null} next */
function moveTo(event, next) {
  event.preventDefault();
  if (!(next instanceof HTMLElement)) return;
  next.focus();
  next.click();
}

/** @param {Row} row @param {KeyboardEvent} event */
function onKey(row, event) {
  const group = /** @type {HTMLElement} */ (/** @type {Element} */ (event.currentTarget).parentElement);
  if (['ArrowDown', 'ArrowUp'].includes(event.key)) moveAmong(event, event.key === 'ArrowUp' ? -1 : 1);
  else if (event.key === (open.has(row.id) ? 'ArrowLeft' : 'ArrowRight')) toggle(row);
  else if (event.key === 'ArrowLeft') moveTo(event, group.previousElementSibling);
  else if (event.key === 'Enter') focus('.detail input');
}

/** @param {Row} row @param {number} depth @param {boolean} isFirst @returns {Child} */
function item(row, depth, isFirst) {
  const isOpen = open.has(row.id) && row.children > 0, isChosen = row.id === place().id;
  return [
    h('div.item', {
      key: row.id, role: 'treeitem', tabindex: isChosen || isFirst ? 0 : -1, style: `--depth: ${depth}`,
      class: !row.active && 'inactive', 'aria-level': depth + 1, 'aria-selected': String(isChosen),
      'aria-expanded': row.children > 0 && String(isOpen),
      onclick: () => go(place().panel, row.id), onkeydown: then(event => onKey(row, event)),
    },
    h('span.twist', {onclick: then(() => toggle(row))}),
    h('span.name', {}, row.name || indexOf(row.id)),
    h('span.summary', {}, row.summary),
    row.children > 0 && h('span.number', {}, count(row.children))),
    isOpen && list(row.id, depth + 1),
  ];
}

/** @param {string} parent @param {number} depth */
function list(parent, depth) {
  const starts = open.get(parent) || [];
  open.set(parent, starts);
  const params = {tree: treeId(), after: startOf(starts), ...parent ? {parent} : {search}};
  const {reply, current, whole} = live('entities', params, SELDOM, parent);
  if (isEntering && !parent && current && reply && (whole || reply.rows.length)) {
    isEntering = false;
    if (reply.rows.length) go(place().panel, reply.rows[0].id);
    setTimeout(() => focus('.list .item'));
  }
  return h('div', {key: `list ${parent}`, role: 'group', style: `--depth: ${depth}`},
    reply && reply.rows.map((row, i) => item(row, depth, !depth && !i)),
    !whole && search && !parent && hint('Searching…'),
    whole && reply && !reply.rows.length && hint('Nothing is found.'),
    whole && reply && pager(starts, reply.after));
}

/** @param {string} control @param {string} parent */
export async function create(control, parent = '0') {
  const made = await act(control, 'edit', {verb: 'create', type: treeId(), to: parent});
  if (!made) return;
  if (parent !== '0' && !open.has(parent)) open.set(parent, []);
  go('entities', made.id);
}

export function tree() {
  const choices = [...types().filter(type => type.tree), {id: '0', name: 'no tree'}];
  return h('aside', {},
    h('div.tools', {},
      h('input', {
        id: 'search', type: 'search', placeholder: 'Name, #number or type', value: search,
        'aria-label': 'Search', maxlength: 60, autocomplete: 'off',
        onkeydown: then((/** @type {KeyboardEvent} */ event) =>
          isEntering = ['ArrowDown', 'Enter'].includes(event.key)),
        oninput: then((/** @type {any} */ event) => {
          search = event.target.value;
          revealed = scrolled = '';
          open.clear();
        }),
      }),
      h('select', {
        id: 'tree', 'aria-label': 'Tree',
        onchange: then((/** @type {any} */ event) => {
          chosenTree = event.target.value;
          scrolled = '';
          open.clear();
        }),
      }, choices.map(({id, name}) => h('option', {value: id, selected: id === treeId()}, name))),
      h('button', {id: 'create', disabled: cannotEdit(), onclick: () => create('create')}, 'New')),
    refusal('create'),
    h('div.list', {key: 'list', role: 'tree'}, types().length === world().types && list('', 0)),
    h('a.foot', {href: '#entities/', 'aria-current': !place().id && place().panel === 'entities' && 'page'},
      'Resources'));
}
