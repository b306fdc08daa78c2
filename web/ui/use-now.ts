import { useEffect, useState } from 'preact/hooks';

/** The time in milliseconds, renewed every second while `running`. */
export function useNow(running = true): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setTick((tick) => tick + 1), 1000);
    return () => clearInterval(timer);
  }, [running]);
  return Date.now();
}
