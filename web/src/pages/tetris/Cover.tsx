import { useMemo } from "preact/hooks";
import { command } from "../../app/command";
import { flag, text } from "../../app/keys";
import { Link, useLink } from "../../app/link";
import type { CoverReport, CoverRequest } from "../../generated/tetris";
import { Bench } from "../../ui/Bench";
import { Queue } from "../../ui/Board";
import { Downloads } from "../../ui/Downloads";
import { CheckField, TextField } from "../../ui/fields";
import { Headline, Outcome } from "../../ui/Outcome";
import { Paged } from "../../ui/Paged";
import { faultAt, useSearch } from "../../ui/useSearch";
import { counted, figure, share } from "../../ui/words";
import { Gallery } from "./Gallery";
import { room } from "./room";
import { RuleFields } from "./RuleFields";
import { PATTERN_HINT, RULE_KEYS } from "./rules";

const link = new Link("tetris/cover", {
  setups: text("v115@vhFRQJUGJKJJvMJTNJGBJ"),
  patterns: text("*p7"),
  mirror: flag(true),
  ...RULE_KEYS,
});

export default function Cover() {
  const { patterns, drop, kicks, ...values } = useLink(link);
  const [hold, mirror] = [values.hold === "yes", values.mirror === "yes"];
  const setups = values.setups.split(/\s+/).filter(Boolean);
  const request = { setups, patterns, mirror, rules: { hold, drop, kicks } };
  const search = useSearch(room, "pc cover", setups.length > 0 ? request : undefined);
  const [setupFault, patternFault] = [faultAt(search, "setups"), faultAt(search, "patterns")];
  const missing = { message: "paste a fumen", place: "" };
  const inputs = (
    <>
      <TextField
        label="Setups"
        to={link.bind("setups")}
        rows={4}
        fault={setups.length > 0 ? setupFault : missing}
        hint="Fumens or links to them, one on each line. Each coloured page is a setup."
      />
      <TextField
        label="Queue or pattern"
        to={link.bind("patterns")}
        fault={patternFault}
        hint={PATTERN_HINT}
      />
      <div class="fields">
        <RuleFields kicks={link.bind("kicks")} drop={link.bind("drop")} hold={link.bind("hold")} />
        <CheckField label="Mirrors too" to={link.bind("mirror")} />
      </div>
    </>
  );
  const line = command("pc cover", { setups: "-", patterns, mirror, hold, drop, kicks }, setups);
  return (
    <Bench notice={link.notice} inputs={inputs} commands={[line]}>
      <Outcome search={search} quiet={Boolean(setupFault ?? patternFault)}>
        {(report, request) => <Covered {...{ report, request }} />}
      </Outcome>
    </Bench>
  );
}

function Covered({ report, request }: { report: CoverReport; request: CoverRequest }) {
  const { any, total, failures } = report;
  // A setup that no queue builds has no order of play to step through.
  const built = useMemo(() => report.setups.filter((setup) => setup.covered > 0), [report]);
  const unbuilt = report.setups.length - built.length;
  return (
    <>
      <Headline title={(report.complete ? "" : "At least ") + share(any, total)}>
        {figure(any)} of {counted(total, "queue")} can build one of the setups.
        {unbuilt > 0 && ` Not shown: ${counted(unbuilt, "setup")} that no queue builds.`}
      </Headline>
      <Gallery noun="Setup" items={built} lines={4} caption={(it) => share(it.covered, total)} />
      <Downloads
        drawing={room.drawing("pc cover", { request, report })}
        name="setups"
        label="Download all"
      />
      {failures.length > 0 && (
        <>
          <h3>{counted(total - any, "failing queue")}</h3>
          <Paged items={failures} page={24} class="queues" label="Failing queues">
            {(queue) => <Queue letters={queue} />}
          </Paged>
        </>
      )}
    </>
  );
}
