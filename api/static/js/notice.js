const SHOWN_MS = 8000;

const notice = document.getElementById("notice");
let timer;

export function showNotice(text = notice.dataset.unsent) {
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(clearNotice, SHOWN_MS + text.length * 40);
}

export function clearNotice() {
  notice.textContent = "";
}

notice.addEventListener("click", clearNotice);
