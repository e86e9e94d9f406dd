import { deflateSync } from 'node:zlib';
import type { Packed } from './data.ts';

export function pack(content: Uint8Array | string): Packed {
  return deflateSync(content).toString('base64');
}

export function packJson(value: unknown): Packed {
  return pack(JSON.stringify(value));
}
