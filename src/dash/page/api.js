// The token comes in the fragment, which no request carries, and leaves the address bar at once.
if (location.hash) {
  sessionStorage.clear();
  sessionStorage.token = location.hash.slice(1);
  history.replaceState(null, "", "/");
}
addEventListener("hashchange", () => location.reload());

export async function request(path, options) {
  const headers = { authorization: `Bearer ${sessionStorage.token}` };
  const response = await fetch(`/api/${path}`, { headers, ...options });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const get = async (path, query) => (await request(`${path}?${new URLSearchParams(query)}`)).json();
export const post = async (path, body) => (await request(path, { method: "POST", body: JSON.stringify(body) })).json();

/** One message a line. A stream, as browsers slow a background tab's timers to once a minute. */
export async function* events() {
  const reader = (await request("events")).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
