import { readFile } from 'node:fs/promises';
import { type Address, createPublicClient, http, toHex } from 'viem';
import { startAnvil } from '../../cli/devnet/anvil.ts';
import { compileSolidity } from '../../src/compiler/solc.ts';

/** Puts the contracts of `<library>Harness.sol` on a fresh anvil. Byte arrays among the arguments go as hex. */
export async function startLibraryHarness(library: string) {
  const sources: Record<string, string> = {};
  for (const path of [`channel/contracts/${library}.sol`, `test/contracts/${library}Harness.sol`]) {
    sources[path] = await readFile(new URL(`../../${path}`, import.meta.url), 'utf8');
  }
  const contracts = await compileSolidity(sources);
  const anvil = await startAnvil();
  const client = createPublicClient({ transport: http(anvil.url) });
  const addresses: Record<string, Address> = {};
  for (const [index, [name, { deployedBytecode }]] of Object.entries(contracts).entries()) {
    addresses[name] = toHex(0x10000 + index, { size: 20 });
    await anvil.call('anvil_setCode', addresses[name], deployedBytecode);
  }
  return {
    stop: anvil.stop,
    call: (name: string, functionName: string, ...args: unknown[]) =>
      client.readContract({
        address: addresses[name],
        abi: contracts[name].abi,
        functionName,
        args: args.map((arg) => (arg instanceof Uint8Array ? toHex(arg) : arg)),
      }),
  };
}
