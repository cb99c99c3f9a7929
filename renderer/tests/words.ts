const NAMES: Record<string, string> = {
  avg: 'Average',
  min: 'Minimum',
  max: 'Maximum',
  regex: 'Regular expression',
  like: 'LIKE pattern',
  sql: 'SQL',
  iban: 'IBAN',
  uuid: 'UUID',
  email: 'E-mail address',
  'us-social-security-number': 'US social security number',
  'china-national-id': 'China national ID',
  '1-day': 'The day before',
  '7-days': '7 days before',
  '30-days': '30 days before',
  '7-day-average': '7-day average',
  '30-day-average': '30-day average',
};

/** An option's value, such as `starts-with`, as a form shows it. */
export function inPlainWords(value: string): string {
  return NAMES[value] ?? value.charAt(0).toUpperCase() + value.slice(1).replaceAll('-', ' ');
}
