// WebSockets to a relay. Messages go on arriving in a hidden tab, where they wait for the game's next frame.

import { bytesAt, reply, textAt } from "./reply.js";

/** What a message costs beside its bytes. */
const OVERHEAD = 64;

/**
 * @typedef {object} Line
 * @property {WebSocket} [socket]
 * @property {Uint8Array[]} unsent What was sent before it opened.
 * @property {Uint8Array[]} unread
 * @property {number} read How many of those the game has had.
 * @property {number} unreadBytes
 * @property {string | null} whyClosed
 */

/** @type {Line[]} */
const lines = [];

/**
 * @param {Line} line
 * @param {string} address
 * @param {number} mostUnreadBytes
 */
function connect(line, address, mostUnreadBytes) {
  const socket = (line.socket = new WebSocket(address));
  socket.binaryType = "arraybuffer";
  socket.onopen = () => line.unsent.splice(0).forEach((bytes) => socket.send(bytes));
  // A browser does not tell a page the cause.
  socket.onclose = () => (line.whyClosed = "no relay answers there");
  socket.onmessage = ({ data }) => {
    if (!(data instanceof ArrayBuffer)) return;
    line.unread.push(new Uint8Array(data));
    line.unreadBytes += data.byteLength + OVERHEAD;
    if (line.unreadBytes > mostUnreadBytes) socket.close();
  };
}

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const socketImports = {
  socket_open(address, length, mostUnreadBytes) {
    /** @type {Line} */
    const line = { unsent: [], unread: [], read: 0, unreadBytes: 0, whyClosed: null };
    try {
      connect(line, textAt(address, length), mostUnreadBytes);
    } catch (error) {
      const isMixed = error instanceof DOMException && error.name === "SecurityError";
      line.whyClosed = isMixed ? "an https page can only use a relay that is behind https too" : "that is no address";
    }
    return lines.push(line) - 1;
  },
  socket_send(number, address, length) {
    const [{ socket, unsent }, bytes] = [lines[number], bytesAt(address, length).slice()];
    if (socket?.readyState === WebSocket.OPEN) socket.send(bytes);
    else unsent.push(bytes);
  },
  socket_next_message(number) {
    const line = lines[number];
    if (line.read < line.unread.length) return reply(line.unread[line.read++]);
    line.unread.length = line.read = line.unreadBytes = 0;
    return reply(null);
  },
  socket_why_closed: (number) => reply(lines[number].whyClosed),
  socket_close(number) {
    lines[number].socket?.close();
    delete lines[number];
  },
};
