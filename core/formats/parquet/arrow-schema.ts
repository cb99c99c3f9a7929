// Parquet has no durations, so Arrow's writers store plain integers and put the unit in a schema of their own.
// That schema is a FlatBuffer: see Message.fbs and Schema.fbs in Apache Arrow.

export const ARROW_SCHEMA_KEY = 'ARROW:schema';

/** The positions of the members that are read, in their tables. */
const MEMBER = { messageHeader: 2, schemaFields: 1, fieldTypeTag: 2, fieldType: 3, durationUnit: 0 };
const DURATION_TAG = 18;
const MILLISECONDS = 1;
const CONTINUATION = -1;

/** For each top-level field that is a duration, the decimal places of a second that its unit has. */
export function durationPlaces(base64: string): (number | undefined)[] {
  const bytes = Buffer.from(base64, 'base64');
  const follow = (pointer: number): number => pointer + bytes.readUInt32LE(pointer);
  /** Where a table holds a member, or 0 if it has its default. */
  const member = (table: number, position: number): number => {
    const index = table - bytes.readInt32LE(table);
    const entry = 4 + 2 * position;
    const offset = entry < bytes.readUInt16LE(index) ? bytes.readUInt16LE(index + entry) : 0;
    return offset && table + offset;
  };
  const message = follow(bytes.readInt32LE(0) === CONTINUATION ? 8 : 4);
  const schema = follow(member(message, MEMBER.messageHeader));
  const fields = follow(member(schema, MEMBER.schemaFields));
  return Array.from({ length: bytes.readUInt32LE(fields) }, (_, position) => {
    const field = follow(fields + 4 + 4 * position);
    if (bytes.readUInt8(member(field, MEMBER.fieldTypeTag)) !== DURATION_TAG) return undefined;
    const unit = member(follow(member(field, MEMBER.fieldType)), MEMBER.durationUnit);
    return 3 * (unit ? bytes.readInt16LE(unit) : MILLISECONDS);
  });
}
