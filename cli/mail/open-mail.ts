import { describeError } from '../terminal/errors.ts';
import { Mailroom } from './mailroom.ts';
import type { Quotas } from './quotas.ts';

export interface MailOptions {
  data?: string;
  /** The URL of a Valkey or Redis server, which then keeps the mail. */
  mail?: string;
  mailQuotas?: Partial<Quotas>;
}

export interface OpenMail {
  mailroom: Mailroom;
  close(): Promise<void>;
}

const SWEEP_MS = 60_000;

/** Opens the store that the options name, and keeps it swept. A store's library loads only when it is used. */
export async function openMail(options: MailOptions, log: (line: string) => void): Promise<OpenMail> {
  const store =
    options.mail === undefined
      ? await (await import('./lmdb-store.ts')).openLmdbStore(options.data)
      : await (await import('./redis-store.ts')).openRedisStore(options.mail, log);
  const mailroom = new Mailroom(store, options.mailQuotas);
  let isOpen = true;
  let timer: NodeJS.Timeout | undefined;

  async function sweep(): Promise<void> {
    try {
      while (isOpen && (await mailroom.sweep()) > 0);
    } catch (error) {
      if (isOpen) log(`could not delete old mail: ${describeError(error)}`);
    }
    if (isOpen) timer = setTimeout(sweep, SWEEP_MS);
  }
  void sweep();

  return {
    mailroom,
    async close(): Promise<void> {
      if (!isOpen) return;
      isOpen = false;
      clearTimeout(timer);
      await store.close();
    },
  };
}
