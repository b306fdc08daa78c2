import type { VNode } from 'preact';

/** Shows a game's SVG document as an image, in which no script can run. The text beside it says the same. */
export function Picture({ svg, class: className }: { svg?: string; class?: string }): VNode {
  if (!svg) return <div class={className} />;
  return <img class={className} alt="" src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />;
}
