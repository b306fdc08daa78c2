// A wallet whose owner agrees to everything. It knows only Ethereum, and calls an added chain from its own origin.
// The test gives it an `address`, and signs the transfer that it finds at `nextTransfer`.
const rpcUrls = new Map();
let chainId = '0x1';
const toSign = Promise.withResolvers();
globalThis.nextTransfer = toSign.promise;

async function ask(url, method, ...params) {
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  const { result, error } = await response.json();
  if (error) throw new Error(`The RPC answers ${response.status}: ${error.message ?? error}`);
  return result;
}

const METHODS = {
  eth_requestAccounts: () => [globalThis.address],
  eth_chainId: () => chainId,
  async wallet_addEthereumChain(chain) {
    if ((await ask(chain.rpcUrls[0], 'eth_chainId')) !== chain.chainId)
      throw new Error('The RPC is of another chain.');
    rpcUrls.set(chain.chainId, chain.rpcUrls[0]);
  },
  wallet_switchEthereumChain(chain) {
    if (!rpcUrls.has(chain.chainId)) throw Object.assign(new Error('Unrecognized chain ID.'), { code: 4902 });
    chainId = chain.chainId;
  },
  async eth_sendTransaction(transfer) {
    const url = rpcUrls.get(chainId);
    const nonce = await ask(url, 'eth_getTransactionCount', transfer.from, 'latest');
    const signed = Promise.withResolvers();
    globalThis.takeSigned = signed.resolve;
    toSign.resolve({ ...transfer, nonce });
    return ask(url, 'eth_sendRawTransaction', await signed.promise);
  },
};

globalThis.chrome.runtime.onMessage.addListener(({ method, params = [] }, _, respond) => {
  Promise.resolve()
    .then(() => METHODS[method](...params))
    .then(
      (result = null) => respond({ result }),
      ({ code = -32603, message }) => respond({ error: { code, message } }),
    );
  return true;
});
