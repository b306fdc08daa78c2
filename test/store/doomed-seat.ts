// A bot that joins a table, and kills itself around one of its writes. Its arguments are named below.
import fs from 'node:fs';
import { createClient } from '../../channel/client/client.ts';
import { fileStore, NodeWebSocket, nodeEd25519 } from '../../channel/node.ts';
import { DICE } from '../client/dice-game.ts';

const [link, folder, manifest, fatalWrite, stage] = process.argv.slice(2);
const { writeSync, fdatasyncSync } = fs;
let writes = 0;
const isDue = (at: string) => writes === Number(fatalWrite) && stage === at;
const die = () => process.kill(process.pid, 'SIGKILL');

fs.writeSync = (descriptor, bytes, offset, length, position) => {
  // Only a journal's append names its position.
  if (typeof position !== 'number') return writeSync(descriptor, bytes, offset, length, position);
  writes++;
  if (isDue('before')) die();
  if (isDue('torn')) writeSync(descriptor, bytes, offset, length >> 1, position) && die();
  return writeSync(descriptor, bytes, offset, length, position);
};
fs.fdatasyncSync = (descriptor) => {
  fdatasyncSync(descriptor);
  if (isDue('stored')) die();
  if (isDue('sent')) setImmediate(die);
};

const platform = { ...DICE, store: fileStore(folder), ed25519: nodeEd25519, WebSocket: NodeWebSocket };
const client = createClient({ ...platform, manifest: JSON.parse(manifest) });
const table = await client.open(link);
if ((await table.until(({ phase }) => phase !== 'searching')).phase === 'invited')
  await table.accept('Ben', { bot: 1 });
await table.until(({ status }) => status === 'finished');
await client.close();
