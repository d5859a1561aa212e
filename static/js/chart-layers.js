// What the charts draw besides Chartist's lines and grid, as layers in its scene.

import { node } from "../vendor/chartist/chartist-2.4.0.min.js";

// Circle, square, triangle, diamond, inverted triangle and cross, each around the origin.
const SHAPES = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-3.5-3.5h7v7h-7z",
  "M0-5l4.5 8h-9z",
  "M0-5l5 5-5 5-5-5z",
  "M0 5l4.5-8h-9z",
  "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
];
const TICK_SPACE = 34;
const GUIDE_SPACE = 14;
const WIDEST_BAR = 28;

export const styleOf = (series) => `series-${series % SHAPES.length}`;

// After the sixth series, a colour comes round again with the next shape.
const shapeOf = (series) => SHAPES[(series + Math.floor(series / SHAPES.length)) % SHAPES.length];

function layer(type, draw) {
  const compose = ({ area, axes }) => {
    const x = (place) => area.x1 + axes.x.project(place);
    const y = (value) => area.y1 - axes.y.project(value);
    return draw({ area, axes, x, y });
  };
  return { type, coordinates: ["cartesian"], compose };
}

const text = (words, x, y, anchor, css) =>
  node("text", { x, y, "text-anchor": anchor }, css).text(words);

export const guides = (all) =>
  layer("guides", ({ area, y }) =>
    all.map(({ label, tone, low, high }, index) => {
      const group = node("g", {}, `chart__guide ${tone}`);
      const top = y(high ?? low);
      const shape =
        high === null
          ? node("line", { x1: area.x1, x2: area.x2, y1: top, y2: top })
          : node("rect", { x: area.x1, y: top, width: area.width, height: y(low) - top });
      const crowded = high === null && all[index + 1] && top - y(all[index + 1].low) < GUIDE_SPACE;
      // A band is named along the chart's edge, where lines seldom run.
      const baseline = high === null || y(low) >= area.y1 ? y(low) - 4 : top + 14;
      const name = text(label, area.x1 + 4, baseline, "start");
      return crowded ? group.append(shape) : group.append(shape).append(name);
    }),
  );

export const ticks = (labels) =>
  layer("ticks", ({ area, axes, x, y }) => {
    const up = axes.y.ticks.map((value) =>
      text(`${value}`, area.x1 - 8, y(value) + 4, "end", "chart__tick"),
    );
    // From the right, so that the latest always has its label.
    let taken = Infinity;
    const along = [...labels.entries()].reverse().flatMap(([place, label]) => {
      if (!label || taken - x(place) < TICK_SPACE) return [];
      taken = x(place);
      return [text(label, taken, area.y1 + 18, "middle", "chart__tick")];
    });
    return [...up, ...along];
  });

const pointsOf = (series, draw) =>
  series.flatMap(({ index, values }) =>
    values.flatMap((value, place) =>
      value === null
        ? []
        : [draw(index, place, value).attr({ "data-series": index, "data-place": place })],
    ),
  );

export const marks = (series) =>
  layer("marks", ({ area, x, y }) => {
    const size = area.width / series[0].values.length < 14 ? 0.75 : 1;
    return pointsOf(series, (index, place, value) => {
      const transform = `translate(${x(place)} ${y(value)}) scale(${size})`;
      return node("path", { d: shapeOf(index), transform }, `chart__mark ${styleOf(index)}`);
    });
  });

export const bars = (series) =>
  layer("bars", ({ x, y }) => {
    const width = Math.min((x(1) - x(0)) * 0.7, WIDEST_BAR);
    return pointsOf(series, (index, place, value) => {
      // A sliver stands for 0, so that it can be told from no value and can be chosen.
      const height = Math.max(Math.abs(y(value) - y(0)), 1);
      const box = { x: x(place) - width / 2, y: value < 0 ? y(0) : y(0) - height, width, height };
      return node("rect", box, `chart__mark ${styleOf(index)}`);
    });
  });

export const swatch = (index) =>
  node("svg", { width: 36, height: 12, viewBox: "-18 -6 36 12" }, styleOf(index))
    .append(node("path", { d: "M-18 0h36" }, "ct-line"))
    .append(node("path", { d: shapeOf(index) }, "chart__mark"));
