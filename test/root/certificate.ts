import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Signs a certificate for 127.0.0.1 with its own key, and returns the two files. */
export function makeCertificate(folder: string) {
  const [certificate, key] = [join(folder, 'fullchain.pem'), join(folder, 'privkey.pem')];
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -days 1 -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], { stdio: 'pipe' });
  return { certificate, key };
}
