import { useEffect, useRef } from "preact/hooks";

/** Takes a file that is dropped or pasted anywhere on the page. */
export function useFileDrop(onFile: (file: File) => void): void {
  const latest = useRef(onFile);
  latest.current = onFile;
  useEffect(() => {
    const visit = new AbortController();
    const take = (event: Event, data: DataTransfer | null): void => {
      if (!data?.files[0]) return;
      event.preventDefault();
      latest.current(data.files[0]);
    };
    const allow = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    addEventListener("dragover", allow, visit);
    addEventListener("drop", (event) => take(event, event.dataTransfer), visit);
    document.addEventListener("paste", (event) => take(event, event.clipboardData), visit);
    return () => visit.abort();
  }, []);
}
