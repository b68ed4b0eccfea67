// The browser's small stores, which answer at once. They may be full, or turned off.

type Store = "localStorage" | "sessionStorage";

function attempt<Value>(action: () => Value, fallback: Value): Value {
  try {
    return action();
  } catch {
    return fallback;
  }
}

export const kept = (key: string, store: Store = "localStorage") =>
  attempt(() => window[store].getItem(key), null);

/** False if the browser will not keep it. */
export const keep = (key: string, text: string, store: Store = "localStorage") =>
  attempt(() => (window[store].setItem(key, text), true), false);

export const forget = (key: string) => attempt(() => localStorage.removeItem(key), undefined);

export const keptKeys = () => attempt(() => Object.keys(localStorage), []);
