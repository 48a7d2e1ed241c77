import { events } from "./api.js";
import { APPROVAL_KEYS, showRequests, unsettle } from "./approvals.js";
import { find, say } from "./dom.js";
import { FEED_KEYS, loadFeed } from "./feed.js";
import { loadReports } from "./reports.js";

const RETRY_MS = 2000;
const REPORTS_MS = 3000;

function showLink(state, trouble) {
  Object.assign(find("#link"), { className: state, textContent: { live: "Live", lost: "Offline" }[state] });
  say("#trouble", trouble);
}

async function follow() {
  let trouble = "The dashboard has stopped. Run “doberman dash” and open the link that it prints.";
  let logMark;
  try {
    for await (const pulse of events()) {
      showLink("live", pulse.trouble);
      showRequests(pulse);
      if (pulse.logMark && pulse.logMark !== logMark) loadFeed();
      logMark = pulse.logMark;
    }
  } catch (error) {
    if (!(error instanceof TypeError)) trouble = error.message;
  }
  showRequests({ requests: [] });
  find("#calm").hidden = true;
  showLink("lost", trouble);
  setTimeout(follow, RETRY_MS);
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape") event.target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const act = event.repeat ? FEED_KEYS[event.key] : { ...APPROVAL_KEYS, ...FEED_KEYS }[event.key];
  // Stray typing, such as the rest of a password whose field has gone, may hold an "a".
  if (!act) return /^\S$/.test(event.key) && unsettle();
  event.preventDefault();
  act();
});
addEventListener("unhandledrejection", ({ reason }) => say("#trouble", reason.message));

follow();
loadReports();
setInterval(() => document.hidden || find("#link").className !== "live" || loadReports(), REPORTS_MS);
