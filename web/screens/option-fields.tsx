import type { VNode } from 'preact';
import type { Guide, Options, OptionValue } from '../../src/index.ts';
import type { Title } from '../platform/catalogue.ts';
import { Segments } from '../ui/segments.tsx';
import { capitalised } from '../ui/words.ts';

export function optionLabel(guide: Guide, name: string): string {
  return guide.options?.[name]?.label ?? capitalised(name);
}

export function optionText(guide: Guide, name: string, value: OptionValue): string {
  const plain = typeof value === 'boolean' ? (value ? 'On' : 'Off') : capitalised(String(value));
  return guide.options?.[name]?.values?.[String(value)] ?? plain;
}

interface Props {
  title: Title;
  options: Options;
  onChange(options: Options): void;
}

export function OptionFields({ title: { game, guide }, options, onChange }: Props): VNode[] {
  const asked = Object.entries(game.options).filter(([name]) => !guide.options?.[name]?.isUnasked);
  return asked.map(([name, spec]) => {
    const label = optionLabel(guide, name);
    const choose = (value: OptionValue): void => onChange({ ...options, [name]: value });
    if ('values' in spec) {
      const first = guide.options?.[name]?.suggested ?? spec.values[0];
      const choices = [...new Set([first, ...spec.values])].map(
        (value) => [value, optionText(guide, name, value)] as const,
      );
      return <Segments key={name} label={label} choices={choices} value={options[name]} onChange={choose} />;
    }
    return (
      <label key={name} class="field">
        <span class="field-label">{label}</span>
        <input
          class="input"
          type="number"
          required
          min={spec.min}
          max={spec.max}
          value={String(options[name])}
          onInput={({ currentTarget }) => choose(currentTarget.value)}
        />
      </label>
    );
  });
}
