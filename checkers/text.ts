/** Bytes as a program or an editor wrote them, or text that is already decoded. */
export type Content = Uint8Array | string;

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

const utf8 = new TextDecoder();
const EXCERPT_LENGTH = 24;
const SNIFFED_BYTES = 64;

/** Decodes UTF-8 or UTF-16 and drops a byte order mark. Invalid bytes become U+FFFD. */
export function decodeText(content: Content): string {
  if (typeof content === 'string') return content.replace(/^\uFEFF/, '');
  const encoding = detectEncoding(content);
  return (encoding === 'utf-8' ? utf8 : new TextDecoder(encoding)).decode(content);
}

export function detectEncoding(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (isWideAscii(bytes, 1)) return 'utf-16le';
  return isWideAscii(bytes, 0) ? 'utf-16be' : 'utf-8';
}

/** UTF-16 without a mark shows as a NUL in every other byte. Two characters could be a stray NUL. */
function isWideAscii(bytes: Uint8Array, nulOffset: 0 | 1): boolean {
  if (bytes.length < 6 || bytes.length % 2 !== 0) return false;
  const end = Math.min(bytes.length, SNIFFED_BYTES);
  for (let at = 0; at < end; at += 2) {
    if (bytes[at + nulOffset] !== 0 || bytes[at + 1 - nulOffset] === 0) return false;
  }
  return true;
}

/** A short, quoted, printable form of a token, safe in any message. */
export function excerpt(token: string): string {
  const shown = token.slice(0, EXCERPT_LENGTH).replace(/[^\x20-\x7e]/g, escapeCharacter);
  return token.length > EXCERPT_LENGTH ? `"${shown}..." (${token.length} characters)` : `"${shown}"`;
}

export function escapeCharacter(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x100
    ? `\\x${code.toString(16).padStart(2, '0')}`
    : `\\u${code.toString(16).padStart(4, '0')}`;
}
