// A part of the editor's text as it was sent to the server, and the way back from the server's offsets.
import { ChangeSet, type Text } from "@codemirror/state";
import type { Range } from "../server/protocol";

export const byteLength = (text: string): number => new TextEncoder().encode(text).length;

export class Excerpt {
  readonly text: string;
  /** The edits since, for whoever keeps them up. */
  changes: ChangeSet;
  readonly #document: Text;
  readonly #start: number;
  #offsets: Uint32Array | undefined;

  constructor(document: Text, from = 0, to = document.length) {
    this.text = document.sliceString(from, to);
    this.changes = ChangeSet.empty(document.length);
    this.#document = document;
    this.#start = from;
  }

  /** Where a range of the server's is in the editor now. */
  rangeOf({ from, to }: Range): Range {
    const start = this.changes.mapPos(this.#offsetOf(from), 1);
    return { from: start, to: Math.max(start, this.changes.mapPos(this.#offsetOf(to), -1)) };
  }

  textOf({ from, to }: Range): string {
    return this.#document.sliceString(this.#offsetOf(from), this.#offsetOf(to));
  }

  /** "line:column", as it was. */
  describe({ from }: Range): string {
    const line = this.#document.lineAt(this.#offsetOf(from));
    return `${line.number}:${this.#offsetOf(from) - line.from + 1}`;
  }

  #offsetOf(byte: number): number {
    if (!this.#offsets) {
      const bytes = new TextEncoder().encode(this.text);
      this.#offsets = new Uint32Array(bytes.length + 1);
      let units = 0;
      for (const [index, value] of bytes.entries()) {
        if (value >> 6 !== 0b10) units += value >= 0xf0 ? 2 : 1;
        this.#offsets[index + 1] = units;
      }
    }
    return this.#start + (this.#offsets[byte] ?? this.text.length);
  }
}
