import fc from "fast-check";
import { expect, test } from "vitest";
import { overlay } from "../../../../src/derive/run/driver/overlay.js";

test("each moment shows once, from the highest layer that covers it", () => {
  const span = fc.record({ start: fc.nat(30), end: fc.nat(30) });
  const property = fc.property(fc.array(fc.array(span)), (spans) => {
    const layers = spans.map((layer, depth) => layer.map((each) => ({ ...each, depth })));
    const shown = overlay(layers);
    for (let moment = 0; moment < 30; moment++) {
      const covers = ({ start, end }) => start <= moment && moment < end;
      const depths = (items) => items.filter(covers).map(({ depth }) => depth);
      expect(depths(shown)).toEqual(depths(layers.flat()).slice(0, 1));
    }
  });
  fc.assert(property, { seed: 7 });
});
