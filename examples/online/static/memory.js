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
export const tabSeat = () => history.state ?? read("sessionStorage", "seat");

export function setTabSeat(seat) {
  history.replaceState(seat, "", seat ? `?room=${seat.room}` : location.pathname);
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

let language = read("localStorage", "language") ?? "en";

export const savedLanguage = () => language;
export const saveLanguage = (tag) => write("localStorage", "language", (language = tag));
