// Everything that comes from the server is put on the page as text, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);
const quoteName = (name) => "`" + name.replaceAll("`", "``") + "`";

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

async function request(sql, plan = false) {
  const response = await fetch("run", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ sql, plan, database: byId("database").value || "default" }),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** The first column of a statement's result. */
async function lines(sql) {
  const { results, diagnostics } = await request(sql);
  if (!results.length) throw new Error(diagnostics[0].message);
  return results[0].rows.map((row) => row[0]);
}

/** Wraps an action, so that the page shows that it is busy, and any failure. */
const action = (work) => async () => {
  document.body.setAttribute("aria-busy", "true");
  byId("status").textContent = "Running…";
  try {
    byId("status").textContent = (await work()) ?? "";
  } catch (error) {
    byId("status").textContent = error.message;
  }
  document.body.removeAttribute("aria-busy");
};

function showDiagnostics(sql, diagnostics) {
  // Columns count code points.
  const text = sql.split("\n").map((line) => [...line, "\n"]);
  const offset = (line, column) => text.slice(0, line - 1).flat().length + column - 1;
  const characters = text.flat();
  const placed = diagnostics.filter((d) => d.file === "<page>");
  placed.sort((a, b) => a.startLine - b.startLine || a.startColumn - b.startColumn);
  const pieces = [];
  let done = 0;
  for (const d of placed) {
    const begin = Math.max(done, offset(d.startLine, d.startColumn));
    const end = Math.max(begin + 1, offset(d.endLine, d.endColumn));
    pieces.push(characters.slice(done, begin).join(""));
    pieces.push(element("mark", d.severity, characters.slice(begin, end).join("")));
    done = end;
  }
  byId("marks").replaceChildren(...pieces, characters.slice(done).join(""));
  byId("marks").scrollTop = byId("sql").scrollTop;
  byId("diagnostics").replaceChildren(
    ...diagnostics.map((d) => {
      const head = `${d.startLine}:${d.startColumn}: ${d.severity}: ${d.message} [${d.code ?? d.name}]`;
      return element("li", d.severity, [head, ...d.notes].join("\n"));
    }),
  );
}

function resultTable({ columns, rows, count }) {
  const heading = (c) => element("th", "", c.name, " ", element("small", "", c.type));
  const cell = (value) => element("td", value === null ? "null" : "", value ?? "NULL");
  const shown = rows.length < count ? `The first ${rows.length} of ${count} rows` : `${count} row(s)`;
  return element(
    "table",
    "",
    element("caption", "null", shown),
    element("tr", "", ...columns.map(heading)),
    ...rows.map((row) => element("tr", "", ...row.map(cell))),
  );
}

