import { useState } from "preact/hooks";
import { IconButton } from "./Icon";

/** A site without TLS has no clipboard, so the text beside this button can always be selected. */
export function CopyButton({ text, what }: { text: string; what: string }) {
  const [copied, setCopied] = useState<string>();
  if (!isSecureContext) return null;
  const copy = (): void => void navigator.clipboard.writeText(text).then(() => setCopied(text));
  const isCopied = copied === text;
  return (
    <IconButton
      icon={isCopied ? "check" : "copy"}
      label={isCopied ? "Copied" : `Copy the ${what}`}
      onClick={copy}
    />
  );
}

/** An answer as text for another tool. */
export function Takeaway({ label, text }: { label: string; text: string | null | undefined }) {
  if (!text) return null;
  return (
    <div class="takeaway">
      <label>
        {label}
        <input
          class="mono"
          type="text"
          readOnly
          value={text}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <CopyButton text={text} what={label.toLowerCase()} />
    </div>
  );
}
