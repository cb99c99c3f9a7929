// Solves a linear regression.
/** Keeps effects that the data cannot tell apart solvable, and leaves them with a wide variance. */
const RIDGE = 1e-7;

export function dot(a: Float64Array, b: Float64Array, length = a.length): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += (a[i] as number) * (b[i] as number);
  return total;
}

export interface Solution {
  coefficients: Float64Array;
  /** `xᵀ(XᵀX)⁻¹x`: the variance of a fitted value, in units of the residual variance. */
  leverage(x: Float64Array): number;
  logDeterminant: number;
}

/** Ordinary least squares, by Cholesky's factorisation of the normal equations. */
export function leastSquares(rows: readonly { x: Float64Array; y: number }[], width: number): Solution {
  const lower = Array.from({ length: width }, () => new Float64Array(width));
  const moments = new Float64Array(width);
  for (const { x, y } of rows) {
    for (let i = 0; i < width; i++) {
      const [xi, row] = [x[i] as number, lower[i] as Float64Array];
      if (xi === 0) continue;
      moments[i] = (moments[i] as number) + xi * y;
      for (let j = 0; j <= i; j++) row[j] = (row[j] as number) + xi * (x[j] as number);
    }
  }
  let logDeterminant = 0;
  lower.forEach((row, i) => {
    for (let j = 0; j < i; j++) {
      const above = lower[j] as Float64Array;
      row[j] = ((row[j] as number) - dot(row, above, j)) / (above[j] as number);
    }
    const pivot = Math.max((row[i] as number) + RIDGE - dot(row, row, i), RIDGE);
    row[i] = Math.sqrt(pivot);
    logDeterminant += Math.log(pivot);
  });
  const forward = (x: Float64Array): Float64Array => {
    const solved = new Float64Array(width);
    lower.forEach((row, i) => {
      solved[i] = ((x[i] as number) - dot(row, solved, i)) / (row[i] as number);
    });
    return solved;
  };
  const coefficients = forward(moments);
  for (let i = width - 1; i >= 0; i--) {
    const row = lower[i] as Float64Array;
    const value = (coefficients[i] as number) / (row[i] as number);
    coefficients[i] = value;
    for (let j = 0; j < i; j++) coefficients[j] = (coefficients[j] as number) - value * (row[j] as number);
  }
  const leverage = (x: Float64Array): number => {
    const solved = forward(x);
    return dot(solved, solved);
  };
  return { coefficients, leverage, logDeterminant };
}
