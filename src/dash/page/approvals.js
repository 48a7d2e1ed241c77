import { post } from "./api.js";
import { facts, find, say } from "./dom.js";

/** A yes is ignored this long after the cards move, so that it cannot land on a request that nobody has read. */
const SETTLE_MS = 600;

const list = find("#pending");
const cards = new Map();
let current;
let movedAt = 0;

export function unsettle() {
  movedAt = performance.now();
}

function select(card) {
  if (card === current) return;
  current?.removeAttribute("aria-current");
  (current = card)?.setAttribute("aria-current", "true");
}

function askFor(form, factor) {
  find("label", form).hidden = find("input", form).disabled = !factor;
  find("label span", form).textContent = factor === "totp" ? "Authenticator code" : "Doberman password";
  find("input", form).inputMode = factor === "totp" ? "numeric" : "text";
}

/** Posts with the form's secret, which is never kept, and shows a refusal in the form. */
async function send(form, path, body) {
  const secret = find("input", form).value;
  form.reset();
  find(".error", form).textContent = "";
  try {
    return await post(path, { ...body, secret });
  } catch (error) {
    find(".error", form).textContent = error.message;
  }
}

function addCard({ id, title, action, details, risk }) {
  const card = find("#request").content.firstElementChild.cloneNode(true);
  card.ariaLabel = `Request ${id}`;
  find("h3", card).textContent = title;
  find("pre", card).textContent = action;
  find(".risk", card).textContent = `${risk} risk`;
  find(".risk", card).classList.add(risk);
  find(".facts", card).append(facts(details));
  find(".deny", card).onclick = () => send(card, "answer", { id, approve: false });
  card.addEventListener("focusin", () => select(card));
  card.onsubmit = (event) => {
    event.preventDefault();
    if (performance.now() - movedAt > SETTLE_MS) send(card, "answer", { id, approve: true });
    else find(".error", card).textContent = "That was too quick. Check this one, then approve it.";
  };
  list.prepend(card);
  cards.set(id, card);
  // The system keeps notifications, so this one does not quote the action.
  if (!document.hasFocus() && globalThis.Notification?.permission === "granted") {
    new Notification("Doberman needs your answer", { body: title, tag: id, icon: "/icon.svg" }).onclick = () => focus();
  }
}

export function showRequests({ requests, locked, viewOnly }) {
  const before = [...cards.keys()].join();
  for (const [id, card] of cards) {
    if (!requests.some((request) => request.id === id) && cards.delete(id)) card.remove();
  }
  for (const request of requests.toReversed()) {
    if (!cards.has(request.id)) addCard(request);
    const card = cards.get(request.id);
    find(".clock", card).textContent = request.clock;
    askFor(card, !locked && !viewOnly && request.factor);
    find(".primary", card).disabled = Boolean(locked || viewOnly);
  }
  if (before !== [...cards.keys()].join()) {
    unsettle();
    if (!current?.contains(document.activeElement)) select(list.firstElementChild);
  }
  askFor(find("#unlock"), locked);
  find("#unlock").hidden = !locked;
  find("#calm").hidden = requests.length > 0;
  say("#view-only", viewOnly);
  find("#pending-count").textContent = requests.length ? `(${requests.length})` : "";
  document.title = `${find("#pending-count").textContent} Doberman`;
}

export const APPROVAL_KEYS = {
  a() {
    if (!find("#unlock").hidden) return find("#unlock input").focus();
    if (!current) return;
    const [field, button] = [find("input", current), find(".primary", current)];
    const { top, bottom } = button.getBoundingClientRect();
    // The key never approves a card that is out of sight, or whose end is.
    if (top < 0 || bottom > innerHeight) button.scrollIntoView({ block: "center" });
    else if (field.disabled) button.click();
    else field.focus();
  },
  d: () => current && find(".deny", current).click(),
  n: () => (current?.nextElementSibling ?? list.firstElementChild)?.focus(),
};

find("#unlock").onsubmit = async (event) => {
  event.preventDefault();
  const unlocked = await send(event.target, "unlock");
  if (!unlocked) return;
  sessionStorage.token = unlocked.token;
  location.reload();
};
find("#notify").hidden = globalThis.Notification?.permission !== "default";
find("#notify").onclick = async () => find("#notify").hidden = await Notification.requestPermission() !== "default";
