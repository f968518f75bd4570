// What is kept between visits. Where a browser refuses storage, it lasts for this one.

const unstored = new Map();

export const storage = {
  get(key) {
    try {
      return JSON.parse(unstored.get(key) ?? localStorage.getItem(key));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      unstored.delete(key);
    } catch {
      unstored.set(key, JSON.stringify(value)); // Full, or forbidden.
    }
  },
};
