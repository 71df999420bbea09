import { clamp, type Point, type Range } from "./geometry.ts";
import { Plot } from "./plot.ts";
import { SERIES } from "./svg.ts";

/** JSON has no ∞ or NaN, so those arrive as strings. */
type Values = (number | string)[];
interface AxisData {
  label: string;
  log: boolean;
  limits: Range | null;
}

/** What `describe` in descent/plot/compact.py writes. */
export interface Description {
  title: string;
  x: AxisData;
  y: AxisData;
  equal: boolean;
  series: { kind: "line" | "points" | "path" | "best"; name: string; x: Values; y: Values }[];
  terrain?: { size: number; heights: Values; levels: number[] };
}

const LARGEST = 1e300;
const MARGIN = 0.04;

/** The range that shows every drawable value, with a little room at each end. */
export function fit(values: number[], log: boolean): Range {
  const drawable = values.filter((value) => Math.abs(value) < LARGEST && (!log || value > 0));
  const places = log ? drawable.map(Math.log10) : drawable;
  const low = places.reduce((a, b) => Math.min(a, b), places[0] ?? 0);
  const high = places.reduce((a, b) => Math.max(a, b), places[0] ?? 1);
  const room = (high - low) * MARGIN || Math.abs(low) * MARGIN || 1;
  if (!log) return [low - room, high + room];
  return [Math.max(10 ** (low - room), 1 / LARGEST), Math.min(10 ** (high + room), LARGEST)];
}

/** Heights between the samples of a square grid, continued straight past its edges. */
export function interpolate(heights: number[], size: number, x: Range, y: Range) {
  const locate = (value: number, [low, high]: Range) => {
    const place = ((value - low) / (high - low)) * (size - 1);
    const cell = clamp(Math.floor(place), 0, size - 2);
    return [cell, place - cell];
  };
  return (point: Point): number => {
    const [[column, right], [row, up]] = [locate(point[0], x), locate(point[1], y)];
    const along = (first: number) => heights[first] * (1 - right) + heights[first + 1] * right;
    const corner = row * size + column;
    return along(corner) * (1 - up) + along(corner + size) * up;
  };
}

/** A chart that `descent.plot` described, ready for more marks and for `render`. */
export function figure(chart: Description): Plot {
  const axis = (name: "x" | "y") => {
    const { label, log, limits } = chart[name];
    const values = chart.series.flatMap((series) => series[name].map(Number));
    const whole = name === "x" && new Set(values).size > 2 && values.every(Number.isInteger);
    return { label, log, domain: limits ?? fit(values, log), whole: whole && !limits };
  };
  const [x, y] = [axis("x"), axis("y")];
  const shape = (y.domain[1] - y.domain[0]) / (x.domain[1] - x.domain[0]);
  const aspect = chart.equal ? clamp(shape, 0.3, 1.5) : 0.6;
  const plot = new Plot({ title: chart.title, x, y, equal: chart.equal, aspect });
  plot.root.style.maxWidth = `${Math.min(560, 56 + 320 / aspect)}px`;
  if (chart.terrain) {
    const { heights, size, levels } = chart.terrain;
    const height = interpolate(heights.map(Number), size, x.domain, y.domain);
    plot.contours({ height, levels, key: "" });
  }
  for (const [index, series] of chart.series.entries()) {
    const points = series.x.map((value, i) => [Number(value), Number(series.y[i])]);
    const style = { colour: SERIES[index % SERIES.length], label: series.name };
    if (series.kind === "line") plot.line(points, { ...style, dashed: index >= SERIES.length });
    else if (series.kind === "path") plot.trail(points, style);
    else if (series.kind === "best") plot.dots(points, { ...style, colour: "best" });
    else plot.dots(points, { ...style, radius: points.length > 60 ? 2.5 : 4 });
  }
  return plot;
}
