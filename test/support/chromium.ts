import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type LaunchOptions,
} from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const USUAL_PLACES = [
  '/usr/bin/chromium',
  '/snap/bin/chromium',
  '/opt/google/chrome/chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** Features that contact other hosts. Playwright turns them off too, but a second such flag replaces its own. */
const CALLING_OUT = [
  'AimEnabled',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
];

/** For every new profile, Chromium would draw its address bar's popups, and start a renderer to spare. */
const UNSEEN = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
];
const DISABLED = [...CALLING_OUT, ...UNSEEN].join(',');

/** With only a loopback interface, Chromium finds no ICE candidate without these. */
const LOOPBACK_FLAGS = [
  '--allow-loopback-in-peer-connection',
  `--disable-features=WebRtcHideLocalIpsWithMdns,${DISABLED}`,
  '--use-fake-ui-for-media-stream',
];
const NETWORKED_FLAGS = [`--disable-features=${DISABLED}`];

const FLAGS = [
  // WebGL on a machine with no graphics card.
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
  '--no-pings',
];

/** Finds Chromium by the CHROMIUM setting, on the PATH or in the usual places, and otherwise installs it. */
export function chromiumPath(): string {
  const setting = process.env.CHROMIUM;
  if (setting && !existsSync(setting)) throw new Error(`CHROMIUM names ${setting}, which does not exist.`);
  const found = setting || findInstalled() || install();
  if (!found)
    throw new Error(
      'Chromium is missing and could not be installed. Install it, or set CHROMIUM to its path.',
    );
  return found;
}

export function launchChromium(options: LaunchOptions = {}, { isNetworked = false } = {}): Promise<Browser> {
  const args = [...(isNetworked ? NETWORKED_FLAGS : LOOPBACK_FLAGS), ...FLAGS, ...(options.args ?? [])];
  return chromium.launch({ executablePath: chromiumPath(), ...options, args });
}

/** A browser of its own with a fresh profile, which is on disk and is deleted when it closes. */
export function launchProfile(options: BrowserContextOptions & LaunchOptions): Promise<BrowserContext> {
  const args = [...LOOPBACK_FLAGS, ...FLAGS, ...(options.args ?? [])];
  return chromium.launchPersistentContext('', { executablePath: chromiumPath(), ...options, args });
}

/** Chromium loads an unpacked extension only into a profile on disk. */
export function launchWithExtension(folder: string): Promise<BrowserContext> {
  return launchProfile({
    reducedMotion: 'reduce',
    ignoreDefaultArgs: ['--disable-extensions'],
    args: [`--disable-extensions-except=${folder}`, `--load-extension=${folder}`],
  });
}

/** The ids of the processes that run this browser's tabs. */
export async function tabProcesses(browser: Browser): Promise<number[]> {
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  await devtools.detach();
  return processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
}

function findInstalled(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find((path) => existsSync(path));
}

function install(): string | undefined {
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { stdio: ['ignore', 2, 2] });
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    // Test files run side by side, and apt allows one user at a time.
    const script = 'command -v chromium || { apt-get update -qq; apt-get install -y -qq chromium; }';
    run('flock', '/var/lock/countersign-chromium', 'sh', '-c', script);
  }
  if (!findInstalled()) {
    const playwright = dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
    run(process.execPath, join(playwright, 'cli.js'), 'install', '--no-shell', 'chromium');
  }
  return findInstalled();
}
