import { findKind } from './registry.ts';

export function testTitle({ type, name, column }: { type: string; name?: string; column?: unknown }): string {
  const kind = findKind(type)?.name ?? type;
  return name ?? (typeof column === 'string' ? `${kind}: ${column}` : kind);
}
