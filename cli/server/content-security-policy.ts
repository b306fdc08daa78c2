/** The page's policy. The build also writes it into the page, for hosts that only serve files. */
export const PAGE_POLICY: string = [
  "default-src 'none'",
  // The prover runs WebAssembly, in workers that it makes from blobs.
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "style-src 'self'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "manifest-src 'self'",
  // A link from another server, opened in this copy, leads to that server's relay and chain.
  "connect-src 'self' http: https: ws: wss: data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

export const SECURITY_HEADERS: Map<string, string> = new Map([
  ['content-security-policy', `${PAGE_POLICY}; frame-ancestors 'none'`],
  ['x-content-type-options', 'nosniff'],
  ['referrer-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
]);
