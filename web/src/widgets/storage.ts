// What the browser keeps: for each tab, and the latest of any tab for a new one to start from.

const keyOf = (name: string): string => `hivec.${name}`;

export function read<Value>(storage: Storage, name: string): Value | undefined {
  return JSON.parse(storage.getItem(keyOf(name)) ?? "null") ?? undefined;
}

/** Says whether there was room. If not, an older value does not stay in its place. */
export function write(storage: Storage, name: string, value: unknown): boolean {
  try {
    storage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    storage.removeItem(keyOf(name));
    return false;
  }
}

export const recall = <Value>(name: string): Value | undefined =>
  read(sessionStorage, name) ?? read(localStorage, name);

export function remember(name: string, value: unknown): boolean {
  write(localStorage, name, value);
  return write(sessionStorage, name, value);
}
