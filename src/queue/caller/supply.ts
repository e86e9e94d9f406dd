import { MIB } from '../../model/limits.ts';
import { type Desk, type Part, PART_BYTES, partField } from '../desk.ts';
import type { Luggage } from './luggage.ts';

const MAX_STOCK_BYTES = 64 * MIB;

/** Puts in Redis the parts of files that workers ask for. The oldest make room, and can be asked for again. */
export class Supply {
  private readonly desk: Desk;
  private readonly luggage: Luggage;
  private readonly stock = new Map<string, { part: Part; size: number }>();
  private stockBytes = 0;

  constructor(desk: Desk, luggage: Luggage) {
    this.desk = desk;
    this.luggage = luggage;
  }

  async provide(parts: Part[]): Promise<void> {
    const isThere = await Promise.all(parts.map((part) => this.desk.hasPart(part)));
    await Promise.all(parts.filter((_, index) => !isThere[index]).map((part) => this.upload(part)));
  }

  private async upload(part: Part): Promise<void> {
    const bytes = this.luggage.read(part.hash, part.part * PART_BYTES, PART_BYTES);
    const writes: Promise<unknown>[] = [];
    this.forget(partField(part));
    this.stock.set(partField(part), { part, size: bytes.length });
    this.stockBytes += bytes.length;
    for (const [field, oldest] of this.stock) {
      if (this.stockBytes <= MAX_STOCK_BYTES) break;
      this.forget(field);
      writes.push(this.desk.dropPart(oldest.part));
    }
    await Promise.all([...writes, this.desk.putPart(part, bytes)]);
  }

  private forget(field: string): void {
    this.stockBytes -= this.stock.get(field)?.size ?? 0;
    this.stock.delete(field);
  }
}
