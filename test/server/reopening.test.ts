import { expect, it, onTestFinished, vi } from 'vitest';
import { reopening } from '../../cli/mail/reopening.ts';

it('opens anew once the process has grown, and again after an opening that failed', async () => {
  const rss = vi.spyOn(process.memoryUsage, 'rss').mockReturnValue(1000);
  onTestFinished(() => rss.mockRestore());
  const events: string[] = [];
  const file = await reopening(async () => {
    if (events.push('open') === 3) throw new Error('busy');
    return { close: async () => void events.push('close') };
  }, 100);
  const useOften = () => Promise.allSettled(Array.from({ length: 100 }, () => file.use(() => {})));
  rss.mockReturnValue(1100);
  await useOften();
  expect(events).toEqual(['open']);
  rss.mockReturnValue(1101);
  expect((await useOften()).at(-1)).toMatchObject({ reason: { message: 'busy' } });
  expect((await useOften()).at(-1)).toMatchObject({ status: 'fulfilled' });
  await file.close();
  await expect(file.use(() => {})).rejects.toThrow('closed');
  expect(events).toEqual(['open', 'close', 'open', 'open', 'close']);
});
