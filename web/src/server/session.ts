// This tab's session on the server.
import { showNotice } from "../widgets/notice";
import { read, recall, remember, write } from "../widgets/storage";
import { post, RequestError, type RequestOptions } from "./http";
import type { Calls, SessionState } from "./protocol";

const ENDED = 410;
const REFUSED = 400;

/** What a reload takes over. */
interface Handle {
  id: string;
  /** Whether a script has run in it, whose settings and temporary tables the next may count on. */
  hasRun: boolean;
}

class TabSession {
  /** Is called when a new session has taken the place of one that ended. */
  onRenew: () => void = () => {};
  #handle: Handle | undefined;
  #opening: Promise<Handle> | undefined;
  #visit = "";

  constructor() {
    this.#arrive();
    addEventListener("pageshow", (event) => event.persisted && this.#arrive());
    addEventListener("pagehide", () => this.#leave());
  }

  /** One that has ended is replaced unasked only if nothing was lost with it. */
  async call<Name extends keyof Calls>(
    name: Name,
    members: Calls[Name][0],
    options: RequestOptions = {},
  ): Promise<Calls[Name][1]> {
    const wanted = recall<string>("database");
    for (let mayRenew = true; ; mayRenew = false) {
      const handle = await this.#current();
      if (name === "run" && !("database" in members) && wanted && wanted !== recall("database"))
        throw new Error(`Nothing ran, since the database ${wanted} is gone.`);
      try {
        const answer = await post<Calls[Name][1]>(
          name,
          { ...members, session: handle.id, visit: this.#visit },
          options,
        );
        handle.hasRun ||= "pane" in members && members.pane === "results";
        if ("state" in answer) remember("database", (answer.state as SessionState).database);
        return answer;
      } catch (error) {
        if (!(error instanceof RequestError && error.status === ENDED)) throw error;
        if (handle.hasRun || !mayRenew) {
          if (handle === this.#handle) this.#offerRenewal();
          throw error;
        }
        if (handle === this.#handle) this.#handle = undefined;
      }
    }
  }

  /** The address of a call that the browser makes by itself. */
  addressOf(name: string, members: Record<string, string | number>): string {
    const all = Object.entries({ ...members, session: this.#handle?.id ?? "", visit: this.#visit });
    return `${name}?${new URLSearchParams(all.map(([key, value]) => [key, String(value)]))}`;
  }

  async #current(): Promise<Handle> {
    if (this.#handle) return this.#handle;
    this.#opening ??= this.#open(recall("database")).finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  async #open(database?: string): Promise<Handle> {
    try {
      const { session, state } = await post<{ session: string; state: SessionState }>("open", { database });
      remember("database", state.database);
      this.#handle = { id: session, hasRun: false };
      return this.#handle;
    } catch (error) {
      if (!database || !(error instanceof RequestError && error.status === REFUSED)) throw error;
      const handle = await this.#open();
      showNotice(
        `The database ${database} cannot be used (${error.message}), so this tab is in ${recall("database")}.`,
      );
      return handle;
    }
  }

  #offerRenewal(): void {
    showNotice("This tab's session has ended, with its settings, temporary tables and results.", "New session", () => {
      this.#handle = undefined;
      this.onRenew();
    });
  }

  // The handle is in sessionStorage only between two loads, since a duplicated tab gets a copy of that.
  #arrive(): void {
    this.#visit = String(Math.random());
    this.#handle = read(sessionStorage, "session");
    write(sessionStorage, "session", null);
  }

  #leave(): void {
    if (!this.#handle) return;
    write(sessionStorage, "session", this.#handle);
    post("leave", { session: this.#handle.id, visit: this.#visit }, { keepalive: true }).catch(() => {});
  }
}

export const session = new TabSession();
