import { zKey } from 'snarkjs';
import zenet from '../../games/zenet/rules.ts';
import { loadProver } from '../../src/proving/node-prover.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { samples } from '../zenet/positions.ts';

const [folder, usedKey] = process.argv.slice(2);
if (usedKey) await zKey.exportVerificationKey(usedKey);
const prover = await loadProver(zenet.circuits, folder);
const { claim, witness } = samples().answer;
const bound = bindClaim(claim, 1n, 0);
console.log(await prover.verify(bound, await prover.prove(bound, witness)));
