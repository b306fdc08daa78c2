// In the page: announces the wallet (EIP-6963), and passes each request to the bridge.
{
  const info = { uuid: crypto.randomUUID(), name: 'Test Extension', icon: 'data:,', rdns: 'test.extension' };
  const request = (call) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.result));
      postMessage({ walletCall: call }, location.origin, [port2]);
    });
  addEventListener('eip6963:requestProvider', () =>
    dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { info, provider: { request } } })),
  );
}
