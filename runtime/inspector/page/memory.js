// The Memory panel: by archetype, relation, index and query, the largest first.
import {live} from './api.js';
import {h} from './dom.js';
import {bytes, count, then} from './shared.js';

const HUES = {Archetypes: 217, Relations: 160, Indices: 38, Queries: 280, Names: 340, Other: 195};
const AT_FIRST = 8;

/**
 * The kinds whose parts are all shown.
 * @type {Set<string>}
 */
const unfolded = new Set();

/** @param {Part[]} parts */
const sum = parts => parts.reduce((total, part) => total + part.bytes, 0);

/** @typedef {{kind: string, colour: string, parts: Part[]}} Kind */

/** @param {Kind} kind @param {number} largest */
function table({kind, colour, parts}, largest) {
  const isFolded = !unfolded.has(kind);
  const fold = then(() => unfolded.delete(kind) || unfolded.add(kind));
  return h('section.card', {key: kind, style: colour, 'aria-label': kind},
    h('h3', {}, kind, h('span.dim', {}, bytes(sum(parts))), parts.length > AT_FIRST &&
      h('button.quiet.end', {onclick: fold}, isFolded ? `Show all ${parts.length}` : 'Show the largest')),
    h('table', {}, parts.slice(0, isFolded ? AT_FIRST : undefined).map(part => h('tr', {},
      h('td.wide', {title: part.name}, part.name),
      h('td.right.dim.figure', {title: 'Entities, pairs or entries'}, part.count > 0 && count(part.count)),
      h('td.right.figure', {}, bytes(part.bytes)),
      h('td', {}, h('div.meter', {}, h('div', {style: `width: ${100 * part.bytes / largest}%`})))))));
}

export function memoryPanel() {
  const {reply} = live('memory', {}, 1000);
  if (!reply) return null;
  const parts = [...reply.parts].sort((a, b) => b.bytes - a.bytes);
  const kinds = Object.entries(HUES)
    .map(([kind, hue]) => ({kind, colour: `--hue: ${hue}`, parts: parts.filter(part => part.kind === kind)}))
    .filter(kind => kind.parts.length);
  return h('div.detail', {},
    h('h2', {}, bytes(reply.bytes),
      h('span.dim', {}, `${count(reply.archetypes)} archetypes, ${count(reply.pairs)} pairs`)),
    h('div.shares', {}, kinds.map(({kind, colour, parts: own}) =>
      h('div', {style: `${colour}; flex-grow: ${sum(own)}`, title: `${kind}: ${bytes(sum(own))}`},
        sum(own) > reply.bytes / 14 && kind))),
    kinds.map(kind => table(kind, parts[0].bytes)));
}
