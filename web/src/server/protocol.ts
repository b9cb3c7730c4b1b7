// The calls that the server answers, in lib/Server/Workbench. An offset counts bytes of UTF-8.

export interface Range {
  from: number;
  to: number;
}

export interface SessionState {
  database: string;
  user: string;
  version: string;
}

export interface Diagnostic extends Partial<Range> {
  severity: "error" | "warning";
  message: string;
  notes: string[];
  name: string;
  code?: number;
  fix?: Range & { text: string };
}

export interface Column {
  name: string;
  type: string;
  isNumber: boolean;
  isNested: boolean;
}

/** An object stands for a text that is too long to send whole. */
export type Cell = string | null | { start: string };

export interface Part {
  name: string;
  value: string | null | Part[];
}

export interface PlanBox {
  title: string;
  facts: { label: string; text: string }[];
  place: string;
  estimatedRows: number;
  rows?: number;
  /** Of a scan that also filters. */
  rowsRead?: number;
  seconds?: number;
}

export interface Plan {
  boxes: PlanBox[];
  arrows: { from: number; to: number; label: string }[];
}

export interface Result extends Range {
  /** Absent for a statement that gives no rows. */
  id?: number;
  columns: Column[];
  count: number;
  seconds: number;
  modifiedRows?: number;
  plan?: Plan;
}

export interface Progress extends Range {
  statement: number;
  bytesRead: number;
  bytesToRead: number;
}

export type Mode = "run" | "plan" | "analyze" | "aside";
export type Pane = "results" | "plan" | "rows" | "partitions" | "definition";

export interface RunRequest {
  sql: string;
  /** Only the statement at this offset runs. */
  at?: number;
  mode?: Mode;
  pane?: Pane;
  database?: string;
}

export interface RunAnswer {
  results: Result[];
  diagnostics: Diagnostic[];
  log: string;
  /** The text that ran, without its secrets. */
  history?: string;
  state: SessionState;
}

export interface Completion {
  name: string;
  text: string;
  type: string;
  detail: string;
  documentation: string;
}

export interface DeclaredColumn {
  name: string;
  type: string;
  comment: string;
}

export interface TableName {
  database: string;
  name: string;
}

export interface ListedTable extends TableName {
  kind: string;
  /** Those that match a search. */
  columns?: DeclaredColumn[];
}

export interface TableDetails {
  kind: string;
  isTemporary: boolean;
  hasPartitions: boolean;
  comment: string;
  owner: string;
  format: string;
  columns: DeclaredColumn[];
  partitionKeys: DeclaredColumn[];
}

export interface Dataset {
  name: string;
  kind: "table" | "view" | "path" | "query";
  isLocal: boolean;
  columns: { name: string; type: string }[];
}

export interface Lineage {
  hasRepository: true;
  datasets: Dataset[];
  flows: { from: number; to: number; places: string[] }[];
  leftOut: { file: string; line: number; error: string }[];
}

/** A column, or with none the rows of a dataset. */
export interface LineagePart {
  dataset: number;
  column: string;
  name: string;
}

export interface Step {
  reached: LineagePart;
  from: LineagePart;
  depth: number;
  roles: string[];
  place: string;
}

export type Direction = "upstream" | "downstream";
export type Impact = Record<Direction, { values: Step[]; rows: Step[] }>;

/** Each call's request and answer, beside the session's id. */
export interface Calls {
  run: [RunRequest, RunAnswer];
  stop: [object, object];
  check: [{ sql: string }, { statements: Range[]; diagnostics: Diagnostic[] }];
  complete: [{ before: string; after: string }, { typed: string; items: Completion[] }];
  catalog: [object, { state: SessionState; databases: string[]; tables: ListedTable[] }];
  search: [{ text: string }, { tables: ListedTable[]; onlyNames: boolean }];
  table: [TableName, TableDetails];
  rows: [{ result: number; fromRow: number; toRow: number }, { rows: Cell[][] }];
  cell: [{ result: number; row: number; column: number }, { text: string | null; parts?: Part[] }];
  lineage: [object, Lineage | { hasRepository: false }];
  impact: [{ dataset: number; column: string }, Impact];
}
