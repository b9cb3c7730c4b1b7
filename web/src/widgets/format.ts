// Numbers, times and names as the page writes them.

export const formatNumber = (value: number): string => Math.round(value).toLocaleString("en-US");

export const countOf = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${Math.round(count) === 1 ? "" : "s"}`;

export function formatSeconds(seconds: number): string {
  if (seconds < 1) return `${(1000 * seconds).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
  return seconds < 60 ? `${seconds.toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power ? 1 : 0)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

export const quoteName = (name: string): string => `\`${name.replaceAll("`", "``")}\``;

/** The start of a statement, on one line. */
export function abridge(sql: string, length = 80): string {
  const line = sql
    .slice(0, 4 * length)
    .replace(/\s+/g, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length).toWellFormed()}…` : line;
}
