// What this phone holds, and for whom. It is one user's at a time: a lapsed sign-in hides it, and
// signing out or another user's sign-in clears it.

const storage = (() => {
  const { dataset: page } = document.body;
  // A browser may refuse to store anything, or be full. Pages still work then.
  const attempt = (action) => {
    try {
      return action();
    } catch {
      return undefined;
    }
  };
  const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];
  const owner = () => attempt(() => localStorage.user) ?? "";
  const isOwners = () => Boolean(page.user) && page.user === owner();
  const parsed = (key) => attempt(() => JSON.parse(localStorage.getItem(key))) ?? null;
  const keys = (kind) => attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(`${kind} `))) ?? [];

  const outcome = cookie("outcome");
  document.cookie = "outcome=; path=/; max-age=0";

  // Back can show a page without asking the server, so one drawn for someone else is fetched anew.
  function leaveIfSomeoneElses() {
    if (!page.user || attempt(() => localStorage.viewer ?? page.user) === page.user) return false;
    document.body.hidden = true;
    location.replace(location.pathname + location.search);
    return true;
  }

  function changeHands() {
    const isAnothers = page.user && owner() && !isOwners();
    if (outcome === "signed-out" || isAnothers || (localStorage.viewer ?? owner()) !== page.user) {
      for (const name of ["pages", "assets"]) self.caches?.delete(name);
    }
    if (outcome === "signed-out" || isAnothers) localStorage.clear();
    if (page.user) localStorage.user = page.user;
    localStorage.viewer = page.user;
  }

  const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const canStore = attempt(() => localStorage.length >= 0);
  if (canStore && !page.keptAt && page.user !== undefined) {
    if (!cameBack || (page.user && !leaveIfSomeoneElses())) attempt(changeHands);
  }
  addEventListener("pageshow", ({ persisted }) => canStore && persisted && leaveIfSomeoneElses());

  return {
    user: page.user,
    outcome,
    cookie,
    keys,
    read: parsed,
    write: (key, value) => attempt(() => localStorage.setItem(key, JSON.stringify(value))),
    remove: (key) => attempt(() => localStorage.removeItem(key)),

    // Work is what somebody entered. With no account it is anyone's, like the table that it is for.
    readWork(key) {
      const work = parsed(key);
      return work?.isAnyones || isOwners() ? work : null;
    },
    writeWork(key, work) {
      if (page.user === "" || isOwners()) this.write(key, { ...work, isAnyones: !page.user });
    },
  };
})();
