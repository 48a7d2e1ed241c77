import { get } from "./api.js";
import { empty, facts, find, h, say, tag } from "./dom.js";

const PAGE = 100;

const feed = find("#feed");
const filters = find("#filters");
let entries = [];
let limit = PAGE;
/** Undefined until the person picks a row; till then the panel explains the newest stop. */
let pickedId;
let latestLoad;

function shown() {
  return entries.find(({ id }) => id === pickedId) ?? entries.find(({ verdict }) => verdict !== "PASS") ?? entries[0];
}

function explain() {
  const entry = shown();
  for (const row of feed.children) row.ariaSelected = row.id === `row-${entry.id}`;
  feed.setAttribute("aria-activedescendant", `row-${entry?.id}`);
  // Left alone when nothing changed, so that selected text stays selected.
  const panel = entry
    ? [h("h3", {}, tag(entry.verdict), " ", entry.action), facts(entry.why)]
    : [empty("Pick a decision to see what led to it.")];
  if (panel.some((part, n) => !part.isEqualNode(find("#why").children[n]))) find("#why").replaceChildren(...panel);
}

function pick(entry) {
  if (!entry) return;
  pickedId = entry.id;
  explain();
  find(`#row-${entry.id}`).scrollIntoView({ block: "nearest" });
}

function rowOf(entry) {
  return h(
    "div",
    { id: `row-${entry.id}`, role: "option", onclick: () => pick(entry) },
    h("span", { className: "soft" }, entry.time),
    tag(entry.verdict),
    h("span", {}, entry.action, " ", h("span", { className: "soft" }, entry.target)),
    h("code", {}, entry.reasons),
    h("span", { className: "soft" }, entry.outcome),
  );
}

export async function loadFeed() {
  const chosen = [...new FormData(filters)].filter(([, value]) => value);
  const load = latestLoad = get("log", [...chosen, ["limit", limit]]);
  const loaded = await load;
  if (load !== latestLoad) return;
  entries = loaded;
  feed.replaceChildren(...entries.map(rowOf));
  feed.hidden = entries.length === 0;
  find("#older").hidden = entries.length < limit;
  const nothing = chosen.length
    ? "No decision matches these filters."
    : "No decisions yet. Run “doberman setup”, then use your agent: each call shows up here.";
  say("#feed-empty", entries.length === 0 && nothing);
  explain();
}

export function offerFilters(choices) {
  for (const [name, options] of Object.entries(choices)) {
    const select = filters.elements[name];
    if (select.length === 1) select.append(...options.map(([value, label]) => new Option(label, value)));
  }
}

const move = (step) => () => pick(entries[entries.indexOf(shown()) + step]);
export const FEED_KEYS = { j: move(1), k: move(-1) };

feed.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  move(step)();
};
filters.onchange = () => {
  limit = PAGE;
  loadFeed();
};
find("#older").onclick = () => {
  limit += PAGE;
  loadFeed();
};
