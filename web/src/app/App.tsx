import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import icon from "../icon.svg";
import { Message } from "../ui/Message";
import { type Fault, fault, faultOf } from "../wasm/fault";
import { lastAddress, readAddress } from "./address";
import { type Page, SECTIONS } from "./routes";

const HOME = SECTIONS[0];

export function App() {
  const [path, setPath] = useState(readAddress().path);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const follow = (): void => setPath(readAddress().path);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  const isHere = (page: Page): boolean => page.path === path;
  const section = SECTIONS.find(({ pages }) => pages.some(isHere)) ?? HOME;
  const page = section.pages.find(isHere) ?? section.pages[0];
  useEffect(() => {
    document.title = `${page.name} · ${section.name} · minolab`;
  }, [page, section]);

  return (
    <>
      <button class="skip" onClick={() => main.current?.focus()}>
        Skip to the page
      </button>
      <header class="masthead">
        <span class="brand">
          <img src={icon} alt="" width={24} height={24} />
          minolab
        </span>
        <nav aria-label="Sections">
          {SECTIONS.map((each) => (
            <Tab
              key={each.name}
              page={each.pages[0]}
              name={each.name}
              isCurrent={each === section}
            />
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        <div class="heading">
          <div>
            <h1>
              {section.name} <span>{page.name}</span>
            </h1>
            <p>{page.about}</p>
          </div>
          <nav class="segments" aria-label={section.name}>
            {section.pages.map((each) => (
              <Tab key={each.path} page={each} name={each.name} isCurrent={each === page} />
            ))}
          </nav>
        </div>
        {path !== "" && !isHere(page) && (
          <Message fault={fault(`there is no page \`${path}\`; the link may be damaged`)} />
        )}
        <Loaded key={page.path} page={page} />
      </main>
    </>
  );
}

function Tab({ page, name, isCurrent }: { page: Page; name: string; isCurrent: boolean }) {
  const returnTo = (event: MouseEvent): void => {
    const left = lastAddress.get(page.path);
    if (left) (event.currentTarget as HTMLAnchorElement).href = left;
  };
  return (
    <a href={`#/${page.path}`} aria-current={isCurrent && "page"} onClick={returnTo}>
      {name}
    </a>
  );
}

function Loaded({ page }: { page: Page }) {
  const [loaded, setLoaded] = useState<{ Body?: ComponentType; failure?: Fault }>({});
  const [crash] = useErrorBoundary((error) => console.error(error)) as [unknown, unknown];
  useEffect(() => {
    page.load().then(
      (module) => setLoaded({ Body: module.default }),
      (error) =>
        setLoaded({ failure: fault(`this page could not be loaded: ${faultOf(error).message}`) }),
    );
  }, [page]);

  const { Body, failure } = loaded;
  if (crash || failure) return <Message fault={failure ?? faultOf(crash)} />;
  return Body ? <Body /> : <p class="loading">Loading…</p>;
}
