import type { VNode } from 'preact';
import { prefer, preferences } from '../app/preferences.ts';

interface Props {
  label: string;
  layout: 'field' | 'seat-plan';
  value: string;
  autocomplete: 'nickname' | 'off';
  placeholder?: string;
  onName(name: string): void;
}

export function NameInput({ label, layout, onName, ...rest }: Props): VNode {
  return (
    <label class={layout}>
      <span class="field-label">{label}</span>
      <input
        class="input"
        maxLength={20}
        {...rest}
        onInput={({ currentTarget }) => onName(currentTarget.value)}
      />
    </label>
  );
}

export function NameField(): VNode {
  return (
    <NameInput
      label="Your name"
      layout="field"
      autocomplete="nickname"
      value={preferences.value.name}
      onName={(name) => prefer({ name })}
    />
  );
}
