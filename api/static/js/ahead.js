// Each tap on "We got ahead" loads the next draft, where a double tap's second half would land.
// This is no module, since one would run only after the squares can be tapped.
const SETTLE_MS = 350;
// The page's address is about to be pinned, which drops its fragment.
const fragment = location.hash.slice(1);
const marks = document.documentElement.classList;

marks.add("settling");
document.addEventListener("DOMContentLoaded", () => {
  document.getElementById(fragment)?.scrollIntoView();
  setTimeout(() => marks.remove("settling"), SETTLE_MS);
});
