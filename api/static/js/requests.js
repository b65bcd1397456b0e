// A phone that has lost its Wi-Fi gets no error, only silence. So every request has a time limit.

const PATIENCE_MS = 8000;

// Resolves to the response and its whole text. Safari 15 has no `AbortSignal.timeout`.
export async function request(address, options = {}, patience = PATIENCE_MS) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), patience);
  try {
    const response = await fetch(address, { ...options, signal: controller.signal });
    return { response, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
