// The calls to the server, and this tab's session there.
"use strict";

async function post(path, body, options = {}) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    ...options,
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response.json();
}

const firstError = (answer) => answer.diagnostics.find((d) => d.severity === "error");

/** Opened by the first script. Once it has ended, nothing runs until renew() is called. */
class TabSession {
  id = null;
  hasEnded = false;
  database = "default";
  temporaryTables = [];
  /** How many scripts are running or waiting to. */
  pending = 0;

  #visit = "";
  #queue = Promise.resolve();
  #interruptions = 0;

  /** Scripts run in order. One that waits counts on those before it, so it does not run if they fail. */
  run(sql, plan = false) {
    const interruptions = this.#interruptions;
    const send = async () => {
      let succeeded = false;
      try {
        if (interruptions !== this.#interruptions) throw new Error("Not run: the script before it did not finish.");
        this.id ??= (await post("open", { database: this.database })).session;
        const answer = await post("run", { session: this.id, visit: this.#visit, sql, plan });
        this.database = answer.state.database;
        this.temporaryTables = answer.state.temporaryTables;
        succeeded = !firstError(answer);
        return answer;
      } catch (error) {
        this.hasEnded ||= error.status === 410;
        throw error;
      } finally {
        this.pending--;
        if (!succeeded && interruptions === this.#interruptions) this.#interruptions++;
      }
    };
    this.pending++;
    const answer = this.#queue.then(send);
    this.#queue = answer.catch(() => {});
    return answer;
  }

  async stop() {
    this.#interruptions++;
    if (this.id) await post("stop", { session: this.id, visit: this.#visit });
  }

  renew(database) {
    Object.assign(this, { id: null, hasEnded: false, database, temporaryTables: [] });
  }

  // The id is in sessionStorage only between two loads, since a duplicated tab gets a copy of that.
  async arrive() {
    this.#visit = String(Math.random());
    Object.assign(this, JSON.parse(sessionStorage.getItem("session")));
    sessionStorage.removeItem("session");
    if (this.id) await this.run("");
  }

  leave() {
    if (!this.id) return;
    sessionStorage.setItem("session", JSON.stringify({ id: this.id, database: this.database }));
    post("leave", { session: this.id, visit: this.#visit }, { keepalive: true }).catch(() => {});
  }
}
