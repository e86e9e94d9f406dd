import { createHash } from 'node:crypto';

const bytes = createHash('sha512').update(process.argv[2]).digest();
const weights = [...bytes].map((byte) => 10 + (byte % 61));
console.log(`${weights.length}\n${weights.join(' ')}`);
