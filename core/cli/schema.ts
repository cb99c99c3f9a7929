// `tieout schema`.
import * as z from 'zod';
import { projectSchema } from '../catalogue/registry.ts';

export function projectJsonSchema(): string {
  return JSON.stringify(
    { title: 'Tieout project', ...z.toJSONSchema(projectSchema, { io: 'input', reused: 'ref' }) },
    null,
    2,
  );
}
