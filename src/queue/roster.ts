// Who is working. Every version shares these keys, so that a caller can name a worker that it cannot use.
import type { Redis } from 'ioredis';
import { type Member, memberSchema, parseOrNothing } from './protocol.ts';
import { TIMERS } from './timers.ts';

const ROSTER = 'croupier:workers';

/** Lasts for as long as a lock does. */
export async function signIn(redis: Redis, member: Member): Promise<void> {
  await Promise.all([
    redis.set(keyOf(member.id), JSON.stringify(member), 'PX', TIMERS.lockMs),
    redis.sadd(ROSTER, member.id),
    redis.pexpire(ROSTER, TIMERS.lockMs),
  ]);
}

export async function signOut(redis: Redis, id: string): Promise<void> {
  await Promise.all([redis.del(keyOf(id)), redis.srem(ROSTER, id)]);
}

export async function readRoster(redis: Redis): Promise<Member[]> {
  const ids = await redis.smembers(ROSTER);
  const records = ids.length > 0 ? await redis.mget(ids.map(keyOf)) : [];
  const dead = ids.filter((_, index) => records[index] === null);
  if (dead.length > 0) await redis.srem(ROSTER, dead);
  return records.flatMap((record) => memberSchema.safeParse(parseOrNothing(record ?? '')).data ?? []);
}

function keyOf(id: string): string {
  return `${ROSTER}:${id}`;
}
