import type { VNode } from 'preact';
import { renderSVG } from 'uqr';
import { Picture } from './picture.tsx';

export function QrCode({ text }: { text: string }): VNode {
  return <Picture class="qr" svg={renderSVG(text, { border: 2, blackColor: '#2a211b' })} />;
}
