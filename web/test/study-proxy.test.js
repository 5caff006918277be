// The manual's own configurations of nginx and Caddy, run with TLS on loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { connect, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, native, open, ROOT } from "./harness.js";
import { browser, button, heading, introduce, scratch, start } from "./study.js";

const MANUAL = readFileSync(join(ROOT, "docs/studies.md"), "utf8");
/** `.ci/proxies` unpacks them there. */
const UNPACKED = ["usr/sbin", "usr/bin"].map((bin) => join(ROOT, "target/proxies", bin));
const PATH = [...UNPACKED, process.env.PATH].join(delimiter);

const [CERTIFICATE, KEY] = ["crt", "key"].map((end) => join(scratch, `tls.${end}`));
const SELF_SIGNED =
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost " +
  "-addext subjectAltName=IP:127.0.0.1";
execFileSync("openssl", [...SELF_SIGNED.split(" "), "-out", CERTIFICATE, "-keyout", KEY], {
  stdio: "ignore",
});

/** The manual's block in a language, with only the given words changed. */
function block(language, changes) {
  let found = MANUAL.split(`\`\`\`${language}\n`)[1].split("```")[0];
  for (const [from, to] of Object.entries(changes)) {
    assert.ok(found.includes(from), `the ${language} block lacks ${from}`);
    found = found.replace(from, to);
  }
  return found;
}

/** Each writes its configuration, and returns its arguments. All that it logs goes to `log`. */
const PROXIES = {
  nginx({ folder, log, port, upstream }) {
    const server = block("nginx", {
      "listen 443": `listen 127.0.0.1:${port}`,
      "/etc/ssl/lab.example.org.crt": CERTIFICATE,
      "/etc/ssl/lab.example.org.key": KEY,
      ":4748": `:${upstream}`,
    });
    const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    const whole = `daemon off; master_process off; pid ${folder}/pid; error_log ${log}; events {}
      http {
        access_log ${log};
        ${spools.map((name) => `${name}_temp_path ${folder};`).join(" ")}
        ${server}
      }`;
    writeFileSync(join(folder, "nginx.conf"), whole);
    return ["-p", folder, "-c", "nginx.conf"];
  },
  caddy({ folder, port, upstream }) {
    const whole = block("caddyfile", {
      "{\n": "{\nadmin off\nauto_https off\ndefault_sni 127.0.0.1\n",
      "lab.example.org {": `https://127.0.0.1:${port} {\nbind 127.0.0.1\ntls ${CERTIFICATE} ${KEY}`,
      ":4748": `:${upstream}`,
    });
    writeFileSync(join(folder, "Caddyfile"), whole);
    return ["run", "--config", join(folder, "Caddyfile")];
  },
};

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** Stands between a proxy and the server, to end a reply after `cutAfter` bytes as a crash would. */
function relayTo(address) {
  const relay = createServer((proxy) => {
    const server = connect(Number(address.split(":")[1]), "127.0.0.1");
    for (const socket of [proxy, server]) socket.on("error", () => {});
    proxy.pipe(server);
    server.on("close", () => proxy.end());
    server.on("data", (bytes) => {
      proxy.write(bytes.subarray(0, relay.cutAfter));
      relay.cutAfter -= bytes.length;
      if (relay.cutAfter > 0) return;
      relay.cutAfter = Infinity;
      server.destroy();
    });
  });
  return Object.assign(relay, { cutAfter: Infinity });
}

async function fetchWhole(url, headers = {}) {
  const request = get(url, { headers, ca: readFileSync(CERTIFICATE), agent: false });
  const [reply] = await once(request, "response");
  return { status: reply.statusCode, body: await text(reply) };
}

for (const [name, configure] of Object.entries(PROXIES)) {
  test(`the manual's ${name} serves a study, fails a short download and logs nobody`, async (t) => {
    const study = await start(t, name);
    native(["study", "simulate", study.file, "--db", study.db, "--participants", "1"]);
    const [relay, vacancy, folder] = [relayTo(study.address), createServer(), join(scratch, name)];
    const [upstream, port, log] = [await listen(relay), await listen(vacancy), join(folder, "log")];
    t.after(() => relay.close());
    await once(vacancy.close(), "close");
    mkdirSync(folder);
    writeFileSync(log, "");
    const env = { PATH, HOME: folder };
    const proxy = spawn(name, configure({ folder, log, port, upstream }), { env });
    t.after(() => proxy.kill("SIGKILL"));
    await once(proxy, "spawn").catch(() => assert.fail(`install ${name}, or run .ci/proxies`));
    const printed = Promise.all([proxy.stdout, proxy.stderr].map(text));
    const base = `https://127.0.0.1:${port}/blocks`;
    while (!(await fetchWhole(`${base}/`).catch(() => undefined))) {
      if (proxy.exitCode !== null) assert.fail(`${await printed}${readFileSync(log)}`);
      await sleep(50);
    }

    const secret = { authorization: `Bearer ${study.secret}` };
    const download = () => fetchWhole(`${base}/api/researcher/export/events.csv`, secret);
    const { body } = await download();
    assert.equal(body.trimEnd().split("\n").length, 1 + study.table("events").length);
    relay.cutAfter = Math.floor(body.length / 2);
    await assert.rejects(download, /aborted/);

    // The link lacks its last slash, and the redirect must keep the parameter.
    const link = `${base}?PROLIFIC_PID=secret-person`;
    const page = await open(browser, link, { ...DESKTOP, ignoreHTTPSErrors: true });
    await introduce(page);
    await button(page, "Continue").click();
    await heading(page, "How to play");
    assert.equal(
      native(["study", "status", "--db", study.db]).participants[0].identifier,
      "secret-person",
    );

    relay.close();
    study.stop();
    await page.context().close();
    while ((await fetchWhole(link.replace("?", "/?"))).status !== 502) await sleep(50);
    await fetchWhole(new URL("/favicon.ico", base), { referer: link });
    proxy.kill();
    const logged = `${await printed}${readFileSync(log)}`;
    assert.doesNotMatch(logged, /secret-person|blocks|favicon|remote_ip|client:/);
  });
}
