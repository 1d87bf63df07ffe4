import type { Bar } from "./view.js";

/** A bar in block characters. A cell that is mostly empty gets a sliver, so that short work shows but does not swell. */
export function barText({ bar }: Bar, width: number): string {
  const cover = new Float64Array(width);
  for (const [from, to] of bar) {
    const [left, right] = [Math.max(0, from) * width, Math.min(1, to) * width];
    for (let cell = Math.floor(left); cell < right; cell++) {
      cover[cell] = (cover[cell] ?? 0) + Math.min(right, cell + 1) - Math.max(left, cell);
    }
  }
  return Array.from(cover, (share) => (share > 0.7 ? "█" : share > 0.3 ? "▌" : share > 0 ? "▏" : " ")).join("");
}
