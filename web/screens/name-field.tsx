import type { VNode } from 'preact';
import { prefer, preferences } from '../app/preferences.ts';

export function NameField(): VNode {
  return (
    <label class="field">
      <span class="field-label">Your name</span>
      <input
        class="input"
        maxLength={20}
        autocomplete="nickname"
        value={preferences.value.name}
        onInput={({ currentTarget }) => prefer({ name: currentTarget.value })}
      />
    </label>
  );
}
