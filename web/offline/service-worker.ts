// A new version waits until every tab of the old one is closed, so a running game keeps its files.

interface WorkerEvent {
  readonly request: Request;
  readonly notification: Notification;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** Written in by vite.config.ts. */
declare const BUILD: {
  readonly version: string;
  readonly files: readonly string[];
  /** Only a game that began under an earlier edition needs these, so they are stored once it has asked. */
  readonly onDemand: readonly string[];
};
declare function addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
interface Tab {
  readonly url: string;
  focus(): Promise<Tab>;
  navigate(url: string): Promise<unknown>;
}
declare const clients: {
  claim(): Promise<void>;
  matchAll(): Promise<Tab[]>;
  openWindow(url: string): Promise<unknown>;
};

const HOME = new URL('./', location.href).href;
const CACHE_PREFIX = `countersign ${HOME} `;
const CACHE = CACHE_PREFIX + BUILD.version;
const { searchParams } = new URL(location.href);
/** Stored at once. */
const eager = ['', 'icon.svg', 'app.webmanifest', ...BUILD.files, ...searchParams.getAll('circuit')].filter(
  (file) => !BUILD.onDemand.includes(file),
);
const kept = new Set(
  [...eager, ...BUILD.onDemand, ...searchParams.getAll('later')].map((file) => HOME + file),
);

async function install(): Promise<void> {
  await (await caches.open(CACHE)).addAll(eager.map((file) => HOME + file));
}

async function fetchAndStore(request: Request, url: string): Promise<Response> {
  const response = await fetch(request);
  const copy = response.clone();
  // A full disk costs only offline play.
  if (response.ok)
    caches
      .open(CACHE)
      .then((cache) => cache.put(url, copy))
      .catch(() => {});
  return response;
}

async function dropOlderBuilds(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request: Request, url: string): Promise<Response> {
  const cached = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
  if (!cached) return fetchAndStore(request, url);
  // A name under assets/ holds the hash of its content. Any other file may have changed.
  if (url.startsWith(`${HOME}assets/`)) return cached;
  return fetch(request).then(
    (response) => (response.ok ? response : cached),
    () => cached,
  );
}

async function showTable(url: string): Promise<unknown> {
  const tabs = await clients.matchAll();
  const there = tabs.find((tab) => tab.url === url);
  if (there) return there.focus();
  // A tab that is at another table stays there.
  const idle = tabs.find((tab) => !tab.url.includes('#/table/'));
  return idle ? (await idle.focus()).navigate(url) : clients.openWindow(url);
}

addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(showTable(event.notification.data));
});
addEventListener('install', (event) => event.waitUntil(install()));
addEventListener('activate', (event) => event.waitUntil(dropOlderBuilds()));
addEventListener('fetch', (event) => {
  const url = event.request.url.replace(/(index\.html)?([?#].*)?$/, '');
  if (event.request.method === 'GET' && kept.has(url)) event.respondWith(answer(event.request, url));
});

export type {};
