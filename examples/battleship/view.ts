import './view.css';
import { isAccepted, secureEntropy, seededRandom } from 'countersign';
import { element, type Scene, steerByArrows, type View } from 'countersign/view/dom';
import { type Choice, checkFleet, type Fleet, randomFleet, SIZE, squareName, squaresOf } from './fleet.ts';
import type { Move, Sea } from './rules.ts';

type Opening = { fleet: Fleet };

const view: View<Sea, Move, Opening, Choice> = {
  async mount(host) {
    const random = seededRandom(`${secureEntropy()}`);
    /** By seat, since several may place their fleets at one device. */
    const drafts = [randomFleet(random), randomFleet(random)];
    let scene: Scene<Sea, Move, Opening>;
    let held = 0;

    function button(label: string, look: string, onclick: () => void): HTMLButtonElement {
      return Object.assign(element('button', look, label), { onclick });
    }

    function redraft(fleet: Fleet): void {
      if (!isAccepted(checkFleet(fleet))) host.sound('refuse');
      else drafts[scene.viewer ?? 0] = fleet;
      draw();
    }

    /** A click on a ship picks it up or turns it, and a click on water moves the held ship there. */
    function arrange(square: number): void {
      const fleet = drafts[scene.viewer ?? 0];
      const clicked = squaresOf(fleet).findIndex((squares) => squares.includes(square));
      let ship = { ...fleet[held], row: Math.floor(square / SIZE), column: square % SIZE };
      if (clicked >= 0) {
        ship = { ...fleet[clicked], isDown: fleet[clicked].isDown !== (clicked === held) };
        held = clicked;
      }
      redraft(fleet.with(held, ship));
    }

    const [own, theirs] = [arrange, (square: number) => host.play({ kind: 'fire', square })].map((act) => {
      const squares = Array.from({ length: SIZE * SIZE }, (_, square) => button('', '', () => act(square)));
      const [title, grid] = [element('h2'), element('div', 'waters', ...squares)];
      steerByArrows(squares, SIZE);
      return { squares, title, root: element('section', '', title, grid) };
    });
    const ready = button('Ready', 'button primary', () =>
      host.play({ kind: 'place', fleet: drafts[scene.viewer ?? 0] }),
    );
    const controls = element(
      'div',
      'row',
      button('Shuffle', 'button', () => redraft(randomFleet(random))),
      ready,
    );
    const root = element('div', 'battleship', own.root, theirs.root, controls);
    host.element.append(root);

    function draw(): void {
      const { state, viewer, canChoose, openings } = scene;
      const isPlacing = state.phase === 'place';
      for (const [side, { squares, title }] of [own, theirs].entries()) {
        const seat = side ^ (viewer ?? 0);
        const fleet = isPlacing ? seat === viewer && drafts[seat] : openings[seat]?.fleet;
        const ships = fleet ? squaresOf(fleet) : [];
        title.textContent = seat === viewer ? 'Your fleet' : `${host.seats[seat].name}’s waters`;
        for (const [square, cell] of squares.entries()) {
          const ship = ships.findIndex((taken) => taken.includes(square));
          const shot = state.shots[1 - seat][square];
          const isLegal = canChoose && !isPlacing && side === 1 && shot === 'unknown';
          cell.className = shot;
          if (fleet && ship >= 0) cell.classList.add('ship', fleet[ship].isDown ? 'down' : 'across');
          cell.classList.toggle('bow', square === ships[ship]?.[0]);
          cell.classList.toggle('stern', square === ships[ship]?.at(-1));
          cell.classList.toggle('held', isPlacing && canChoose && ship === held);
          cell.ariaLabel = [squareName(square), ship >= 0 && 'ship', shot !== 'unknown' && shot]
            .filter(Boolean)
            .join(', ');
          cell.disabled = side === 0 ? !(isPlacing && canChoose) : isPlacing;
          cell.toggleAttribute('data-legal', isLegal);
          if (side === 1) cell.dataset.target = squareName(square);
        }
      }
      root.classList.toggle('placing', isPlacing && canChoose);
      const advice = isPlacing
        ? 'Pick a ship, then a square for it. Pick it again to turn it.'
        : 'Pick a square to fire at.';
      host.hint(canChoose ? advice : '');
    }

    return {
      async show(next) {
        scene = next;
        const answered = next.steps.findLast(({ before }) => before.state.phase === 'answer');
        if (answered)
          host.sound(
            answered.inputs.some((move) => move?.kind === 'answer' && move.isHit) ? 'capture' : 'move',
          );
        draw();
      },
      destroy: () => root.remove(),
    };
  },
};
export default view;
