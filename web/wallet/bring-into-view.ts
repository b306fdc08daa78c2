/** A form's buttons stay at the foot of the screen, so a warning could lie unseen below them. */
export function bringIntoView(warning: HTMLElement | null): void {
  const isTyping = document.activeElement?.matches('input:not([type=radio])');
  if (!warning || isTyping) return;
  warning.style.scrollMarginBottom = '5rem';
  warning.scrollIntoView({ block: 'nearest' });
}
