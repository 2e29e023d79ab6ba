// The Relations panel: an entity in the middle, pairs that lead to it on the left, and its own on the right.
import {h} from './dom.js';
import {chosenEntity, gone, pairsOf} from './entities.js';
import {go, hint, hue, link, nameOf, place} from './shared.js';
import {tree} from './tree.js';

const WIDTH = 900, NODE_WIDTH = 220, NODE_HEIGHT = 26, LINE = 32, MIDDLE_WIDTH = 170;

/**
 * The entities that the walk has come by.
 * @type {Ref[]}
 */
let trail = [];

/** @param {string} text @param {number} room */
const cut = (text, room) => text.length > room ? `${text.slice(0, Math.max(0, room - 1))}…` : text;

/** @param {(event: Event) => unknown} action */
function pressable(action) {
  return {tabindex: 0, role: 'button', onclick: action,
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === 'Enter' && action(event) || undefined};
}

/** @param {Pair} pair @param {number} x @param {number} y */
function node({other, fields}, x, y) {
  const name = cut(nameOf(other), 28);
  const values = fields.map(field => `${field.path} ${field.value}`.trim());
  return h('g.node', {key: other.id, 'aria-label': nameOf(other),
    ...pressable(() => go('relations', other.id))},
    h('title', {}, [nameOf(other), other.summary, ...values].filter(Boolean).join('\n')),
    h('rect', {x, y: y - NODE_HEIGHT / 2, width: NODE_WIDTH, height: NODE_HEIGHT, rx: 5}),
    h('text', {x: x + 9, y: y + 4}, name),
    h('text.aside', {x: x + NODE_WIDTH - 9, y: y + 4},
      name.length < 22 && cut(values.join(', ') || other.summary || '', 29 - name.length)));
}

/** @param {number} x @param {number} y @param {number} way 1 points right, and -1 left. */
const arrow = (x, y, way) => h('path.tip', {d: `M${x} ${y}l${-7 * way} -3.5v7z`});

/** @param {Entity} entity @param {Group[]} groups */
function measure(entity, groups) {
  const pages = groups.map(group => ({group, ...pairsOf(entity, group)}));
  return {pages, height: pages.reduce((sum, page) => sum + (page.pairs.length + 1) * LINE, 0)};
}

/** @param {ReturnType<typeof measure>} side @param {boolean} isRight @param {number} middle */
function column({pages, height}, isRight, middle) {
  const x = isRight ? WIDTH - NODE_WIDTH - 2 : 2;
  const near = (WIDTH + (isRight ? MIDDLE_WIDTH : -MIDDLE_WIDTH)) / 2, far = isRight ? x : x + NODE_WIDTH;
  let y = middle - height / 2 - LINE;
  return pages.map(({group, pairs, range, turn}, i) => {
    const top = (y += LINE) + 10;
    const port = middle + (i + 0.5 - pages.length / 2) * Math.min(10, 36 / pages.length);
    const bend = (near + far) / 2;
    return h('g', {key: group.relation.id + group.way, style: hue(nameOf(group.relation))},
      h('text.relation', {x, y: top}, cut(nameOf(group.relation), 16)),
      range && h('text.aside.turn', {x: x + NODE_WIDTH, y: top, ...pressable(turn(1))}, `${range} ›`),
      group.way !== 'out' && arrow(near, port, isRight ? -1 : 1),
      pairs.map(pair => {
        y += LINE;
        return [h('path.edge', {d: `M${near} ${port}C${bend} ${port} ${bend} ${y} ${far} ${y}`}),
          isRight && arrow(far, y, 1), node(pair, x, y)];
      }));
  });
}

/** @param {Entity} entity */
function graph(entity) {
  const left = measure(entity, entity.groups.filter(group => group.way === 'in'));
  const right = measure(entity, entity.groups.filter(group => group.way !== 'in'));
  const height = Math.max(left.height, right.height, 200) + 2 * LINE, middle = height / 2;
  return h('svg.graph', {viewBox: `0 0 ${WIDTH} ${height}`},
    column(left, false, middle), column(right, true, middle),
    h('g.node.middle', {key: 'middle', ...pressable(() => go('entities'))},
      h('title', {}, 'Show its components'),
      h('rect', {x: (WIDTH - MIDDLE_WIDTH) / 2, y: middle - 22, width: MIDDLE_WIDTH, height: 44, rx: 8}),
      h('text', {x: WIDTH / 2, y: middle + 5}, cut(nameOf(entity), 19))));
}

function walk() {
  const entity = chosenEntity();
  if (!entity || !entity.alive) return entity && gone(entity);
  const seen = trail.findIndex(ref => ref.id === entity.id);
  trail = [...seen < 0 ? trail.slice(-7) : trail.slice(0, seen), entity];
  return [h('div.line.dim', {id: 'trail'}, trail.map((ref, i) => [i > 0 && '›', link(ref, 'relations')])),
    graph(entity), hint(entity.groups.length ? 'Choose a neighbour to walk to it.' : 'It is in no pair.')];
}

export function relationsPanel() {
  return [tree(), h('div.detail', {}, place().id ? walk() : hint('Choose an entity to see its relations.'))];
}
