// Some browsers have no storage, or refuse it. Then a value lasts as long as the page.

class Shelf {
  constructor(name) {
    this.name = name;
    this.unstored = new Map();
  }

  get(key) {
    try {
      return this.unstored.get(key) ?? window[this.name].getItem(key);
    } catch {
      return null;
    }
  }

  set(key, text) {
    try {
      window[this.name].setItem(key, text);
      this.unstored.delete(key);
    } catch {
      this.unstored.set(key, text);
    }
  }

  remove(key) {
    this.unstored.delete(key);
    try {
      window[this.name].removeItem(key);
    } catch {
      // Then nothing was stored.
    }
  }
}

export const ofDevice = new Shelf("localStorage");
export const ofTab = new Shelf("sessionStorage");
