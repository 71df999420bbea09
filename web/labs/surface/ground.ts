import * as three from "three";
import type { Frame } from "../../charts/axes.ts";
import { evenLevels, type Terrain, trace } from "../../charts/contours.ts";
import { clamp, type Point } from "../../charts/geometry.ts";
import type { Colour } from "../../charts/svg.ts";

const SIDE = 81;
export const TALL = 0.95;

export type Palette = (colour: Colour) => three.Color;

/** A chart's terrain as a mesh: two units wide, `TALL` high, with its level lines on it. */
export class Ground {
  readonly group = new three.Group();
  readonly depth: number;
  private readonly terrain: Terrain;
  private readonly frame: Frame;
  private readonly floor: number;
  private readonly ceiling: number;

  constructor(terrain: Terrain, frame: Frame, palette: Palette) {
    this.terrain = terrain;
    this.frame = frame;
    const { left, right, top, bottom } = frame.box;
    this.depth = (2 * (bottom - top)) / (right - left);
    const shares = Array.from({ length: SIDE * SIDE }, (_, n) => [
      (n % SIDE) / (SIDE - 1),
      Math.floor(n / SIDE) / (SIDE - 1),
    ]);
    const heights = shares.map((share) => this.heightAt(share));
    const finite = heights.filter(Number.isFinite);
    const levels = terrain.levels ?? evenLevels(heights);
    this.floor = Math.min(...finite);
    this.ceiling = terrain.ceiling ?? Math.min(Math.max(...finite), Math.max(...levels));
    this.group.add(this.mesh(shares, heights, palette), ...this.lines(heights, levels, palette));
  }

  /** A data point as shares of the chart's width and height. */
  shareOf(point: Point): Point {
    const { left, right, top, bottom } = this.frame.box;
    const [x, y] = this.frame.toPixel(point);
    return [(x - left) / (right - left), (y - top) / (bottom - top)];
  }

  /** The spot on the surface; null beyond its edge or well above its rim. */
  place(share: Point): three.Vector3 | null {
    const spot = this.spot(share, this.heightAt(share));
    const inside = share.every((value) => value > -0.001 && value < 1.001);
    return inside && spot.y < 1.25 * TALL ? spot : null;
  }

  private heightAt([across, down]: Point): number {
    const { left, right, top, bottom } = this.frame.box;
    const position = [left + across * (right - left), top + down * (bottom - top)];
    return this.terrain.height(this.frame.toData(position));
  }

  private spot([across, down]: Point, height: number): three.Vector3 {
    const share = (height - this.floor) / (this.ceiling - this.floor || 1);
    const up = Number.isNaN(share) ? 9 : clamp(share, -9, 9);
    return new three.Vector3(2 * across - 1, up * TALL, (down - 0.5) * this.depth);
  }

  private mesh(shares: Point[], heights: number[], palette: Palette): three.Mesh {
    const geometry = new three.PlaneGeometry(1, 1, SIDE - 1, SIDE - 1);
    const [paper, land] = [palette("paper"), palette(this.terrain.colour ?? "land")];
    const colours = shares.flatMap((share, n) => {
      const { x, y, z } = this.spot(share, heights[n]);
      geometry.attributes.position.setXYZ(n, x, y, z);
      const tint = 0.2 + 0.65 * Math.sqrt(clamp(y / TALL, 0, 1));
      return paper.clone().lerp(land, tint).toArray();
    });
    geometry.setAttribute("color", new three.Float32BufferAttribute(colours, 3));
    geometry.computeVertexNormals();
    // See-through, so that a path behind the near wall still shows.
    const material = new three.MeshLambertMaterial({
      vertexColors: true,
      side: three.DoubleSide,
      transparent: true,
      opacity: 0.8,
      polygonOffset: true,
      polygonOffsetFactor: 2,
      polygonOffsetUnits: 2,
      clippingPlanes: [new three.Plane(new three.Vector3(0, -1, 0), TALL * 1.001)],
    });
    return new three.Mesh(geometry, material);
  }

  private lines(heights: number[], levels: number[], palette: Palette): three.LineSegments[] {
    const shown = levels.filter((level) => level <= this.ceiling);
    const onGrid = (at: Point) => at.every((value) => value >= 0 && value <= SIDE - 1);
    const rings = trace(heights, SIDE, shown).flatMap((level, n) =>
      level.flatMap((ring) =>
        ring
          .slice(1)
          .map((to, i) => [ring[i], to])
          .filter((ends) => ends.every(onGrid))
          .flat()
          .map(([i, j]) => this.spot([i / (SIDE - 1), j / (SIDE - 1)], shown[n])),
      ),
    );
    const corners = [0, 1, 1, 3, 3, 2, 2, 0].map((n) => this.spot([n % 2, n >> 1], this.floor));
    const upright = [corners[7], corners[7].clone().setY(TALL)];
    const segments = (ends: three.Vector3[], colour: Colour) =>
      new three.LineSegments(
        new three.BufferGeometry().setFromPoints(ends),
        new three.LineBasicMaterial({ color: palette(colour), transparent: true, opacity: 0.7 }),
      );
    return [segments(rings, "land"), segments([...corners, ...upright], "muted")];
  }
}
