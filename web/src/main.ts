// Puts the parts of the page together, and gives them their buttons and keys.
import { CatalogList } from "./catalog/list";
import { TablePane } from "./catalog/table";
import { Editor } from "./editor/editor";
import { showLineage } from "./graphs/lineage";
import { Runner } from "./runner";
import { session } from "./server/session";
import { byId, fill } from "./widgets/dom";
import { makeSplitter } from "./widgets/splitter";
import { Tabs } from "./widgets/tabs";

const views = new Tabs(byId("views"));
const panes = new Tabs(byId("panes"));
const editor = new Editor(byId("editor"));
const runner = new Runner(editor, panes);
const catalog = new CatalogList(editor);
const table = new TablePane(editor);
makeSplitter(byId("catalog-splitter"), byId("catalog"));
makeSplitter(byId("editor-splitter"), byId("editor"));

/** In a narrow window, the catalog lies over the rest. */
function openCatalog(isOpen: boolean): void {
  byId("toggle-catalog").ariaExpanded = String(isOpen);
  if (!isOpen) return;
  views.show("query");
  byId("search").focus();
}

views.onShow = (id) => {
  if (id === "lineage" && !byId(id).querySelector(".beside")) showLineage();
};
editor.onSelect = (hasSelection) => {
  byId("run").textContent = hasSelection ? "Run selection" : "Run statement";
};
panes.onShow = () => table.update();
runner.onRan = byId("refresh").onclick = () => {
  catalog.refresh();
  table.outdate();
};
catalog.onState = ({ user, version }) => {
  byId("identity").textContent = `${user} · Hive ${version}`;
  editor.checker.checkSoon();
};
catalog.onChoose = (chosen) => {
  table.show(chosen);
  panes.show("table");
  const wasOver = byId("toggle-catalog").checkVisibility();
  openCatalog(false);
  if (wasOver) byId("table-tab").focus();
};
session.onRenew = () => {
  runner.forgetResults();
  table.forget();
  fill(byId("lineage"));
  views.show("query");
  catalog.refresh();
};

const commands = {
  run: () => runner.run(editor.current(), "run"),
  "run-all": () => runner.run(editor.all(), "run"),
  explain: () => runner.run(editor.current(), "plan"),
  analyze: () => runner.run(editor.current(), "analyze"),
  cancel: () => runner.cancel(),
  "toggle-catalog": () => openCatalog(byId("toggle-catalog").ariaExpanded !== "true"),
};
for (const [id, command] of Object.entries(commands))
  byId(id).onclick = ({ detail }) => {
    if (detail <= 1 || id === "toggle-catalog") command(); // Not the second click of a double one.
  };

function commandOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): (() => unknown) | undefined {
  if (!ctrlKey && !metaKey) return undefined;
  if (key === "Enter") return altKey ? commands.explain : shiftKey ? commands["run-all"] : commands.run;
  return key === "." ? commands.cancel : key === "k" && !shiftKey ? () => openCatalog(true) : undefined;
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && byId("catalog").contains(event.target as Node)) {
    openCatalog(false);
    byId("toggle-catalog").focus();
  }
  const command = commandOf(event);
  if (!command || event.defaultPrevented || byId("query").hidden || byId<HTMLDialogElement>("cell").open) return;
  event.preventDefault();
  if (!event.repeat) command();
});

catalog.refresh();
