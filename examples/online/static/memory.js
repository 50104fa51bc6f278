// Where the seat's token is kept: never in the address, which people share.
// In another site's frame even reading `localStorage` can throw, so the history entry holds the token too.

function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`unoengine.${key}`));
  } catch {
    return null;
  }
}

function write(storage, key, value) {
  try {
    window[storage].setItem(`unoengine.${key}`, JSON.stringify(value));
  } catch {
    // The game goes on without it.
  }
}

export const roomInAddress = () => new URLSearchParams(location.search).get("room");

// This tab's seat, which a reload returns to without asking.
export const tabSeat = () => (history.state?.token ? history.state : read("sessionStorage", "seat"));

// A game gets a history entry of its own, over one for the menu, so that Back leads to the menu. The entry is marked
// when the game is left, for the next game to use it again.
function setAddress(state, room) {
  if (state.token && !history.state) {
    history.replaceState(null, "", location.pathname);
    history.pushState(state, "");
  }
  history.replaceState(history.state && state, "", room ? `?room=${room}` : location.pathname);
}

export const setInvitation = (room) => setAddress({}, room);

export function setTabSeat(seat) {
  setAddress(seat ?? {}, seat?.room);
  write("sessionStorage", "seat", seat);
  if (seat) write("localStorage", "seats", [seat, ...pastSeats().filter((past) => past.token !== seat.token)].slice(0, 20));
}

// Any tab's seats, latest first. A room's link leads back to the seat that this browser has there.
export const pastSeats = () => read("localStorage", "seats") ?? [];

export function forgetSeat(token) {
  write("localStorage", "seats", pastSeats().filter((past) => past.token !== token));
}

export const savedName = () => read("localStorage", "name") ?? "";
export const saveName = (name) => write("localStorage", "name", name);

let language = read("localStorage", "language");

// The server takes the first of these that it has.
export const languages = () => (language ? [language] : navigator.languages);
export const saveLanguage = (tag) => write("localStorage", "language", (language = tag));
