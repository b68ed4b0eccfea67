/** Runs in a page, and gives the works that its browser keeps. */
export async function storedWorks() {
  const done = (request) =>
    new Promise((resolve, reject) =>
      Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
    );
  const database = await done(indexedDB.open("keymaze"));
  const entries = await done(database.transaction("works").objectStore("works").getAll());
  database.close();
  return entries.map(({ work }) => work);
}
