// The frame around the five views.

import { render, type VNode } from "preact";
import { useEffect } from "preact/hooks";
import { ChainView } from "./chain/view.tsx";
import { ClockView } from "./clock/view.tsx";
import { keepFocus } from "./focus.ts";
import { IdView } from "./id/view.tsx";
import { ListView } from "./list/view.tsx";
import { PlanView } from "./plan/view.tsx";
import { addressOf, useRoutes } from "./route.ts";

const VIEWS = [
  { name: "id", tab: "ID", title: "Decode an ID", View: IdView },
  { name: "list", tab: "List", title: "Inspect a list of IDs", View: ListView },
  { name: "plan", tab: "Plan", title: "Plan a layout", View: PlanView },
  { name: "chain", tab: "Kafka", title: "See where a message’s time went", View: ChainView },
  { name: "clock", tab: "Causality", title: "See what happened before what", View: ClockView },
];

function App(): VNode {
  const { current, visited } = useRoutes(VIEWS.map(({ name }) => name));
  useEffect(() => {
    document.title = `${VIEWS.find(({ name }) => name === current)?.title} · Flakeline inspector`;
    // A link in the view that was just hidden cannot keep the focus.
    if (visited.size > 1 && !document.activeElement?.closest("header")) {
      document.querySelector<HTMLElement>(".view:not([hidden]) h1")?.focus();
    }
  }, [current]);

  return (
    <>
      <header>
        <p class="brand">
          <strong>Flakeline</strong> inspector
        </p>
        <nav aria-label="Views">
          {VIEWS.map(({ name, tab }) => (
            <a
              key={name}
              href={addressOf(name, visited.get(name)?.params)}
              aria-current={name === current ? "page" : undefined}
            >
              {tab}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {VIEWS.map(({ name, title, View }) => {
          // A view that was left is only hidden, so that Back finds its file still loaded.
          const route = visited.get(name);
          return (
            route && (
              <div key={name} class="view" hidden={name !== current}>
                <h1 tabIndex={-1}>{title}</h1>
                <View route={route} />
              </div>
            )
          );
        })}
      </main>
      <footer>Nothing is uploaded: what you paste or drop stays in this tab.</footer>
    </>
  );
}

// In a view that takes no file, the browser would leave the page to open one.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = "none";
});

const root = document.getElementById("app") as HTMLElement;
render(<App />, root);
keepFocus(root);
