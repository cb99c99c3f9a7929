// The Windows tests run on Node 22. Every process and thread there loads this first, for what it lacks of Node 26.

for (const { prototype } of [Map, WeakMap]) {
  const methods = {
    getOrInsertComputed(key, make) {
      if (!this.has(key)) this.set(key, make(key));
      return this.get(key);
    },
    getOrInsert(key, value) {
      return this.getOrInsertComputed(key, () => value);
    },
  };
  for (const [name, value] of Object.entries(methods))
    Object.defineProperty(prototype, name, { value, configurable: true });
}

RegExp.escape = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
