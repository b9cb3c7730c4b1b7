// What was run from this browser, the newest first. The server has taken passwords and keys out of it.
import type { Editor } from "./editor/editor";
import { button, byId, element, fill, hint } from "./widgets/dom";
import { abridge, formatSeconds } from "./widgets/format";
import { read, write } from "./widgets/storage";

export interface Entry {
  sql: string;
  database: string;
  time: number;
  seconds: number;
  outcome: "done" | "failed" | "cancelled";
  /** Whether `sql` is only the start of what ran. */
  isCut?: boolean;
}

const MOST_ENTRIES = 200;
// The editor's text shares the few megabytes that a browser keeps.
const LONGEST_ENTRY = 100_000;
const MOST_CHARACTERS = 1_000_000;

const entries = (): Entry[] => read<Entry[]>(localStorage, "history") ?? [];

export class History {
  readonly #editor: Editor;
  readonly #filter = element("input", {
    type: "search",
    placeholder: "Search the history",
    ariaLabel: "Search the history",
  });
  readonly #list = element("div", "scrolls");

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#filter.oninput = () => this.#draw();
    addEventListener("storage", ({ key }) => key?.endsWith("history") && this.#draw());
    fill(
      byId("history"),
      element(
        "div",
        "line bar",
        this.#filter,
        button("Clear", () => this.#save([])),
      ),
      this.#list,
    );
    this.#draw();
  }

  add(entry: Entry): void {
    const added = entry.sql.length > LONGEST_ENTRY ? { ...entry, sql: abridge(entry.sql, 1000), isCut: true } : entry;
    let room = MOST_CHARACTERS;
    const fits = ({ sql }: Entry): boolean => {
      room -= sql.length;
      return room >= 0;
    };
    const others = entries().filter(({ sql, database }) => sql !== added.sql || database !== added.database);
    this.#save([added, ...others].slice(0, MOST_ENTRIES).filter(fits));
  }

  #save(all: Entry[]): void {
    // With no room, the oldest go.
    for (let kept = all; !write(localStorage, "history", kept) && kept.length; ) kept = kept.slice(0, kept.length / 2);
    this.#draw();
  }

  #draw(): void {
    const wanted = this.#filter.value.toLowerCase();
    const items = entries()
      .filter(({ sql }) => sql.toLowerCase().includes(wanted))
      .map(({ sql, database, time, seconds, outcome, isCut }) => {
        const facts = [new Date(time).toLocaleString(), database, formatSeconds(seconds), isCut && "too long to keep"];
        const words = [
          element("code", {}, abridge(sql, 300)),
          element("span", "note", facts.filter(Boolean).join(" · ")),
        ];
        const content = [element("span", "kind", outcome), element("span", "words", words)];
        return element(
          "li",
          outcome,
          button(content, () => this.#editor.append(sql), { title: "Add to the editor", disabled: Boolean(isCut) }),
        );
      });
    fill(
      this.#list,
      items.length
        ? element("ul", "messages", items)
        : hint(wanted ? "Nothing matches." : "What you run is listed here."),
    );
  }
}
