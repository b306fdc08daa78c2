/** Calls `place` before the next paint, and again whenever the element changes its size. Returns the way to stop. */
export function followSize(element: HTMLElement | null, place: (element: HTMLElement) => void): () => void {
  if (!element) return () => {};
  const observer = new ResizeObserver(() => place(element));
  observer.observe(element);
  return () => observer.disconnect();
}
