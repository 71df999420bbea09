/** The eigenvalues of [[a, b], [b, c]], and the angle of the larger one's axis, in radians. */
export function principalAxes(a: number, b: number, c: number) {
  const [middle, reach] = [(a + c) / 2, Math.hypot((a - c) / 2, b)];
  return { large: middle + reach, small: middle - reach, angle: Math.atan2(2 * b, a - c) / 2 };
}

/** The point at this distance from zero, at an angle in radians from the first axis. */
export function polar(angle: number, length = 1): number[] {
  return [length * Math.cos(angle), length * Math.sin(angle)];
}

export const DEGREE = Math.PI / 180;
