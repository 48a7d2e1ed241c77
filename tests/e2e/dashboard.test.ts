import assert from "node:assert/strict";
import { openBrowser } from "../support/browser.ts";
import { eventually, startDash, untilListening } from "../support/dash.ts";
import { sandbox } from "../support/sandbox.ts";
import { enrolPassword, PASSWORD } from "../support/terminal.ts";

const UNATTENDED = { attended: false };
const MARKUP = `<img src=x onerror="document.title='run'"></pre><script>alert(1)</script>`;

/** The page ignores a yes for a moment after its cards move, as a person needs that long to read. */
const readCard = (page) => page.waitForTimeout(700);

Deno.test("in Chromium, a decision arrives live and a waiting hook is answered by keyboard", async () => {
  using box = sandbox();
  await enrolPassword(box);
  await using dash = await startDash(box);
  await using browser = await openBrowser();
  const page = await browser.newPage();
  const [complaints, origins] = [[], new Set()];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && complaints.push(message.text()));
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  // Headless Chromium shows no notification and is always in front.
  await page.addInitScript(() => {
    document.hasFocus = () => false;
    globalThis.notified = [];
    globalThis.Notification = class {
      static permission = "granted";
      constructor(title, { body }) {
        notified.push(`${title}: ${body}`);
      }
    };
  });

  await page.goto(dash.link);
  await page.getByText("No decisions yet").waitFor();
  assert.equal(page.url(), `${dash.origin}/`);
  await box.pre(["Write", { file_path: `${box.repo}/.git/config`, content: "" }]);
  await page.getByRole("option", { name: /BLOCK Write file/ }).waitFor();
  await page.getByRole("region", { name: "Why" }).getByText("protected_path_blocked").waitFor();

  await page.getByLabel("Doberman password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await untilListening(box);

  const push = box.pre(`git push origin main # ${MARKUP} \x1b[2J`, UNATTENDED);
  const action = page.locator(".request pre");
  assert.equal(await action.textContent(), `git push origin main # ${MARKUP} \\u{1b}[2J`);
  assert.equal(await page.locator("main img, main script").count(), 0);
  assert.equal(await page.title(), "(1) Doberman");
  assert.deepEqual(await page.evaluate(() => notified), [
    "Doberman needs your answer: Your agent wants to run a command",
  ]);
  await readCard(page);
  await page.keyboard.type("stray");
  await page.getByText("Check this one").waitFor();
  await readCard(page);
  await page.keyboard.press("a");
  assert.equal((await push).decision, "pass");
  await page.getByRole("option", { name: /AUTH .* approved/ }).waitFor();

  const secret = box.pre("cat .env");
  await action.getByText("cat .env").waitFor();
  await readCard(page);
  await page.keyboard.type("awrong guess\n");
  await page.locator(".request").getByRole("alert").getByText(/password/).waitFor();
  await page.keyboard.type(`${PASSWORD}\n`);
  assert.equal((await secret).decision, "pass");

  const reset = box.pre("git reset --hard", UNATTENDED);
  await action.getByText("git reset --hard").waitFor();
  await page.keyboard.press("d");
  assert.equal((await reset).decision, "deny");

  await page.getByLabel("Verdict", { exact: true }).selectOption("BLOCK");
  await eventually(async () => await page.getByRole("listbox").getByRole("option").count() === 1);
  await page.setViewportSize({ width: 340, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  assert.deepEqual([complaints, [...origins]], [[], [dash.origin]]);

  await page.close();
  await untilListening(box, false);
});
