export type Behaviour = "smooth" | "one step" | "zig-zag" | "bounce" | "blow-up";

const NOISE = 1e-9;

/** What happens to a gap that every step multiplies by `factor`, which is 1 − ηλ. */
export function behaviour(factor: number): Behaviour {
  if (Math.abs(factor) < NOISE) return "one step";
  if (Math.abs(factor + 1) < NOISE) return "bounce";
  if (factor > 0) return "smooth";
  return factor > -1 ? "zig-zag" : "blow-up";
}
