/** One written number, without its sign: which marks group digits, and which is the point. */

const GROUPED = [
  /^([1-9]\d{0,2}(?:[ ']\d{3})+|\d*)(?:[.,]((?:\d{3} )*\d*))?$/,
  /^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$/,
];

/** "2,357" is a decimal in Berlin and a whole number in London. "2,36" and "0,357" are clear. */
export function isAmbiguous(numeral: string): boolean {
  return /^[1-9]\d{0,2},\d{3}$/.test(numeral);
}

/** The numeral as digits and at most one point, with its trailing zeros kept. */
export function plainNumeral(numeral: string): string | undefined {
  const match = GROUPED.map((pattern) => pattern.exec(numeral)).find(Boolean);
  if (!match || !/\d/.test(numeral)) return undefined;
  const [whole, decimals] = [match[1], match[2] ?? ""].map((part) => part.replace(/\D/g, ""));
  return decimals ? `${whole}.${decimals}` : whole;
}
