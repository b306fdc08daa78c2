// The WTHOR archive's .wtb files. They name players and events only by numbers, which stand in other files.
import { NotationError } from '../../../src/index.ts';
import { GameRecord } from './game-record.ts';

const HEADER_BYTES = 16;
/** An event, two players and two scores, and then 60 moves. */
const GAME = { bytes: 68, firstMove: 8 };

/** It starts with the date that it was made on, as century, year, month and day. No text starts so. */
export function isWthor(bytes: Uint8Array): boolean {
  const [century, year, month, day] = bytes;
  return (
    bytes.length >= HEADER_BYTES && century >= 19 && century <= 21 && year < 100 && month <= 12 && day <= 31
  );
}

/** A move is ten times its row, plus its column. */
function squareOf(move: number, game: number): number {
  const [row, column] = [Math.floor(move / 10) - 1, (move % 10) - 1];
  if (row < 0 || row > 7 || column < 0 || column > 7)
    throw new NotationError(0, `Game ${game} of this WTHOR file is damaged. Get the file again.`);
  return 8 * row + column;
}

export function* readWthor(bytes: Uint8Array): Generator<GameRecord> {
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const count = header.getUint32(4, true);
  if (count === 0 || (bytes[12] !== 0 && bytes[12] !== 8) || bytes[13] !== 0)
    throw new NotationError(
      0,
      'This WTHOR file holds no whole games on the 8×8 board. Choose a .wtb file that does.',
    );
  if (bytes.length !== HEADER_BYTES + count * GAME.bytes)
    throw new NotationError(
      0,
      `This WTHOR file should hold ${count} games, and has another size. Get the file again.`,
    );
  for (let index = 0; index < count; index++) {
    const start = HEADER_BYTES + index * GAME.bytes;
    const moves = [...bytes.subarray(start + GAME.firstMove, start + GAME.bytes)];
    const played = moves.slice(0, moves.findLastIndex(Boolean) + 1);
    const game = new GameRecord(0).play(played.map((move) => squareOf(move, index + 1)));
    game.describe('event', `WTHOR ${header.getUint16(10, true)}`);
    yield game;
  }
}
