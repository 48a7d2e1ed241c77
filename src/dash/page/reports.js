import { get } from "./api.js";
import { empty, facts, find, h, tag } from "./dom.js";
import { offerFilters } from "./feed.js";

const VERDICTS = ["PASS", "AUTH", "BLOCK"];
const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);
const share = (part, whole) => `${100 * part / whole}%`;
let drawn;

function table(headings, rows) {
  const line = (cell, texts) => h("tr", {}, ...texts.map((text) => h(cell, {}, text)));
  return rows.length ? h("table", {}, line("th", headings), ...rows.map((row) => line("td", row))) : "";
}

function chart(buckets) {
  const tallest = Math.max(...buckets.map((bucket) => sum(VERDICTS.map((verdict) => bucket[verdict]))));
  if (tallest === 0) return [empty("No decisions in this period.")];
  const total = (verdict) => sum(buckets.map((bucket) => bucket[verdict])).toLocaleString();
  const column = (bucket) => {
    const present = VERDICTS.filter((verdict) => bucket[verdict]);
    const title = `${bucket.label}: ${present.map((verdict) => `${bucket[verdict]} ${verdict}`).join(", ") || "none"}`;
    const part = (verdict) => h("span", { className: verdict, style: { height: share(bucket[verdict], tallest) } });
    return h("div", { role: "img", title }, ...present.map(part));
  };
  const legend = (verdict) => h("span", { className: `total ${verdict}` }, h("b", {}, total(verdict)), ` ${verdict}`);
  const ticks = [buckets[0], buckets[buckets.length >> 1], buckets.at(-1)];
  return [
    h("p", {}, ...VERDICTS.map(legend)),
    h("div", { className: "columns" }, ...buckets.map(column)),
    h("div", { className: "axis", ariaHidden: true }, ...ticks.map(({ label }) => h("span", {}, label))),
  ];
}

function topReasons({ top, note }) {
  const bar = ({ code, meaning, count }) =>
    h(
      "div",
      { className: "bar", title: meaning },
      h("code", {}, code),
      h("div", { style: { width: share(count, top[0].count) } }),
      h("b", {}, count),
    );
  return top.length ? [...top.map(bar), h("p", { className: "soft" }, note)] : [empty("Nothing was stopped.")];
}

function friction({ figures, rates, weeks, proposals }) {
  const figure = ([name, value]) => h("p", { className: "figure" }, h("b", {}, value), name);
  return [
    h("div", { className: "row" }, ...figures.map(figure)),
    table(["Reason", "Asked", "Approved"], rates),
    table(["Week of", "Decisions", "Questions"], weeks),
    ...proposals.map(({ text, command }) => h("p", { className: "notice" }, text, " ", h("code", {}, command))),
  ];
}

function policy({ settings, warnings, history }) {
  return [
    ...warnings.map((warning) => h("p", { className: "notice" }, warning)),
    facts(settings),
    h("h3", {}, "History"),
    table(["When", "Change", "Result"], history) || h("p", { className: "soft" }, "No changes yet."),
  ];
}

export async function loadReports() {
  const reports = await get("reports", { days: find("#range").value });
  if (drawn === JSON.stringify(reports)) return;
  drawn = JSON.stringify(reports);
  find("#repo").textContent = reports.repo;
  find("#dials").replaceChildren(...reports.policy.dials.map((dial) => tag(dial, "")));
  find("#chart").replaceChildren(...chart(reports.buckets));
  find("#reasons").replaceChildren(...topReasons(reports.reasons));
  find("#friction").replaceChildren(...friction(reports.friction));
  find("#policy").replaceChildren(...policy(reports.policy));
  offerFilters(reports.filters);
}

find("#range").onchange = loadReports;
