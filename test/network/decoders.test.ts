import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ClientError } from '../../channel/model/client-error.ts';
import { cleanName } from '../../channel/model/names.ts';
import { formatLink, parseLink } from '../../channel/model/share-link.ts';
import { Assembler, splitMessage } from '../../channel/network/chunks.ts';
import { PairCipher, SharedCipher } from '../../channel/network/ciphers.ts';
import { formatPasted, parsePasted } from '../../channel/network/pasted-text.ts';
import { NEWS, readNews } from '../../channel/spectate/watch-messages.ts';
import { decodeLobbyMessage, encodeLobbyMessage } from '../../channel/table/life/messages.ts';
import { prefixed } from '../../channel/wire/packets.ts';

fc.configureGlobal({ seed: 6, numRuns: 400 });

const secret = Uint8Array.from({ length: 16 }, (_, index) => 11 * index);
const server = 'http://192.168.1.7:8080/';
const link = formatLink({ kind: 'play', secret, server });
const code = link.split('#')[1];
const invitation = formatPasted({ version: 1, secret, signal: { type: 'offer', sdp: 'v=0\r\n' } });

function codeOf(read) {
  try {
    read();
    return 'read';
  } catch (error) {
    if (error instanceof ClientError) return error.code;
    throw error;
  }
}

const mutated = (bytes) =>
  fc
    .tuple(fc.nat(bytes.length - 1), fc.nat(2), fc.uint8Array({ maxLength: 9 }))
    .map(([at, cut, junk]) =>
      Uint8Array.from([...bytes.subarray(0, at), ...junk, ...bytes.subarray(at + cut)]),
    );

test.each([
  link,
  `  ${link}\n`,
  `Game #2, come: <${link}>.`,
  `[play](${link})`,
  link.toUpperCase(),
  link.replace('http://', ''),
  link.replace('#', '%23'),
  link.replace('#', 'index.html?from=chat#'),
  `${link.slice(0, 40)}\n> ${link.slice(40)}`,
])('a link is read as people paste it: %j', (pasted) => {
  expect(parseLink(pasted)).toEqual({ kind: 'play', secret, server });
});

test('a code alone names no server, and a folder stays in the server', () => {
  expect([code, `#${code}`].map((text) => parseLink(text).server)).toEqual([undefined, undefined]);
  expect(parseLink(`https://example.org/games/#${code}`).server).toBe('https://example.org/games/');
});

test('a link cut anywhere, or with any letter changed, is named as such', () => {
  for (let end = server.length; end < link.length; end++)
    expect(codeOf(() => parseLink(link.slice(0, end)))).toBe('cut');
  for (let at = server.length + 1; at < link.length; at++) {
    const changed = link.slice(0, at) + (link[at] === 'a' ? 'b' : 'a') + link.slice(at + 1);
    expect(codeOf(() => parseLink(changed))).toBe('cut');
  }
  for (const text of ['', 'hello there', `file:///etc/#${code}`, 'a'.repeat(1e6)])
    expect(codeOf(() => parseLink(text))).toBe('not-a-link');
});

test('an invitation survives wrapping, and a cut or swapped one is named', () => {
  expect(parsePasted(`Here: ${invitation.replace(/.{30}/g, '$&\n')} see you`, 'offer').secret).toEqual(
    secret,
  );
  expect(codeOf(() => parsePasted(invitation.slice(0, -9), 'offer'))).toBe('cut');
  expect(codeOf(() => parsePasted(invitation, 'answer'))).toBe('usage');
});

test('no text makes a parser fail without a cause', () => {
  const texts = (sample) =>
    fc.oneof(
      fc.string({ unit: 'binary' }),
      mutated(Buffer.from(sample)).map((bytes) => `${Buffer.from(bytes)}`),
    );
  fc.assert(
    fc.property(texts(link), (text) => /^(read|cut|not-a-link)$/.test(codeOf(() => parseLink(text)))),
  );
  fc.assert(
    fc.property(texts(invitation), (text) =>
      /^(read|cut|not-a-link)$/.test(codeOf(() => parsePasted(text, 'offer'))),
    ),
  );
});

test('a damaged lobby message or piece of news is dropped, or is still well formed', () => {
  const join = encodeLobbyMessage({
    type: 'join',
    name: 'Ben',
    account: `0x${'1'.repeat(40)}`,
    payout: `0x${'2'.repeat(40)}`,
    seat: 1,
  });
  const cipher = new SharedCipher(secret);
  fc.assert(
    fc.property(fc.oneof(mutated(join), fc.uint8Array()), (bytes) => {
      const message = decodeLobbyMessage(bytes);
      if (message) expect(decodeLobbyMessage(encodeLobbyMessage(message))).toBeDefined();
      expect(readNews(prefixed(NEWS, cipher.seal(bytes.subarray(1))), cipher)).toBeUndefined();
    }),
  );
});

test('a changed packet never opens', () => {
  const keys = { sending: new Uint8Array(32), receiving: new Uint8Array(32), count: 0 };
  for (const cipher of [new SharedCipher(secret), new PairCipher(keys)]) {
    const sealed = cipher.seal(secret, 5);
    fc.assert(
      fc.property(mutated(sealed), (bytes) => Buffer.from(bytes).equals(sealed) || !cipher.open(bytes)),
    );
    expect(cipher.open(sealed)).toEqual(secret);
  }
});

test('chunks in any order give a whole message or none', () => {
  const messages = [1, 2].map((serial) => Buffer.alloc(130_000, serial));
  const chunks = [...messages.flatMap(splitMessage), new Uint8Array(0), Uint8Array.of(0, 0, 255)];
  fc.assert(
    fc.property(fc.array(fc.nat(chunks.length - 1), { maxLength: 20 }), (order) => {
      const assembler = new Assembler();
      const joined = [...order, 0, 1, 2].flatMap((index) => assembler.add(chunks[index]) ?? []);
      return joined.length > 0 && joined.every((whole) => messages.some((message) => message.equals(whole)));
    }),
  );
});

test('a clean name stays as it is, also through UTF-8', () => {
  const units = fc.array(fc.constantFrom('a', ' ', '\n', '\ud83d', '\ude00', '😀', '\u202e', '\ufeff'), {
    maxLength: 90,
    size: 'max',
  });
  fc.assert(
    fc.property(units, (parts) => {
      const name = cleanName(parts.join(''));
      return name.length <= 64 && cleanName(`${Buffer.from(name)}`) === name;
    }),
  );
});
