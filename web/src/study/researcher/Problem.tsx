import { Prose } from "../../ui/Message";

export function Problem({ text }: { text: string | undefined }) {
  if (!text) return null;
  return (
    <p class="wide fault" role="alert">
      <Prose text={text} />
    </p>
  );
}
