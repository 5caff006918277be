import { command } from "../../app/command";
import { choice, numberOf, text, whole } from "../../app/keys";
import { Link, useLink } from "../../app/link";
import type { Setup, SetupReport, SetupRequest } from "../../generated/tetris";
import { Bench } from "../../ui/Bench";
import { Downloads } from "../../ui/Downloads";
import { NumberField, Segments, TextField } from "../../ui/fields";
import { Headline, Outcome } from "../../ui/Outcome";
import { faultAt, useSearch } from "../../ui/useSearch";
import { counted, figure, share } from "../../ui/words";
import { Gallery } from "./Gallery";
import { room } from "./room";
import { RuleFields } from "./RuleFields";
import { RULE_KEYS } from "./rules";

const LINES = 4;
const PIECES = whole("", 1, 9);
const VIEWS = { best: "Best setups", fewest: "Fewest to learn" };

const link = new Link("tetris/setups", {
  leftover: text("LSZO"),
  pieces: PIECES,
  ...RULE_KEYS,
  view: choice(VIEWS),
});

export default function Setups() {
  const { leftover, drop, kicks, view, ...values } = useLink(link);
  const [pieces, hold] = [numberOf(values.pieces), values.hold === "yes"];
  const search = useSearch(room, "pc setup", { leftover, pieces, rules: { hold, drop, kicks } });
  const fault = faultAt(search, "leftover");
  const inputs = (
    <>
      <TextField
        label="Leftover"
        to={link.bind("leftover")}
        fault={fault}
        hint="The pieces that the last perfect clear left in its bag, such as `TILJ`. New bags follow."
      />
      <div class="fields">
        <RuleFields kicks={link.bind("kicks")} drop={link.bind("drop")} hold={link.bind("hold")}>
          <NumberField
            label="Pieces"
            to={link.bind("pieces")}
            range={PIECES}
            placeholder="3 or 4"
          />
        </RuleFields>
      </div>
    </>
  );
  const line = command("pc setup", { leftover, pieces, hold, drop, kicks });
  const Answer = view === "best" ? Best : Fewest;
  return (
    <Bench notice={link.notice} inputs={inputs} commands={[line]}>
      <Segments label="What to show" to={link.bind("view")} options={VIEWS} />
      <Outcome search={search} quiet={Boolean(fault)}>
        {(report, request) => <Answer {...{ report, request }} />}
      </Outcome>
    </Bench>
  );
}

interface Answered {
  report: SetupReport;
  request: SetupRequest;
}

function rateOf({ perfect_clear: rate }: Setup): string {
  return rate ? share(rate[0], rate[1]) : "";
}

function Listed({ report, request, setups }: Answered & { setups: Setup[] }) {
  const note = (setup: Setup): string =>
    `${figure(setup.covered)} of the ${counted(report.total, "order")} can build this shape. ` +
    `It clears ${rateOf(setup)} of the queues ${setup.next ?? ""}.` +
    (setup.mirror ? " So does its mirror image." : "");
  if (setups.length === 0) return null;
  return (
    <>
      <Gallery noun="Setup" items={setups} lines={LINES} caption={rateOf} note={note} />
      <Downloads
        drawing={room.drawing("pc setup", { request, report: { ...report, setups } })}
        name="setups"
        label="Download all"
      />
    </>
  );
}

function Best({ report, request }: Answered) {
  const [best] = report.setups;
  const none = report.complete ? "No setup" : "Not decided";
  return (
    <>
      <Headline title={best ? (report.complete ? "" : "At least ") + rateOf(best) : none}>
        {counted(report.rated ?? 0, "setup")} rated.
        {best && report.complete && " It is proved that none has a better rate."}
      </Headline>
      <Listed {...{ report, request }} setups={report.setups} />
    </>
  );
}

function Fewest({ report, request }: Answered) {
  const { fewest } = report;
  if (!fewest) return <Headline title="Not decided">Every setup must be rated first.</Headline>;
  return (
    <>
      <Headline title={share(fewest.rate, 1)}>
        So many games clear when each order takes its best setup. That takes{" "}
        {fewest.optimal ? "" : "at most "}
        {counted(fewest.setups.length, "setup")}, for {figure(report.any)} of the{" "}
        {counted(report.total, "order")}.
      </Headline>
      <Listed {...{ report, request }} setups={fewest.setups} />
    </>
  );
}
