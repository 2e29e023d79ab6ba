// The Queries panel: the declared queries with counts, plans and matches, and why an entity is not one.
import {live} from './api.js';
import {h} from './dom.js';
import {SELDOM, count, hint, link, pager, place, startOf, then} from './shared.js';
import {moveAmong} from './tree.js';
import {typedQuery} from './typed.js';

/** `chosen` is a declared query's number, or 0 for the typed one. */
let chosen = 0, candidate = '';

/** @type {string[]} */
let starts = [];

/** @param {Replies['queries']['rows']} rows */
function list(rows) {
  return h('div.list', {role: 'listbox', 'aria-label': 'Queries'}, rows.map(row =>
    h('div.item', {
      key: row.number, role: 'option', tabindex: row.number === chosen ? 0 : -1,
      'aria-selected': String(row.number === chosen),
      onclick: then(() => [chosen, starts] = [row.number, []]),
      onkeydown: event => void (/^Arrow(Up|Down)$/.test(event.key) &&
        moveAmong(event, event.key === 'ArrowUp' ? -1 : 1)),
    }, h('span.name', {}, row.name),
    row.number > 0 && h('span.number', {}, count(row.count)))));
}

/** @param {Verdict} verdict */
function verdictLine({name, matches, unknown, clause, note, tried = []}) {
  if (unknown) return h('div.line.verdict', {}, h('span.chip.warn', {}, `too slow to tell as ${name}`));
  return h('div.line.verdict', {},
    h('span.chip', {class: matches ? 'good' : 'bad'}, `${matches ? 'matches' : 'not'} as ${name}`),
    clause && ['fails', h('code', {}, clause)],
    tried.map(({subject, entity}, i) => [i ? 'and' : 'with', `${subject} =`, link(entity)]),
    h('span.dim', {}, note));
}

/** @param {Params} query */
function why(query) {
  const entity = candidate || place().id;
  const {reply, error} = entity ? live('why', {...query, entity}, SELDOM) : {reply: null, error: ''};
  return h('section.card', {id: 'why'},
    h('h3', {}, 'Does it match?', reply && !error && link(reply.entity)),
    h('div.body', {},
      h('input', {id: 'candidate', value: candidate, placeholder: "An entity's name or #number",
        autocomplete: 'off', oninput: then((/** @type {any} */ event) => candidate = event.target.value)}),
      error ? h('p.dim', {}, error) : reply && reply.subjects.map(verdictLine)));
}

/** @param {string} subject */
function matches(subject) {
  const {reply, whole} = live('entities', {query: chosen, after: startOf(starts)}, SELDOM, `query ${chosen}`);
  return h('section.card', {id: 'matches'}, h('h3', {}, 'Matches', h('span.dim', {}, `as ${subject}`)),
    reply && h('div.body', {},
      h('div.cloud', {}, reply.rows.length ? reply.rows.map(row => link(row))
        : h('span.dim', {}, whole ? 'None.' : 'Searching…')),
      whole && pager(starts, reply.after)));
}

/** @param {Replies['query']} query */
function planCard({plans}) {
  return h('section.card', {id: 'plan'}, h('h3', {}, 'Plan'), h('div.body.plans', {}, plans.map(plan =>
    h('div', {}, h('span.dim', {}, plan.start), h('ol', {}, plan.steps.map(step => h('li', {}, step)))))));
}

/** @param {string} text Of a typed query. */
function explain(text) {
  const {reply} = live('query', {text}, 5000, 'typed');
  return [why({text}), reply && planCard(reply)];
}

function details() {
  const {reply: query} = live('query', {query: chosen}, 5000);
  if (!query) return null;
  return [
    h('h2', {}, query.name,
      query.systems.length > 0 && h('span.dim', {}, `used by ${query.systems.join(', ')}`)),
    h('div.cloud', {id: 'clauses'}, query.clauses.map(clause => h('code', {}, clause))),
    query.clauses.some(clause => clause.includes(' changed ')) &&
      hint('Here "changed" counts from the last loop outside any system.'),
    planCard(query),
    query.subjects.length > 0 && [why({query: chosen}), matches(query.subjects[0])],
  ];
}

export function queriesPanel() {
  const {reply} = live('queries', {}, SELDOM);
  const rows = reply ? reply.rows : [], ours = rows.filter(row => /^Eg[A-Z]/.test(row.name));
  const typed = {number: 0, name: 'Type a query…', count: 0};
  return [h('aside', {}, list([typed, ...rows.filter(row => !ours.includes(row)), ...ours])),
    h('div.detail', {}, chosen ? details() : typedQuery(explain))];
}
