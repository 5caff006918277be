// Writes web/screenshots: every page at desktop and phone width, light and dark.
// Usage: node scripts/screenshots.js [PART_OF_A_NAME]

import { DESKTOP, launch, open, PHONE, screenshot, serve } from "../test/harness.js";
import { PATHS, settled } from "../test/workbench.js";

const [server, browser] = await Promise.all([serve(), launch()]);
for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const page = await open(browser, server.url, options);
  for (const path of PATHS) {
    const names = ["light", "dark"].map((scheme) => [
      scheme,
      `${path.replace("/", "-")}-${device}-${scheme}`,
    ]);
    for (const [colorScheme, name] of names.filter(([, name]) =>
      name.match(process.argv[2] ?? ""),
    )) {
      await page.emulateMedia({ colorScheme });
      await page.goto(`${server.url}#/${path}`);
      await settled(page);
      await screenshot(page, name);
    }
  }
  page.problems.forEach((problem) => console.error(problem));
}
await browser.close();
server.stop();
