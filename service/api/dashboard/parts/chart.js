// Charts over time, drawn by uPlot. Several bands are stacked.
import { el, isolated } from "../lib/dom.js";
import { DAY, MINUTE, clock, day, minute, moment } from "../lib/format.js";
import { colour, theme } from "../lib/theme.js";
import { Component, createRef } from "../third_party/preact/preact.mjs";
import uPlot from "../third_party/uplot/uPlot.esm.js";

/**
 * @typedef {object} ChartProps
 * @property {string} label What it shows, for those who cannot see it.
 * @property {number[]} times
 * @property {{label: string, colour: string, values: number[]}[]} bands From the bottom up.
 * @property {(value: number) => string} format
 * @property {number} height
 * @property {boolean} [spark] With no axes and no cursor.
 * @property {number} [mark] A time to draw a line at.
 * @property {(time: number) => void} [onPick]
 */

/**
 * Running totals, the top one first, so that each band is painted over the one above it.
 * @param {ChartProps} props
 * @returns {uPlot.AlignedData}
 */
function stacked({ times, bands }) {
  let total = times.map(() => 0);
  const layers = bands.map(({ values }) => (total = total.map((sum, i) => sum + values[i])));
  return [times, ...layers.reverse()];
}

/**
 * @param {ChartProps} props
 * @returns {uPlot.Axis[]}
 */
function axes({ spark, format }) {
  const font = `12px ${getComputedStyle(document.body).fontFamily}`;
  const plain = { show: !spark, font, stroke: colour("muted"), ticks: { show: false } };
  /** @type {uPlot.Axis.DynamicValues} */
  const times = (_plot, ticks, _axis, _space, step) =>
    ticks.map(step >= DAY ? day : step >= MINUTE ? minute : clock);
  return [
    { ...plain, size: 28, space: 80, grid: { show: false }, values: times },
    {
      ...plain,
      size: 50,
      grid: { stroke: colour("line"), width: 1 },
      values: (_plot, ticks) => ticks.map(format),
    },
  ];
}

/**
 * @param {uPlot} plot
 * @param {number | undefined} time
 */
function drawMark(plot, time) {
  const { ctx, bbox } = plot;
  const x = time === undefined ? -1 : plot.valToPos(time, "x", true);
  if (x < bbox.left || x > bbox.left + bbox.width) return;
  ctx.save();
  ctx.fillStyle = colour("ink");
  ctx.fillRect(x - devicePixelRatio, bbox.top, 2 * devicePixelRatio, bbox.height);
  ctx.restore();
}

/** @extends {Component<ChartProps, {index?: number | null}>} */
export class Chart extends Component {
  /** @type {import("preact").RefObject<HTMLElement | null>} */
  holder = createRef();
  /** @type {uPlot | undefined} */
  plot;
  look = ""; // What cannot change without making a new plot.
  resizes = new ResizeObserver(([{ contentRect }]) =>
    this.plot?.setSize({ width: contentRect.width, height: this.props.height }),
  );

  componentDidMount() {
    this.draw();
    if (this.holder.current) this.resizes.observe(this.holder.current);
  }

  /** @param {ChartProps} before */
  componentDidUpdate(before) {
    if (before.bands !== this.props.bands) this.draw();
  }

  componentWillUnmount() {
    this.resizes.disconnect();
    this.plot?.destroy();
  }

  draw() {
    const holder = this.holder.current;
    const look = [theme(), ...this.props.bands.map((band) => band.colour)].join();
    if (look === this.look) {
      this.plot?.setData(stacked(this.props));
    } else if (holder) {
      this.look = look;
      this.plot?.destroy();
      this.plot = new uPlot(this.options(holder.clientWidth), stacked(this.props), holder);
    }
  }

  /**
   * @param {number} width
   * @returns {uPlot.Options}
   */
  options(width) {
    const { bands, height, spark } = this.props;
    const series = bands.map((band) => ({
      points: { show: false },
      ...(bands.length > 1
        ? { stroke: colour("panel"), width: 1, fill: colour(band.colour) }
        : { stroke: colour(band.colour), width: 2, fill: `${colour(band.colour)}30` }),
    }));
    return {
      width,
      height,
      ms: 1,
      padding: spark ? [2, 1, 2, 1] : [10, 16, 0, 0],
      legend: { show: false },
      cursor: { show: !spark, y: false, drag: { x: false }, points: { show: false } },
      scales: { y: { range: (_plot, _least, most) => [0, most * 1.05 || 1] } },
      axes: axes(this.props),
      series: [{}, ...series.reverse()],
      hooks: {
        draw: [(plot) => drawMark(plot, this.props.mark)],
        setCursor: [({ cursor }) => this.setState({ index: cursor.idx })],
      },
    };
  }

  /** @param {number} index */
  tooltip(index) {
    const { times, bands, format } = this.props;
    const present = bands.filter(({ values }) => bands.length === 1 || values[index] > 0);
    const rows = present.map((band) =>
      el("p", swatch(band.colour), isolated(band.label), el("b", format(band.values[index]))),
    );
    const side = index > times.length / 2 ? "left" : "right";
    return el(`div.tooltip.${side}`, el("p.muted", moment(times[index])), rows.reverse());
  }

  render() {
    const { label, times, height, onPick } = this.props;
    const index = this.state.index ?? -1;
    const pointed = index in times;
    const onClick = () => pointed && onPick?.(times[index]);
    return el(
      onPick ? "div.chart.pickable" : "div.chart",
      el("div", {
        ref: this.holder,
        role: "img",
        "aria-label": label,
        style: { height: `${height}px` },
        onClick,
      }),
      pointed && this.tooltip(index),
    );
  }
}

/** @param {string} name Of a colour. */
export const swatch = (name) => el("span.swatch", { style: { background: `var(--${name})` } });
