// Usage: node report.mjs REPORT.html [FOLDER FOR SCREENSHOTS]
// Loads the report at desktop and phone width, light and dark, with every fold open.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [report, screenshots] = process.argv.slice(2);
const url = pathToFileURL(report).href;
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath });

function measure() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  all("details").forEach((fold) => (fold.open = true));
  const powers = all("msup").filter((power) => box(power.lastElementChild).height > 0);
  return {
    claims: all("section.claim").length,
    formulas: all("math").length,
    blankFormulas: all("math").filter((math) => box(math).width === 0).length,
    // Without MathML layout an exponent would sit on the line, at full size.
    powers: powers.length,
    flatPowers: powers.filter((power) => getComputedStyle(power.lastElementChild).fontSize === getComputedStyle(power).fontSize).length,
    untypeset: all(".untypeset, merror").length,
    figures: all("svg").length,
    blankSeries: all("svg g").filter((series) => box(series).width + box(series).height === 0).length,
    deadLinks: all("a").filter((link) => !document.getElementById(link.getAttribute("href").slice(1))).length,
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    background: getComputedStyle(document.body).backgroundColor,
  };
}

const backgrounds = new Set();
for (const width of [1100, 375]) {
  for (const colorScheme of ["light", "dark"]) {
    const page = await browser.newPage({ viewport: { width, height: 1400 }, colorScheme });
    const unwanted = [];
    page.on("request", (request) => request.url() === url || unwanted.push(request.url()));
    // A fetch that the page's own policy blocks shows up here instead.
    page.on("console", (message) => message.type() === "error" && unwanted.push(message.text()));
    await page.goto(url, { waitUntil: "networkidle" });
    if (screenshots) await page.screenshot({ path: `${screenshots}/${width}-${colorScheme}.png`, fullPage: true });
    const { claims, formulas, powers, figures, background, ...faults } = await page.evaluate(measure);
    console.log(`${width}px ${colorScheme}: ${claims} claims, ${formulas} formulas, ${figures} figures`);
    assert.deepEqual(unwanted, []);
    assert.equal(claims, 16);
    assert.ok(formulas > 100 && powers > 10 && figures >= 5);
    assert.deepEqual(faults, { blankFormulas: 0, flatPowers: 0, untypeset: 0, blankSeries: 0, deadLinks: 0, overflow: 0 });
    backgrounds.add(background);
    await page.close();
  }
}
assert.equal(backgrounds.size, 2);
await browser.close();
