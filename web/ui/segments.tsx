import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Props<Value> {
  label: string;
  choices: readonly (readonly [value: Value, label: ComponentChildren])[];
  value: Value;
  note?: string;
  onChange(value: Value): void;
}

/** A row of radio buttons. */
export function Segments<Value>({ label, choices, value, note, onChange }: Props<Value>): VNode {
  const name = useId();
  return (
    <fieldset class="field">
      <legend class="field-label">{label}</legend>
      <div class="segments">
        {choices.map(([choice, text]) => (
          <label key={String(choice)}>
            <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
            {text}
          </label>
        ))}
      </div>
      {note && <p class="muted small">{note}</p>}
    </fieldset>
  );
}