/** Draws EXPLAIN FORMATTED: stages in rows by their depth, each with its trees of operators. */
function drawPlan(plan, parent) {
  const edges = [];
  const list = (value) => [value ?? []].flat();

  function drawOperator(entry) {
    const [name, fields] = Object.entries(entry)[0];
    const details = Object.entries(fields).filter(([, value]) => typeof value !== "object");
    const detail = ["alias:", "predicate:", "expressions:", "key expressions:", "keys:"].map((key) => fields[key]);
    const box = element("div", "operator", name, element("small", "", detail.find((d) => typeof d === "string") ?? ""));
    box.title = details.map(([key, value]) => `${key} ${value}`).join("\n");
    const children = list(fields.children).map(drawOperator);
    for (const child of children) edges.push([box, child.box]);
    const below = children.length ? [element("div", "row", ...children.map((child) => child.tree))] : [];
    const leaves = children.length ? children.flatMap((child) => child.leaves) : [{ name, box }];
    return { box, leaves, tree: element("div", "tree", box, ...below) };
  }

  function drawStage(name) {
    const [kind, work] = Object.entries(plan["STAGE PLANS"]?.[name] ?? {})[0] ?? ["", {}];
    const stage = element("div", "stage", element("h3", "", `${name} · ${kind}`));
    let shuffled = [];
    for (const [key, value] of Object.entries(work)) {
      if (!/(Operator|Processor) Tree:$/.test(key)) continue;
      const trees = (key.startsWith("Alias") ? Object.values(value) : list(value)).map(drawOperator);
      for (const sink of shuffled) edges.push([sink.box, trees[0].box]);
      shuffled = trees.flatMap((t) => t.leaves).filter((leaf) => leaf.name.startsWith("Reduce Output"));
      stage.append(element("div", "row", ...trees.map((t) => t.tree)));
    }
    return stage;
  }

  const dependencies = plan["STAGE DEPENDENCIES"] ?? {};
  const names = (text) => text?.split(/,\s*/) ?? [];
  const parentsOf = (name) => [
    ...names(dependencies[name]?.["DEPENDENT STAGES"]),
    ...Object.keys(dependencies).filter((other) =>
      ["CONDITIONAL CHILD TASKS", "BACKUP STAGE"].some((key) => names(dependencies[other][key]).includes(name)),
    ),
  ];
  const depths = new Map();
  function depthOf(name) {
    if (!depths.has(name)) depths.set(name, Math.max(-1, ...parentsOf(name).map(depthOf)) + 1);
    return depths.get(name);
  }
  const stages = new Map(Object.keys(dependencies).map((name) => [name, drawStage(name)]));
  const rows = [];
  for (const [name, stage] of stages) {
    (rows[depthOf(name)] ??= element("div", "row")).append(stage);
    for (const from of parentsOf(name)) edges.push([stages.get(from), stage]);
  }

  const svg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const path = svg("path");
  const layer = svg("svg");
  layer.append(path);
  const graph = element("div", "plan", ...rows, layer);
  parent.append(element("div", "", graph));
  const origin = graph.getBoundingClientRect();
  const curve = (pair) => {
    const [from, to] = pair.map((node) => node.getBoundingClientRect());
    const [x1, x2] = [from, to].map((box) => box.left + box.width / 2 - origin.left);
    const [y1, y2] = [from.bottom - origin.top, to.top - origin.top];
    return `M${x1},${y1} C${x1},${y2 - 4} ${x2},${y1 + 4} ${x2},${y2} m-4,-6 l4,6 l4,-6`;
  };
  path.setAttribute("d", edges.map(curve).join(" "));
}

async function run(plan) {
  const sql = byId("sql").value;
  const { results, diagnostics } = await request(sql, plan);
  showDiagnostics(sql, diagnostics);
  byId("output").replaceChildren();
  for (const result of results.filter((r) => r.columns.length)) {
    if (plan && result.rows[0]?.[0].startsWith("{")) drawPlan(JSON.parse(result.rows[0][0]), byId("output"));
    else byId("output").append(resultTable(result));
  }
  if (!plan) await listDatabases();
  const seconds = results.reduce((sum, result) => sum + result.seconds, 0);
  return `${results.length} statement(s) in ${(1000 * seconds).toFixed(1)} ms`;
}

async function showTable(name) {
  const ddl = (await lines(`SHOW CREATE TABLE ${quoteName(name)}`)).join("\n");
  const partitions = (await request(`SHOW PARTITIONS ${quoteName(name)}`)).results;
  showDiagnostics("", []);
  byId("output").replaceChildren(element("h2", "", name), element("pre", "", ddl), ...partitions.map(resultTable));
}

async function listTables() {
  const item = (name) => {
    const button = element("button", "", name);
    button.onclick = action(() => showTable(name));
    return element("li", "", button);
  };
  byId("tables").replaceChildren(...(await lines("SHOW TABLES")).map(item));
}

async function listDatabases() {
  const chosen = byId("database").value;
  byId("database").value = "default"; // The chosen one may have been dropped.
  const databases = await lines("SHOW DATABASES");
  byId("database").replaceChildren(...databases.map((name) => element("option", "", name)));
  byId("database").value = databases.includes(chosen) ? chosen : "default";
  await listTables();
}

byId("database").onchange = action(listTables);
byId("run").onclick = action(() => run(false));
byId("plan").onclick = action(() => run(true));
byId("sql").oninput = () => byId("marks").replaceChildren();
byId("sql").onscroll = () => (byId("marks").scrollTop = byId("sql").scrollTop);
byId("sql").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("run").click();
};
action(listDatabases)();
