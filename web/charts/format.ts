const SUPERSCRIPT = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const GAP = "\u202f";

/** A number as the build writes it: true minus, grouped thousands, powers of ten, ∞ and NaN. */
export function format(value: number, digits = 4): string {
  if (Number.isNaN(value)) return "NaN";
  if (value < 0) return `−${format(-value, digits)}`;
  if (value === Infinity) return "∞";
  if (value !== 0 && (value < 1e-4 || value >= 1e7)) {
    const [lead, exponent] = value.toExponential(digits - 1).split("e");
    const raised = exponent
      .replace("+", "")
      .replace("-", "⁻")
      .replace(/\d/g, (digit) => SUPERSCRIPT[Number(digit)]);
    return Number(lead) === 1 ? `10${raised}` : `${Number(lead)}${GAP}×${GAP}10${raised}`;
  }
  if (value >= 1e4) return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, GAP);
  return String(value >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

/** A fixed number of decimal places, so that a moving readout does not jitter. */
export function fixed(value: number, places = 2): string {
  if (!(Math.abs(value) < 1e4)) return format(value, 3);
  const written = Math.abs(value).toFixed(places);
  return value < 0 && Number(written) !== 0 ? `−${written}` : written;
}
