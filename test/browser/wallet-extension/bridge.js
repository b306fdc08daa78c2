// Between the page and the extension's worker.
addEventListener('message', async ({ data, ports }) => {
  if (data?.walletCall) ports[0].postMessage(await globalThis.chrome.runtime.sendMessage(data.walletCall));
});
