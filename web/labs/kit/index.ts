// All that a lab's file needs, from one import.
export { fixed, format } from "../../charts/format.ts";
export { clamp, type Point, type Range, spaced } from "../../charts/geometry.ts";
export type { Plot } from "../../charts/plot.ts";
export { type Colour, SERIES, type Style } from "../../charts/svg.ts";
export { type Behaviour, behaviour } from "./factor.ts";
export type { Lab } from "./lab.ts";
export type { Landscape, LandscapeSource } from "./landscape.ts";
export * from "./optimizers.ts";
export type { Tone } from "./report.ts";
