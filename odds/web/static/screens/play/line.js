// The connection to a shared table. It comes back by itself, to the same seat.

const RETRY_MS = [300, 1000, 2000, 4000];
const SEATS = "odds.seats";
const SEATS_KEPT = 20;

/** Each table's secret, the newest last. @type {Map<string, string>} */
const seats = new Map();

function recall() {
  try {
    for (const [table, token] of JSON.parse(localStorage.getItem(SEATS) ?? "[]"))
      seats.set(table, token);
  } catch {
    // Without storage, a seat still outlasts a dropped connection.
  }
  return seats;
}

/** @param {string} table @param {string} [token] With none, the seat is forgotten. */
export function keepSeat(table, token) {
  if (token) recall().set(table, token);
  else recall().delete(table);
  try {
    localStorage.setItem(SEATS, JSON.stringify([...seats].slice(-SEATS_KEPT)));
  } catch {
    // As above.
  }
}

export const lastTable = () => [...recall().keys()].at(-1);

export class Line {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;

  /**
   * @param {string} table Empty until this line has opened one.
   * @param {(letter: any) => void} hear Also hears `{dropped: true}`.
   * @param {object} [opening] The message that opens a table.
   */
  constructor(table, hear, opening) {
    this.table = table;
    this.hear = hear;
    this.#connect(opening);
  }

  /** @param {object} [opening] */
  #connect(opening) {
    const address = new URL("friends", location.href.replace(/^http/, "ws"));
    const socket = (this.#socket = new WebSocket(address));
    socket.onopen = () => {
      const [table, token] = [this.table, recall().get(this.table)];
      this.send(opening ?? (token ? { do: "return", table, token } : { do: "look", table }));
    };
    socket.onmessage = ({ data }) => {
      const letter = JSON.parse(data);
      this.#failures = 0;
      if (letter.seated) keepSeat((this.table = letter.seated.table), letter.seated.token);
      if (letter.closed) this.close();
      this.hear(letter);
    };
    socket.onclose = () => {
      const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
      if (this.table) this.#timer = setTimeout(() => this.#connect(), wait);
      this.hear({ dropped: true });
    };
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }
}
