import { useRef, useState } from "preact/hooks";
import type { Target } from "../../generated/draw";
import { CheckField, FileButton, SelectField } from "../../ui/fields";
import { Message, Warning } from "../../ui/Message";
import { useRefusal } from "../../ui/refusals";
import { useFileDrop } from "../../ui/useFileDrop";
import { type Fault, faultOf } from "../../wasm/fault";
import { pngOf } from "./image";
import { room } from "./room";

const MOST_BYTES = 64 << 20;
const LABEL = "Open an image";
const THRESHOLDS = Object.fromEntries(
  [5, 10, 20, 30, 40, 50, 60, 70, 80, 90].map((percent) => [percent, `${percent}% of a cell`]),
);

export type Size = Pick<Target, "width" | "height">;

interface Scan {
  invert: "yes" | "no";
  /** In percent. */
  threshold: string;
}

interface Opened {
  file: File;
  fault?: Fault;
  warning?: string | null;
  /** The page's values once the file was read. It is forgotten when they change. */
  over: object;
}

interface Props {
  size: Size;
  link: { values: object };
  readArt: (text: string, size: Size) => Target;
  onOpen: (target: Target) => void;
}

const isText = (file: File): boolean => file.type.startsWith("text/");

async function read(file: File, size: Size, scanned: Scan, readArt: Props["readArt"]) {
  if (file.size > MOST_BYTES) throw new Error("a picture may have at most 64 MiB");
  if (isText(file)) {
    const text = await file.text();
    return { target: readArt(text, size), warning: room.call("unread board", text) };
  }
  const scan = { invert: scanned.invert === "yes", threshold: Number(scanned.threshold) / 100 };
  return { target: await room.search("read png", [await pngOf(file), size, scan], {}) };
}

/** Reads a file into the picture, and again when the way to read an image is changed. */
export function Opener({ size, link, readArt, onOpen }: Props) {
  const [scan, setScan] = useState<Scan>({ invert: "no", threshold: "50" });
  const [last, setLast] = useState<Opened>();
  const opened = last?.over === link.values ? last : undefined;
  const attempts = useRef(0);
  const open = async (file: File, scan: Scan): Promise<void> => {
    const attempt = ++attempts.current;
    setScan(scan);
    try {
      const { target, warning } = await read(file, size, scan, readArt);
      if (attempt !== attempts.current) return;
      onOpen(target);
      setLast({ file, warning, over: link.values });
    } catch (thrown) {
      if (attempt === attempts.current)
        setLast({ file, fault: faultOf(thrown), over: link.values });
    }
  };
  const onFile = (file: File): void => void open(file, scan);
  useFileDrop(onFile);
  useRefusal(LABEL, opened?.fault !== undefined);

  const bind = <Name extends keyof Scan>(name: Name, file: File) => ({
    value: scan[name],
    set: (value: Scan[Name]) => void open(file, { ...scan, [name]: value }),
  });
  return (
    <div class="field">
      <div class="row">
        <FileButton label={LABEL} accept="image/*,.txt" onFile={onFile} />
        {opened?.fault ? (
          <button onClick={() => setLast(undefined)}>Keep the picture</button>
        ) : (
          <span class="note">or drop one on the page</span>
        )}
      </div>
      <Message fault={opened?.fault} />
      {opened?.warning && <Warning text={opened.warning} />}
      {opened && !isText(opened.file) && (
        <div class="fields">
          <SelectField label="Threshold" to={bind("threshold", opened.file)} options={THRESHOLDS} />
          <CheckField label="Invert" to={bind("invert", opened.file)} />
        </div>
      )}
    </div>
  );
}
