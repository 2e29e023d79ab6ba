// The Entities panel: one entity's components and pairs, or else the resources.
import {live} from './api.js';
import {h} from './dom.js';
import {fieldsOf, shown, textBox} from './fields.js';
import {OFTEN, act, cannotEdit, count, hint, hue, indexOf, link, nameOf, place, refusal, then, types, world}
  from './shared.js';
import {create, reveal, tree, treeId} from './tree.js';

const PAIR_PAGE = 12;

/**
 * By group of pairs: how many the page skips.
 * @type {Map<string, number>}
 */
const skips = new Map();

/** The entity whose Destroy has been pressed once. */
let confirming = '';

export function chosenEntity() {
  const {reply, current} = live('entity', {id: place().id, tree: treeId(), whole: shown.whole}, OFTEN);
  if (reply && current && treeId() !== '0') reveal(reply);
  return reply;
}

/**
 * One page of a group's pairs, and a way to turn it.
 * @param {Entity} entity
 * @param {Group} group
 */
export function pairsOf(entity, group) {
  const key = `${entity.id} ${group.relation.id} ${group.way}`;
  const last = Math.floor((group.count - 1) / PAIR_PAGE) * PAIR_PAGE;
  const skip = Math.min(skips.get(key) || 0, last);
  const {reply} = live('pairs', {id: entity.id, relation: group.relation.id, skip, whole: shown.whole,
    incoming: Number(group.way === 'in')}, 2 * OFTEN, key);
  return {
    pairs: reply ? reply.pairs : [],
    range: last ? `${count(skip + 1)}–${count(Math.min(skip + PAIR_PAGE, group.count))} of ` +
      count(group.count) : '',
    turn: (/** @type {number} */ pages) =>
      then(() => skips.set(key, (skip + pages * PAIR_PAGE + last + PAIR_PAGE) % (last + PAIR_PAGE))),
  };
}

/** @param {Entity} entity @param {Group} group */
function groupCard(entity, group) {
  const {pairs, range, turn} = pairsOf(entity, group);
  const arrow = {in: '←', out: '→', both: '↔'}[group.way];
  return h('section.card.pairs', {key: group.relation.id + group.way, style: hue(nameOf(group.relation))},
    h('h3', {}, link(group.relation), h('span.dim', {}, {in: 'from', out: 'to', both: 'with'}[group.way]),
      range && h('span.end', {}, h('span.dim', {}, range),
        h('button.quiet', {'aria-label': 'Previous pairs', onclick: turn(-1)}, '‹'),
        h('button.quiet', {'aria-label': 'Next pairs', onclick: turn(1)}, '›'))),
    pairs.map(pair => {
      const [id, to] = group.way === 'in' ? [pair.other.id, entity.id] : [entity.id, pair.other.id];
      return h('div.pair', {key: pair.other.id},
        h('div.line', {}, h('span.dim', {}, arrow), link(pair.other),
          h('span.summary', {}, pair.other.summary)),
        fieldsOf({id, type: group.relation.id, to}, pair));
    }));
}

/** @param {string} id The entity's, or '0' for a resource. @param {Component} component */
function componentCard(id, component) {
  const {prefab} = component, owner = {id: prefab ? prefab.id : id, type: component.type.id};
  const control = `${id} ${owner.type}`, name = nameOf(component.type), disabled = cannotEdit();
  return h('section.card', {key: owner.type, 'aria-label': name, class: component.enabled === false && 'off'},
    h('h3', {}, link(component.type),
      prefab && h('span.end', {title: 'An edit changes the prefab'}, h('span.dim', {}, 'from'), link(prefab)),
      id !== '0' && !prefab && h('span.end', {},
        component.enabled !== undefined && h('input.switch', {
          type: 'checkbox', 'aria-label': `Enable ${name}`, checked: component.enabled, disabled,
          onchange: event => act(control, 'edit', {...owner, verb: 'switch', on: +event.target.checked}),
        }),
        h('button.quiet', {'aria-label': `Remove ${name}`, title: 'Remove', disabled,
          onclick: () => act(control, 'edit', {...owner, verb: 'remove'})}, '×'))),
    refusal(control), fieldsOf(owner, component));
}

/** @param {Entity} entity */
function adder(entity) {
  const missing = types().filter(type =>
    type.role === 'component' && !entity.components.some(held => held.type.id === type.id && !held.prefab));
  /** @param {{target: HTMLInputElement}} event */
  function add({target}) {
    const type = missing.find(one => one.name.toLowerCase() === target.value.trim().toLowerCase());
    target.setCustomValidity(type || !target.value ? '' : 'It lacks no component of that name.');
    if (!target.reportValidity() || !type) return;
    target.value = '';
    act('add', 'edit', {verb: 'add', id: entity.id, type: type.id});
  }
  return !cannotEdit() && h('div.adder', {key: 'adder'},
    h('input', {id: 'add', list: 'missing', placeholder: '+ Add a component', autocomplete: 'off',
      onchange: add, oninput: event => event.target.setCustomValidity('')}),
    h('datalist', {id: 'missing'}, missing.map(type => h('option', {value: type.name}))),
    refusal('add'));
}

/**
 * While the game runs a destroy cannot be undone, so it takes a second press.
 * @param {string} id
 */
function destroy(id) {
  const isSure = world().paused || confirming === id;
  confirming = isSure ? '' : id;
  if (isSure) act('entity', 'edit', {verb: 'destroy', id});
}

/** @param {Entity} entity */
function heading(entity) {
  const {id} = entity, disabled = cannotEdit();
  return h('div.heading', {key: id},
    h('div.line.dim', {}, [...entity.ancestors].reverse().map(ancestor => [link(ancestor), '›']),
      h('span', {title: `id ${id}`}, indexOf(id))),
    h('div.line', {},
      textBox(`${id} name`, entity.name || '', {verb: 'rename', id},
        {id: 'name', placeholder: 'Unnamed', 'aria-label': 'Name'}),
      h('label', {}, h('input.switch', {id: 'active', type: 'checkbox', checked: entity.active, disabled,
        onchange: event => act('entity', 'edit', {verb: 'activate', id, on: +event.target.checked})}),
      'active'),
      treeId() !== '0' &&
        h('button', {id: 'child', disabled, onclick: () => create('entity', id)}, 'New child'),
      h('button.danger', {id: 'destroy', disabled, onclick: then(() => destroy(id))},
        confirming === id ? 'Destroy for good?' : 'Destroy')),
    refusal(`${id} name`), refusal('entity'));
}

/** @param {Entity} entity */
export function gone(entity) {
  return hint(`Entity ${indexOf(entity.id)} has been destroyed, or does not exist in this frame.`);
}

function entityView() {
  const entity = chosenEntity();
  if (entity && confirming !== entity.id) confirming = '';
  if (!entity || !entity.alive) return entity && gone(entity);
  return [heading(entity), entity.components.map(component => componentCard(entity.id, component)),
    adder(entity), entity.groups.map(group => groupCard(entity, group))];
}

function resourcesView() {
  const {reply} = live('resources', {whole: shown.whole}, OFTEN);
  return [h('h2', {}, 'Resources'), reply && reply.resources.map(resource => componentCard('0', resource)),
    hint(reply && !reply.resources.length && 'This world has none. ',
      'Choose an entity on the left to see its components and pairs.')];
}

export function entitiesPanel() {
  return [tree(), h('div.detail', {}, place().id ? entityView() : resourcesView())];
}
