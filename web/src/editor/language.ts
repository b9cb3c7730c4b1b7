// HiveQL's colours. They only follow words and quotes; the server knows what a statement means.
import { SQLDialect } from "@codemirror/lang-sql";
import { syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { quoteName } from "../widgets/format";

/** Those of the scanner, which bundle.ts puts here. */
declare const HIVE_KEYWORDS: string;

const dialect = SQLDialect.define({
  keywords: `${HIVE_KEYWORDS} source reset dfs`.replace(/\b(null|true|false) /g, ""),
  types:
    "array bigint binary boolean char date decimal double float int integer map smallint string struct timestamp tinyint uniontype varchar",
  backslashEscapes: true,
  doubleQuotedStrings: true,
  identifierQuotes: "`",
  specialVar: "?",
});

const variables = new MatchDecorator({
  regexp: /\$\{[^}\s]+\}/g,
  decoration: Decoration.mark({ class: "tok-variable" }),
});
const markVariables = ViewPlugin.define(
  (view) => ({
    marks: variables.createDeco(view),
    update(update: ViewUpdate): void {
      this.marks = variables.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export const hiveql: Extension = [dialect.language, syntaxHighlighting(classHighlighter), markVariables];

const keywords = new Set(HIVE_KEYWORDS.split(" "));

/** In back quotes, unless no version of Hive could need them. */
export const spellName = (name: string): string =>
  /^[a-z]\w*$/.test(name) && !keywords.has(name) ? name : quoteName(name);
