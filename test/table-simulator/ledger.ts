import { ClientError } from '../../channel/model/client-error.ts';
import { matchOf } from '../../channel/protocol/match.ts';
import { has, seatList } from '../../src/index.ts';
import { ChainModel } from '../simulator/chain-model.ts';
import { tokenKeys } from '../simulator/keys.ts';
import { broken } from './broken.ts';
import { GAMES } from './games.ts';

export const PURSE = 10n ** 9n;
const RESERVE = 100n;
const GAS = 3n;

/** Every address's ether, and an adjudicator for each set of terms. */
export class Ledger {
  balances = new Map();
  minted = 0n;
  /** By nonce. */
  chains = new Map();
  /** By a seat's account: what each purse has paid into it, and the gas that it has burnt. */
  books = new Map();

  constructor(world) {
    this.world = world;
  }

  balanceOf(address) {
    return this.balances.get(address) ?? 0n;
  }

  mint(address) {
    this.balances.set(address, PURSE);
    this.minted += PURSE;
  }

  move(from, to, wei) {
    if (this.balanceOf(from) < wei) broken('money', `${from} pays ${wei} wei that it does not have`);
    this.balances.set(from, this.balanceOf(from) - wei);
    this.balances.set(to, this.balanceOf(to) + wei);
  }

  /** A game with no chain has a model too, which only names its match. */
  chainOf(terms) {
    if (!this.chains.has(terms.nonce)) {
      const chain = new ChainModel(matchOf(GAMES[terms.game], terms), tokenKeys, this.world.seconds);
      if (terms.stake === 0n) chain.view.paid = chain.all;
      this.chains.set(terms.nonce, chain);
    }
    const chain = this.chains.get(terms.nonce);
    if (chain.view.now < this.world.seconds) chain.pass(this.world.seconds - chain.view.now);
    return chain;
  }

  bookOf(account) {
    if (!this.books.has(account)) this.books.set(account, { paidIn: [], gas: 0n });
    return this.books.get(account);
  }

  topUp(purse, account, due) {
    const balance = this.balanceOf(account);
    if (balance >= due + RESERVE / 2n) return;
    if (purse.declines) throw new ClientError('funds', 'The wallet declined to pay.');
    this.move(purse.address, account, due + RESERVE - balance);
    this.bookOf(account).paidIn.push([purse.address, due + RESERVE - balance]);
  }

  ensureReserve(purse, terms, seat) {
    const { now, paid, closing } = this.chainOf(terms).view;
    const isUnpaid = !has(paid, seat);
    if (closing || (isUnpaid && now >= terms.fundingDeadline)) return;
    this.topUp(purse, terms.seats[seat].account, isUnpaid ? terms.stake : 0n);
  }

  /** Returns whether the call was mined. */
  send(purse, terms, seat, call) {
    const chain = this.chainOf(terms);
    const { account } = terms.seats[seat];
    const value = call.call === 'deposit' ? terms.stake : 0n;
    if (value && (has(chain.view.paid, seat) || chain.view.now >= terms.fundingDeadline)) return false;
    if (this.balanceOf(account) < value + GAS) {
      if (purse.declines) return false;
      this.topUp(purse, account, value);
    }
    if (!chain.submit(seat, call)) return false;
    this.move(account, 'gas', GAS);
    this.bookOf(account).gas += GAS;
    this.move(account, terms.nonce, value);
    if (call.call === 'refund') this.move(terms.nonce, terms.seats[call.seat].payout, terms.stake);
    for (const [payee, wei] of chain.view.closing?.payouts.entries() ?? [])
      this.move(terms.nonce, terms.seats[payee].payout, wei);
    this.world.progress++;
    return true;
  }

  /** Anyone may deposit for any seat. */
  payForAll(purse, terms) {
    const chain = this.chainOf(terms);
    for (const seat of seatList(chain.all & ~chain.view.paid)) {
      if (!chain.submit(seat, { call: 'deposit', seat })) continue;
      this.move(purse.address, terms.nonce, terms.stake);
      chain.hasGift = true;
    }
  }
}
