import { allValues, countValues } from '../../schema/enumerate.ts';
import type { Shape } from '../../schema/shapes.ts';
import { element } from '../../view/dom.ts';
import { fieldOf, inWords, labelOf } from '../words.ts';

interface Control {
  readonly node: HTMLElement;
  read(): unknown;
}

const MOST_IN_A_MENU = 32;

function scalarControl(shape: Shape, value: unknown, names: readonly string[]): Control {
  if (shape.kind === 'enum' || countValues(shape) <= MOST_IN_A_MENU) {
    const values = allValues(shape);
    const node = element(
      'select',
      'input',
      ...values.map((each) => element('option', '', inWords(shape, each, names))),
    );
    node.selectedIndex = values.indexOf(value);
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
  const { node, read } = scalarControl(shape, value, names);
  return {
    node: element('label', 'general-field', element('span', 'general-label', labelOf(name)), node),
    read,
  };
}
