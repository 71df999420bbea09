/**
 * The update rules of `descent`, for labs. Names, defaults and arithmetic are PyTorch's, and the
 * tests hold both languages to the same recorded paths.
 */

export type Vector = number[];
/** A fixed learning rate, or a schedule over the steps 0, 1, 2, … */
export type Rate = number | ((step: number) => number);
/** Makes the next update of one run, remembering the earlier ones. */
export type Stepper = (weights: Vector, gradient: Vector) => Vector;
/** Starts a run with an empty memory, so that one optimizer serves any number of runs. */
export type Optimizer = () => Stepper;

export interface Run {
  /** Always steps + 1 points. Once a weight has overflowed, the rest are NaN. */
  path: Vector[];
  /** The loss at each point, or nothing if no loss was given. */
  losses: number[];
  /** The first step at which a weight or the loss is ∞ or NaN. */
  divergedAt: number | null;
}

interface Settings {
  lr?: Rate;
  weightDecay?: number;
}

interface AdamSettings extends Settings {
  betas?: [number, number];
  eps?: number;
  amsgrad?: boolean;
  /** PyTorch has no such switch; it is here to show what the correction is for. */
  biasCorrection?: boolean;
}

/** One weight's value after update number t = 1, 2, … */
type Rule = (w: number, g: number, lr: number, t: number) => number;

/** Every rule here treats the weights separately, so each weight gets a copy of its own. */
function perWeight(lr: Rate, weightDecay: number, newRule: () => Rule): Optimizer {
  return () => {
    const rules: Rule[] = [];
    let t = 0;
    return (weights, gradient) => {
      if (gradient.length !== weights.length) {
        throw new RangeError(`${weights.length} weights, but ${gradient.length} slopes`);
      }
      const rate = typeof lr === "number" ? lr : lr(t);
      t += 1;
      return weights.map((w, i) => {
        rules[i] ??= newRule();
        return rules[i](w, gradient[i] + weightDecay * w, rate, t);
      });
    };
  };
}

export function gd({ lr = 1e-3, weightDecay = 0 }: Settings = {}): Optimizer {
  return perWeight(lr, weightDecay, () => (w, g, rate) => w - rate * g);
}

export function momentum({
  lr = 1e-3,
  momentum: beta,
  nesterov = false,
  weightDecay = 0,
}: Settings & { momentum: number; nesterov?: boolean }): Optimizer {
  return perWeight(lr, weightDecay, () => {
    let velocity = 0;
    return (w, g, rate) => {
      velocity = beta * velocity + g;
      return w - rate * (nesterov ? g + beta * velocity : velocity);
    };
  });
}

export function adagrad({
  lr = 1e-2,
  eps = 1e-10,
  weightDecay = 0,
}: Settings & { eps?: number } = {}): Optimizer {
  return perWeight(lr, weightDecay, () => {
    let square = 0;
    return (w, g, rate) => {
      square += g * g;
      return w - rate * (g / (Math.sqrt(square) + eps));
    };
  });
}

export function rmsprop({
  lr = 1e-2,
  alpha = 0.99,
  eps = 1e-8,
  momentum: beta = 0,
  weightDecay = 0,
}: Settings & { alpha?: number; eps?: number; momentum?: number } = {}): Optimizer {
  return perWeight(lr, weightDecay, () => {
    let square = 0;
    let velocity = 0;
    return (w, g, rate) => {
      square = alpha * square + (1 - alpha) * (g * g);
      velocity = beta * velocity + g / (Math.sqrt(square) + eps);
      return w - rate * velocity;
    };
  });
}

function adamRule({
  betas: [beta1, beta2] = [0.9, 0.999],
  eps = 1e-8,
  amsgrad = false,
  biasCorrection = true,
}: AdamSettings): Rule {
  let mean = 0;
  let square = 0;
  let largestSquare = 0;
  return (w, g, rate, t) => {
    mean = beta1 * mean + (1 - beta1) * g;
    square = beta2 * square + (1 - beta2) * (g * g);
    largestSquare = Math.max(largestSquare, square);
    const meanHat = mean / (biasCorrection ? 1 - beta1 ** t : 1);
    const squareHat = (amsgrad ? largestSquare : square) / (biasCorrection ? 1 - beta2 ** t : 1);
    return w - (rate * meanHat) / (Math.sqrt(squareHat) + eps);
  };
}

export function adam({ lr = 1e-3, weightDecay = 0, ...rest }: AdamSettings = {}): Optimizer {
  return perWeight(lr, weightDecay, () => adamRule(rest));
}

export function adamw({ lr = 1e-3, weightDecay = 1e-2, ...rest }: AdamSettings = {}): Optimizer {
  return perWeight(lr, 0, () => {
    const rule = adamRule(rest);
    return (w, g, rate, t) => rule((1 - rate * weightDecay) * w, g, rate, t);
  });
}

/** `project` moves the start, and each new point, back into the allowed set. */
export function descend(
  grad: (weights: Vector) => Vector,
  start: Vector,
  optimizer: Optimizer,
  steps: number,
  options: { loss?: (weights: Vector) => number; project?: (weights: Vector) => Vector } = {},
): Run {
  if (!Number.isInteger(steps) || steps < 0) {
    throw new RangeError(`steps must be a whole number, at least 0, not ${steps}`);
  }
  const { loss, project } = options;
  const step = optimizer();
  const run: Run = { path: [], losses: [], divergedAt: null };
  let w = [...start];
  for (let t = 0; t <= steps; t++) {
    if (t > 0) w = isFinitePoint(w) ? step(w, grad(w)) : w.map(() => Number.NaN);
    if (project && isFinitePoint(w)) w = project(w);
    run.path.push(w);
    if (loss) run.losses.push(isFinitePoint(w) ? loss(w) : Number.NaN);
    if (!isFinitePoint(w) || (loss && !Number.isFinite(run.losses[t]))) run.divergedAt ??= t;
  }
  return run;
}

function isFinitePoint(point: Vector): boolean {
  return point.every(Number.isFinite);
}
