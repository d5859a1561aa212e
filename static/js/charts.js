// Draws each chart. Its table holds the same figures with their links, for keyboards and
// screen readers, so the drawing itself is hidden from them.

import {
  Interpolation,
  fixedScaleAxis,
  lineChart,
  renderElement,
} from "../vendor/chartist/chartist-2.4.0.min.js";
import { bars, guides, marks, styleOf, swatch, ticks } from "./chart-layers.js";

const drawn = new WeakMap();

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function plot(box, { reading, extent: [low, high], scale, ...chart }, series) {
  const asBars = reading === "gained";
  const margin = asBars ? 0.5 : 0;
  const data = series.map(({ index, values }) => ({
    className: styleOf(index),
    data: values.flatMap((y, x) => (y === null ? [] : [{ x, y }])),
  }));
  const upright = scale.length ? { type: fixedScaleAxis(), ticks: scale } : { onlyInteger: true };
  const along = { type: fixedScaleAxis(), low: -margin, high: chart.ticks.length - 1 + margin };
  return lineChart(
    box,
    { series: data },
    {
      axisX: { ...along, showGrid: false, showLabel: false, offset: 20 },
      axisY: {
        ...upright,
        low,
        high,
        showLabel: false,
        offset: 30,
        scaleMinSpace: asBars ? 16 : 28,
      },
      chartPadding: { top: asBars ? 8 : 18, right: 14, bottom: 2, left: 0 },
      showLine: !asBars,
      showPoint: false,
      lineSmooth: reading === "running" ? Interpolation.step() : Interpolation.none(),
      layers: {
        below: [guides(chart.guides)],
        above: [(asBars ? bars : marks)(series), ticks(chart.ticks)],
      },
    },
  );
}

function draw(section) {
  const before = drawn.get(section);
  if (before?.source === section.dataset.chart) return;
  for (const old of before?.plots ?? []) old.destroy();
  const chart = JSON.parse(section.dataset.chart);
  const series = chart.series.map((one, index) => ({ ...one, index }));
  const picture = element("div", "");
  picture.ariaHidden = "true";
  const readout = element("a", "chart__readout", "Choose a point to read what happened.");
  section.querySelector(".chart__drawing").replaceChildren(picture, readout);
  // Bars side by side would be too thin on a phone, so each character gets a strip.
  const strips = chart.reading === "gained" && series.length > 1;
  const plots = (strips ? series.map((one) => [one]) : [series]).map((group) => {
    const key = (one) =>
      chart.reading === "gained" ? [] : [renderElement(swatch(one.index), document)];
    const names = group.map((one) => element("span", "", ...key(one), one.name));
    const box = element("div", `chart__plot${strips ? " chart__plot--strip" : ""}`);
    picture.append(element("p", "chart__legend", ...names), box);
    return plot(box, chart, group);
  });
  drawn.set(section, { source: section.dataset.chart, plots });
}

function nearest(box, { clientX, clientY }) {
  const distance = (mark) => {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    const down = mark.matches("rect") ? 0 : (top + bottom) / 2 - clientY;
    return Math.hypot((left + right) / 2 - clientX, down);
  };
  const all = [...box.querySelectorAll(".chart__mark")].map((mark) => [distance(mark), mark]);
  return all.sort(([one], [other]) => one - other)[0]?.[1];
}

/** Names the point nearest the pointer under its chart, and returns the link to its events. */
function choose(event) {
  const box = event.target.closest?.(".chart__plot");
  const mark = box && nearest(box, event);
  if (!mark) return null;
  const section = box.closest(".chart");
  section.querySelector(".chart__mark--chosen")?.classList.remove("chart__mark--chosen");
  mark.classList.add("chart__mark--chosen");
  const { tHead, tBodies } = section.querySelector("table");
  const column = Number(mark.dataset.series) + 1;
  const { cells } = tBodies[0].rows[mark.dataset.place];
  const readout = section.querySelector(".chart__readout");
  readout.textContent = `${tHead.rows[0].cells[column].textContent}: ${cells[column].textContent} · ${cells[0].textContent}`;
  readout.href = cells[column].querySelector("a").href;
  return readout;
}

// A finger cannot hover, so its tap only chooses, and the readout is the link.
let pointer;
document.addEventListener("pointerdown", (event) => (pointer = event.pointerType));
document.addEventListener("pointermove", (event) => event.pointerType === "mouse" && choose(event));
document.addEventListener("click", (event) => {
  const link = choose(event);
  if (link && pointer === "mouse") location.assign(link.href);
  else link?.scrollIntoView({ block: "nearest" });
});

const drawAll = () => document.querySelectorAll("[data-chart]").forEach(draw);
document.addEventListener("morphed", drawAll);
drawAll();
