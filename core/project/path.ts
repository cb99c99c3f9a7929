// Marks which properties of a project are paths, and finds them again.
import * as z from 'zod';

/** A file or folder on disk. Import, export and relinking find a project's paths by looking for this schema. */
export const pathSchema = z.string();

type Schema = z.core.$ZodType;

/** `describe` and checks make a copy of a schema that remembers its parent. */
function isPath(schema: Schema | undefined): boolean {
  return schema !== undefined && (schema === pathSchema || isPath(schema._zod.parent));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether `value` has the outline of one option of a union. Nothing more is asked, since it may be half edited. */
function fits(option: Schema, value: unknown, discriminator: string | undefined): boolean {
  if (!(option instanceof z.ZodObject)) return z.safeParse(option, value).success;
  if (!isObject(value)) return false;
  if (discriminator) return z.safeParse(option.shape[discriminator], value[discriminator]).success;
  return Object.keys(value).every((key) => key in option.shape);
}

/** A copy of `value` with each path that `schema` finds in it replaced. */
export function mapPaths<T>(schema: Schema | undefined, value: T, replace: (path: string) => string): T {
  if (typeof value === 'string' && isPath(schema)) return replace(value) as T;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodNullable) {
    return mapPaths(schema.unwrap(), value, replace);
  }
  if (schema instanceof z.ZodUnion) {
    const discriminator = schema instanceof z.ZodDiscriminatedUnion ? schema.def.discriminator : undefined;
    const option = schema.options.find((candidate) => fits(candidate, value, discriminator));
    return mapPaths(option, value, replace);
  }
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item) => mapPaths(schema.element, item, replace)) as T;
  }
  if ((schema instanceof z.ZodObject || schema instanceof z.ZodRecord) && isObject(value)) {
    const inner = (key: string): Schema => (schema instanceof z.ZodObject ? schema.shape[key] : schema.valueType);
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, mapPaths(inner(key), item, replace)]),
    ) as T;
  }
  return value;
}
