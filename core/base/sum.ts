// The total of some counts or measurements. Amounts from users' data are added as exact decimals instead.
export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
