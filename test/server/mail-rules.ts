import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MAIL_LIMITS, type Shelf } from '../../channel/network/mail-protocol.ts';
import type { MailStore } from '../../cli/mail/mail-store.ts';
import { Mailroom } from '../../cli/mail/mailroom.ts';
import { chargedBytes, type Quotas } from '../../cli/mail/quotas.ts';
import { newSender } from './mail-client.ts';
import { newRoom } from './relay-client.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
const ann = newSender();
const times = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));

/** The promises that mail keeps on every store. `openStore` gives an empty one. */
export function holdsTheRules(openStore: () => Promise<MailStore>) {
  async function open(quotas?: Partial<Quotas>) {
    const store = await openStore();
    onTestFinished(store.close);
    const mailroom = new Mailroom(store, quotas);
    return {
      mailroom,
      async put(
        room: string,
        { by = newSender(), shelf = 'table' as Shelf, serial = 1, bytes = 100, client = 'a' } = {},
      ) {
        const slot = by.slot(room, shelf, serial, bytes);
        return (await mailroom.put(room, slot, { client, hasQuota: true })) ?? 'kept';
      },
      async serials(room: string, senders: { key: Uint8Array }[], door = false) {
        const listing = await mailroom.list(room, { door, senders: senders.map(({ key }) => key) });
        return (await mailroom.read(listing)).map(({ serial }) => serial);
      },
    };
  }

  describe('the rules of mail', () => {
    it('keep the highest serial, however writes race', async () => {
      const [{ put, serials }, room] = [await open(), newRoom()];
      const same = await Promise.all(times(8, () => put(room, { by: ann })));
      expect(same.sort()).toEqual(['kept', ...times(7, () => 'stale')]);
      await Promise.all([4, 9, 2, 7, 3].map((serial) => put(room, { by: ann, serial })));
      expect(await serials(room, [ann])).toEqual([9]);
    });

    it('bound a door, but keep neither its senders from rewriting nor anyone from the table', async () => {
      const [{ put, serials }, room] = [await open(), newRoom()];
      await put(room, { by: ann, shelf: 'door' });
      const rush = await Promise.all(times(40, () => put(room, { shelf: 'door' })));
      expect(rush.sort()).toEqual([...times(9, () => 'crowded'), ...times(31, () => 'kept')]);
      expect(await put(room, { by: ann, shelf: 'door', serial: 2, bytes: 200 })).toBe('kept');
      expect(await serials(room, [], true)).toEqual([2, ...times(MAIL_LIMITS.doorSlots - 1, () => 1)]);
      expect(new Set(await Promise.all(times(100, () => put(room))))).toEqual(new Set(['kept']));
    });

    it.each([
      ['slotsPerClient', 8, 'quota', 'kept'],
      ['bytesPerClient', 8 * chargedBytes(100), 'quota', 'kept'],
      ['totalBytes', 8 * chargedBytes(100), 'full', 'full'],
    ])(
      'refuse new rooms first at %s, then new slots, and never a small rewrite',
      async (name, quota, refusal, other) => {
        const { put, serials } = await open({ [name]: quota });
        const rooms = times(7, newRoom);
        for (const room of rooms) expect(await put(room, { by: ann })).toBe('kept');
        expect(await put(newRoom())).toBe(refusal);
        expect([await put(rooms[0]), await put(rooms[0])]).toEqual(['kept', refusal]);
        expect(await put(rooms[0], { by: ann, serial: 2, bytes: 5000 })).toBe('kept');
        if (name !== 'slotsPerClient')
          expect(await put(rooms[0], { by: ann, serial: 3, bytes: 20_000 })).toBe(refusal);
        expect(await put(newRoom(), { client: 'b' })).toBe(other);
        expect((await Promise.all(rooms.map((room) => serials(room, [ann])))).flat()).toEqual([
          2, 1, 1, 1, 1, 1, 1,
        ]);
      },
    );

    it('count a slot at its present size', async () => {
      const [{ put }, room] = [await open({ bytesPerClient: 4000 }), newRoom()];
      await put(room, { by: ann });
      await put(room, { by: ann, serial: 2, bytes: 4000, client: 'b' });
      expect(await put(room)).toBe('quota');
      await put(room, { by: ann, serial: 3 });
      expect(await put(room)).toBe('kept');
    });

    it("delete a slot that long after its last write, and free its place and its sender's quota", async () => {
      const { mailroom, put, serials } = await open({
        slotsPerClient: 40,
        totalBytes: 40 * chargedBytes(100),
      });
      const [room, left, start] = [newRoom(), newRoom(), Date.now()];
      const clock = vi.spyOn(Date, 'now').mockReturnValue(start);
      onTestFinished(() => clock.mockRestore());
      const fillDoor = () => Promise.all(times(31, () => put(room, { shelf: 'door' })));
      await put(left, { by: ann });
      await put(left, { by: ann, shelf: 'keys' });
      await put(room, { by: ann, shelf: 'door' });
      await fillDoor();
      clock.mockReturnValue(start + DAY_MS);
      await put(room, { by: ann, shelf: 'door', serial: 2 });

      clock.mockReturnValue(start + MAIL_LIMITS.daysKept * DAY_MS);
      expect(await mailroom.sweep()).toBe(0);
      clock.mockReturnValue(start + MAIL_LIMITS.daysKept * DAY_MS + 1);
      while ((await mailroom.sweep()) > 0);
      expect([await serials(room, [], true), await serials(left, [ann])]).toEqual([[2], []]);
      expect([await mailroom.hasMail(room), await mailroom.hasMail(left)]).toEqual([true, false]);
      expect(new Set(await fillDoor())).toEqual(new Set(['kept']));
    });
  });
}
