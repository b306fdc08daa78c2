type Listener<Value> = (value: Value) => void;

/** Tells listeners of named events. */
export class Emitter<Events> {
  /** Each list is replaced and never changed, so a listener may stop while it is being told. */
  private readonly listeners: { [Name in keyof Events]?: readonly Listener<Events[Name]>[] } = {};

  /** Returns the function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    this.listeners[name] = [...(this.listeners[name] ?? []), listener];
    return () => {
      this.listeners[name] = this.listeners[name]?.filter((other) => other !== listener);
    };
  }

  isHeard(name: keyof Events): boolean {
    return Boolean(this.listeners[name]?.length);
  }

  emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    for (const listener of this.listeners[name] ?? []) {
      try {
        listener(value);
      } catch (error) {
        // A listener's fault must not keep the seat from sending or refuting.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
