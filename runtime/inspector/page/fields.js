// The fields of one value, each with the editor for its kind.
import {h} from './dom.js';
import {act, cannotEdit, link, nameOf, refusal, refusals, then} from './shared.js';

/** The type whose value is shown whole, however long it is. */
export const shown = {whole: '0'};

/** @param {Params} owner @param {Field} field */
const controlOf = (owner, field) => `${owner.id} ${owner.type} ${owner.to} ${field.path}`;

/**
 * Enter, or leaving the box, sends its text. Escape takes it back.
 * @param {string} control @param {string} value @param {Params} edit @param {import('./dom.js').Props} props
 */
export function textBox(control, value, edit, props) {
  const refused = refusals.get(control);
  const send = (/** @type {string} */ text) => act(control, 'edit', {...edit, text});

  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  function onkeydown(event) {
    const box = event.target;
    const step = (Number(event.key === 'ArrowUp') - Number(event.key === 'ArrowDown')) *
      (event.shiftKey ? 10 : 1);
    if (event.key === 'Escape') {
      box.onchange = null;
      box.value = value;
      refusals.delete(control);
    } else if (step && props.inputmode && Math.abs(Number(box.value)) < 1e12) {
      event.preventDefault();
      send(box.value = String(Number((Number(box.value) + step).toPrecision(14))));
    }
  }
  return h('input', {
    key: control, value: refused ? refused.text : value, class: refused && 'refused', spellcheck: 'false',
    autocomplete: 'off', readonly: cannotEdit(), onkeydown, onchange: event => send(event.target.value),
    ...props,
  });
}

/** @param {Params} owner @param {Field} field */
function editor(owner, field) {
  const control = controlOf(owner, field), edit = {...owner, verb: 'set', path: field.path};
  const label = {'aria-label': field.path || 'value', title: field.doc};
  if (field.locked) return h('span.locked', label, field.value);
  if (field.editor === 'bool') {
    return h('input', {...label, type: 'checkbox', checked: field.value === 'true', disabled: cannotEdit(),
      onchange: event => act(control, 'edit', {...edit, text: event.target.checked})});
  }
  if (field.choices) {
    const choices = field.choices.includes(field.value) ? field.choices : [field.value, ...field.choices];
    const onchange = (/** @type {any} */ event) => act(control, 'edit', {...edit, text: event.target.value});
    return h('select', {...label, disabled: cannotEdit(), onchange},
      choices.map(name => h('option', {selected: name === field.value}, name)));
  }
  if (field.entity) {
    const isNone = field.value === '0', isType = !field.entity.alive && field.entity.name;
    return [textBox(control, isNone ? '' : nameOf(field.entity), edit, {...label, placeholder: 'none'}),
      !isNone && !isType && link({...field.entity, name: field.entity.alive ? 'show' : null})];
  }
  const isNumber = field.editor === 'integer' || field.editor === 'float';
  return textBox(control, field.value, edit, {...label, inputmode: isNumber && 'decimal'});
}

/**
 * Splits `a.b[2]` into `a.b` and `2`.
 * @param {string} path
 */
function split(path) {
  const [, holder, member, index] = /^(.*?)(?:\.?([^.[\]]*)|\[(\d+)\])$/.exec(path) || [];
  // The vectors of cglm, and so of a Transform, come as the array `raw`.
  if (/(^|\.)raw$/.test(holder) && Number(index) < 4)
    return {holder: holder.slice(0, -'.raw'.length), last: 'xyzw'[Number(index)]};
  return {holder, last: index || member};
}

/**
 * The numbers of a vector, a colour or an array share lines.
 * @param {Field[]} fields
 */
function lines(fields) {
  /** @param {Field} field */
  const isShort = field => ['integer', 'float'].includes(field.editor) &&
    /(\]|(^|\.).)$/.test(field.path);
  /** @type {Field[][]} */
  const all = [];
  for (const field of fields) {
    const line = all[all.length - 1];
    const joins = line && line.length < 4 && isShort(field) && isShort(line[0]) &&
      split(line[0].path).holder === split(field.path).holder && line[0].doc === field.doc;
    if (joins) line.push(field);
    else all.push([field]);
  }
  return all;
}

/** @param {Params} owner The entity, the type, and a pair's target. @param {Value} value */
export function fieldsOf(owner, value) {
  return value.fields.length > 0 && h('div.fields', {},
    lines(value.fields).map((line, i, all) => {
      const [{path, doc}] = line, isShared = line.length > 1;
      return h('div.field', {key: path},
        h('span.label', {title: path}, isShared ? split(path).holder : path || 'value'),
        h('span.editors', {}, line.map(field =>
          [isShared && h('i', {}, split(field.path).last), editor(owner, field)])),
        h('span.doc', {title: doc}, (i === 0 || all[i - 1][0].doc !== doc) && doc),
        line.map(field => refusal(controlOf(owner, field))));
    }),
    value.more && (shown.whole === owner.type ? h('span.dim', {}, 'The rest is too long to show.')
      : h('button.quiet', {onclick: then(() => shown.whole = String(owner.type))}, 'Show more')));
}
