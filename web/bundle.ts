// Bundles the page and its libraries into the C++ file that defines workbench::assets().
// usage: node bundle.ts KEYWORDS.def OUTPUT.cpp
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { build } from "esbuild";

const [keywordTable = "", output = ""] = process.argv.slice(2);
const keywords = [...readFileSync(keywordTable, "utf8").matchAll(/^HIVEC_KEYWORD\((\w+)/gm)].map((found) => found[1]);

const { outputFiles, metafile } = await build({
  entryPoints: ["src/main.ts", "src/styles/main.css"],
  entryNames: "page",
  outdir: "bundled",
  bundle: true,
  minify: true,
  format: "esm",
  legalComments: "none",
  define: { HIVE_KEYWORDS: JSON.stringify(keywords.join(" ").toLowerCase()) },
  metafile: true,
  write: false,
});

/** The licence of each library that the bundle holds. */
function licences(): string {
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notice = (folder: string): string => {
    const { name, version, repository } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version}\nSource: ${repository.url ?? repository}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
  };
  return [...new Set(folders)]
    .sort()
    .map(notice)
    .join(`\n${"-".repeat(80)}\n`);
}

const files = new Map<string, Uint8Array>([
  ["index.html", readFileSync("src/index.html")],
  ["layout.js", readFileSync("node_modules/elkjs/lib/elk-worker.min.js")],
  ["licences.txt", Buffer.from(licences())],
  ...outputFiles.map((file): [string, Uint8Array] => [basename(file.path), file.contents]),
]);
const mediaTypes: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".txt": "text/plain",
};

function stringLiteral(bytes: Uint8Array): string {
  const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${Buffer.from(bytes)
    .toString("latin1")
    .replace(/[^ -~]|["\\?]/g, octal)}"`;
}

const entries = [...files].map(([name, bytes]) => {
  const path = name === "index.html" ? "/" : `/${name}`;
  return `{"${path}", "${mediaTypes[extname(name)]}; charset=utf-8", {${stringLiteral(bytes)}, ${bytes.length}}},`;
});
writeFileSync(
  output,
  `#include "Server/Workbench/Assets.h"

std::span<const hivec::workbench::Asset> hivec::workbench::assets() {
  static constexpr Asset All[] = {
${entries.join("\n")}
  };
  return All;
}
`,
);
