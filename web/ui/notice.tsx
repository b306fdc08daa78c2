import type { ComponentChildren, VNode } from 'preact';

interface Props {
  title: string;
  text?: string;
  /** Without one, the notice shows that something is under way. */
  icon?: VNode;
  children?: ComponentChildren;
}

/** A screen that says one thing. */
export function Notice({ title, text, icon, children }: Props): VNode {
  return (
    <main class="page narrow stack notice" aria-live="polite">
      {icon ?? <span class="spinner" />}
      <h1>{title}</h1>
      {text && <p class="muted">{text}</p>}
      {children && <div class="row">{children}</div>}
    </main>
  );
}
