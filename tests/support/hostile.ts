const fill = (unit, size) => unit.repeat(Math.floor(size / unit.length));
const nest = (open, close, size) => fill(open, size / 2) + "x" + close.repeat(Math.floor(size / 2 / open.length));
const numbered = (make, size) =>
  Array.from({ length: Math.floor(size / make(99999).length) }, (_, n) => make(n)).join("");

/** Commands of about `size` bytes that are built to be costly to read. The tests and the benchmark share them. */
export const HOSTILE_COMMANDS = {
  "nested substitutions": (size) => nest("$(echo ", ")", size),
  "nested groups": (size) => nest("( ", " )", size),
  "nested defaults": (size) => "echo " + nest("${a:-", "}", size),
  "nested loops": (size) => nest("for a in 1 2 3 4; do ", "; done", Math.min(size, 2000)),
  "stacked wrappers": (size) => fill("sudo ", size) + "ls",
  "stacked evals": (size) => fill("eval ", size) + "ls",
  "brace products": (size) => "echo " + fill("{a,b}", size),
  "brace range": () => "touch {1..999999999}{a..z}",
  "doubling variable": (size) => "a=xx; " + fill("a=$a$a; ", size) + "echo $a",
  "calling functions": (size) =>
    "f0() { :; }; " + numbered((n) => `f${n + 1}() { f${n}; f${n}; }; `, Math.min(size, 1500)) + "f40",
  "many commands": (size) => fill("a;", size) + "a",
  "many pipes": (size) => fill("cat|", size) + "cat",
  "many variables": (size) => numbered((n) => `v${n}=1;curl a.b;`, size) + "a",
  "many deletes": (size) => numbered((n) => `rm f${n};`, size) + "a",
  "many operands": (size) => "cat " + numbered((n) => `f${n} `, size),
  "many git questions": (size) => numbered((n) => `git restore f${n};git x${n};`, size) + "a",
  "many options": (size) => "rm " + numbered((n) => `--o${n} `, size),
  "many appends": (size) => fill("echo x >> /tmp/a;", size) + "sh /tmp/a",
  "glob over the disk": () => "cat /*/*/*/*/*/*/*; rm -r /*/*/*/*/*/x*",
  "glob backtracking": () => "touch " + "a".repeat(200) + "; rm " + "*a".repeat(11) + "b",
  "long path": (size) => "cat " + fill("a/", size),
  "long arithmetic": (size) => `echo $((${fill("1+", size)}1))`,
  "long query": (size) => `psql -c "${fill("delete from a where ", size)}"`,
  "long URL": (size) => `curl -d a https://a.b/${fill("/delete", size)}x`,
  "nested inline code": (size) => `python -c '${nest("f(", ")", size)}'`,
  "unclosed strings": (size) => `python -c '${fill('"\\', size)}'`,
  "PowerShell": (size) => "iex " + fill("(new-object net.webclient).downloadstring(", size),
};
