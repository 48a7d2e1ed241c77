import api from "./page/api.js" with { type: "text" };
import approvals from "./page/approvals.js" with { type: "text" };
import dom from "./page/dom.js" with { type: "text" };
import feed from "./page/feed.js" with { type: "text" };
import icon from "./page/icon.svg" with { type: "text" };
import index from "./page/index.html" with { type: "text" };
import main from "./page/main.js" with { type: "text" };
import reports from "./page/reports.js" with { type: "text" };
import style from "./page/style.css" with { type: "text" };

const scripts = Object.entries({ api, approvals, dom, feed, main, reports });

/** The page's files by path. They hold no data, so they need no token. */
export const ASSETS: Record<string, { type: string; text: string }> = {
  "/": { type: "text/html", text: index },
  "/style.css": { type: "text/css", text: style },
  "/icon.svg": { type: "image/svg+xml", text: icon },
  ...Object.fromEntries(scripts.map(([name, text]) => [`/${name}.js`, { type: "text/javascript", text }])),
};
