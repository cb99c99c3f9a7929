import type { Both } from '../../../core/base/sides.ts';

export const SIDE_NAMES: Both<string> = { master: 'Master', compared: 'Compared' };

export const SIDE_ROLES: Both<string> = { master: 'the data you trust', compared: 'the data to check' };
