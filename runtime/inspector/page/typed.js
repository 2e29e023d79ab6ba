// A box for typing a query, with completion, a caret under a fault, and live results.
import {live} from './api.js';
import {h} from './dom.js';
import {SELDOM, count, hint, link, then, types, world} from './shared.js';

const WORDS = ['has', 'lacks', 'or', 'not', 'is', 'any', 'maybe', 'nearest', 'deep', 'once', 'both ways',
  'parents first', 'children first', 'may be inactive', 'self'];

/** `accepted` is the last text without a fault, whose results stay while the next is typed. */
let text = '', accepted = '', cursor = 0;

/**
 * The words that may follow a clause's beginning.
 * @param {string} clause
 */
function wordsAfter(clause) {
  const named = (/** @type {string} */ role) =>
    types().filter(type => type.role === role).map(type => type.name);
  if (/\b(has|lacks|or)\s+$/.test(clause)) return named('component');
  const subjects = [...text.matchAll(/(?:^|,)\s*(\w+)(?=\s)|(\w+)\s*,/g)].map(found => found[1] || found[2]);
  return [...new Set([...subjects.filter(word => /^[a-z]/.test(word)), ...named('relation'), ...WORDS])];
}

/** The word that ends at the cursor, and what it may become. */
function completions() {
  const [, clause, start] = /([^,]*?)([\w.]*)$/.exec(text.slice(0, cursor)) || ['', '', ''];
  const words = wordsAfter(clause), isSubject = !clause.trim() && start.length < 2;
  const fits = (/** @type {string} */ word) => word.toLowerCase().startsWith(start.toLowerCase());
  return {start, words: start && !isSubject && !words.includes(start) ? words.filter(fits).slice(0, 12) : []};
}

/** @param {string} word */
function complete(word) {
  const box = /** @type {HTMLInputElement} */ (document.getElementById('typed'));
  box.focus();
  box.setRangeText(word, cursor - completions().start.length, cursor, 'end');
  read(box);
}

/** @param {HTMLInputElement} box */
function read(box) {
  text = box.value;
  cursor = box.selectionStart || 0;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [first] = completions().words;
  if (event.key !== 'Tab' || event.shiftKey || !first) return;
  event.preventDefault();
  complete(first);
}

/**
 * A column counts bytes.
 * @param {string} error
 */
function fault(error) {
  const [, column, message] = /^column (\d+): ([^]*)$/.exec(error) || [];
  if (!column) return h('pre.fault', {}, error);
  const before = new TextDecoder().decode(new TextEncoder().encode(text).slice(0, Number(column) - 1));
  return h('pre.fault', {role: 'alert'}, `${' '.repeat(before.length)}^ ${message}`);
}

/** @param {Replies['typed']} reply */
function results({subjects, matches, count: rows, cut}) {
  return h('section.card', {id: 'results'},
    h('h3', {}, `${cut ? 'At least ' : ''}${count(rows)} ${rows === 1 ? 'row' : 'rows'}`,
      rows > matches.length && h('span.dim', {}, `the first ${matches.length}`),
      cut && !world().paused && h('span.end.dim', {}, 'Pause the game to count further.')),
    h('table', {}, h('tr', {}, subjects.map(name => h('th', {}, name))),
      matches.map(row => h('tr', {}, row.map(ref =>
        h('td', {}, ref.id === '0' ? h('span.dim', {}, 'empty')
          : [link(ref), h('span.summary', {}, ref.summary)]))))));
}

/** @param {(text: string) => Child} explain */
export function typedQuery(explain) {
  const {reply, error, whole} = text.trim() ? live('typed', {text}, SELDOM)
    : {reply: undefined, error: '', whole: false};
  if (whole && !error) accepted = text;
  const reread = then((/** @type {any} */ event) => read(event.target));
  return [
    h('input', {id: 'typed', value: text, placeholder: 'child ChildOf parent, parent has Health',
      'aria-label': 'Query', maxlength: 1000, spellcheck: 'false', autocomplete: 'off',
      oninput: reread, onkeyup: reread, onclick: reread, onkeydown: then(onKey)}),
    whole && error ? fault(error) : h('pre.fault'),
    h('div.cloud', {id: 'completions'}, completions().words.map((word, i) =>
      h('button', {tabindex: -1, onclick: then(() => complete(word))}, word, !i && h('kbd', {}, 'Tab')))),
    reply ? h('div', {key: 'results', class: error && 'stale'}, results(reply), accepted && explain(accepted))
      : hint('Type the clauses of an EG_QUERY. The results follow the game.'),
  ];
}
