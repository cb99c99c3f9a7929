/** For a named region that scrolls and holds nothing that takes focus, so that the keyboard can reach it. */
export const SCROLLS_BY_KEY = { tabIndex: 0 };
