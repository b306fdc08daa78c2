import { allValues, countValues } from '../../schema/enumerate.ts';
import { array, type HeadedShape, type Shape, type Variant, variantOf } from '../../schema/shapes.ts';
import { blank } from '../../schema/values.ts';
import { element } from '../../view/dom.ts';
import { fieldOf } from '../anatomy.ts';
import { toJson } from '../script.ts';
import { inWords, labelOf } from '../words.ts';

interface Control {
  readonly node: HTMLElement;
  read(): unknown;
}

const MOST_IN_A_MENU = 32;

const fitsMenu = (shape: Shape): boolean => countValues(shape) <= MOST_IN_A_MENU;

function scalarControl(shape: Shape, value: unknown, names: readonly string[]): Control {
  if (shape.kind === 'enum' || fitsMenu(shape)) {
    const values = allValues(shape);
    const node = element(
      'select',
      'input',
      ...values.map((each) => element('option', '', inWords(shape, each, names))),
    );
    node.selectedIndex = values.findIndex((each) => toJson(each) === toJson(value));
    return { node, read: () => values[node.selectedIndex] };
  }
  const node = Object.assign(element('input', 'input'), { required: true, value: `${value}` });
  if (shape.kind === 'int') {
    Object.assign(node, { type: 'number', min: shape.min, max: shape.max });
    return { node, read: () => node.valueAsNumber };
  }
  node.pattern = '\\d+|0x[\\da-fA-F]+';
  return { node, read: () => BigInt(node.value) };
}

/** What the head of this value says. */
function headOf(shape: HeadedShape, value: unknown): { label: string; value: unknown } {
  if (shape.kind === 'nullable') return { label: 'given', value: value !== null };
  return shape.kind === 'list'
    ? { label: 'how many', value: (value as unknown[]).length }
    : { label: 'kind', value: fieldOf(value, 'kind') };
}

/** The controls for what follows a head. They keep as much of `value` as fits. */
function bodyControls(
  shape: HeadedShape,
  head: unknown,
  name: string,
  value: unknown,
  names: readonly string[],
): Control {
  if (shape.kind === 'list') {
    const items = array(shape.item, Math.min(Math.max(Math.trunc(head as number) || 0, 0), shape.max));
    return inputControls(
      items,
      name,
      blank(items).map((none, at) => (value as unknown[])[at] ?? none),
      names,
    );
  }
  const nothing = (read: Control['read']): Control => ({ node: element('span', ''), read });
  if (shape.kind === 'nullable')
    return head ? inputControls(shape.item, name, value ?? blank(shape.item), names) : nothing(() => null);
  const variant = variantOf(shape, { kind: head }) as Variant;
  if (variant.shape.fields.length === 0) return nothing(() => ({ kind: head }));
  const { node, read } = inputControls(
    variant.shape,
    variant.name,
    variantOf(shape, value) === variant ? value : blank(variant.shape),
    names,
  );
  return { node, read: () => ({ kind: head, ...(read() as object) }) };
}

/** A control for the head, and others that change with it. */
function headedControls(
  shape: HeadedShape,
  name: string,
  value: unknown,
  names: readonly string[],
): Control[] {
  const first = headOf(shape, value);
  const head = inputControls(shape.head, first.label, first.value, names);
  let body = bodyControls(shape, first.value, name, value, names);
  head.node.onchange = () => {
    const old = body;
    body = bodyControls(shape, head.read(), name, shape.kind === 'list' ? old.read() : value, names);
    old.node.replaceWith(body.node);
  };
  return [head, { node: body.node, read: () => body.read() }];
}

/** Labelled controls for every scalar of a schema, filled in with `value`. */
export function inputControls(shape: Shape, name: string, value: unknown, names: readonly string[]): Control {
  const group = (controls: Control[]): HTMLElement =>
    element(
      'fieldset',
      '',
      element('legend', 'general-label', labelOf(name)),
      ...controls.map(({ node }) => node),
    );
  if (shape.kind === 'array') {
    const items = (value as unknown[]).map((item, index) =>
      inputControls(shape.item, `${name} ${index}`, item, names),
    );
    return { node: group(items), read: () => items.map(({ read }) => read()) };
  }
  if (shape.kind === 'struct') {
    const parts = shape.fields.map((field) =>
      inputControls(field.shape, field.name, fieldOf(value, field.name), names),
    );
    return {
      node: group(parts),
      read: () => Object.fromEntries(shape.fields.map((field, index) => [field.name, parts[index].read()])),
    };
  }
  if ('head' in shape && !fitsMenu(shape)) {
    const [head, body] = headedControls(shape, name, value, names);
    return { node: group([head, body]), read: body.read };
  }
  const { node, read } = scalarControl(shape, value, names);
  return {
    node: element('label', 'general-field', element('span', 'general-label', labelOf(name)), node),
    read,
  };
}
