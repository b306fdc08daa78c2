import { MapPinOff } from 'lucide-preact';
import type { ComponentType, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Front } from '../screens/front.tsx';
import { Trouble } from '../screens/trouble.tsx';
import { Confirmation } from '../ui/confirm.tsx';
import { Notice } from '../ui/notice.tsx';
import { Toasts } from '../ui/toast.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { pathTo, type Route, route } from './route.ts';
import { TopBar } from './top-bar.tsx';

type Screen = ComponentType<{ argument: string }>;

/** The client begins by asking for its server's settings, which can arrive while its own script does. */
async function loadLinkScreen(): Promise<Screen> {
  const hint = { rel: 'preload', as: 'fetch', crossOrigin: '', href: 'config.json' };
  document.head.append(Object.assign(document.createElement('link'), hint));
  return (await import('../screens/open-link.tsx')).FollowLink;
}

/** Each loads on demand, so that the front page needs no client, chain or board. */
const SCREENS = new Map<string, () => Promise<Screen>>([
  ['bot', async () => (await import('../screens/quick-start.tsx')).BotGame],
  ['new', async () => (await import('../screens/new-table.tsx')).NewTable],
  ['link', loadLinkScreen],
  ['open', async () => (await import('../screens/open-link.tsx')).PasteLink],
  ['table', async () => (await import('../screens/stored-table.tsx')).StoredTable],
  ['games', async () => (await import('../screens/my-games.tsx')).MyGames],
  ['replay', async () => (await import('../replay/replay-screen.tsx')).ReplayScreen],
  ['wallet', async () => (await import('../wallet/wallet-screen.tsx')).WalletScreen],
]);

function Place({ place, argument }: Route): VNode {
  const load = SCREENS.get(place);
  const { value, error } = useLoaded(async () => load && { Screen: await load() }, []);
  useEffect(() => scrollTo(0, 0), []);
  if (place === '') return <Front />;
  if (!load) {
    return (
      <Notice icon={<MapPinOff />} title="There is no such page">
        <a class="button primary" href={pathTo()}>
          Choose a game
        </a>
      </Notice>
    );
  }
  if (error) return <Trouble error={error} />;
  return value ? <value.Screen argument={argument} /> : <main />;
}

export function App(): VNode {
  const { place, argument } = route.value;
  return (
    <>
      <TopBar />
      <Place key={`${place}/${argument}`} place={place} argument={argument} />
      <Confirmation />
      <Toasts />
    </>
  );
}
