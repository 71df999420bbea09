import {
  type Colour,
  descend,
  gd,
  type Lab,
  type Landscape,
  type LandscapeSource,
  type Tone,
} from "./kit/index.ts";
import { addLock, type LockData } from "./lock.ts";

interface Data extends LockData {
  terrain: LandscapeSource;
  /** The shallow valley, the crest and the deep valley. */
  stationary: number[];
  right: number;
}

interface Marble {
  path: number[][];
  fate: Fate;
}

const FATES = {
  deep: "best",
  shallow: "loss",
  unsettled: "muted",
} as const satisfies Record<string, Colour>;
type Fate = keyof typeof FATES;

const SETTLING_STEPS = 400;
const LEVELS = [-2.1, -1.7, -1.2, -0.6, 0.08, 0.25, 0.5, 0.9, 1.4, 2, 2.7, 3.5, 4.3, 5.1, 5.9];
// Multiples of the golden ratio scatter the marbles evenly across the terrain.
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const PEN_UP = [Number.NaN, Number.NaN];

/** Marbles dropped on two valleys, each coloured by where it ends; and a tab for the lock. */
export default function marbles(lab: Lab<Data>): void {
  const { stationary, right } = lab.data;
  const crest = stationary[1];
  const terrain = lab.landscape(lab.data.terrain);
  const map = lab.plot({
    title: "Two valleys",
    x: { label: "weight x", domain: [0, 4], whole: true },
    y: { label: "weight y", domain: [-1.3, 1.3], whole: true },
    aspect: 0.85,
    surface: {
      label: "loss, squeezed",
      open: true,
      solid: true,
      view: [14, 36],
      region: ([x]) => (x < crest ? "loss" : "land"),
    },
  });
  const history = lab.plot({
    title: "Where each marble goes",
    x: { label: "step", domain: [0, 1], whole: true },
    y: { label: "weight x", domain: [0, 4], whole: true },
    aspect: 0.85,
  });
  const lock = addLock(lab);
  let dropped = { key: "", all: [] as Marble[] };

  function drawMarbles(): void {
    const [left, count, eta, steps] = ["left", "count", "eta", "steps"].map(lab.value);
    const key = `${left} ${count} ${eta}`;
    if (key !== dropped.key) {
      const all = Array.from({ length: count }, (_, n) => {
        const x = left + ((right - left) * (n + 0.5)) / count;
        return roll(terrain, [x, 2.3 * (((n * GOLDEN) % 1) - 0.5)], eta, stationary);
      });
      dropped = { key, all };
    }
    const span = { domain: [Math.min(left, 0) - 0.1, right + 0.25] as const };
    map.set({ x: span });
    const lastStep = Math.max(15, steps);
    history.set({ x: { domain: [0, lastStep] }, y: span });
    // Squeezing the heights keeps the low crest in sight beside the tall outer walls.
    const height = (point: number[]) => Math.asinh(terrain.loss(point));
    const ceiling = 1.15 * height([span.domain[0], 1.3]);
    map.contours({ height, key: terrain.key, levels: LEVELS, ceiling });
    const ridge = map.options.y.domain.map((y) => [crest, y]);
    map.line(ridge, { dashed: true, width: 1.25, label: "crest" });
    history.rule({ y: crest }, { colour: "ink" });
    history.text([lastStep, crest], "crest", { anchor: "end", dy: -10 });

    for (const [fate, colour] of Object.entries(FATES)) {
      const paths = dropped.all
        .filter((marble) => marble.fate === fate)
        .map((marble) => marble.path.slice(0, steps + 1));
      if (fate !== "unsettled" || paths.length) {
        lab.readout(fate, `${paths.length} of ${count}`, colour);
      }
      if (!paths.length) continue;
      const timelines = paths.map((path) => path.map(([x], step) => [step, x]));
      for (const [plot, lines] of [
        [map, paths],
        [history, timelines],
      ] as const) {
        const tracks = lines.flatMap((line) => [...line, PEN_UP]);
        const ends = lines.map((line) => line[steps]);
        plot.line(tracks, { colour, width: 1, opacity: 0.6 });
        plot.dots(ends, { colour, radius: plot === map ? 5 : 3, label: fate });
      }
    }
    lab.readout("right of the crest", `${Math.round((100 * (right - crest)) / (right - left))}%`);
    lab.status(...verdict(dropped.all, crest));
  }

  lab.draw(() => {
    const onLock = lab.choice("view") === "Lock";
    for (const name of ["left", "count", "eta", "steps"]) lab.showControl(name, !onLock);
    for (const part of [map.root, history.root, ...(lab.player?.buttons ?? [])]) {
      part.hidden = onLock;
    }
    lock.show(onLock);
    if (onLock) lock.draw();
    else drawMarbles();
  });
}

function roll(terrain: Landscape, start: number[], lr: number, stationary: number[]): Marble {
  const { path } = descend(terrain.grad, start, gd({ lr }), SETTLING_STEPS);
  const restsAt = (valley: number) => path.slice(-2).every(([x]) => Math.abs(x - valley) < 0.02);
  if (restsAt(stationary[2])) return { path, fate: "deep" };
  return { path, fate: restsAt(stationary[0]) ? "shallow" : "unsettled" };
}

function verdict(all: Marble[], crest: number): [string, Tone] {
  const lost = all.filter(({ fate }) => fate === "unsettled").length;
  const hopped = all.filter(({ path, fate }) => path[0][0] < crest !== (fate === "shallow")).length;
  const some = (count: number) => (count === 1 ? "One marble" : `${count} marbles`);
  if (lost) return [`${some(lost)} will still be moving after ${SETTLING_STEPS} steps.`, "bad"];
  if (hopped) return [`${some(hopped)} will hop the crest and settle on the far side.`, "warning"];
  return ["Each marble ends in the valley on its own side of the crest.", "neutral"];
}
